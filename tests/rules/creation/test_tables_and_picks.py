"""The settings of `table`, `pick`, `give`, `ask` and `approve` that no built-in game uses."""

import pytest

from rules.games.mistakes import Mistakes
from rules.library import Entry
from rules.refusal import Refusal
from tests.rules.creation.driver import Play, game_from

DECLARED = """
scores.grit = { range = [0, 9], start = 1 }
house_rules.grim = {}
lists.gear = { free = true, entries = ["Lamp", "Rope", "Pan"] }
lists.spells = { entries = ["Ward", "Spark", "Hex"] }
skills.entries = ["Cooking", "Stealth", "Lore", { name = "Blade", categories = ["Knife", "Axe"] }]
tables.colours.rows = ["red", "blue"]
tables.pets = { into = "pet", rows = ["Cat", { text = "Newt,", then = "colours" }] }
"""
CLASS = """kind = "table", title = "Class", choose = "{}", rows = [
    {{ text = "Thief", skills = "Stealth", offers = ["Blade", "Lore", "grit", "Hex"] }},
    {{ text = "Witch", add = {{ grit = "1d4" }}, items = "{{1d6:candle}}", then = "pets" }}]"""
PICK = 'kind = "pick", list = "skills"'
OFFERED = f"{PICK}, only_offered = true"
NAME = 'kind = "ask", fields = "name"'
HIDDEN = [Entry(name.lower(), name, hidden=True) for name in ("Ward", "Spark")]


def playing(*steps, declared=DECLARED, **options):
    written = ", ".join(f"{{ {step} }}" for step in steps)
    return Play(game_from(f"{declared}\nsteps = [{written}]"), **options)


def test_a_row_is_picked_by_its_text_and_says_what_it_does():
    play = playing(CLASS.format("pick"))
    assert [option.label for option in play.control("row").options] == ["Thief", "Witch"]
    assert "grit +1d4, 1d6 candles, roll on Pets".lower() in play.shown.lower()
    draft = play.do("row", "0").draft
    assert (draft.texts, draft.skills) == ({"Class": "Thief"}, {"Stealth": 1})


def test_either_makes_the_roll_the_way_forward():
    play = playing(CLASS.format("either"))
    assert [(c.verb, c.tone) for c in play.prompt.controls] == [
        ("roll", "forward"),
        ("row", "plain"),
    ]
    assert play.do("roll", dice=[1]).draft.texts == {"Class": "Thief"}


def test_a_row_rolls_its_dice_and_the_tables_that_it_leads_to():
    draft = playing(CLASS.format("roll")).do("roll", dice=(2, 3, 5, 2, 2)).draft
    assert draft.texts == {"Class": "Witch", "pet": "Newt, blue"}
    assert (draft.scores["grit"], draft.lists["gear"]) == (4, ["5 candles"])


def test_at_once_rolls_on_a_table_without_a_click():
    play = playing('kind = "table", tables = "pets", at_once = true', dice=[1])
    assert (play.draft.texts, play.prompt.steps) == ({"pet": "Cat"}, 1)


def test_a_row_can_depend_on_a_house_rule_and_a_lone_row_is_not_asked_about():
    rows = '["Luck", { text = "Doom", when = "grim" }]'
    step = f'kind = "table", into = "fate", choose = "pick", rows = {rows}'
    assert playing(step, grim=True).offered == ["0", "1"]
    assert playing(step).draft.texts == {"fate": "Luck"}


def test_back_between_two_parts_of_a_name_does_not_repeat_one():
    part = 'kind = "table", into = "name", choose = "pick", rows = ["{}", "{}"]'
    play = playing(part.format("Ann", "Bo"), part.format("Ash", "Elm"), CLASS.format("pick"))
    assert play.do("row", "0").do("row", "0").back().do("row", "1").draft.name == "Ann Elm"


def test_offers_limit_a_pick_and_those_for_another_list_are_left_out():
    play = playing(CLASS.format("pick"), OFFERED, OFFERED.replace("skills", "spells")).do(
        "row", "0"
    )
    assert play.offered == ["Blade (Knife)", "Blade (Axe)", "Lore"]
    assert play.do("choose", "Lore").draft.lists["spells"] == ["Hex"]


def test_a_pick_with_nothing_offered_is_passed_over():
    play = playing(CLASS.format("pick"), OFFERED).do("row", "1", dice=(1, 1, 1))
    assert play.prompt.title == "Name"


def test_a_pick_leaves_out_what_is_held_and_gives_its_rank():
    play = playing(
        'kind = "give", skills = ["Lore", "Knife"]', 'kind = "pick", list = "skills", rank = 3'
    )
    assert play.offered == ["Cooking", "Stealth", "Blade (Axe)"]
    assert play.do("choose", "Cooking").draft.skills["Cooking"] == 3


