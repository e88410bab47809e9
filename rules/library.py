"""Lists that a GM can extend: a game's built-in entries, overlaid with a server's own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.parsing.text import fold
from rules.suggestions import Precedent


class Entry(NamedTuple):
    # The folded name that the entry was first given. It survives a rename.
    key: str
    name: str
    note: str = ""
    hidden: bool = False

    @classmethod
    def named(cls, name: str, note: str = "") -> "Entry":
        return cls(fold(name), name, note)


class Pasted(NamedTuple):
    entries: list[Entry]
    # Whether it could mean two things, and so should be shown before it is saved.
    ambiguous: bool


@dataclass(frozen=True, slots=True)
class Shelf:
    id: str
    title: str
    built_in: Sequence[Entry]
    # Reads a pasted list, or refuses it.
    parse: Callable[[str], Pasted]
    example: str
    # Creation needs this many entries to choose from.
    fewest: int


class Library:
    """One server's view of every shelf. A shelf is fetched only when a step needs it."""

    def __init__(
        self,
        fetch: Callable[[str], Iterable[Entry]] = lambda shelf_id: (),
        fetch_grants: Callable[[str], Sequence[Precedent]] = lambda shelf_id: (),
    ) -> None:
        self._fetch, self._fetch_grants = fetch, fetch_grants
        self._own: dict[str, list[Entry]] = {}
        self._shelves: dict[str, list[Entry]] = {}

    def own(self, shelf: Shelf) -> list[Entry]:
        """What this server has added to the shelf, or changed on it."""
        if shelf.id not in self._own:
            self._own[shelf.id] = list(self._fetch(shelf.id))
        return self._own[shelf.id]

    def everything(self, shelf: Shelf) -> list[Entry]:
        if shelf.id not in self._shelves:
            own = self.own(shelf)
            # A game can gain an entry whose name a server has already given to another.
            renamed = {key for entry in own if (key := fold(entry.name)) != entry.key}
            built_in = (entry for entry in shelf.built_in if entry.key not in renamed)
            merged = {entry.key: entry for entry in (*built_in, *own)}
            self._shelves[shelf.id] = list(merged.values())
        return self._shelves[shelf.id]

    def precedents(self, shelf: Shelf) -> Sequence[Precedent]:
        """What this server's GMs have lately granted from the shelf."""
        return self._fetch_grants(shelf.id)

    def offered(self, shelf: Shelf) -> list[Entry]:
        return [entry for entry in self.everything(shelf) if not entry.hidden]


def unheard_of(entries: Iterable[Entry], held: Sequence[Entry]) -> list[Entry]:
    """The entries whose names are new, each under a key that no renamed entry still has."""
    names, keys = {fold(entry.name) for entry in held}, {entry.key for entry in held}
    new = []
    for entry in entries:
        if (key := fold(entry.name)) in names:
            continue
        names.add(key)
        while key in keys:
            key += "+"
        keys.add(key)
        new.append(entry._replace(key=key))
    return new
