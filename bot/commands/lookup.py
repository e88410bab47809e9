"""Finding the character that someone means."""

import re
from collections.abc import Sequence

from bot import permissions
from bot.interactions.context import Context
from bot.store import characters
from bot.store.characters import FINISHED, Listing, Record
from bot.ui.components import MENU_SIZE
from bot.ui.text import clip
from rules import limits
from rules.games import GAMES
from rules.parsing.text import fold, listed, matching, near, tidy
from rules.prompts import Option
from rules.refusal import Refusal

_SEPARATOR = " · "


def label(listing: Listing) -> str:
    status = "" if listing.status == "ready" else f", {listing.status}"
    owner = "NPC" if listing.origin == "npc" else clip(listing.owner_name, 20)
    parts = [clip(listing.name, 45), GAMES[listing.game_id].title + status, owner]
    return _SEPARATOR.join(parts)


def visible(context: Context, character_id: int) -> Record:
    """A finished character that this member may look at."""
    record = context.record(character_id)
    permissions.require_visible(context, record)
    if record.status not in FINISHED:
        raise Refusal("That character is not finished yet, or is still waiting for a GM.")
    return record


def owned(
    context: Context, owner_id: int, containing: str = "", *, with_pending: bool = False
) -> list[Listing]:
    return [
        listing
        for listing in characters.owned(context.db, context.server_id, owner_id, containing)
        if (with_pending or listing.status in FINISHED) and permissions.may_see(context, listing)
    ]


def _candidates(context: Context, typed: str, owner_id: int | None) -> list[Listing]:
    """The member's own characters first, then the server's. `typed` may be a pasted label."""
    name = tidy(typed).partition(_SEPARATOR)[0].removesuffix("…")
    found = owned(context, owner_id or context.user_id, name)
    if owner_id is None:
        others = characters.named(
            context.db, context.server_id, name, with_npcs=permissions.is_gm(context)
        )
        found += [listing for listing in others if listing.owner_id != context.user_id]
    return found


def suggestions(context: Context, typed: str, owner_id: int | None = None) -> list[Option]:
    found = _candidates(context, typed, owner_id)[:MENU_SIZE]
    return [Option(f"id:{listing.id}", label(listing)) for listing in found]


def own_suggestions(context: Context, typed: str) -> list[Option]:
    """For commands that a player can use only on their own characters."""
    return suggestions(context, typed, None if permissions.is_gm(context) else context.user_id)


def find(context: Context, typed: str | None, owner_id: int | None = None) -> Record:
    """By autocomplete value, label, name or clear prefix; with no text, the active character."""
    if typed is None or not fold(typed):
        return _active(context, owner_id or context.user_id)
    if chosen := re.fullmatch(r"id:([0-9]{1,15})", fold(typed)):
        return visible(context, int(chosen[1]))
    found = _best_matches(context, typed, _candidates(context, typed, owner_id))
    if len(found) == 1:
        return visible(context, found[0].id)
    typed = clip(tidy(typed), limits.NAME)
    if found:
        labels = "\n".join(label(listing) for listing in found[:10])
        raise Refusal(f"“{typed}” could be any of these. Pick one from the suggestions.\n{labels}")
    names = [listing.name for listing in owned(context, owner_id or context.user_id)]
    hint = f"Try {listed(near(typed, names), 'or', most=5)}." if names else "Check the spelling."
    raise Refusal(f"There is no character called “{typed}” here. {hint}")


def _best_matches(context: Context, typed: str, found: Sequence[Listing]) -> list[Listing]:
    exact = [c for c in found if fold(typed) in (fold(c.name), fold(label(c)))]
    pool = exact or found
    own = [listing for listing in pool if listing.owner_id == context.user_id]
    if exact:
        return own or exact
    for listings in (own, pool):
        if names := matching(typed, (listing.name for listing in listings)):
            return [listing for listing in listings if listing.name in names]
    return []


def _active(context: Context, owner_id: int) -> Record:
    if record := characters.active(context.db, context.server_id, owner_id):
        permissions.require_visible(context, record)
        return record
    if owner_id != context.user_id:
        raise Refusal("They have no finished character on this server yet.")
    if characters.in_creation(context.db, context.server_id, owner_id):
        raise Refusal("Your character isn’t finished yet. /newchar takes you back to it.")
    raise Refusal("You have no character on this server yet. Make one with /newchar.")


def filtered(typed: str, options: Sequence[Option]) -> list[Option]:
    """For autocomplete over a short list."""
    wanted = fold(typed)
    return [option for option in options if wanted in fold(f"{option.label} {option.note}")]
