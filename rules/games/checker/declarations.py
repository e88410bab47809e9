"""Mistakes in what a file declares: names that clash, and parts that don't fit together."""

import re
from collections.abc import Iterable, Iterator

from rules.characters import exports
from rules.characters.skills import skill_named
from rules.dice import name_key
from rules.games import coverage, defaults
from rules.games.checker import texts
from rules.games.fields import Path, Problem
from rules.games.file import hyphenated
from rules.games.game import Game
from rules.games.lists import GEAR, NAME, ListRule, SkillsRule
from rules.games.mistakes import unknown
from rules.games.tables import results_of
from rules.library import Library
from rules.parsing.text import fold
from rules.play.checks import Graded, RollUnder
from rules.reference.topics import automatic_pages
from rules.refusal import Refusal


def _repeats(named: Iterable[tuple[Path, str]], taken: Iterable[str] = ()) -> Iterator[Problem]:
    reserved, seen = set(map(name_key, taken)), set()
    for path, name in named:
        if name_key(name) in reserved:
            yield Problem(path, f"Muster uses “{name}” for itself. Call this something else.")
        elif name_key(name) in seen:
            yield Problem(path, f"Something else is already called “{name}”. Rename one of them.")
        seen.add(name_key(name))


def ids(game: Game) -> Iterator[Problem]:
    """Every id is a key of the export, and may stand in a formula or a template."""
    kinds: dict[str, Iterable[str]] = {
        "scores": game.score_sets,
        "derived": game.derived,
        "trackers": game.trackers,
        "lists": game.lists,
    }
    named: list[tuple[Path, str]] = [
        ((kind, key), key) for kind, keys in kinds.items() for key in keys
    ]
    misdirected = texts.misdirected(game)
    yield from misdirected.values()
    named += [(texts.path_of(k, game), k) for k in game.texts if k != NAME and k not in misdirected]
    named += [(("trackers", rule.id), key) for key, rule in exports.maximum_keys(game)]
    yield from _repeats(named, exports.RESERVED)
    numbers: list[tuple[Path, str]] = [
        (("scores", s.set_id or s.id), s.id) for s in game.scores.values()
    ]
    members = [(("scores", key), m.id) for key, s in game.score_sets.items() for m in s.members()]
    others = [
        ((kind, key), key) for kind in ("derived", "house_rules") for key in getattr(game, kind)
    ]
    yield from _repeats([*members, *others], ["score", "stat"])
    labels = [(path, game.scores[key].name) for path, key in numbers]
    yield from _repeats([*labels, *((("derived", key), d.name) for key, d in game.derived.items())])
    yield from _repeats((("trackers", key), rule.name) for key, rule in game.trackers.items())
    yield from _repeats(
        (("steps", n), step.id) for n, step in enumerate(game.file.steps) if step.id
    )


def scores(game: Game) -> Iterator[Problem]:
    for key, rule in game.score_sets.items():
        if rule.start is not None and not rule.range[0] <= rule.start <= rule.range[1]:
            yield Problem(
                ("scores", key, "start"), f"This is outside the range, {list(rule.range)}."
            )
        if rule.modifier and rule.modifiers:
            yield Problem(("scores", key), "Give either modifier or modifiers, not both.")
        if rule.modifiers:
            yield from coverage.problems(("scores", key, "modifiers"), rule.modifiers)
        for place in (n for n, member in enumerate(rule.names) if not member.name):
            yield Problem(("scores", key, "names", place), "A score needs a name.")
    for key, derived in game.derived.items():
        if derived.lookup:
            yield from coverage.problems(("derived", key, "lookup"), derived.lookup)
    for key, house_rule in game.house_rules.items():
        lowest, highest = house_rule.bounds
        if (
            house_rule.is_switch == bool(house_rule.range)
            or not lowest <= house_rule.default <= highest
        ):
            yield Problem(
                ("house_rules", key),
                "A house rule is yes or no, with default = false, or a number within a range, as "
                "in default = 5 and range = [1, 9].",
            )