def test_a_pick_is_filled_even_when_the_concept_rules_out_what_is_left():
    play = playing(
        'kind = "ask", fields = "concept"',
        'kind = "pick", list = "skills", count = 4, suggest_from = "concept"',
    ).do("answer", concept="Hates cooking. No stealth.")
    assert len(play.on_screen) == 3
    assert {"Cooking", "Stealth"}.isdisjoint(play.on_screen)
    assert len(play.do("fill").do("keep").draft.skills) == 4


def test_hidden_entries_are_offered_only_to_make_up_what_a_character_must_have():
    step = 'kind = "pick", list = "spells"'
    needy = DECLARED.replace("lists.spells = {", "lists.spells = { fewest = 2,")
    assert playing(step, step, library=HIDDEN).draft.lists["spells"] == ["Hex"]
    assert playing(step, step, library=HIDDEN, declared=needy).draft.lists["spells"] == [
        "Hex",
        "Ward",
    ]


def test_a_name_is_given_once_however_it_is_spelled():
    play = playing('kind = "give", lists = { spells = ["Ward", "ward"] }, items = ["Pan", "Pan"]')
    assert play.draft.lists == {"spells": ["Ward"], "gear": ["Pan", "Pan"]}


def test_a_penalty_does_not_teach_a_skill():
    assert playing('kind = "give", add = { Lore = -1, Stealth = 2 }').draft.skills == {"Stealth": 2}


def test_a_heading_can_hold_a_text_and_a_number():
    play = playing(f'{NAME}, done = "{{name}}, with {{grit:point}}"').do("answer", name="Ash")
    assert play.reports[-1].title == "Ash, with 1 point"


def test_a_text_that_is_fixed_to_a_table_cannot_also_be_typed():
    with pytest.raises(Mistakes, match="can’t be typed too"):
        playing(
            'kind = "table", rows = ["red", "blue"], into = "hue"',
            'kind = "ask", fields = "hue"',
            declared=f"{DECLARED}texts.hue.fixed = true",
        )


def test_a_table_cannot_be_sent_to_two_places():
    with pytest.raises(Mistakes, match="already goes into “pet”"):
        playing('kind = "table", tables = "pets", into = "familiar"')


@pytest.mark.parametrize(
    ("declaration", "steps", "mistake"),
    [
        ("skills.fewest = 1", [CLASS.format("roll")], "only sure to give 0"),
        ("skills.fewest = 2", [PICK, 'kind = "give", skills = "Lore"'], "only sure to give 1"),
        ("skills.fewest = 1", [CLASS.format("pick"), OFFERED], "only sure to give 0"),
        ("skills.fewest = 1", [f'{PICK}, unless = "grim"'], "only sure to give 0"),
        ("texts.pet.required = true", [CLASS.format("roll")], "would never get Pet"),
    ],
)
def test_a_file_is_refused_if_some_characters_would_lack_what_all_must_have(
    declaration, steps, mistake
):
    with pytest.raises(Mistakes, match=mistake):
        playing(*steps, declared=f"{DECLARED}{declaration}")


def test_a_file_that_is_sure_to_give_enough_is_accepted():
    steps = ['kind = "give", skills = "Lore"', PICK, 'kind = "table", tables = "pets"']
    play = playing(*steps, declared=f"{DECLARED}skills.fewest = 2\ntexts.pet.required = true")
    assert len(play.do("choose", "Cooking").draft.skills) == 2


def test_picked_gear_that_a_gm_took_away_can_be_picked_again():
    play = playing(NAME, 'kind = "pick", list = "gear"', 'kind = "approve", edit = "gear"')
    play.do("answer", name="Ash").do("choose", "Lamp").do("gear0", gear="Pan")
    play.do("send_back", note="No lamps").do("choose", "Rope").do("approve")
    assert play.character.lists["gear"] == ["Pan", "Rope"]


def test_a_gm_cannot_leave_less_gear_than_a_character_must_have():
    needy = DECLARED.replace("free = true", "free = true, fewest = 1")
    play = playing(
        'kind = "give", items = "Pan"', 'kind = "approve", edit = "gear"', declared=needy
    )
    with pytest.raises(Refusal, match="at least 1"):
        play.do("answer", name="Ash").do("gear0", gear="")


def test_a_gm_approves_as_many_as_were_picked_though_the_score_behind_them_has_risen():
    play = playing(
        NAME,
        'kind = "pick", list = "spells", count = "grit"',
        'kind = "give", add = { grit = 1 }',
        'kind = "approve", edit = "spells"',
    )
    play.do("answer", name="Ash").do("choose", "Hex").do("approve")
    assert play.character.lists["spells"] == ["Hex"]


def test_a_note_goes_back_to_a_step_that_the_player_saw():
    play = playing(NAME, 'kind = "pick", list = "spells", count = "grit - 1"', 'kind = "approve"')
    play.do("answer", name="Ash").do("send_back", note="Taken")
    assert (play.prompt.title, play.prompt.for_gm) == ("Name", False)
