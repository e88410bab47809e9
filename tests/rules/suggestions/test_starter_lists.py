import pytest

from benchmarks.suggestions import starter_list
from rules.suggestions import suggest

SKILLS = starter_list("skills")


def skills_for(concept):
    return [suggestion.name for suggestion in suggest(concept, SKILLS, 4)]


@pytest.mark.parametrize(
    ("concept", "needs"),
    [
        ("goblin chef. steals ingredients. will bite", {"Cooking", "Sleight of Hand"}),
        ("burned out ER nurse who moonlights as a getaway driver", {"Medicine", "Driving"}),
        ("isekai'd high schooler w/ a cursed katana and zero social skills", {"Melee Weapons"}),
        ("mech pilot, ex-corpo, ptsd, rly good with a wrench", {"Piloting", "Craft/Repair"}),
        ("dwarf cleric of the forge, grumpy, drinks a lot", {"Religion", "Smithing"}),
        ("true crime podcaster that got too close", {"Investigation"}),
    ],
)
def test_a_concept_gets_the_skills_it_needs(concept, needs):
    assert needs <= set(skills_for(concept))
