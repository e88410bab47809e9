import pytest

from rules.games.built_in import BUILT_IN_GAMES
from rules.library import Entry
from rules.refusal import Refusal
from tests.rules.creation.driver import Play

SKILLS, TECHNIQUES = map(BUILT_IN_GAMES["d100"].catalogue, ("skills", "techniques"))
STATS = ["STR", "CON", "DEX", "WIL", "INT", "CHA", "SPD"]
ROLLS = (60, 70, 80, 90, 100, 55, 65, 52)


def granted(method="roll", **options):
    play = Play("d100", method, **options).do("answer", name="Mira", concept="A scout")
    return play.do("type", names="Stealth, Barter, First Aid, Zero-G 2").do("keep")


def assigning(rolls=ROLLS, **options):
    return granted(**options).do("roll", dice=(50, 60, 70, 80)).do("roll", dice=rolls)


def test_the_starter_list_has_every_skill_that_the_text_names():
    named = (
        "Athletics,Persuasion,Barter,Piloting,Perception,First Aid,Craft/Repair,Stealth,Brawling"
    )
    assert set(named.split(",")) <= {entry.name for entry in SKILLS.built_in}


@pytest.mark.parametrize(
    ("concept", "skill", "technique"),
    [
        ("A fast-talking MERCHANT.", "Barter", "Honeyed Word"),
        ("A starship pilot", "Piloting", "Redline"),
        ("Last of the wizards", "Arcana", "Spark"),
        ("A disgraced soldier", "Marksmanship", "Steady Aim"),
        ("सीता", "Athletics", "Second Wind"),
    ],
)
def test_suggestions_follow_the_words_of_the_concept(concept, skill, technique):
    play = Play("d100", "point-buy").do("answer", name="M", concept=concept)
    assert len(play.on_screen) == 4
    assert skill in play.on_screen
    assert technique in play.do("keep").do("keep").do("keep").on_screen


def test_a_servers_own_skills_are_suggested_and_hidden_ones_are_not():
    library = [Entry.named("Beekeeping Lore"), Entry("stealth", "Stealth", hidden=True)]
    play = Play("d100", library=library).do(
        "answer", name="M", concept="A thief who took up beekeeping"
    )
    assert "Beekeeping Lore" in play.on_screen
    assert "Stealth" not in play.on_screen


@pytest.mark.parametrize("method", ["roll", "point-buy"])
def test_only_the_gm_is_asked_for_skills(method):
    play = Play("d100", method).do("answer", name="M", concept="A scout")
    assert play.prompt.for_gm
    assert not play.do("keep").prompt.for_gm


@pytest.mark.parametrize(
    ("names", "cause"),
    [("A, B, C", "exactly 4"), ("A; B; C; a", "twice"), ("A, B, C, dodge", "already has")],
)
def test_the_gm_must_name_four_distinct_skills(names, cause):
    with pytest.raises(Refusal, match=cause):
        Play("d100").do("answer", name="M", concept="x").do("type", names=names)


def test_typed_skills_take_the_librarys_spelling():
    play = Play("d100").do("answer", name="M", concept="x")
    play.do("type", names=" first  aid ;STEALTH\r\nCooking,\tcraft/repair")
    assert play.on_screen == ["First Aid", "Stealth", "Cooking", "Craft/Repair"]


def test_a_name_that_reaches_the_library_in_another_case_cannot_be_picked_twice():
    play = Play("d100").do("answer", name="M", concept="yodelling")
    play.do("type", names="yodelling, B, C, D")
    play.stock(Entry.named("Yodelling"))
    with pytest.raises(Refusal, match="not on offer"):
        play.do("pick", "yodelling", "Yodelling")
    assert "Yodelling" not in play.do("pick", "yodelling").do("fill").on_screen


def test_too_few_picks_are_filled_by_the_forward_button():
    play = Play("d100").do("answer", name="M", concept="x").do("pick", "Lore")
    assert "keep" not in play.offered
    assert len(set(play.do("fill").on_screen)) == 4


def test_a_concept_sent_back_shows_the_note_and_keeps_the_text():
    play = Play("d100").do("answer", name="M", concept="A god").do("send_back", note="Smaller")
    assert "Smaller" in play.shown
    assert [field.default for field in play.prompt.controls[0].fields] == ["M", "A god"]


def test_skills_are_rolled_in_order_and_again_when_under_50():
    play = granted(low_stat_counts_as_50=True).do("roll", dice=(49, 1, 50, 100, 70, 80))
    assert play.draft.skills == {"Stealth": 50, "Barter": 100, "First Aid": 70, "Zero-G 2": 80}
    assert play.reports[-1].lines[0].roll.rejected == (49, 1)


def test_eight_stats_are_rolled_and_exactly_one_lowest_is_dropped():
    play = assigning((12, 55, 55, 80, 90, 100, 55, 65, 70))
    assert sorted(play.on_screen.values()) == [55, 55, 65, 70, 80, 90, 100]
    lines = play.reports[-1].lines
    assert [line.text for line in lines].count("lowest, dropped") == 1
    assert lines[0].roll.rejected == (12,)


def test_house_rule_counts_a_low_stat_roll_as_50():
    play = assigning((1, 49, 80, 90, 100, 55, 65, 70), low_stat_counts_as_50=True)
    assert sorted(play.on_screen.values()) == [50, 55, 65, 70, 80, 90, 100]
    assert play.reports[-1].lines[0].roll.faces == (1,)


