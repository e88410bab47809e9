"""Finding the character that someone means."""

import re
from collections import Counter
from collections.abc import Sequence

from bot import permissions
from bot.interactions.context import Context
from bot.store import active_npcs, character_lists, characters
from bot.store.character_lists import Listing
from bot.store.characters import FINISHED, THE_GMS, Record
from bot.ui.components import MENU_SIZE
from bot.ui.text import clip
from rules import limits
from rules.parsing.names import matching, near, search_key
from rules.parsing.text import fold, listed, tidy
from rules.prompts import Option
from rules.refusal import Refusal

_SEPARATOR = " · "
_NUMBERED = re.compile(r"(.*?)\s*#([0-9]{1,15})")
_NAME_IN_LABEL = 45
# Ids are long, and their last three digits nearly always tell namesakes apart.
_ENDING = 1000


def told_apart(listings: Sequence[Listing], longest: int = limits.NAME) -> dict[int, str]:
    """Each character's name, followed by its number if another has the same."""
    names = {listing.id: clip(listing.name, longest) for listing in listings}
    uses = Counter(map(fold, names.values()))
    endings = Counter((fold(name), i % _ENDING) for i, name in names.items())

    def numbered(i: int, name: str) -> str:
        return f"{name} #{i if endings[fold(name), i % _ENDING] > 1 else i % _ENDING}"

    return {i: numbered(i, name) if uses[fold(name)] > 1 else name for i, name in names.items()}


def _labels(listings: Sequence[Listing]) -> dict[int, str]:
    names, labels = told_apart(listings, _NAME_IN_LABEL), {}
    for listing in listings:
        status = "" if listing.status == "ready" else f", {listing.status}"
        owner = "NPC" if listing.origin == "npc" else clip(listing.owner_name, 20)
        parts = [names[listing.id], listing.game_title + status, owner]
        if names[listing.id] != clip(listing.name, _NAME_IN_LABEL):
            parts.append(listing.summary)
        labels[listing.id] = clip(_SEPARATOR.join(filter(None, parts)), 100)
    return labels


def visible(context: Context, character_id: int) -> Record:
    """A finished character that this member may look at."""
    record = context.record(character_id)
    permissions.require_visible(context, record)
    if record.status not in FINISHED:
        raise Refusal("That character is not finished yet, or is still waiting for a GM.")
    return record


def editable(context: Context, character_id: int) -> Record:
    """A finished character that this member may change, as its owner or as a GM."""
    record = visible(context, character_id)
    permissions.require_owner(context, record, or_gm=True)
    return record


def owned(
    context: Context, owner_id: int, containing: str = "", *, with_pending: bool = False
) -> list[Listing]:
    return [
        listing
        for listing in character_lists.owned(context.db, context.scope, owner_id, containing)
        if (with_pending or listing.status in FINISHED) and permissions.may_see(context, listing)
    ]


def _name_in(typed: str) -> str:
    """What is typed may be a pasted label."""
    return tidy(typed).partition(_SEPARATOR)[0]


def _candidates(context: Context, name: str, owner_id: int | None) -> list[Listing]:
    """The member's own characters first, then the campaign's."""
    name = name.removesuffix("…")
    found = owned(context, owner_id or context.user_id, name)
    if owner_id is None:
        others = character_lists.named(
            context.db, context.scope, name, with_npcs=permissions.sees_npcs(context)
        )
        found += others
        if permissions.sees_npcs(context):
            found += owned(context, THE_GMS, name)
    return list(dict.fromkeys(found))


def _numbered(context: Context, name: str, owner_id: int | None) -> list[Listing]:
    """The character meant by a name and a number, as in “Val #12”."""
    if not (parts := _NUMBERED.fullmatch(name)):
        return []
    found = _candidates(context, parts[1], owner_id)
    return [c for c in found if int(parts[2]) in (c.id, c.id % _ENDING)]


def _labelled(typed: str, found: Sequence[Listing]) -> list[Listing]:
    """The characters that would have that label, if no other shared their name."""
    if _SEPARATOR not in tidy(typed):
        return []
    return [c for c in found if fold(_labels([c])[c.id]) == fold(typed)]