def trackers(game: Game) -> Iterator[Problem]:
    for key, rule in zip(game.file.trackers, game.trackers.values(), strict=False):
        if rule.refills and not rule.max:
            yield Problem(("trackers", key), "A rest refills it to its max, so give it one.")
        elif rule.refills and rule.regains:
            yield Problem(("trackers", key), "Give either refills or regains, not both.")


def lists(game: Game) -> Iterator[Problem]:
    if not game.gear and defaults.needs_gear(game):
        yield Problem(("lists", GEAR), "Items go to a list with free = true. Make this one free.")
    rules: dict[Path, ListRule | SkillsRule] = {("lists", k): r for k, r in game.lists.items()}
    for path, rule in (rules | {("skills",): game.skills}).items():
        seen = set()
        for place, entry in enumerate(rule.entries):
            if not entry.name or fold(entry.name) in seen:
                yield Problem((*path, "entries", place), "Each entry needs a name of its own.")
            seen.add(fold(entry.name))
        if rule.fewest > rule.most:
            yield Problem(
                (*path, "fewest"), f"This is more than a character can hold, {rule.most}."
            )
    checked_with = {fold(quantity.name) for quantity in game.checked_with}
    for place, skill in enumerate(game.skills.entries):
        for learnable in skill.learnable():
            if fold(learnable.name) in checked_with:
                yield Problem(
                    ("skills", "entries", place), "A score has this name too. Rename one."
                )
            try:
                skill_named(game, learnable.name)
            except Refusal as refusal:
                yield Problem(("skills", "entries", place), str(refusal))
    for key, text in game.texts.items():
        if text.numbered and not game.rows_of(text):
            yield Problem(
                ("texts", key, "numbered"), "Only a fixed text from one plain table has numbers."
            )


def check(game: Game) -> Iterator[Problem]:
    rule = game.check
    if isinstance(rule, Graded):
        yield from coverage.problems(("check", "outcomes"), rule.outcomes)
    if isinstance(rule, RollUnder) and rule.dice.expression.counts_successes:
        yield Problem(
            ("check", "kind"), 'More successes are better, so use "roll-over" or "graded".'
        )
    if rule and (results := results_of(rule.dice.expression)) and "!" not in rule.dice:
        for key in ("critical", "fumble"):
            if (span := getattr(rule, key)) and all(map(span.distance, results)):
                yield Problem(("check", key), f"{rule.dice} never gives {span}. Change one.")
    if rule is None or rule.reroll is None:
        return
    tracker = game.tracker_named(rule.reroll.tracker)
    if tracker is None:
        yield Problem(("check", "reroll"), unknown("tracker", rule.reroll.tracker, game.trackers))
    elif rule.reroll.disaster is not None and not game.score_that_is(tracker.max):
        yield Problem(
            ("check", "reroll"),
            f"A disaster lowers {tracker.name}’s max, so that must be one score.",
        )
    if not re.fullmatch(r"[1-5]?d(?!66$)\d+", fold(rule.dice).replace(" ", "")):
        yield Problem(("check", "dice"), "Rerolls need up to five plain dice, as in 2d6.")


def references(game: Game) -> Iterator[Problem]:
    for key in ("description", "goal"):
        if (name := getattr(game.file.sheet, key)) and not game.text_named(name):
            yield Problem(("sheet", key), unknown("text", name, game.texts))
    methods = [method.id for method in game.methods]
    for place, step in enumerate(game.file.steps):
        for name in (name for name in step.methods if hyphenated(name) not in methods):
            yield Problem(("steps", place, "methods"), unknown("method", name, methods))


def pages(game: Game) -> Iterator[Problem]:
    known = {
        key for rules in game.rule_variants() for key in automatic_pages(game, rules, Library())
    }
    for place, page in enumerate(game.file.pages):
        for name in (name for name in page.about if name_key(name) not in known):
            yield Problem(
                ("pages", place, "about"),
                unknown("step, table or list with a page", name, sorted(known)),
            )
        if not (page.title and (page.text or page.about)):
            yield Problem(("pages", place), "A page needs a title, and some text.")


ALL = (ids, scores, trackers, lists, check, references, pages)
