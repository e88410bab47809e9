"""A character's sheet, laid out from what its game declares."""

from rules.characters import descriptions
from rules.characters.character import Character, Values
from rules.dice import name_key
from rules.games.lists import NAME
from rules.games.numbers import Score
from rules.play import trackers
from rules.sheet import Fact, Section, Sheet, prose

# More than these would not fit across an index card.
_MOST_STATS = 10
_SHORT_TEXT = 30


def sheet_of(character: Character) -> Sheet:
    game, values = character.game, character.values
    description = game.text_named(game.file.sheet.description or "")
    headline, used = _headline(character)
    stats, more = _scores(character, values)
    return Sheet(
        name=character.name,
        headline=headline,
        description=character.text(description.id) if description else "",
        stats=stats,
        trackers=trackers.shown(character),
        skills=skill_facts(character),
        sections=[
            *more,
            *_lists(character),
            *_texts(character, used | {NAME, description.id if description else NAME}),
            prose("Notes", character.notes),
        ],
        skills_title=game.skills.name,
    )


def summary_of(character: Character) -> str:
    """The headline, unless the game's title only stands in for one."""
    headline, _ = _headline(character)
    return "" if headline == character.game.title else headline


def game_and_summary(character: Character) -> str:
    return " · ".join(filter(None, [character.game.title, summary_of(character)]))


def texts_in_headline(character: Character) -> set[str]:
    return _headline(character)[1]


def gist_of(character: Character) -> str:
    """A line that tells it from others of its game: who it is, and what it is best at."""
    game, values = character.game, character.values
    described = game.text_named(game.file.sheet.description or "")
    headline, _ = _headline(character)
    slots = [slot for template in game.file.sheet.headline for slot in template.slots]
    is_generic = headline == game.title or (
        all(name_key(s.formula) == "method" for s in slots) and slots
    )
    skills = sorted(skill_facts(character), key=lambda fact: -character.skills[fact[0]])
    scores = [score for score in game.scores.values() if score.settings.show and score.set_id]
    best = sorted(scores, key=lambda score: -score.value(values))
    strengths = [*skills[:2], *(Fact(score.name, score_text(score, values)) for score in best[:2])]
    parts = [
        "" if is_generic else headline,
        ", ".join(f"{name} {value}".strip() for name, value, *_ in strengths),
        character.text(described.id) if described and is_generic else "",
    ]
    return " · ".join(filter(None, parts)) or headline


def goal_of(character: Character) -> str:
    text = character.game.text_named(character.game.file.sheet.goal or "")
    return character.text(text.id) if text else ""


def _headline(character: Character) -> tuple[str, set[str]]:
    """The line under the name, and the ids of the texts that it shows."""
    game = character.game
    if templates := game.file.sheet.headline:
        whole = [t for t in templates if all(character.text_in(s) != "" for s in t.slots)]
        texts = (game.text_named(slot.formula) for t in whole for slot in t.slots)
        return " · ".join(map(character.fill, whole)), {text.id for text in texts if text}
    fixed = (text.id for text in game.texts.values() if text.fixed)
    short = [key for key in fixed if 0 < len(character.text(key)) <= _SHORT_TEXT][:2]
    return " · ".join(map(character.text, short)) or game.title, set(short)


def score_text(score: Score, values: Values) -> str:
    value = score.value(values)
    return f"{value} ({score.modifier_at(value, values):+})" if score.has_modifier else str(value)


def _scores(character: Character, values: Values) -> tuple[list[Fact], list[Section]]:
    """The first set, the single scores and what is derived; then each other set."""
    game = character.game
    first = next((key for key, scores in game.score_sets.items() if scores.names), "")
    by_set: dict[str, list[Fact]] = {first: []}
    for score in (score for score in game.scores.values() if score.settings.show):
        by_set.setdefault(score.set_id or first, []).append(
            Fact(score.name, score_text(score, values))
        )
    stats = by_set.pop(first)
    stats += [Fact(d.name, str(d.value(values))) for d in game.derived.values() if d.show]
    more = [Section(game.score_sets[key].name, facts, True) for key, facts in by_set.items()]
    if len(stats) > _MOST_STATS:
        kept = min(len(game.score_sets[first].names) if first else _MOST_STATS, _MOST_STATS)
        stats, more = stats[:kept], [Section("More stats", stats[kept:], True), *more]
    return stats, more


def skill_facts(character: Character) -> list[Fact]:
    rule, held = character.game.skills, list(character.skills.items())
    if rule.best_first:
        held.sort(key=lambda skill: -skill[1])
    return [Fact(name, str(rank) if rule.has_ranks else "") for name, rank in held]


def _lists(character: Character) -> list[Section]:
    sections = []
    for rule in character.game.lists.values():
        names = character.lists.get(rule.id, [])
        if rule.free:
            sections.append(prose(rule.name, *names))
        else:
            notes = (descriptions.in_words(descriptions.of(character, rule, n)) for n in names)
            sections.append(Section(rule.name, list(map(Fact, names, notes))))
    return sections


def _texts(character: Character, shown_already: set[str]) -> list[Section]:
    sections: dict[str, list[Fact]] = {}
    for rule in character.game.texts.values():
        if rule.id not in shown_already and (text := character.text(rule.id)):
            fact = Fact(rule.name if rule.section not in ("", rule.name) else "", text)
            sections.setdefault(rule.section or rule.name, []).append(fact)
    return [Section(title, facts) for title, facts in sections.items()]
