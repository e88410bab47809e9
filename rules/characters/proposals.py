"""Changes that wait for a GM.

What was asked is kept, not its result, so that approving it can't undo what happened meanwhile.
"""

from collections import Counter
from collections.abc import Sequence

from pydantic import BaseModel

from rules import limits
from rules.characters import edits, gains, legality
from rules.characters.character import Character
from rules.characters.descriptions import with_library
from rules.characters.sheets import sheet_of
from rules.history.events import Detail
from rules.library import Library
from rules.parsing.numbers import parse_change
from rules.prompts import Action
from rules.refusal import Refusal
from rules.sheet import differences

_ITEMS = "items"


class AskedChange(BaseModel):
    verb: str
    fields: dict[str, str]
    # A few words for it, such as “Helm +1”, which stay true whatever becomes of the sheet.
    words: str


class Proposal(BaseModel):
    changes: list[AskedChange] = []
    reason: str = ""

    @property
    def title(self) -> str:
        return ", ".join(change.words for change in self.changes)

    @property
    def why(self) -> list[Detail]:
        return [Detail("reason", after=self.reason)] if self.reason else []

    @property
    def asked_for(self) -> list[Detail]:
        return [*(Detail("asked_for", change.words) for change in self.changes), *self.why]

    def with_change(self, change: AskedChange) -> "Proposal":
        if change in self.changes:
            raise Refusal("That is in this request already. For more of it, ask for the total.")
        if len(self.changes) >= limits.CHANGES_PER_REQUEST:
            raise Refusal(
                f"A request holds {limits.CHANGES_PER_REQUEST} changes. Send this one, and start "
                "another."
            )
        return Proposal(changes=[*self.changes, change], reason=self.reason)


def change_from(character: Character, action: Action, edited: Character) -> AskedChange:
    """What a submitted form asks for, given the character as `edits.edited` leaves it."""
    verb, _, fields = action
    require_different(character, edited)
    if verb in ("skill", "score"):
        operator, amount = typed = parse_change(fields["value"])
        how = f"{operator}{amount:,}" if typed.is_relative else f"to {amount:,}"
        return AskedChange(
            verb=verb, fields=dict(fields), words=f"{_renumbered(character, edited)} {how}"
        )
    rule = character.game.lists[verb.partition(".")[2]]
    was, now = (Counter(c.lists.get(rule.id, [])) for c in (character, edited))
    gained, lost = list((now - was).elements()), list((was - now).elements())
    words = ", ".join([*(f"+{name}" for name in gained), *(f"−{name}" for name in lost)])
    if not rule.free:
        words = words or f"describe {fields['learn']}"
        return AskedChange(verb=verb, fields=dict(fields), words=f"{rule.singular}: {words}")
    if not words:
        raise Refusal("That only changes the order, which needs no GM. Do it in /character edit.")
    items = {"list": rule.id, "gained": "\n".join(gained), "lost": "\n".join(lost)}
    return AskedChange(verb=_ITEMS, fields=items, words=f"{rule.name}: {words}")


def gain_between(before: Character, after: Character) -> AskedChange | None:
    found = gains.between(before, after)
    return AskedChange(verb=gains.VERB, fields=found[0], words=found[1]) if found else None


def _renumbered(before: Character, after: Character) -> str:
    was, now = (
        {**c.skills, **{f"#{key}": n for key, n in c.scores.items()}} for c in (before, after)
    )
    name = next(name for name in was | now if was.get(name) != now.get(name))
    return name if before.scores == after.scores else before.game.label(name[1:])


def applied(character: Character, changes: Sequence[AskedChange]) -> Character:
    """A legal copy with all of them made, in order."""
    for change in changes:
        try:
            if change.verb == _ITEMS:
                character = _with_items(character, change.fields)
            elif change.verb == gains.VERB:
                character = character.clone()
                gains.give(character, change.fields)
                legality.require_legal(character)
            else:
                character = edits.edited(character, Action(change.verb, fields=change.fields))
        except Refusal as refusal:
            raise Refusal(f"{change.words[: limits.NAME]}: {refusal}") from None
    return character


def _with_items(character: Character, fields: dict[str, str]) -> Character:
    copy = character.clone()
    if fields["list"] not in copy.game.lists:
        raise Refusal("A new version of the game has dropped that list.")
    held = copy.lists.setdefault(fields["list"], [])
    for item in fields["lost"].splitlines():
        if item not in held:
            raise Refusal(f"“{item}” is not on the sheet any more.")
        held.remove(item)
    held += fields["gained"].splitlines()
    legality.require_legal(copy)
    return copy


def require_different(before: Character, after: Character) -> None:
    if before.stored() == after.stored():
        raise Refusal("That is what the sheet says already.")


def consequences(before: Character, after: Character, library: Library) -> list[Detail]:
    """All that anyone may know of the difference, down to current HP and falling unconscious."""
    before, after = before.without_notes(), after.without_notes()
    if before.stored() == after.stored():
        return []
    old, new = (sheet_of(with_library(c, library)) for c in (before, after))
    details = differences(old, new)
    if not details and before.descriptions != after.descriptions:
        # It has taken as its own what the library already said.
        details = differences(sheet_of(before), sheet_of(after))
    was, now = (
        {t.name: f"{t.value:,} ({t.note})" if t.note else f"{t.value:,}" for t in sheet.trackers}
        for sheet in (old, new)
    )
    details += [
        Detail("changed", name, was.get(name), now.get(name))
        for name in was | now
        if was.get(name) != now.get(name)
    ]
    if before.fate != after.fate:
        then, since = ("in play" if c.fate == "ready" else c.fate for c in (before, after))
        details.append(Detail("changed", "Status", then, since))
    return details or [Detail("reordered")]
