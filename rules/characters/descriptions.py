"""The tier, cost and description of what is on a list, such as a technique.

Each part is the character's own if a GM gave it one, else the library's, else the game file's.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from rules.characters.character import Character, Description
from rules.games.lists import ListRule
from rules.library import Catalogue, Entry, Library
from rules.parsing.text import fold

if TYPE_CHECKING:
    from rules.games.game import Game

# Between digits, a dash makes a range and a stop a fraction.
_GAP = r"[,;·|()\[\]]|(?<!\d)[.–—]|[.–—](?!\d)| - "
_BRACKETED = re.compile(r"(.+?) ?([(\[].*[)\]])")
_NONE = Description()


def _terms(game: Game, rule: ListRule) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """One term, such as “Tier 2” or “3 TP”, and a run of them that stands apart from any prose."""
    tracker = game.tracker_named(rule.spends or "")
    units = [tracker.name, *tracker.aliases] if tracker else []
    unit = "|".join(re.escape(name.removesuffix("s")) for name in [*units, "point"])
    number = r"\d{1,4}"
    term = (
        rf"(?:tier|t):? ?({number})|costs?:? ?({number})(?: ?(?:{unit})s?)?"
        rf"|({number}) ?(?:{unit})s?"
    )
    run = rf"(?:^|{_GAP}) ?((?:(?:{term})\b(?:[,;/·|]? ?))+?)(?:$|{_GAP}|:)"
    return re.compile(term, re.I), re.compile(run, re.I)


def read(game: Game, rule: ListRule, note: str) -> Description:
    """From a GM's words. The 2 of “Tier 1, 2 TP. Heals 3 points” is a cost, and the 3 is not."""
    if not (rule.spends and note):
        return Description(text=note)
    term, run = _terms(game, rule)
    numbers: dict[str, int] = {}
    start = 0
    while found := run.search(note, start):
        terms = term.findall(found[1])
        given = {"tier" if tier else "cost": int(tier or "".join(costs)) for tier, *costs in terms}
        if given.keys() & numbers.keys():
            # A second tier or cost is part of the description, as in “A volley (5 TP)”.
            start = found.end(1)
            continue
        numbers, start = numbers | given, 0
        before, after = note[: found.start()].strip(), note[found.end() :].strip()
        note = ", ".join(filter(None, [before, after.lstrip(":,.;)]-–— ")]))
    return Description(text=note, **numbers)


def split_name(game: Game, rule: ListRule, name: str, note: str) -> tuple[str, str]:
    """Move the terms of “Frost Lance (Tier 1, 2 TP)” from the name to the note."""
    found = _BRACKETED.fullmatch(name)
    if found and read(game, rule, found[2]).text != found[2]:
        return found[1], ". ".join(filter(None, [found[2][1:-1], note]))
    return name, note


def of(character: Character, rule: ListRule, name: str) -> Description:
    own = character.descriptions.get(rule.id, {}).get(name)
    entry = rule.by_name.get(fold(name))
    listed = Description(tier=entry.tier, cost=entry.cost, text=entry.note) if entry else _NONE
    return own.over(listed) if own else listed


def give(character: Character, rule: ListRule, name: str, given: Description) -> None:
    """Keep the parts that are given, and the character's own for the rest."""
    own = character.descriptions.get(rule.id, {})
    if (merged := given.over(own.get(name, _NONE))) != _NONE:
        character.descriptions[rule.id] = own | {name: merged}


def held(character: Character) -> dict[str, dict[str, Description]]:
    """The character's own descriptions, less those of anything that it has given up."""
    kept = {
        key: {name: d for name, d in described.items() if name in character.lists.get(key, ())}
        for key, described in character.descriptions.items()
    }
    return {key: described for key, described in kept.items() if described}


def with_library(character: Character, library: Library) -> Character:
    """A copy to show or use. Saved, it would miss the library's later changes."""
    game, copy = character.game, character.model_copy()
    copy.descriptions = dict(character.descriptions)
    for rule in game.lists.values():
        names = character.lists.get(rule.id)
        if rule.free or not names or not (catalogue := game.catalogue_if_any(rule.id)):
            continue
        for name, entry in _entries_for(names, rule, library, catalogue).items():
            own = character.descriptions.get(rule.id, {}).get(name, _NONE)
            described, listed = read(game, rule, entry.note), rule.by_name.get(entry.key)
            if listed and entry.key != fold(name):
                described = described.over(Description(tier=listed.tier, cost=listed.cost))
            elif listed and listed.note == entry.note:
                continue
            give(copy, rule, name, own.over(described))
    return copy


def _entries_for(
    names: Sequence[str], rule: ListRule, library: Library, catalogue: Catalogue
) -> dict[str, Entry]:
    """A character keeps a renamed entry under the name that it had when it was taken.

    Under one of the game's own names it keeps the game's words, as the GM may have made the entry
    into something else.
    """
    is_unlisted = any(fold(name) not in rule.by_name for name in names)
    former = library.former_names(catalogue) if is_unlisted else {}
    if not (former or library.own(catalogue)):
        return {}
    by_key = {entry.key: entry for entry in library.everything(catalogue)}
    earlier = by_key | {name: by_key[key] for name, key in former.items() if key in by_key}
    known = {name: entry for name, entry in earlier.items() if name not in rule.by_name}
    known |= {fold(entry.name): entry for entry in by_key.values()}
    return {name: known[fold(name)] for name in names if fold(name) in known}


def between_libraries(character: Character, old: Library, new: Library) -> Character:
    """A copy to save, which takes as its own whatever only the old library describes."""
    copy, bare = character.clone(), character.model_copy(update={"descriptions": {}})
    before, after = (with_library(bare, library).descriptions for library in (old, new))
    for key, described in before.items():
        own = character.descriptions.get(key, {})
        for name, theirs in described.items():
            if name not in after.get(key, {}):
                give(copy, character.game.lists[key], name, own.get(name, _NONE).over(theirs))
    return copy


def in_words(described: Description) -> str:
    parts = [] if described.tier is None else [f"Tier {described.tier}"]
    parts += [] if described.cost is None else [f"Costs {described.cost}"]
    return " · ".join(filter(None, [*parts, described.text]))
