"""An event's details in words, a line for each."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from rules.dice import name_key
from rules.games.fields import label_for
from rules.games.numbers import Score
from rules.history.events import Detail, Value
from rules.sheet import Line

if TYPE_CHECKING:
    from rules.games.game import Game


def lines_of(game: Game, details: Sequence[Detail]) -> list[Line]:
    lines = (_line(game, detail, is_alone=len(details) == 1) for detail in details)
    return [line for line in lines if line]


def _line(game: Game, detail: Detail, *, is_alone: bool) -> Line | None:
    subject, before, after, roll = detail.subject, detail.before, detail.after, detail.roll
    match detail.kind:
        case "number":
            return Line(game.label(subject), _number(game, detail), roll, before is not None)
        case "capped":
            capped = f"{_number(game, detail)}, its maximum"
            return Line(game.label(subject), capped, roll, before is not None)
        case "bonus":
            return Line(game.label(subject), f"{after:+}", roll)
        case "numbers" | "skills" if isinstance(after, dict):
            labels = after if detail.kind == "skills" else map(game.label, after)
            return Line("", " · ".join(map("{}\xa0{}".format, labels, after.values())))
        case "roll":
            return Line("", "" if roll and roll.total == after else f"gives {after}", roll)
        case "dropped":
            return Line("", "lowest, dropped", roll)
        case "dice":
            return Line(roll.notation if roll else "", roll=roll)
        case "skill":
            name = f"{subject} {after}" if game.skills.has_ranks else subject
            return Line("Learned" if before is None else "Improved", name, roll)
        case "no_room":
            return Line("No room for", subject, roll)
        case "row":
            table = game.tables.get(subject)
            name = table.name if table else label_for(subject)
            return Line(name, str(after), roll) if after or roll else None
        case "text":
            text = game.texts.get(subject)
            return Line(text.name if text else label_for(subject), str(after or "None yet"))
        case "list" | "picked" if isinstance(after, list):
            rule = game.names_rule(subject)
            name = rule.name if rule else label_for(subject)
            return Line("" if is_alone and detail.kind == "picked" else name, _listed(after))
        case "term_roll":
            term = game.career.term_name if game.career else "term"
            return Line(f"{term.capitalize()} roll", str(after), roll)
        case "skill_roll":
            return Line("Skill roll", str(after), roll)
        case "promotion":
            return Line("Skill roll", f"Promoted: {game.label(subject)} {after}", roll)
        case "loss_roll":
            score = game.quantities.get(name_key(subject))
            name = game.short_name(score) if isinstance(score, Score) else subject
            return Line(f"{name} lost", str(after), roll)
        case "reroll":
            return Line(f"Rerolled the {before}", f"{after} {game.label(subject)} left", roll)
        case "disaster":
            name = game.label(subject)
            fall = f"{name[:1].lower()}{name[1:]} falls from {before} to {after}"
            return Line("Disaster", f"The check fails, and {fall}.")
        case "must_retire":
            return Line("", "You must retire.")
        case "down":
            rule_down = game.trackers.get(subject)
            state = rule_down.down.capitalize() if rule_down else "Down"
            return Line(state, f"At {after} {game.label(subject)}")
        case "severity":
            return Line("Severity" if is_alone else subject, f"{before} → {after}", is_change=True)
        case "reason" | "label":
            return Line("For", str(after))
        case "new_counter":
            return Line("New counter", "To be rid of it, change it to “remove”.")
        case "stand_in":
            return Line("Untrained", f"Rolled with {subject}")
        case "not_applied" if isinstance(after, dict):
            return Line("Not applied", _listed(map("{} {}".format, after, after.values())))
        case "wounds":
            return Line(f"{subject} in all", f"{after}, and {before} kills")
        case "lost":
            return Line(f"{subject} in all", ": ".join(filter(None, [str(after), str(before)])))
        case "no_place":
            return Line("", f"“{subject}” names no place, so it adds to no total.")
        case "note":
            return Line("Note", str(after))
        case "changed":
            return Line(subject, f"{_shown(before)} → {_shown(after)}", is_change=True)
        case "added" | "removed":
            return Line(subject, f"{detail.kind}: {after}")
        case "reordered":
            return Line("", "Put in a new order")
        case "fate":
            return Line(
                "", f"{after} again".capitalize() if before == "ready" else f"No longer {before}"
            )
        case "moved_from":
            return Line("From", subject)
        case "left_crew":
            return Line("Left the crew", subject)
        case "request_withdrawn":
            return Line("Withdrawn", subject)
        case "active_there":
            return Line(f"Now active in {subject}", f"{after}")
        case "replaces_active":
            return Line("Now the active character", f"instead of {subject}")
        case "asked_for":
            return Line("Asked for", subject)
        case "notes_changed":
            return Line("Notes", "changed")
        case "import_deleted":
            return Line(
                "", "The import is deleted. To try again, run /character import with the file."
            )
        case "epitaph" | "words":
            return Line(subject, str(after or ""), roll)
    return None


def _number(game: Game, detail: Detail) -> str:
    if detail.before is not None and detail.before == detail.after:
        return f"stays at {detail.after:,}"
    if detail.before is not None:
        return f"{detail.before:,} → {detail.after:,}"
    score = game.quantities.get(name_key(detail.subject))
    if isinstance(score, Score) and score.settings.unit:
        return f"{score.settings.unit} {detail.after}"
    return "" if detail.roll and detail.roll.total == detail.after else f"{detail.after:,}"


def _listed(names: Iterable[str]) -> str:
    return ", ".join(names) or "None"


def _shown(value: Value) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value or "none")
