"""A character grows in one message, which always shows what is stored."""

import pytest

from tests.bot.commands.test_newchar import ask_for_skills, start_career
from tests.samples import tripper

QUIET_TERM = (5, 5, 1)
INJURY = (2, 3, 3)


def public(table):
    return table.ben.history()


def titles(table):
    return [embed.title for message in public(table) for embed in message.embeds]


def terms(table):
    return [title.split(" · ")[0] for title in titles(table) if title and title.startswith("Term")]


async def test_four_terms_leave_two_messages_with_an_embed_for_each_roll(table):
    await table.ada.slash("newchar")
    await table.ada.press("Night Tripper")
    table.dice.script(3, 4, 3, 4, *QUIET_TERM * 4)
    await table.ada.make_on()
    record, sheet = public(table)
    assert [embed.title.split(" · ")[0] for embed in record.embeds] == [
        "Strength and Agility",
        *(f"Term {number}" for number in range(1, 5)),
        "Your past, after 4 terms",
        "Gear and credits",
    ]
    assert not record.components
    assert sheet.embeds[0].title == "Vale"
    assert [attachment.filename for attachment in sheet.attachments] == ["index-card.png"]


@pytest.mark.parametrize("method", ["roll", "point-buy"])
@pytest.mark.parametrize("from_the_queue", [False, True])
async def test_a_d100_character_leaves_five_messages(table, method, from_the_queue):
    await ask_for_skills(table.ada, method=method)
    for forward in ("Grant", "Approve"):
        if from_the_queue:
            await table.gm.slash("gm queue")
            await table.gm.press("Open the oldest")
        await table.gm.press(forward)
        while forward == "Grant" and "For a GM" not in await table.ada.forward():
            pass
    assert len(public(table)) == 5
    assert public(table)[-1].attachments
    assert titles(table).count("Skills granted") == 1
    assert titles(table).count("Techniques and equipment approved") == 1


async def test_a_roll_is_one_request_with_the_dice_right_above_the_panel(table):
    await start_career(table, *QUIET_TERM)
    (request,) = (await table.ada.press("Serve term 1")).requests
    *_, term, panel = request.json["data"]["embeds"]
    assert ("5 + 5 = **10**" in term["description"], panel["title"]) == (True, "Career")


async def test_a_full_message_is_left_whole_and_the_newest_term_goes_with_the_buttons(table):
    await start_career(table, *QUIET_TERM * 12)
    for _ in range(12):
        await table.ada.press("Serve")
        assert public(table)[-1].embeds[-2].title.startswith("Term")
    assert terms(table) == [f"Term {number}" for number in range(1, 13)]
    assert [bool(message.components) for message in public(table)] == [False, True]


async def test_back_takes_the_undone_result_away_and_keeps_its_dice(table):
    await start_career(table, *INJURY)
    await table.ada.press("Serve term 1")
    await table.ada.press("Lose 1 Agility")
    assert "2 + 3 = 5" in await table.ada.press("Back")
    assert terms(table) == []
    await table.ada.press("Lose 1 Strength")
    assert terms(table) == ["Term 1"]
    assert "Agility** · 1" not in public(table)[-1].embeds[-2].description


async def test_back_on_a_resumed_panel_takes_the_result_off_the_earlier_message(table):
    await start_career(table, *INJURY)
    await table.ada.press("Serve term 1")
    await table.ada.press("Lose 1 Agility")
    await table.ada.slash("newchar")
    await table.ada.press("Back")
    await table.ada.press("Lose 1 Strength")
    assert terms(table) == ["Term 1"]
    assert "Strength and Agility" in titles(table)


async def test_going_back_again_and_again_never_hides_a_result(table):
    await start_career(table)
    for _ in range(60):
        await table.ada.press("Back")
        await table.ada.press("Helm")
    table.dice.script(*QUIET_TERM)
    assert "Term 1 · Spacer" in await table.ada.press("Serve term 1")


async def test_discarding_leaves_the_dice_in_the_channel(table):
    await start_career(table, *QUIET_TERM)
    await table.ada.press("Serve term 1")
    await table.ada.press("Discard")
    await table.ada.press("Discard it")
    assert titles(table) == ["Strength and Agility", "Term 1 · Spacer · age 23", "Discarded"]


