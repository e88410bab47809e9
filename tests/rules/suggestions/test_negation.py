import pytest

from rules.suggestions import Candidate, suggest

COOKING = Candidate("Cooking", themes=("cooking",))
SKILLS = [
    COOKING,
    Candidate("Charisma", themes=("persuasion",)),
    Candidate("Driving", themes=("driving",)),
    Candidate("Swords", themes=("swords",)),
    Candidate("Magic", themes=("magic",)),
    Candidate("Guns", themes=("guns", "soldiering")),
    Candidate("Theft", themes=("theft",)),
    Candidate("Piloting", themes=("piloting",)),
]


def matched(concept):
    return {suggestion.name for suggestion in suggest(concept, SKILLS, 8, fill=False)}


def ruled_out(concept):
    return {skill.name for skill in SKILLS} - {s.name for s in suggest(concept, SKILLS, 8)}


@pytest.mark.parametrize(
    ("concept", "expected"),
    [
        ("pilot with zero social skills", {"Charisma"}),
        ("pilot, can't cook", {"Cooking"}),
        ("pilot, CAN’T COOK", {"Cooking"}),
        ("pilot cant cook", {"Cooking"}),
        ("pilot who has never touched a sword", {"Swords"}),
        ("pilot who never learned to drive", {"Driving"}),
        ("pilot, really bad at cooking", {"Cooking"}),
        ("pilot, no good with a gun", {"Guns"}),
        ("pilot with no talent for magic", {"Magic"}),
        ("pilot w/o magic", {"Magic"}),
        ("non-magical pilot", {"Magic"}),
        ("pilot who can't cook or drive", {"Cooking", "Driving"}),
        ("pilot who can't cook, steal, drive or shoot", {"Cooking", "Theft", "Driving", "Guns"}),
        ("pilot who hates magic and guns", {"Magic", "Guns"}),
        ("pilot who hates magic & guns", {"Magic", "Guns"}),
        ("pilot and terrible cook", {"Cooking"}),
        ("pilot. cooking skills: none", {"Cooking"}),
        ("pilot, cooking is not her thing", {"Cooking"}),
        ("shy pilot", {"Charisma"}),
        ("pacifist pilot", {"Swords", "Guns"}),
    ],
)
def test_what_a_concept_denies_is_not_even_filler(concept, expected):
    assert ruled_out(concept) == expected
    assert matched(concept) == {"Piloting"}


@pytest.mark.parametrize(
    "concept",
    [
        "can't drive, cooks",
        "can't drive\ncooks",
        "can't drive but cooks",
        "can't drive - cooks",
        "hates magic and loves cooking",
        "hates mondays and cooks for everyone",
        "no magic chef",
        "no-nonsense chef",
        "no money chef",
        "no ordinary chef",
        "not your average chef",
        "definitely not a chef",
        "can't stop cooking",
        "not bad at cooking",
        "not afraid of the kitchen",
        "never without a spatula",
        "never leaves home without her spatula",
        "doesn't know she's a chef",
        "never wanted to be a chef",
        "terrible chef",
    ],
)
def test_a_denial_reaches_no_further_than_it_should(concept):
    assert "Cooking" in matched(concept)


def test_a_denial_beats_what_a_job_only_implies():
    assert "Guns" in matched("soldier")
    assert "Guns" in ruled_out("soldier who hates guns")


def test_a_denial_does_not_take_away_the_job_itself():
    assert matched("pilot who hates flying") == {"Piloting"}


def test_a_denied_trait_rules_nothing_out():
    assert ruled_out("pilot, not shy") == set()


def test_somebody_elses_trade_comes_after_the_characters_own():
    assert [s.name for s in suggest("hunted by wizards, a foodie", SKILLS, 1)] == ["Cooking"]


def test_a_denied_word_is_no_reason():
    assert suggest("can't cook", [COOKING], 1, fill=False) == []
