"""Events in words. An id that a later version of the game has dropped is shown as it is."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from rules.characters.character import filled
from rules.games.fields import in_a_sentence, label_for
from rules.history.events import Detail, Event
from rules.history.lines import lines_of
from rules.parsing.text import counted
from rules.play.wounds import Care
from rules.sheet import Line

if TYPE_CHECKING:
    from rules.games.game import Game

Mood = Literal["neutral", "good", "bad", "fatal"]


class Report(NamedTuple):
    title: str
    lines: Sequence[Line] = ()
    mood: Mood = "neutral"
    # A posted report stays in the channel as an embed of its own. The rest are only in the history.
    posted: bool = True


# The events whose title needs nothing but their subject.
_TITLES: dict[str, tuple[str, Mood]] = {
    "sent_back": ("Sent back", "bad"),
    "change_sent_back": ("Sent back", "bad"),
    "withdrawn": ("Request withdrawn", "neutral"),
    "edit": ("Edited", "neutral"),
    "changed": ("Changed", "neutral"),
    "change_approved": ("Change approved", "good"),
    "notes": ("Notes changed", "neutral"),
    "portrait": ("Portrait {}", "neutral"),
    "import": ("Imported from a file", "neutral"),
    "import_approved": ("Import approved", "good"),
    "handed": ("Handed to a player", "neutral"),
    "moved": ("Moved to {}", "good"),
    "joined": ("Joined {}", "neutral"),
    "left": ("Left {}", "neutral"),
    "retire": ("Retired", "neutral"),
    "undo": ("Undone", "neutral"),
    "import_sent_back": ("Import sent back", "bad"),
}
_WORDED_MOODS: dict[str, Mood] = {"good": "good", "bad": "bad", "fatal": "fatal"}
_TERM_MOODS: dict[str, Mood] = {
    "unscathed": "good",
    "injured": "bad",
    "spared": "bad",
    "killed": "fatal",
}
_CHECK_MOODS: dict[str, Mood] = {
    "success": "good",
    "critical success": "good",
    "failure": "bad",
    "fumble": "fatal",
    "disaster": "fatal",
}


def report(event: Event, game: Game) -> Report:
    lines, career = lines_of(game, event.details), game.career
    match event.kind:
        case "step":
            return _step(event, game, lines)
        case "term":
            return _term(event, career.term_name if career else "term", lines)
        case "group":
            name = career.group_name.capitalize() if career else "Group"
            return Report(f"{name}: {event.subject}", posted=False)
        case "switch":
            return Report(f"Switched to {event.subject}", posted=False)
        case "free_skill":
            return Report("Free skill", lines, posted=_has_dice(event))
        case "renamed":
            return Report("Renamed", lines, posted=False)
        case "back":
            return Report(f"Went back to {event.subject}", posted=False)
        case "check":
            return _check(event, game)
        case "track":
            title = f"{game.label(event.subject)} {event.outcome}{event.numbers['amount']:,}"
            if any(detail.kind == "died" for detail in event.details):
                return Report(f"{title}: dead", lines, "fatal")
            return Report(title, lines, "good" if _rose(event.details[0]) else "bad")
        case "condition":
            return _conditions(event, lines)
        case "counter":
            return Report(f"{event.subject} {event.outcome}", lines)
        case "avoided":
            return Report("Unharmed" if lines else "Avoided an attack", lines, "good")
        case "used":
            return Report(f"Used {event.subject}", lines)
        case "care":
            return _care(event, game, lines)
        case "rest":
            return Report(game.file.rest, lines, "good")
        case "brought_back":
            return Report("Brought back", [Line("", f"No longer {event.outcome}"), *lines], "good")
        case "worded":
            # Format 1 stored sentences, and they keep their words.
            mood = _WORDED_MOODS.get(event.outcome, "neutral")
            return Report(event.subject, lines, mood, posted=not event.numbers.get("quiet"))
    title, mood = _TITLES[event.kind]
    return Report(title.format(event.subject), lines, mood)


def _has_dice(event: Event) -> bool:
    return any(detail.roll for detail in event.details)


def _rose(detail: Detail) -> bool:
    return (
        isinstance(detail.before, int)
        and isinstance(detail.after, int)
        and detail.after >= detail.before
    )


def _conditions(event: Event, lines: list[Line]) -> Report:
    changes = [detail for detail in event.details if detail.kind == "severity"]
    names = [f"{detail.subject} {detail.after or 'cleared'}" for detail in changes]
    title = ", ".join(names) if len(names) <= 2 else counted(len(names), "condition")
    if any(detail.kind == "died" for detail in event.details):
        return Report(f"{title}: dead", lines, "fatal")
    return Report(title, lines, "bad" if any(map(_rose, changes)) else "good")


def _care(event: Event, game: Game, lines: list[Line]) -> Report:
    care, numbers = game.file.wounds.care if game.file.wounds else Care(), event.numbers
    level = f" at {care.level} {numbers['level']}" if numbers["level"] else ""
    cost = f"{numbers['cost']:,} {in_a_sentence(game.label(care.paid_with or ''))}"
    terms = [
        Line("Time", counted(numbers["time"], care.unit) + level),
        Line("Cost", cost if numbers["cost"] else "Free"),
    ]
    return Report(care.name, [*terms, *lines], "good")


def for_the_table(event: Event, game: Game) -> Report:
    """An NPC's check, without anything from which its score could be worked out."""
    kept = [detail for detail in event.details if detail.kind == "label"]
    lines = lines_of(game, kept)
    if event.outcome and game.check and not game.check.is_pool:
        rolled = next(detail for detail in event.details if detail.kind == "check")
        lines.append(Line(game.check.name, roll=rolled.roll))
    title = f"{event.subject}: {event.outcome or event.numbers['total']}"
    return Report(title, lines, _CHECK_MOODS.get(event.outcome, "neutral"))


