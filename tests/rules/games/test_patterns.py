"""Rules that published games are built from, beyond those of the two examples."""

from rules.characters.imports import beyond_creation
from rules.library import Library
from rules.play import checkable
from rules.reference.topics import contents
from tests.rules.games.playing import EXAMPLES, HEAD, Creation, game_of

FOLK = f"""{HEAD}
[scores.STR]
start = 10

[[steps]]
kind = "table"
tables = ["folk", "calling"]
choose = "pick"

[tables]
folk.rows = [{{ text = "Dwarf", then = ["clan", "beard"] }}, "Human"]
calling.rows = ["Smith", "Thief"]
clan = {{ choose = "either", rows = [{{ text = "Hill" }}, {{ text = "Deep", add.STR = 2 }}] }}
beard.rows = ["(braided)", "(singed)"]
"""


def test_a_choice_that_a_row_leads_to_is_asked_next():
    made = Creation(FOLK).choose("Dwarf", dice=[2])
    assert (made.prompt.title, made.prompt.text) == ("Clan", "Roll for it, or choose one.")
    made.choose("Deep").choose("Thief").do("answer", name="Bruna")
    assert made.sheet.headline == "Dwarf (singed) · Thief"
    assert made.section("Details") == ["Clan Deep"]
    assert made.character.scores == {"STR": 12}


def test_nobody_else_is_asked_it():
    assert Creation(FOLK).choose("Human").prompt.title == "Calling"


def test_rows_without_text_are_chosen_by_what_they_do():
    step = (
        'steps = [{ kind = "table", choose = "pick", rows = [{ set.Cool = 1 }, { set.Cool = 2 }] }]'
    )
    made = Creation(f"{HEAD}{step}\n[scores.Cool]").choose("Cool 2").do("answer", name="Rook")
    assert made.character.scores == {"Cool": 2}


def test_training_starts_from_a_skills_base_which_everyone_can_roll():
    made = Creation(f"""{HEAD}
check = {{ kind = "roll-under", dice = "d100" }}
skills.entries = [
    {{ name = "Spot", base = 25 }}, {{ name = "Law", base = 5 }}, {{ name = "Swim", base = 20 }},
]
steps = [
    {{ kind = "give", skills = ["Spot", "Law"] }},
    {{ kind = "buy", into = "skills", add = true, points = 20, range = [0, 15] }},
]""")
    character = made.do("keep").do("answer", name="Ada").character
    assert checkable.scores(character) == {"Spot": 35, "Law": 15, "Swim": 20}
    assert not beyond_creation(character)


def test_a_tracker_takes_a_rolled_maximum_or_start_from_a_score():
    made = Creation(f"""{HEAD}
check = {{ kind = "roll-under", dice = "d20" }}
scores = {{ HP.show = false, POW.modifier = "score / 3" }}
trackers = {{ HP = {{}}, Sanity = {{ max = 99, start = "POW * 2", check = true }} }}
steps = [{{ kind = "roll", into = ["HP", "POW"], dice = "2d6" }}]""")
    made.do("roll", dice=[1, 3, 4, 5]).do("answer", name="Ada")
    assert [tracker[:3] for tracker in made.sheet.trackers] == [("HP", 4, 4), ("Sanity", 18, 99)]
    assert checkable.scores(made.character) == {"POW": 9, "Sanity": 18}


def test_a_career_can_raise_a_score_instead_of_teaching_a_skill():
    made = Creation(f"""{HEAD}
scores.EDU.start = 7
[[steps]]
kind = "career"
free_skill = false
most_terms = 1
outcomes = [{{ roll = "2-12", name = "Served" }}]
groups = [{{ name = "Navy", skills = ["Pilot", "+1 EDU"] }}]""")
    character = made.do("serve", dice=[3, 4, 2]).do("answer", name="Ada").character
    assert (character.scores["EDU"], character.skills) == (8, {})
    assert not beyond_creation(character)


def test_hp_is_not_shown_before_the_class_that_decides_it():
    made = Creation(EXAMPLES["skyward"], "array").do("keep")
    assert "HP" not in {fact.label for section in made.prompt.sections for fact in section.facts}


def test_one_page_explains_a_set_of_scores_and_every_way_to_roll_it():
    text = contents(game_of(EXAMPLES["skyward"]), {}, Library())["Abilities"]().text
    assert all(words in text for words in ("modifier is", "4d6kh3", "15, 13, 12 and 9"))