async def test_an_old_discard_question_neither_discards_nor_hides_newer_dice(table):
    await start_career(table, *QUIET_TERM)
    await table.ada.press("Discard")
    await table.ada.press("Serve term 1")
    assert "Not discarded" in await table.ada.press("Discard it")
    assert terms(table) == ["Term 1"]
    assert len(table.query("SELECT id FROM characters")) == 1


async def test_an_old_try_again_neither_opens_a_later_form_nor_hides_dice(table):
    await start_career(table)
    await table.ada.press("End career")
    assert (await table.ada.fill("Name your", name=" ")).refused
    await table.ada.fill("Name your", name="Vale")
    retried = await table.ada.press("Try again")
    assert retried.result.modal is None
    assert {"Your past, after 0 terms", "Gear and credits"} <= set(titles(table))


async def test_discarding_before_any_roll_is_no_attempt(table):
    await table.ada.slash("newchar", game="night-tripper")
    assert "does not count" in await table.ada.press("Discard")
    await table.ada.press("Discard it")
    await table.configure(house_rules={"night-tripper": {"survive_creation": True}})
    assert "Attempt 1" in await table.ada.make("night-tripper")


async def test_a_name_can_be_corrected_and_back_does_not_undo_that(table):
    await ask_for_skills(table.ada, "Mria", method="point-buy")
    await table.gm.press("Grant")
    await table.ada.press("Keep these stats")
    assert "Ada · Mira" in await table.ada.fill("Rename", name="Mira")
    assert "Ada · Mira" in await table.ada.press("Back")
    await table.ada.make_on()
    assert (await table.ada.exported())["name"] == "Mira"


async def test_two_players_in_one_channel_each_keep_their_own_message(table):
    for player in (table.ada, table.ben):
        await player.slash("newchar", game="night-tripper")
    table.dice.script(3, 4, 3, 4, 6, 6, 6, 6)
    for name, player in (("Ada", table.ada), ("Ben", table.ben)):
        await player.press("Roll", about=name)
    ada, ben = (message.embeds[0].description for message in public(table))
    assert ("Rank 1" in ada, "Rank 3" in ben) == (True, True)


async def test_a_reroll_is_added_to_its_throw_in_one_request(table):
    await table.ada.bring(tripper())
    table.dice.script(2, 3, 6)
    await table.ada.slash("check", skill="Helm")
    assert len((await table.ada.press("Reroll the 2")).requests) == 1
    assert [e.title for e in public(table)[-1].embeds] == [
        "Helm: failure",
        "Helm: success, Impact 4",
    ]


async def test_a_second_character_says_that_it_has_become_the_active_one(table):
    assert "Commands now use" not in await table.ada.make("night-tripper", "Vale")
    assert "Commands now use Kit, not Vale" in await table.ada.make("night-tripper", "Kit")
    assert "Commands now use Kit, not the earlier Kit" in await table.ada.make("d100", "Kit")


@pytest.mark.parametrize("presses", [0, 3])
async def test_an_old_card_never_becomes_a_copy_of_a_later_step(table, presses):
    ada, gm = table.ada, table.gm
    await ada.slash("newchar", game="d100", method="point-buy")
    await ada.forward()
    card, _ = gm.find("Grant")

    async def carry_on_and_restart():
        for _ in range(presses):
            await ada.forward()
        await table.restart()

    _, late = await gm.press_twice("Grant", carry_on_and_restart)
    assert "did nothing" in late
    (now,) = [message for message in gm.history() if message.id == card.id]
    assert not now.components


async def test_a_stale_panel_is_refreshed_even_if_the_press_has_lost_its_token(table):
    ada = table.ada
    await ada.slash("newchar", game="night-tripper")
    old, roll = ada.find("Roll")
    await ada.slash("newchar")
    await ada.press("Roll")
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=1)
    await ada.actor.click(old, custom_id=roll["custom_id"])
    (now,) = [message for message in ada.history() if message.id == old.id]
    assert "Spacer" in [item.label for row in now.components for item in row.children]


async def test_an_old_panel_that_keeps_only_its_dice_says_that_the_press_did_nothing(table):
    ada = table.ada
    await ada.slash("newchar", game="d100", method="roll")
    await ada.forward()
    await table.gm.press("Grant")
    panel, _ = ada.find("Roll")

    async def finish_and_restart():
        await ada.make_on()
        await table.restart()

    await ada.press_twice("Roll", finish_and_restart)
    (now,) = [message for message in ada.history() if message.id == panel.id]
    assert "did nothing" in now.content
    assert "🎲" in now.embeds[0].description
