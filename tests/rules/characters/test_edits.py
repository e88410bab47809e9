import pytest

from rules.characters.edits import edited
from rules.characters.sheets import sheet_of
from rules.history.lines import lines_of
from rules.prompts import Action
from rules.sheet import differences
from tests.rules.characters.samples import mira, vale


def test_derived_values_follow_a_stat_and_wounds_carry_over():
    before = mira(hp=70)
    after = edited(before, Action("score", fields={"what": "constitution", "value": "+5"}))
    assert sheet_of(after).trackers[0] == ("HP", 75, 80, "dies at -40", "")
    changes = {
        line.label: line.text
        for line in lines_of(after.game, differences(sheet_of(before), sheet_of(after)))
    }
    assert changes == {"CON": "75 → 80", "Maximum HP": "75 → 80"}


def test_a_new_maximum_neither_kills_nor_revives():
    lower = Action("score", fields={"what": "CON", "value": "50"})
    higher = Action("score", fields={"what": "CON", "value": "100"})
    assert edited(mira(hp=-30), lower).alive
    assert not edited(mira(hp=-38, alive=False), higher).alive


@pytest.mark.parametrize(
    ("typed", "skills"),
    [
        (("pistol", "+1"), {"Helm": 2, "Weapon (Pistol)": 2}),
        (("helm", "0"), {"Weapon (Pistol)": 1}),
        (("Cooking", "1"), {"Helm": 2, "Weapon (Pistol)": 1, "Cooking": 1}),
    ],
)
def test_a_skill_can_be_raised_removed_or_added(typed, skills):
    action = Action("skill", fields=dict(zip(("what", "value"), typed, strict=True)))
    assert edited(vale(), action).skills == skills
