import pytest

from tests.rules.creation.driver import Play
from tests.rules.creation.test_d100 import assigning, granted
from tests.rules.creation.test_night_tripper import PAST, career

HAND_MADE = [100, 51, 52, 83, 64, 70, 70]


def spread_by_hand():
    return granted("point-buy").do("type_numbers", numbers=" ".join(map(str, HAND_MADE)))


def test_back_then_keep_loses_no_typed_techniques():
    play = assigning().do("keep").do("type", names="Moonwalk, Hex, Glare").back().do("keep")
    assert play.on_screen == ["Moonwalk", "Hex", "Glare"]


def test_going_back_past_bought_skills_keeps_them():
    play = spread_by_hand().do("keep").do("type_numbers", numbers="90 50 50 50").do("keep")
    assert list(play.back().back().on_screen.values()) == HAND_MADE
    assert list(play.do("keep").on_screen.values()) == [90, 50, 50, 50]


@pytest.mark.parametrize("presses", [["even"], ["specialist"], ["even", "specialist", "even"]])
def test_a_ready_spread_can_be_taken_back(presses):
    play = spread_by_hand()
    assert "restore" not in play.offered
    for verb in presses:
        assert list(play.do(verb).on_screen.values()) != HAND_MADE
    assert list(play.do("restore").on_screen.values()) == HAND_MADE


def test_skip_after_a_send_back_keeps_the_goal():
    identity = {"name": "Vale", "career_title": "Pilot", "detail": "Tall"}
    play = career(gm_signs_off=True).do("end", dice=PAST).do("answer", dice=[5], **identity)
    play.do("answer", goal="Get rich").do("send_back", note="Taken").do("answer", **identity)
    assert play.control("skip").label == "Keep what I wrote"
    assert play.do("skip").do("approve").character.texts["goal"] == "Get rich"


def test_the_gms_typed_skills_survive_a_concept_being_sent_back():
    play = Play("d100").do("answer", name="M", concept="A god").do("type", names="A, B, C, D")
    play.do("send_back", note="Smaller").do("answer", name="M", concept="A chef")
    assert play.on_screen == ["A", "B", "C", "D"]


def test_untouched_suggestions_follow_a_concept_that_was_sent_back():
    play = Play("d100").do("answer", name="M", concept="A god").do("send_back", note="Smaller")
    assert play.do("answer", name="M", concept="A chef").on_screen[0] == "Cooking"


def test_a_name_can_be_corrected_and_back_leaves_it_corrected():
    play = spread_by_hand().do("keep").do("rename", name="Myra")
    assert (play.draft.name, play.reports[-1].lines[0].text) == ("Myra", "Mira → Myra")
    assert play.back().draft.name == "Myra"


def test_a_corrected_name_is_in_the_form_after_a_send_back():
    play = career(gm_signs_off=True).do("end", dice=PAST)
    play.do("answer", name="Vlae", career_title="Pilot", detail="Tall", dice=[5])
    play.do("rename", name="Vale").do("skip").do("send_back", note="Too tall")
    assert play.control("answer").fields[0].default == "Vale"


@pytest.mark.parametrize("numbers", ["search and rescue 90, b 50, c 50, d 50", None])
def test_type_numbers_reads_a_skill_called_search_and_rescue(numbers):
    play = Play("d100", "point-buy").do("answer", name="M", concept="x")
    play.do("type", names="Search and Rescue\nB\nC\nD").do("keep").do("keep").do("specialist")
    offered = play.control("type_numbers").fields[0].default
    play.do("even").do("type_numbers", numbers=numbers or offered)
    assert play.on_screen == {"Search and Rescue": 90, "B": 50, "C": 50, "D": 50}


def test_a_goal_that_was_typed_can_be_taken_back():
    identity = {"name": "Vale", "career_title": "Pilot", "detail": "Tall"}
    play = career(gm_signs_off=True).do("end", dice=PAST).do("answer", dice=[5], **identity)
    play.do("answer", goal="Get rich").back().do("answer", goal="")
    assert not play.do("approve").character.text("goal")