def test_rolls_can_be_swapped_arranged_or_typed():
    play = assigning().do("type_numbers", numbers="55 60 65 70 80 90 100")
    assert list(play.on_screen.values()) == [55, 60, 65, 70, 80, 90, 100]
    assert play.do("swap", "STR", "SPD").on_screen["STR"] == 100
    stats = play.do("type_numbers", numbers="con 100, DEX 60").on_screen
    assert (stats["CON"], stats["DEX"], sorted(stats.values())) == (100, 60, sorted(ROLLS)[1:])
    assert play.do("arrange", "2").on_screen["WIL"] == 100


@pytest.mark.parametrize("numbers", ["52 60 65 70 80 90 100", "str 100 con 100"])
def test_only_the_rolls_kept_can_be_placed(numbers):
    with pytest.raises(Refusal, match="each of your rolls once"):
        assigning().do("type_numbers", numbers=numbers)


@pytest.mark.parametrize(
    "typed",
    [
        "80 60 70 70 70 70 70",
        "80,60,70,70,70,70,70",
        "80; 60\r\n70/70-70\t70, and 70.",
        "８０ ６０ ７０ ７０ ７０ ７０ ７０",
        "str 80, con 60",
        "CON=60 Strength: 80",
        "str80con60",
        "80 STR and 60 con",
    ],
)
def test_numbers_can_be_typed_in_any_form(typed):
    stats = granted("point-buy").do("type_numbers", numbers=typed).on_screen
    assert stats == dict(zip(STATS, [80, 60, 70, 70, 70, 70, 70], strict=True))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("70 70", "2 numbers. Give 7"),
        ("str 71", "1 over your 490"),
        ("str 49", "from 50 to 100"),
        ("str 101, con 50, dex 50", "from 50 to 100"),
        ("luck 70", "no score called"),
        ("s 70", "could be STR or SPD"),
        ("str 60, str 60", "twice"),
        ("str 60.5", "one whole number"),
        ("str con 60 60", "one whole number"),
    ],
)
def test_bad_numbers_are_refused_with_their_cause(typed, cause):
    with pytest.raises(Refusal, match=cause):
        granted("point-buy").do("type_numbers", numbers=typed)


def test_points_left_and_derived_values_always_show_and_all_points_must_be_spent():
    play = granted("point-buy").do("adjusting", "CON").do("nudge", "-10")
    assert all(part in play.shown for part in ("Points left: 10", "HP 60", "Dodge 70", "points 7"))
    assert "keep" not in play.offered
    assert sum(play.do("spend_rest").on_screen.values()) == 490


def test_ready_spreads():
    play = granted("point-buy").do("specialist")
    assert sorted(play.on_screen.values()) == [50, 50, 50, 50, 90, 100, 100]
    assert set(play.do("even").on_screen.values()) == {70}


def test_skills_have_40_free_points_and_can_be_typed_by_name():
    play = granted("point-buy").do("keep")
    assert set(play.on_screen.values()) == {60}
    play.do("type_numbers", numbers="zero-g 2 80, first aid 50, ste 50")
    assert play.on_screen == {"Stealth": 50, "Barter": 60, "First Aid": 50, "Zero-G 2": 80}


def test_house_rules_set_both_budgets():
    draft = granted("point-buy", stat_points=403, free_skill_points=101).do("keep").do("keep").draft
    assert (sum(draft.scores.values()), sum(draft.skills.values())) == (403, 301)


def test_a_budget_with_nothing_to_choose_is_not_asked():
    draft = granted("point-buy", stat_points=700, free_skill_points=0).draft
    assert (draft.step, draft.scores["STR"], draft.skills["Barter"]) == ("techniques", 100, 50)


def test_techniques_are_proposed_sent_back_and_approved_with_equipment():
    play = assigning().do("keep").do("type", names="ping, Moonwalk, Ward").do("keep")
    assert play.prompt.for_gm
    play.do("send_back", note="No").do("keep").do("type0", names="Ping, Moonwalk, Hex")
    play.do("gear1", equipment="Rope, 50 ft\nLamp").do("approve")
    assert play.turn.invented == [(TECHNIQUES, Entry.named("Hex"))]
    assert play.character.lists["techniques"] == ["Ping", "Moonwalk", "Hex"]
    assert play.character.lists["equipment"] == ["Rope, 50 ft", "Lamp"]


def test_equipment_may_be_empty():
    play = assigning().do("keep").do("keep").do("gear1", equipment="").do("approve")
    assert play.character.lists["equipment"] == []


@pytest.mark.parametrize(
    ("con", "wil", "dies", "tech"), [(75, 59, -38, 5), (74, 100, -37, 10), (50, 50, -25, 5)]
)
def test_derived_values(con, wil, dies, tech):
    play = granted("point-buy")
    play.on_screen.update(dict.fromkeys(STATS, 50), CON=con, DEX=81, WIL=wil)
    (derived,) = (s for s in play.prompt.sections if s.title == "From your stats")
    expected = {"HP": con, "Dies at": dies, "Dodge": 81, "Tech points": tech}
    assert {label: int(value) for label, value in derived.facts} == expected


def test_there_is_always_1_tech_point():
    draft = granted("point-buy").do("keep").set(WIL=9).draft
    assert draft.game.trackers["tech_points"].highest(draft.values) == 1


@pytest.mark.parametrize(
    "pasted", ["A, B, C", "A;B;C", "A\r\nB\n\nC", "1. A\n2. B\n3. C", "A: one, two\nB: three; C"]
)
def test_a_list_can_be_pasted_in_any_form(pasted):
    assert [entry.name for entry in TECHNIQUES.parse(pasted).entries] == ["A", "B", "C"]
