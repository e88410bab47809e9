"""Known characters, as exported."""

import json

from rules import limits
from rules.characters.imports import character_from, read_document
from rules.games.built_in import BUILT_IN_GAMES

AWKWARD_TEXTS = [
    "Dr. Vale",
    "O’Neil",
    "सीता",
    "👩🏽‍🚀",
    "@everyone",
    "<@&123456789012345678>",
    "Vale\\",
    "[a](http://x.y) [b](http://x.z)",
    "# Vale",
    "`a` ```b```",
    '#read("x")',
    "../x",
]
BLANK_TEXTS = ["   ", "\u200b\u200d\u2060\ufeff", "\u3164\u2800"]


def read_character(file):
    return character_from(read_document(file), BUILT_IN_GAMES)


def imported(exported):
    return read_character(json.dumps(exported).encode())


def tripper(**changes):
    return {
        "format": 1,
        "game": "night-tripper",
        "name": "Vale",
        "alive": True,
        "skills": {"Helm": 2, "Weapon (Pistol)": 1},
        "age": 28,
        "terms": 2,
        "max_luck": 8,
        "strength": 1,
        "agility": 2,
        "career_title": "Smuggler",
        "career_rank": 1,
        "birth_month": 3,
        "downfall": "Debt",
        "personal_item": "A hip flask",
        "gear": ["Pistol"],
        "credits": 7,
    } | changes


def adventurer(**changes):
    return {
        "format": 1,
        "game": "d100",
        "name": "Mira",
        "alive": True,
        "method": "point-buy",
        "concept": "A mechanic",
        "skills": {"Stealth": 70, "Barter": 60, "Perception": 55, "Persuasion": 55},
        "stats": {"STR": 60, "CON": 75, "DEX": 80, "WIL": 69, "INT": 86, "CHA": 60, "SPD": 60},
        "techniques": ["Ping", "Ward", "Feint"],
        "equipment": ["Tool roll"],
    } | changes


def longest(limit, tag):
    """Text at its limit that nearly all needs escaping, with a tag to find it by."""
    return (f"{tag}" + "*_\\`" * limit)[:limit]


def _many(count, limit, tag):
    return [longest(limit, f"{tag}{number}") for number in range(count)]


def largest_tripper():
    return tripper(
        name=longest(limits.NAME, "name"),
        terms=30,
        age=168,
        skills=dict.fromkeys(_many(limits.SKILLS, limits.LABEL, "skill"), 99),
        career_title=longest(limits.LABEL, "title"),
        detail=longest(limits.SENTENCE, "detail"),
        goal=longest(limits.SENTENCE, "goal"),
        notes=longest(limits.NOTES, "notes"),
        gear=_many(limits.GEAR_ITEMS, limits.GEAR_ITEM, "gear"),
        conditions=dict.fromkeys(_many(limits.CONDITIONS, limits.LABEL, "hurt"), 12),
        credits=999_999_999,
    )


def largest_adventurer():
    return adventurer(
        name=longest(limits.NAME, "name"),
        concept=longest(limits.SENTENCE, "concept"),
        skills=dict.fromkeys(_many(limits.SKILLS, limits.LABEL, "skill"), 100),
        techniques=_many(BUILT_IN_GAMES["d100"].lists["techniques"].most, limits.LABEL, "move"),
        equipment=_many(limits.GEAR_ITEMS, limits.GEAR_ITEM, "gear"),
        notes=longest(limits.NOTES, "notes"),
    )
