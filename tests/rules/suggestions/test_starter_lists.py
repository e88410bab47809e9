import pytest

from benchmarks.suggestions import cases, starter_list
from rules.suggestions import suggest
from rules.suggestions.vocabulary import THEMES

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


def test_zero_social_skills_rules_out_persuasion():
    concept = "isekai'd high schooler w/ a cursed katana and zero social skills"
    assert "Persuasion" not in [suggestion.name for suggestion in suggest(concept, SKILLS, 99)]


def test_techniques_and_equipment_follow_the_concept():
    concept = "mech pilot, ex-corpo, ptsd, rly good with a wrench"
    techniques = suggest(concept, starter_list("techniques"), 3, held=skills_for(concept))
    equipment = suggest(concept, starter_list("equipment"), 4, fill=False)
    assert all(technique.words for technique in techniques)
    assert [item.name for item in equipment] == ["Wrench"]


def test_every_theme_leads_to_a_skill_or_a_technique():
    used = {theme for entry in SKILLS + starter_list("techniques") for theme in entry.themes}
    assert used == THEMES.keys()


@pytest.mark.parametrize("skill", SKILLS, ids=lambda skill: skill.name)
def test_a_held_skill_brings_a_technique(skill):
    [technique] = suggest("", starter_list("techniques"), 1, held=[skill.name])
    assert technique.related_to == skill.name


@pytest.mark.parametrize(("name", "least"), [("tuning", 0.95), ("unseen", 0.85)])
def test_the_model_labelled_sets_keep_their_scores(name, least):
    labelled = cases(name)
    named = {skill for case in labelled for skill in case.forbidden.union(*case.needs)}
    assert named <= {skill.name for skill in SKILLS}
    assert sum(case.passes(SKILLS) for case in labelled) >= least * len(labelled)
