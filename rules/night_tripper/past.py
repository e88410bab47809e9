"""What follows the career: a past, a title, gear and credits."""

from rules.dice import Dice, Roll
from rules.engine import Turn
from rules.events import Event, Line
from rules.night_tripper.draft import Lifepath
from rules.night_tripper.tables import TABLES, d66_row, describe_month
from rules.parsing.text import counted


def end_career(life: Lifepath, turn: Turn) -> None:
    month, downfall, item = turn.d66(), turn.d66(), turn.d66()
    life.birth_month = d66_row(range(1, 13), month.total)
    life.downfall = d66_row(TABLES.downfalls, downfall.total)
    life.personal_item = d66_row(TABLES.personal_items, item.total)
    life.step = "identity"
    lines = [
        Line("Born", describe_month(life.birth_month), month),
        Line("Downfall", life.downfall, downfall),
        Line("Personal item", life.personal_item, item),
    ]
    turn.events.append(Event("past", f"Your past, after {counted(life.terms, 'term')}", lines))


def suggested_title(life: Lifepath) -> str:
    if pair_title := TABLES.suggestions.pair_titles.get(" ".join(sorted(life.groups_served))):
        return pair_title
    best_skill = max(life.skills, key=life.skills.__getitem__)
    return TABLES.suggestions.skill_titles.get(best_skill, life.group)


def starting_credits(age: int, dice: Dice) -> Roll:
    """One d6 for each full decade lived."""
    return dice.roll(age // 10, sides=6)


def equip(life: Lifepath, turn: Turn) -> None:
    roll = starting_credits(life.age, turn)
    life.credits = roll.total
    life.gear = [item for skill, item in TABLES.gear.items() if skill in life.skills]
    lines = [
        Line("Gear", ", ".join(life.gear) or "Only what you stand in"),
        Line("Credits", roll=roll),
    ]
    turn.events.append(Event("gear", "Gear and credits", lines))
