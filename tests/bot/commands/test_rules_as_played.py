"""`/rules` and sheets follow the campaign's house rules and methods."""

import pytest

from tests.game_files import delve, install, upload
from tests.rules.games.playing import EXAMPLES
from tests.screens import FLOWS

TRIPPER, D100 = "night-tripper", "d100"


@pytest.mark.parametrize(
    ("game", "rule", "topic", "usual", "changed"),
    [
        (TRIPPER, {"nine_is_rank_1": True}, "strength and", "9–11 · Rank 2", "6–9 · Rank 1"),
        (TRIPPER, {"survive_creation": True}, "career terms", "2–3 · Death", "The career ends"),
        (TRIPPER, {"survive_creation": True}, "death (night", "A term kills", "Nobody dies"),
        (TRIPPER, {"survive_creation": True}, "survival odds", "to survive", "to complete"),
        (
            TRIPPER,
            {"head_and_torso_add": True},
            "wounds and",
            "in all, death\n",
            "Torso and Head together",
        ),
        (TRIPPER, {"gm_signs_off": True}, "house rules (night", "signs off: off", "signs off: on"),
        (
            D100,
            {"low_stat_counts_as_50": True},
            "rolling a",
            "lowest. Anything under 50 is",
            "as 50",
        ),
        (D100, {"stat_points": 420}, "point-buy", "exactly 490", "exactly 420"),
        (D100, {"free_skill_points": 100}, "point-buy", "exactly 240", "exactly 300"),
    ],
)
async def test_a_page_follows_its_house_rule(table, game, rule, topic, usual, changed):
    before = await table.ada.slash("rules", topic=topic)
    await table.configure(house_rules={game: rule})
    after = await table.ada.slash("rules", topic=topic)
    assert (usual in before, changed in before) == (True, False), before
    assert (usual in after, changed in after) == (False, True), after


async def whole_book(person, title):
    topics = await person.suggestions("rules", "topic")
    found = [value for label, value in topics.items() if f"({title})" in label]
    return "\n".join([(await person.slash("rules", topic=value)).text for value in found]).lower()


@pytest.mark.parametrize(
    ("off", "gone", "left"),
    [("point-buy", "point-buy", "stat roll"), ("roll", "stat roll", "point-buy")],
)
async def test_no_page_speaks_of_a_method_that_is_off(table, off, gone, left):
    await table.configure(withheld=["night-tripper/roll", f"d100/{off}"])
    book = await whole_book(table.ada, "d100")
    assert left in book
    assert gone not in book


@pytest.mark.parametrize(
    ("method", "named", "unnamed"),
    [("roll", "A low stat roll", "Point-buy stat"), ("point-buy", "stat total: 420", "A low stat")],
)
async def test_a_sheet_names_only_the_house_rules_of_its_method(table, method, named, unnamed):
    await table.configure(house_rules={D100: {"low_stat_counts_as_50": True, "stat_points": 420}})
    sheet = await table.gm.slash("gm npc", game=D100, method=method)
    assert named in sheet
    assert unnamed not in sheet


async def test_a_house_rule_of_play_is_named_on_every_sheet(table):
    await table.configure(house_rules={TRIPPER: {"head_and_torso_add": True}})
    assert "Head and torso wounds add up" in await table.gm.slash("gm npc", game=TRIPPER)


async def test_an_uploaded_game_teaches_only_its_methods_on_offer_and_finds_its_skills(table):
    await upload(table.gm, EXAMPLES["skyward"].encode())
    await table.gm.press("Offer it")
    others = ["night-tripper/roll", "d100/roll", "d100/point-buy"]
    marks = {"roll": "4d6", "array": "15, 13", "point-buy": "18 points"}
    for method in marks:
        await table.configure(withheld=[*others, *(f"skyward/{m}" for m in marks if m != method)])
        book = await whole_book(table.ada, "Skyward")
        assert [m for m, mark in marks.items() if mark in book] == [method]
    assert "Know what not to touch" in await table.ada.slash("rules", topic="ruin lore")


async def test_turns_in_a_fight_go_by_the_campaigns_own_initiative(table):
    usual = await table.ada.slash("rules", topic="turns in a fight (d100")
    assert "Roll 1d10 + SPD / 10 on joining" in usual
    await table.configure(initiative={D100: "1d20 + DEX / 10"})
    changed = await table.ada.slash("rules", topic="turns in a fight (d100")
    assert "Roll 1d20 + DEX / 10 on joining" in changed
    assert "Muster’s own" not in changed


async def test_a_slip_is_answered_with_topics_where_only_an_uploaded_game_is_played(table):
    await install(table, delve())
    await table.configure(withheld=[f"{game}/{method}" for game, method in FLOWS])
    assert "Try Spells (Delve)" in await table.ada.slash("rules", topic="spels (delv")
    assert "Spells (Delve)" in await table.ada.slash("rules", topic="zzz")