def suggestions(context: Context, typed: str, owner_id: int | None = None) -> list[Option]:
    name = _name_in(typed)
    found = _candidates(context, name, owner_id) or _numbered(context, name, owner_id)
    return [Option(f"id:{i}", label) for i, label in _labels(found[:MENU_SIZE]).items()]


def own_suggestions(context: Context, typed: str) -> list[Option]:
    """For commands that a player can use only on their own characters."""
    return suggestions(context, typed, None if permissions.is_gm(context) else context.user_id)


def find(context: Context, typed: str | None, owner_id: int | None = None) -> Record:
    """By autocomplete value, label, name or clear prefix; with no text, the active character."""
    if typed is None or not fold(typed):
        return _active_or_refuse(context, owner_id or context.user_id)
    if chosen := re.fullmatch(r"id:([0-9]{1,15})", fold(typed)):
        return here(context, int(chosen[1]))
    found = _best_matches(context, typed, owner_id)
    if len(found) == 1:
        return visible(context, found[0].id)
    typed = clip(tidy(typed), limits.NAME)
    if found:
        labels = "\n".join(_labels(found[:10]).values())
        raise Refusal(f"“{typed}” could be any of these. Pick one from the suggestions.\n{labels}")
    owners = [owner_id] if owner_id else [context.user_id, THE_GMS]
    names = [listing.name for owner in owners for listing in owned(context, owner)]
    hint = f"Try {listed(near(typed, names), 'or', most=5)}." if names else "Check the spelling."
    raise Refusal(f"There is no character called “{typed}” here. {hint}")


def here(context: Context, character_id: int) -> Record:
    """A suggestion may have been made in another channel, or a menu drawn before a move."""
    record = characters.get(context.db, context.server_id, character_id)
    if record and record.scope != context.scope:
        raise Refusal(
            "That character belongs to another campaign. Run this in one of its channels."
        )
    return visible(context, character_id)


def _best_matches(context: Context, typed: str, owner_id: int | None) -> list[Listing]:
    name = _name_in(typed)
    found = _candidates(context, name, owner_id)
    if all(fold(c.name) != fold(typed) for c in found) and (
        pasted := _numbered(context, name, owner_id) or _labelled(typed, found)
    ):
        return pasted
    wanted = search_key(typed)
    # Part of one's own character's name beats all of another player's, but not all of an NPC's.
    own = [
        c
        for c in found
        if c.owner_id == context.user_id or (c.origin == "npc" and search_key(c.name) == wanted)
    ]
    for listings in (own, found):
        if names := set(matching(typed, (listing.name for listing in listings))):
            return [listing for listing in listings if listing.name in names]
    return []


def active(context: Context, owner_id: int) -> Record | None:
    """That member's active character. For a GM's own commands it may be an NPC."""
    if npc_id := _chosen_npc_id(context, owner_id):
        npc = characters.get(context.db, context.server_id, npc_id)
        return npc if npc and permissions.is_secret(npc) else None
    return characters.active(context.db, context.scope, owner_id)


def _chosen_npc_id(context: Context, owner_id: int) -> int | None:
    if owner_id != context.user_id:
        return None
    npc_id = active_npcs.chosen_id(context.db, context.scope, owner_id)
    return npc_id if npc_id and permissions.sees_npcs(context) else None


def _active_or_refuse(context: Context, owner_id: int) -> Record:
    if record := active(context, owner_id):
        return record
    if _chosen_npc_id(context, owner_id):
        raise Refusal(
            "The NPC that you had switched to was deleted or handed to a player. Choose another "
            "character with /character switch."
        )
    where = f"in {context.campaign.name}" if context.has_campaigns else "on this server"
    if owner_id != context.user_id:
        raise Refusal(f"They have no finished character {where} yet.")
    if characters.in_creation(context.db, context.scope, owner_id):
        raise Refusal("Your character isn’t finished yet. /newchar takes you back to it.")
    bring = ", or bring one with /campaign move" if context.has_campaigns else ""
    raise Refusal(f"You have no character {where} yet. Make one with /newchar{bring}.")


def filtered(typed: str, options: Sequence[Option]) -> list[Option]:
    """For autocomplete over a short list."""
    wanted = search_key(typed)
    by_label = [option for option in options if wanted in search_key(option.label)]
    return by_label or [option for option in options if wanted in search_key(option.note)]
