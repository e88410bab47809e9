"""How often the suggested skills are the ones that a GM would insist on."""

import tomllib

import data
from rules.suggestions import Candidate


def starter_list(name: str) -> list[Candidate]:
    """The d100 game's own `skills`, `techniques` or `equipment`."""
    entries = tomllib.loads((data.FOLDER / "d100_lists.toml").read_text(encoding="utf-8"))[name]
    return [Candidate(e["name"], e.get("note", ""), tuple(e["topics"])) for e in entries]
