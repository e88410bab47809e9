"""Naming several characters at once: a list, a crew or the whole party."""

from collections.abc import Sequence

from bot import permissions
from bot.commands import lookup
from bot.commands.fight import roster
from bot.interactions.context import Context
from bot.store import character_lists, characters, crews
from bot.store.characters import Record
from rules import limits
from rules.parsing.lists import read_names
from rules.parsing.names import search_key
from rules.parsing.text import fold
from rules.prompts import Option
from rules.refusal import Refusal

_PARTY = "The whole party"
_PARTY_KEYS = {"the whole party", "whole party", "the party", "party", "everyone", "all"}
_TOO_MANY = (
    f"One change reaches up to {limits.CHANGED_AT_ONCE} characters. Name a crew, or list them with "
    "commas."
)


def suggestions(context: Context, typed: str) -> list[Option]:
    found = roster.suggestions(context, typed)
    if not permissions.is_gm(context):
        return found
    groups = [_PARTY, *crews.ids_by_name(context.db, context.scope)]
    return [*lookup.filtered(typed, [Option(name, name) for name in groups])[:5], *found]


def members(context: Context) -> list[Record]:
    """Each player's active character, if it is in play."""
    owners = character_lists.player_ids(context.db, context.scope, limits.CHANGED_AT_ONCE + 1)
    if len(owners) > limits.CHANGED_AT_ONCE:
        raise Refusal(_TOO_MANY)
    active = (characters.active(context.db, context.scope, owner_id) for owner_id in owners)
    return [r for r in active if r and r.status == "ready"]


def find(context: Context, typed: str | None) -> list[Record]:
    """One character, as for any command, or else a group of them."""
    if typed is None:
        return [lookup.find(context, None)]
    try:
        return _one_or_group(context, typed)
    except Refusal:
        if len(names := read_names(typed, count=2)) < 2:
            raise
    return each(context, names)


def each(context: Context, names: Sequence[str]) -> list[Record]:
    """Everyone in a list of characters and groups, once each."""
    if len(names) > limits.CHANGED_AT_ONCE:
        raise Refusal(_TOO_MANY)
    found: dict[int, Record] = {}
    for name in {fold(name): name for name in names}.values():
        found |= {record.id: record for record in _one_or_group(context, name)}
        if len(found) > limits.CHANGED_AT_ONCE:
            raise Refusal(_TOO_MANY)
    return list(found.values())


def _one_or_group(context: Context, typed: str) -> list[Record]:
    try:
        one = lookup.find(context, typed)
    except Refusal:
        if (group := _group(context, typed)) is None:
            raise
        return group
    # “All” is the party and not Allison, unless that is someone's whole name.
    is_whole_name = search_key(one.name) == search_key(typed)
    return [one] if is_whole_name else _group(context, typed) or [one]


def _group(context: Context, typed: str) -> list[Record] | None:
    if not permissions.is_gm(context):
        return None
    key = search_key(typed)
    by_key = {search_key(n): i for n, i in crews.ids_by_name(context.db, context.scope).items()}
    if key in by_key:
        found = [r for r in characters.in_crew(context.db, by_key[key]) if r.status == "ready"]
    elif key in _PARTY_KEYS:
        found = members(context)
    else:
        return None
    if not found:
        raise Refusal("Nobody there has a character in play.")
    return found
