"""The d100 game's pages of `/rules`."""

from rules.d100.shelves import SKILLS, TECHNIQUES
from rules.d100.tables import TABLES, D100Rules
from rules.engine import Topic
from rules.library import Library, Shelf
from rules.sheet import Fact, Section


def _listing(shelf: Shelf, library: Library) -> list[Section]:
    return [Section("On this server", [Fact(e.name, e.note) for e in library.offered(shelf)])]


def topics(house_rules: D100Rules, library: Library) -> list[Topic]:
    low = "counts as 50" if house_rules.low_stat_counts_as_50 else "is rolled again"
    stats = [Fact(code, f"{stat.name}. {stat.controls}") for code, stat in TABLES.stats.items()]
    return [
        Topic("Stats", "Each is from 50 to 100.", [Section("What they control", stats)]),
        Topic(
            "Rolling a character",
            "Each skill gets one 1d100, in order, rolled again while under 50. Stats get eight: a "
            f"roll under 50 {low}, exactly one lowest is dropped, and you place the other seven.",
        ),
        Topic(
            "Point-buy",
            f"Stats total exactly {house_rules.stat_points}. Skills total exactly "
            f"{house_rules.skill_points}: 50 each, and {house_rules.free_skill_points} free "
            "points. Every score is from 50 to 100, and no point may be left unspent.",
        ),
        Topic(
            "Skills",
            "The GM grants four, in both methods, and may invent them. The game gives no list, so "
            "the starter list is Muster’s own.",
            _listing(SKILLS, library),
        ),
        Topic(
            "Techniques and equipment",
            "You propose three Tier 1 techniques, and the GM approves them and gives you "
            "equipment. The starter list is Muster’s own and has no mechanics: you say what a "
            "use costs.",
            _listing(TECHNIQUES, library),
        ),
        Topic(
            "HP and death",
            "Maximum HP is CON. At 0 you are unconscious. You die at minus half your maximum, "
            "unrounded: CON 75 dies at -38, and CON 74 at -37.",
        ),
        Topic(
            "Tech points and rest",
            "You have a tenth of WIL, rounded down, and at least 1. A long rest refills them, and "
            "leaves HP alone.",
        ),
        Topic(
            "Checks and Dodge",
            "Roll 1d100 at or under a skill, a stat or Dodge, which equals DEX. A modifier moves "
            "the target, so +10 makes it easier. There are no criticals.",
        ),
    ]
