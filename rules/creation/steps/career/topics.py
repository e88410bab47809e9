"""A career's pages of `/rules`."""

from functools import partial

from rules.characters.character import Character
from rules.creation.steps.career import odds
from rules.creation.steps.career.settings import TERMS, CareerSettings, Outcome
from rules.games import coverage
from rules.games.lists import Skill
from rules.library import Library
from rules.parsing.text import counted, listed
from rules.reference.tables import describe_effects
from rules.sheet import Fact, Pages, Section, Topic

_TERMS_LISTED = 10


def topics(career: CareerSettings, example: Character, library: Library) -> Pages:
    terms, groups = f"Career {career.term_name}s", f"{career.group_name.capitalize()}s"
    pages: Pages = {
        career.id: (terms, partial(_terms, terms, career, example)),
        "survival": ("Survival odds", partial(_survival, career, example)),
        "death": ("Death", lambda: Topic("Death", _death(career, example))),
        "groups": (groups, partial(_groups, groups, career, example, library)),
    }
    for family in (skill for skill in example.game.skills.entries if skill.categories):
        pages[family.id or family.name] = f"{family.name}s", partial(_categories, family)
    return pages


def _terms(title: str, career: CareerSettings, example: Character) -> Topic:
    rows = [(outcome.roll, _outcome(outcome, career, example)) for outcome in career.outcomes]
    order = f"Each {career.term_name} is a roll on this table, then a skill roll, then any loss."
    return Topic(title, order, [Section(career.dice, coverage.as_facts(rows))])


def _groups(title: str, career: CareerSettings, example: Character, library: Library) -> Topic:
    groups = library.offered(example.game.catalogue("groups"))
    faces = len(career.groups[0].skills) + bool(career.promotion)
    listing = Section(f"1d{faces}", [Fact(group.name, group.note) for group in groups])
    return Topic(title, _skill_roll(career, example, faces), [listing])


def _categories(family: Skill) -> Topic:
    text = (
        "A category that you lack is gained at the lowest rank. If you have it, either raise any "
        "that you hold or roll a new one, rolling again on those held."
    )
    facts = [Fact(str(face), kind.name) for face, kind in enumerate(family.categories, 1)]
    return Topic(f"{family.name}s", text, [Section(f"1d{len(facts)}", facts)])


def _outcome(outcome: Outcome, career: CareerSettings, example: Character) -> str:
    game = example.game
    if outcome.dies:
        name = "The career ends" if career.is_spared(example) else outcome.name
        return f"{name}. No skill roll."
    costs = [f"1 {game.score(rank).name}" for rank in career.ranks if outcome.or_rank]
    if outcome.lose and (life := career.life_score(game)):
        chances = odds.losses(outcome, example)
        amount = "–".join(map(str, sorted({min(chances), max(chances)})))
        costs.append(
            f"{outcome.lose if game.scores_behind([outcome.lose]) else amount} {life.name}"
        )
    cost = f"then lose {listed(costs, 'or')}" if costs else "at no cost"
    gain = describe_effects(outcome, game)
    return f"{outcome.name}. A skill roll, {cost}." + (f" Also: {gain}." if gain else "")


def _survival(career: CareerSettings, example: Character) -> Topic:
    text = f"The wizard shows your own chance before each {career.term_name}."
    chances = odds.survival(career, example, min(_TERMS_LISTED, career.most_terms)) or []
    if chances and career.ranks:
        ranks = listed([example.game.score(rank).name for rank in career.ranks], "or")
        text = (
            f"For a new character who gives up a {ranks} rank whenever one is left, which is the "
            f"safest play. {text}"
        )
    rows = []
    for terms, chance in enumerate(chances, 1):
        age = career.age_of(example.model_copy(update={"scores": {TERMS: terms}}))
        is_fixed = career.age and example.game.scores_behind(
            example.game.quantity(career.age).formulas()
        ) == {TERMS}
        to_age = f", to age {age}" if is_fixed else ""
        rows.append(Fact(odds.percent(chance), counted(terms, career.term_name) + to_age))
    aim = "complete" if career.is_spared(example) else "survive"
    return Topic("Survival odds", text, [Section(f"Chance to {aim}", rows)])


def _death(career: CareerSettings, example: Character) -> str:
    term, life = career.term_name, career.life_score(example.game)
    deadly = [coverage.spoken(outcome.roll) for outcome in career.outcomes if outcome.dies]
    causes = [f"on a {listed(deadly, 'or')}"] if deadly else []
    reaches = "would reach" if career.is_spared(example) else "reaches"
    causes += [f"when {life.name} {reaches} 0"] if life else []
    if not causes:
        return "Nobody dies in creation."
    when = ", or ".join(causes)
    if career.is_spared(example):
        return (
            f"Nobody dies in creation here. A career ends {when}. That {term} gives "
            "nothing, its loss is not taken, and creation goes on."
        )
    return (
        f"A {term} kills {when}. Death is final. The character is kept as dead, and you can start "
        "again at once."
    )


def _skill_roll(career: CareerSettings, example: Character, faces: int) -> str:
    text = "You start with one entry of your group. " if career.free_skill else ""
    text += "A skill roll gives the entry with that number."
    if career.promotion:
        text += (
            f" A {faces} raises {example.game.score(career.promotion).name} and lets you pick one."
        )
    if career.switches:
        times = "once" if career.switches == 1 else f"{career.switches} times"
        text += (
            f" You may switch group {times}, before any {career.term_name} but the first, with "
            "no free skill."
        )
    return text
