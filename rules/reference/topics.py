"""Every page of a game's `/rules`: those that follow from its file, and those that it writes."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from rules.characters.character import Character
from rules.creation.steps import Step
from rules.dice import name_key
from rules.games import coverage
from rules.games.file import Page
from rules.games.game import Game, HouseRules
from rules.games.numbers import Scores, TrackerRule
from rules.library import Library
from rules.play.checks import Graded
from rules.reference import fights
from rules.reference.house_rules import applying_to
from rules.reference.tables import topic_of
from rules.sheet import Fact, Section, Topic

HOUSE_RULES = "House rules"
# Makes a page when it is opened, since a table can be long.
Maker = Callable[[], Topic]


def contents(
    game: Game,
    house_rules: HouseRules,
    library: Library,
    method_ids: Collection[str] = (),
    initiative: str = "",
) -> dict[str, Maker]:
    """By title, in the order of the file's own pages and then of its steps.

    Given some methods, it leaves out whatever belongs only to the others. `initiative` is a
    campaign's own dice for that.
    """
    rules, method_ids = game.rules_from(house_rules), method_ids or [m.id for m in game.methods]
    generated = automatic_pages(game, rules, library, method_ids, initiative)
    anyone = Character.blank(game, rules, next(iter(method_ids)))
    pages: dict[str, Maker] = {}
    for page in game.in_force(game.file.pages, rules):
        parts = [generated[key][1] for key in map(name_key, page.about) if key in generated]
        if parts or not page.about:
            title = _title_of(page, game)
            pages.setdefault(title, partial(_written, title, page, parts, anyone))
    replaced = {name_key(about) for page in game.file.pages for about in page.about}
    by_title: dict[str, list[Maker]] = {}
    for key, (title, make) in generated.items():
        if key not in replaced:
            by_title.setdefault(f"{title}, more" if title in pages else title, []).append(make)
    pages |= {title: partial(_joined, title, parts) for title, parts in by_title.items()}
    if applying := applying_to(game, method_ids):
        pages[HOUSE_RULES] = partial(_house_rules, game, {key: rules[key] for key in applying})
    return pages


def _title_of(page: Page, game: Game) -> str:
    """One that is called after its tracker follows when the tracker is renamed."""
    is_named_after = [name_key(page.title)] == list(map(name_key, page.about))
    tracker = game.tracker_named(page.title) if is_named_after else None
    return tracker.name if tracker else page.title


def automatic_pages(
    game: Game,
    rules: HouseRules,
    library: Library,
    method_ids: Collection[str] = (),
    initiative: str = "",
) -> dict[str, tuple[str, Maker]]:
    """A title and a maker for each thing that a page can be `about`, by its `name_key`."""
    anyone, found = Character.blank(game, rules), dict[str, tuple[str, Maker]]()
    for key, scores in game.score_sets.items():
        if scores.modifier or scores.modifiers or any(member.note for member in scores.names):
            found[key] = scores.name, partial(_scores, scores)
    taken = []
    for step in game.in_force(game.steps.values(), rules):
        if method := next(
            filter(step.belongs_to, method_ids or [m.id for m in game.methods]), None
        ):
            taken.append(step)
            for key, (title, make) in step.topics(
                Character.blank(game, rules, method), library
            ).items():
                found.setdefault(key, (title, make))
    unused = _tables_of(game.steps.values(), game) - _tables_of(taken, game) if method_ids else ()
    for key, table in game.tables.items():
        if key not in unused:
            found.setdefault(key, (table.name, partial(topic_of, table, anyone)))
    for key, tracker in game.trackers.items():
        if tracker.max or tracker.dead_at:
            found.setdefault(key, (tracker.name, partial(_tracker, tracker, game)))
    if game.check:
        found["check"] = "Checks", partial(_check, game)
    found |= fights.pages(game, rules, initiative)
    if ship := game.file.ship:
        found["ship"] = (
            f"{ship.name}s and debt",
            partial(Topic, f"{ship.name}s and debt", ship.explained()),
        )
    pages: dict[str, tuple[str, Maker]] = {}
    for key, (title, make) in found.items():
        # A set of scores and the step that rolls it often differ only by a capital.
        if first := pages.get(name_key(key)):
            pages[name_key(key)] = first[0], partial(_joined, first[0], [first[1], make])
        else:
            pages[name_key(key)] = title, make
    return pages


def _tables_of(steps: Iterable[Step], game: Game) -> set[str]:
    effects = [effect for step in steps for effect in step.effects(game)]
    return {table.id for table in game.tables_behind(effects)}


def _joined(title: str, parts: list[Maker]) -> Topic:
    topics = [make() for make in parts]
    text = " ".join(dict.fromkeys(topic.text for topic in topics if topic.text))
    return Topic(title, text, [section for topic in topics for section in topic.sections])


def _written(title: str, page: Page, parts: list[Maker], anyone: Character) -> Topic:
    topic = _joined(title, parts)
    return topic._replace(text=anyone.fill(page.text) or topic.text)


def _scores(scores: Scores) -> Topic:
    text = (
        f"Each is from {scores.range[0]} to {scores.range[1]}."
        if "range" in scores.model_fields_set
        else ""
    )
    text += f" Its modifier is {scores.modifier}." if scores.modifier else ""
    notes = [
        Fact(s.name, ". ".join(filter(None, [s.long, s.note]))) for s in scores.members() if s.about
    ]
    modifiers = coverage.as_facts(scores.modifiers.items())
    return Topic(
        scores.name,
        text.strip(),
        [Section("What they are for", notes), Section("Modifiers", modifiers)],
    )


def _tracker(rule: TrackerRule, game: Game) -> Topic:
    sentences = [
        rule.max and f"Its maximum is {game.worded(rule.max)}.",
        rule.down_at and f"At {game.worded(rule.down_at)} you are {rule.down}.",
        rule.dead_at and f"At {game.worded(rule.dead_at)} you die.",
        rule.retires and "If its maximum falls to 0, you must retire.",
        rule.refills and f"{game.file.rest}: it is refilled.",
        rule.regains and f"{game.file.rest}: you regain {game.worded(rule.regains)}.",
    ]
    return Topic(rule.name, " ".join(s for s in sentences if isinstance(s, str)))


def _check(game: Game) -> Topic:
    rule = game.check
    assert rule is not None
    text = rule.explained()
    text += f" Dice of {coverage.spoken(rule.critical)} always succeed." if rule.critical else ""
    text += f" Dice of {coverage.spoken(rule.fumble)} always fail." if rule.fumble else ""
    text += f" 1 {game.label(rule.reroll.tracker)} rerolls a die." if rule.reroll else ""
    text += " The worst condition that applies is subtracted."
    outcomes = coverage.as_facts(rule.outcomes.items()) if isinstance(rule, Graded) else []
    return Topic("Checks", text, [Section("Total", outcomes)])


def _house_rules(game: Game, rules: HouseRules) -> Topic:
    facts = [
        Fact(f"{r.name}: {r.shown(rules[key])}", r.effect)
        for key, r in game.house_rules.items()
        if key in rules
    ]
    about = "A GM changes these in /gm setup. A character keeps the ones that it began with."
    return Topic(HOUSE_RULES, about, [Section("As played here", facts)])
