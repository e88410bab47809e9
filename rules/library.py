"""Lists that a GM can extend: a game's built-in entries, overlaid with a server's own."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rules.parsing.text import fold
from rules.suggestions import Precedent

# A hash of the server's own entries, for each catalogue that has been read.
Readings = dict[str, int]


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
class Catalogue:
    id: str
    title: str
    built_in: Sequence[Entry]
    # Reads a pasted list, or refuses it.
    parse: Callable[[str], Pasted]
    example: str
    # Creation needs this many entries to choose from.
    fewest: int

    @property
    def former_id(self) -> str:
        """Where the names between an entry's first and latest are kept, each noting its key."""
        return f"{self.id}#former"


class Library:
    """One server's view of every catalogue. A catalogue is fetched only when a step needs it."""

    def __init__(
        self,
        fetch: Callable[[str], Iterable[Entry]] = lambda catalogue_id: (),
        fetch_grants: Callable[[str], Sequence[Precedent]] = lambda catalogue_id: (),
    ) -> None:
        self._fetch, self._fetch_grants = fetch, fetch_grants
        self._own: dict[str, tuple[Entry, ...]] = {}
        self._catalogues: dict[str, list[Entry]] = {}

    def own(self, catalogue: Catalogue) -> Sequence[Entry]:
        """What this server has added to the catalogue, or changed in it."""
        return self._own_in(catalogue.id)

    def former_names(self, catalogue: Catalogue) -> dict[str, str]:
        """From each, folded, to the key of the entry that had it."""
        return {former.key: former.note for former in self._own_in(catalogue.former_id)}

    def _own_in(self, catalogue_id: str) -> tuple[Entry, ...]:
        if catalogue_id not in self._own:
            self._own[catalogue_id] = tuple(self._fetch(catalogue_id))
        return self._own[catalogue_id]

    def readings(self) -> Readings:
        return {catalogue_id: hash(own) for catalogue_id, own in self._own.items()}

    def still_gives(self, readings: Readings) -> bool:
        return all(hash(self._own_in(key)) == digest for key, digest in readings.items())

    def everything(self, catalogue: Catalogue) -> Sequence[Entry]:
        if not (own := self.own(catalogue)):
            return catalogue.built_in
        if catalogue.id not in self._catalogues:
            # A game can gain an entry whose name a server has already given to another.
            renamed = {key for entry in own if (key := fold(entry.name)) != entry.key}
            built_in = (entry for entry in catalogue.built_in if entry.key not in renamed)
            merged = {entry.key: entry for entry in (*built_in, *own)}
            self._catalogues[catalogue.id] = list(merged.values())
        return self._catalogues[catalogue.id]

    def precedents(self, catalogue: Catalogue) -> Sequence[Precedent]:
        """What this server's GMs have lately granted from the catalogue."""
        return self._fetch_grants(catalogue.id)

    def offered(self, catalogue: Catalogue) -> list[Entry]:
        return [entry for entry in self.everything(catalogue) if not entry.hidden]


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
