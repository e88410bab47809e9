"""Night Tripper's pages of `/rules`, drawn from the tables that creation uses."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from rules.engine import Topic
from rules.library import Library
from rules.night_tripper import odds
from rules.night_tripper.skills import GROUPS
from rules.night_tripper.tables import (
    D66,
    TABLES,
    NightTripperRules,
    TermResult,
    age_after,
    characteristic_rank,
    d66_row,
    describe_month,
    term_result,
)
from rules.parsing.text import counted
from rules.sheet import Fact, Section

_TERM_EFFECTS = {
    TermResult.DEATH: "No skill roll.",
    TermResult.INJURY: "A skill roll, then lose 1 Strength, 1 Agility or 1d3 maximum Luck.",
    TermResult.CLOSE_CALL: "A skill roll, then lose 1 maximum Luck.",
    TermResult.UNSCATHED: "A skill roll, at no cost.",
}


def _table(dice: str, results: Iterable[int], row: Callable[[int], str]) -> list[Section]:
    facts = []
    for text, same in groupby(results, row):
        first, *rest = same
        facts.append(Fact(f"{first}–{rest[-1]}" if rest else str(first), text))
    return [Section(dice, facts)]


def _d66(rows: Sequence[str]) -> list[Section]:
    return _table("d66", D66, lambda total: d66_row(rows, total))


def _term_row(total: int) -> str:
    return f"{term_result(total).value}. {_TERM_EFFECTS[term_result(total)]}"


def _survival(house_rules: NightTripperRules) -> Topic:
    aim = "complete" if house_rules.survive_creation else "survive"
    rows = [
        Fact(
            odds.percent(odds.new_character_survival(terms, house_rules)),
            f"{counted(terms, 'term')}, to age {age_after(terms)}",
        )
        for terms in range(1, 11)
    ]
    text = (
        "For a new character who gives up a Strength or Agility rank to every injury while one is "
        "left, which is the safest play. The wizard shows your own chance before each term."
    )
    return Topic("Survival odds", text, [Section(f"Chance to {aim}", rows)])


def topics(house_rules: NightTripperRules, library: Library) -> list[Topic]:
    nine = characteristic_rank(9, house_rules)
    death = (
        "Here, a result that would kill ends the career instead. That term gives nothing, its loss "
        "is not taken, and creation goes on."
        if house_rules.survive_creation
        else "Death is final. The character is kept as dead, and you can start again at once."
    )
    return [
        Topic(
            "Strength and Agility",
            f"Roll 2d6 for each. The printed table skips 9; here it gives rank {nine}.",
            _table("2d6", range(2, 13), lambda n: f"Rank {characteristic_rank(n, house_rules)}"),
        ),
        Topic(
            "Career terms",
            "You start at 18 and serve any number of terms, or none. The order is: term roll, "
            "skill roll, loss, the check for Luck at 0, then five years. On an injury you choose "
            "the loss before any d3 is rolled, and a characteristic at 0 can’t be chosen.",
            _table("2d6", range(2, 13), _term_row),
        ),
        _survival(house_rules),
        Topic("Death", f"A term kills on a 2 or 3, or when maximum Luck reaches 0. {death}"),
        Topic(
            "Skill groups",
            "You start with one entry of your group at rank 1. A skill roll of 1 to 5 gives that "
            "entry. A 6 raises Career rank and lets you pick one. You may switch group once, "
            "before any term but the first, with no free skill.",
            [Section("1d6", [Fact(group.name, group.note) for group in library.offered(GROUPS)])],
        ),
        Topic(
            "Weapons",
            "A category that you lack is gained at rank 1. If you have it, either raise any weapon "
            "skill that you hold or roll a new one, rolling again on those held.",
            _table("1d6", range(1, 7), lambda face: TABLES.weapons[face - 1]),
        ),
        Topic(
            "Birth months",
            "A d66 is a tens die and a units die. The trait is what people expect of you.",
            _d66([describe_month(number) for number in range(1, 13)]),
        ),
        Topic("Downfalls", "Why you left your old life.", _d66(TABLES.downfalls)),
        Topic("Personal items", "One keepsake that came with you.", _d66(TABLES.personal_items)),
        Topic(
            "Gear and credits",
            "Credits are 1d6 for each full ten years of age. Gear comes from skills.",
            [Section("Gear", [Fact(skill, item) for skill, item in TABLES.gear.items()])],
        ),
        Topic(
            "Throws and conditions",
            "Throw 2d6 plus one skill or characteristic; Career rank counts for networking. 8 or "
            "more succeeds, and Impact is the total minus 7. Of the conditions that apply, only "
            "the worst severity is subtracted.",
        ),
        Topic(
            "Luck",
            "After a throw, 1 Luck rerolls one die, as often as you like, and the new die "
            "stands. A rerolled 1 fails the throw and lowers maximum Luck to what you have left. "
            "At maximum Luck 0 you must retire. Two safe weeks without spending any restore 1.",
        ),
        Topic(
            "Ships and debt",
            "A crew pays 1.5% of its ship’s price each month, rounded up, for 100 months.",
        ),
    ]
