import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.suggestions import Candidate, Precedent, Suggestion, suggest

ATHLETICS = Candidate("Athletics", themes=("athletics",))
COOKING = Candidate("Cooking", themes=("cooking",))
BAKING = Candidate("Baking", themes=("cooking",))
THEFT = Candidate("Sleight of Hand", themes=("theft",))
STEALTH = Candidate("Stealth", themes=("stealth",))
MAGIC = Candidate("Arcana", themes=("magic",))
SKILLS = [ATHLETICS, COOKING, BAKING, THEFT, STEALTH, MAGIC]


def names(*args, **options):
    return [suggestion.name for suggestion in suggest(*args, **options)]


def test_matches_come_first_then_related_entries_then_the_top_of_the_list():
    assert suggest("a Shoplifter", SKILLS, 3) == [
        Suggestion("Sleight of Hand", ("Shoplifter",)),
        Suggestion("Stealth", related_to="Sleight of Hand"),
        Suggestion("Athletics"),
    ]


@pytest.mark.parametrize("concept", ["", "  ", "just some guy", "🙂", "料理人", "x" * 500])
def test_no_match_is_plain_filler(concept):
    assert suggest(concept, SKILLS, 2) == [Suggestion("Athletics"), Suggestion("Cooking")]
    assert suggest(concept, SKILLS, 2, fill=False) == []


def test_each_part_is_answered_before_any_twice():
    concept = "chef, cook and caterer of fine cuisine, with a familiar"
    assert names(concept, SKILLS, 3) == ["Cooking", "Arcana", "Baking"]


@pytest.mark.parametrize(
    ("concept", "candidate", "words"),
    [
        ("a CHEF’S apprentice", COOKING, ("CHEF’S",)),
        ("ｃｈｅｆ", COOKING, ("ｃｈｅｆ",)),
        ("\ufeff**pâtissier**", COOKING, ("pâtissier",)),
        ("chef/baker, chef", COOKING, ("chef", "baker")),
        ("has Sticky Fingers", THEFT, ("Sticky Fingers",)),
        ("shoplifted once", THEFT, ("shoplifted",)),
        ("will pick any pocket", THEFT, ("pick any pocket",)),
        ("a pick pocket", THEFT, ("pick pocket",)),
        ("an assasin", STEALTH, ("assasin",)),
        ("a soupwizard", COOKING, ("soupwizard",)),
        ("a cheesemancer", MAGIC, ("cheesemancer",)),
    ],
)
def test_reasons_are_the_words_as_typed(concept, candidate, words):
    assert suggest(concept, [candidate], 1, fill=False) == [Suggestion(candidate.name, words)]


@pytest.mark.parametrize(
    ("concept", "theme"),
    [("cat burglar", "animals"), ("con artist", "art"), ("has a friend", "persuasion")],
)
def test_a_word_in_another_sense_leads_nowhere(concept, theme):
    assert suggest(concept, [Candidate("Skill", themes=(theme,))], 1, fill=False) == []


@pytest.mark.parametrize(
    ("concept", "entry"),
    [
        ("pirate", Candidate("Sailing")),
        ("paramedic", Candidate("First Aid")),
        ("gunslinger", Candidate("Weapon (Pistols)")),
        ("chef", Candidate("Hearthcraft", "Baking bread over a fire")),
        ("a voidglass cutter", Candidate("Shaping", "Work voidglass")),
        ("a zymurgologist", Candidate("Zymurgology")),
        ("knows Quantum Origami", Candidate("quantum-origami")),
        ("бывший повар", Candidate("Повар")),
    ],
)
def test_a_servers_own_entry_is_found_by_its_name_and_description(concept, entry):
    assert names(concept, [ATHLETICS, entry], 1, fill=False) == [entry.name]


def test_a_theme_outside_the_vocabulary_is_a_word_to_match():
    gear = [Candidate("Skillet", themes=("Frying Pan",)), Candidate("Katana", themes=("ronin",))]
    assert suggest("ronins with frying pans", gear, 4, fill=False) == [
        Suggestion("Katana", ("ronins",)),
        Suggestion("Skillet", ("frying pans",)),
    ]
    assert suggest("chef with a rapier", gear, 4, fill=False) == []


def test_held_skills_lend_their_themes():
    techniques = [Candidate("Leap", themes=("athletics",)), Candidate("Lift", themes=("theft",))]
    assert suggest("just some guy", techniques, 1, held=["Sleight of Hand"]) == [
        Suggestion("Lift", related_to="Sleight of Hand")
    ]


def test_nothing_held_or_listed_twice_is_offered_again():
    assert names("chef", [COOKING, BAKING, Candidate("BAKING")], 3, held=["cooking"]) == ["Baking"]


def test_a_grant_teaches_a_servers_own_word():
    past = [Precedent("a grumpy voidwarden", ("arcana", "Deleted Skill"))]
    assert suggest("young Voidwarden", SKILLS, 1, precedents=past) == [
        Suggestion("Arcana", ("Voidwarden",))
    ]


def test_a_grant_to_a_like_concept_settles_a_choice():
    assert names("chef", SKILLS, 1) == ["Cooking"]
    assert names("chef", SKILLS, 1, precedents=[Precedent("caterer", ("Baking",))]) == ["Baking"]


@pytest.mark.parametrize(
    ("concept", "earlier"),
    [
        ("goblin wizard", "goblin chef"),
        ("voidwarden who can't cook", "voidwarden"),
        ("voidwarden", "not a voidwarden"),
        ("a wizard of the north", "a tinker of the south"),
    ],
)
def test_a_grant_made_for_other_reasons_does_not_count(concept, earlier):
    past = [Precedent(earlier, ("Cooking",))]
    assert "Cooking" not in names(concept, SKILLS, 4, precedents=past, fill=False)


PIECES = st.sampled_from(
    [
        "no",
        "never",
        "hates",
        "or",
        "and",
        ",",
        ".",
        ":",
        "none",
        "without",
        "chef",
        "thief",
        "shy",
        "bad",
        "at",
    ]
)
CONCEPTS = st.lists(PIECES | st.text(max_size=6), max_size=12).map(" ".join)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(CONCEPTS, CONCEPTS, st.integers(0, 8))
def test_any_text_gives_distinct_entries_and_a_longer_list_keeps_its_start(concept, other, count):
    entries = [*SKILLS, Candidate(other, other)]
    past = [Precedent(other, ("Stealth", other))]
    found = names(concept, entries, count, precedents=past)
    assert len(set(found)) == len(found)
    assert found == names(concept, entries, 99, precedents=past)[:count]