def _step(event: Event, game: Game, lines: list[Line]) -> Report:
    step = game.steps.get(event.subject)
    if step is None:
        return Report(label_for(event.subject), lines)
    title = step.heading(game, event.outcome)
    if step.done and (event.outcome != "kept" or not step.rolls_first):
        texts = {d.subject: str(d.after) for d in event.details if d.kind == "slot"}
        slots = event.numbers | texts
        title = filled(step.done, lambda slot: slots.get(slot.formula, "")).strip() or title
    if len(lines) == 1 or any(detail.kind == "row" for detail in event.details):
        lines = [
            line._replace(label="Roll" if line.roll else "") if line.label == title else line
            for line in lines
        ]
    posted = _has_dice(event) or step.for_gm or (bool(lines) and not step.quiet)
    return Report(title, lines, "good" if step.for_gm else "neutral", posted)


def _term(event: Event, term_name: str, lines: list[Line]) -> Report:
    number, age = event.numbers["term"], event.numbers.get("age")
    parts = [f"{term_name.capitalize()} {number}", event.subject]
    if event.outcome == "killed":
        when = "Dead" if age is None else f"Dead at {age},"
        behind = f"{when} with {counted(number - 1, term_name)} behind you."
        behind = behind if number > 1 else f"{when} in your first {term_name}."
        *lines, epitaph = lines
        parts, lines = [*parts, "killed"], [*lines, Line("", f"{epitaph.text}. {behind}")]
    elif event.outcome == "spared":
        escape = f"You barely got out. The {term_name} gives and costs nothing."
        parts, lines = [*parts, "career over"], [*lines, Line("House rule", escape)]
    elif age is not None:
        parts.append(f"age {age}")
    return Report(" · ".join(parts), lines, _TERM_MOODS.get(event.outcome, "neutral"))


def _check(event: Event, game: Game) -> Report:
    numbers, rule = event.numbers, game.check
    place = next(place for place, detail in enumerate(event.details) if detail.kind == "check")
    rolled, name = event.details[place], rule.name if rule else "Roll"
    changes = [f"modifier {numbers['modifier']:+}"] if numbers["modifier"] else []
    changes += [f"{rolled.subject} -{rolled.after}"] if rolled.subject else []
    if "under" in numbers:
        working = " ".join([str(numbers["score"]), *changes]).replace("modifier ", "")
        needed = f"Needed {numbers['under']} or under" + (f" ({working})" if changes else "")
        own = [Line(name, needed, rolled.roll)]
    else:
        score = rule.shown(numbers["score"]) if rule else numbers["score"]
        needing = f", needing {numbers['target']}" if "target" in numbers else ""
        own = [
            Line(name, ", ".join([f"{event.subject} {score}", *changes]), rolled.roll),
            Line("Total", f"{numbers['total']}{needing}"),
        ]
    outcome = event.outcome or str(numbers["total"])
    if "margin" in numbers and outcome == "success":
        outcome += f", {getattr(rule, 'margin', '') or 'margin'} {numbers['margin']}"
    lines = [
        *lines_of(game, event.details[:place]),
        *own,
        *lines_of(game, event.details[place + 1 :]),
    ]
    return Report(f"{event.subject}: {outcome}", lines, _CHECK_MOODS.get(event.outcome, "neutral"))
