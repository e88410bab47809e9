"""Finding the character that someone means."""

import re
from collections.abc import Sequence

from bot.store import characters
from bot.store.characters import FINISHED, Listing, Record
from bot.ui.controls import MENU_SIZE
from bot.ui.text import clip
from bot.visit import Visit
from rules import limits
from rules.games import GAMES
from rules.prompts import Option
from rules.refusal import Refusal
from rules.text import fold, listed, matching, near, tidy

_SEPARATOR = " · "


def label(listing: Listing) -> str:
    status = "" if listing.status == "ready" else f", {listing.status}"
    owner = "NPC" if listing.origin == "npc" else clip(listing.owner_name, 20)
    parts = [clip(listing.name, 45), GAMES[listing.game_id].title + status, owner]
    return _SEPARATOR.join(parts)


def visible(visit: Visit, character_id: int) -> Record:
    """A finished character that this member may look at."""
    record = visit.record(character_id)
    if record.origin == "npc":
        visit.require_owner(record, or_gm=True)
    if record.status not in FINISHED:
        raise Refusal("That character is not finished yet, or is still waiting for a GM.")
    return record


def owned(
    visit: Visit, owner_id: int, containing: str = "", *, with_pending: bool = False
) -> list[Listing]:
    sees_npcs = owner_id == visit.user_id or visit.is_gm
    return [
        listing
        for listing in characters.owned(visit.db, visit.server_id, owner_id, containing)
        if (with_pending or listing.status in FINISHED) and (sees_npcs or listing.origin != "npc")
    ]


def _candidates(visit: Visit, typed: str, owner_id: int | None) -> list[Listing]:
    """The member's own characters first, then the server's. `typed` may be a pasted label."""
    name = tidy(typed).partition(_SEPARATOR)[0].removesuffix("…")
    found = owned(visit, owner_id or visit.user_id, name)
    if owner_id is None:
        others = characters.named(visit.db, visit.server_id, name, with_npcs=visit.is_gm)
        found += [listing for listing in others if listing.owner_id != visit.user_id]
    return found


def suggestions(visit: Visit, typed: str, owner_id: int | None = None) -> list[Option]:
    found = _candidates(visit, typed, owner_id)[:MENU_SIZE]
    return [Option(f"id:{listing.id}", label(listing)) for listing in found]


def own_suggestions(visit: Visit, typed: str) -> list[Option]:
    """For commands that a player can use only on their own characters."""
    return suggestions(visit, typed, None if visit.is_gm else visit.user_id)


def find(visit: Visit, typed: str | None, owner_id: int | None = None) -> Record:
    """By autocomplete value, label, name or clear prefix; with no text, the active character."""
    if typed is None or not fold(typed):
        return _active(visit, owner_id or visit.user_id)
    if chosen := re.fullmatch(r"id:([0-9]{1,15})", fold(typed)):
        return visible(visit, int(chosen[1]))
    found = _best_matches(visit, typed, _candidates(visit, typed, owner_id))
    if len(found) == 1:
        return visible(visit, found[0].id)
    typed = clip(tidy(typed), limits.NAME)
    if found:
        labels = "\n".join(label(listing) for listing in found[:10])
        raise Refusal(f"“{typed}” could be any of these. Pick one from the suggestions.\n{labels}")
    names = [listing.name for listing in owned(visit, owner_id or visit.user_id)]
    hint = f"Try {listed(near(typed, names), 'or', most=5)}." if names else "Check the spelling."
    raise Refusal(f"There is no character called “{typed}” here. {hint}")


def _best_matches(visit: Visit, typed: str, found: Sequence[Listing]) -> list[Listing]:
    exact = [c for c in found if fold(typed) in (fold(c.name), fold(label(c)))]
    pool = exact or found
    own = [listing for listing in pool if listing.owner_id == visit.user_id]
    if exact:
        return own or exact
    for listings in (own, pool):
        if names := matching(typed, (listing.name for listing in listings)):
            return [listing for listing in listings if listing.name in names]
    return []


def _active(visit: Visit, owner_id: int) -> Record:
    if record := characters.active(visit.db, visit.server_id, owner_id):
        return visible(visit, record.id) if record.origin == "npc" else record
    if owner_id != visit.user_id:
        raise Refusal("They have no finished character on this server yet.")
    if characters.in_creation(visit.db, visit.server_id, owner_id):
        raise Refusal("Your character isn’t finished yet. /newchar takes you back to it.")
    raise Refusal("You have no character on this server yet. Make one with /newchar.")


def filtered(typed: str, options: Sequence[Option]) -> list[Option]:
    """For autocomplete over a short list."""
    wanted = fold(typed)
    return [option for option in options if wanted in fold(f"{option.label} {option.note}")]
