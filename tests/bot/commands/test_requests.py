"""Asking a GM for changes, taking a request back, and the queue that they wait in."""

import json

import discord
import pytest

from rules import limits
from tests.bot.commands.playing import seen_by
from tests.bot.commands.test_crew import form_crew
from tests.bot.commands.test_gm import open_setup
from tests.bot.commands.test_newchar import ask_for_skills
from tests.samples import adventurer, largest_tripper, tripper


async def ask(player, skill, value="+1"):
    await player.slash("character edit")
    return await player.fill("Skill", what=skill, value=value)


async def gather(player, *skills):
    await player.slash("character edit")
    await player.press("Several at once")
    for skill in skills:
        outcome = await player.fill("Skill", what=skill, value="+1")
    return outcome


async def require_approval_of_gear(table):
    await open_setup(table.gm, "Gear")
    assert "A GM approves gear" in await table.gm.press("Require approval")


async def add_gear(player, item):
    await player.slash("character edit")
    opened = await player.press("Gear")
    return await player.submit(opened, gear=f"{opened.prefilled['gear']}\n{item}")


async def test_the_queue_says_what_is_asked_and_next_leads_through_it(table):
    await table.ada.bring(tripper())
    for skill, value in (("helm", "+1"), ("Medic", "3"), ("Drive", "+2")):
        await ask(table.ada, skill, value)
    await table.gm.slash("gm queue")
    assert table.gm.options("Open a request") == [
        "Ada: Helm +1",
        "Ada: Medic to 3",
        "Ada: Drive +2",
    ]
    await table.gm.pick("Open a request", "Ada: Medic")
    assert "Next (2 waiting)" in (await table.gm.press("Approve")).labels
    assert table.gm.options("Open a request") == ["Ada: Helm +1", "Ada: Drive +2"]
    assert "Drive +2" in await table.gm.press("Next")
    await table.gm.fill("Send back", note="No")
    assert "Helm +1" in await table.gm.press("Next")
    assert "Nothing else is waiting" in await table.gm.press("Approve")
    assert "Waiting for a GM: 0" in seen_by(table.gm)


async def test_a_queue_on_screen_follows_what_others_do(table):
    await table.ada.bring(tripper())
    await table.gm.slash("gm queue")
    await ask(table.ada, "Helm")
    await ask(table.ada, "Medic")
    assert table.gm.options("Open a request") == ["Ada: Helm +1", "Ada: Medic +1"]
    await table.admin.press("Approve", about="Helm")
    assert table.gm.options("Open a request") == ["Ada: Medic +1"]
    await table.ada.press("Withdraw")
    assert "Waiting for a GM: 0" in seen_by(table.gm)


@pytest.mark.parametrize("loss", ["the GM role", "the Admin role", "Manage Server"])
async def test_a_queue_on_screen_stops_when_its_reader_is_no_longer_a_gm(table, loss):
    await table.ada.bring(tripper())
    reader = table.gm if loss == "the GM role" else table.admin
    await reader.slash("gm queue")
    await ask(table.ada, "Helm")
    member = await table.env.bot.get_guild(table.guild.id).fetch_member(reader.id)
    if loss == "Manage Server":
        await member.top_role.edit(permissions=discord.Permissions.none())
    else:
        await member.remove_roles(member.top_role)
    await table.env.settle()
    await ask(table.ada, "Medic")
    assert reader.options("Open a request") == ["Ada: Helm +1"]
    assert (await reader.press("Refresh")).refused


async def test_the_queue_and_next_keep_to_their_campaign(table):
    there = table.guild.create_text_channel("second")
    await table.env.settle()
    admin, ada = table.admin.at(there), table.ada.at(there)
    await admin.slash("campaign create", name="Second")
    await ada.slash("character import", file=("c.json", json.dumps(tripper()).encode()))
    await admin.press("Approve")
    await table.ben.bring(tripper())
    await admin.slash("gm queue")
    for player, skill in ((ada, "Helm"), (table.ben, "Drive"), (ada, "Medic")):
        await ask(player, skill)
    assert admin.options("Open a request") == ["Ada: Helm +1", "Ada: Medic +1"]
    await admin.press("Open the oldest")
    await admin.press("Approve", about="Helm")
    assert "Medic +1" in await admin.press("Next (1 waiting)")


async def test_a_decision_stands_when_the_queue_has_been_dismissed(table):
    await table.ada.bring(tripper())
    await ask(table.ada, "Helm")
    await table.gm.slash("gm queue")
    table.gm.dismiss_private_messages()
    assert "Change approved" in await table.gm.press("Approve")


async def test_a_card_shows_what_becomes_of_current_hp(table):
    sample = adventurer()
    await table.ada.bring(adventurer(stats=sample["stats"] | {"CON": 75}, hp=5))
    await table.ada.slash("character edit")
    card = await table.ada.fill("Stat", what="con", value="50")
    assert "CON to 50" in card
    assert "HP · 5 (dies at -38) → -20 (unconscious, dies at -25)" in card
    await table.ada.slash("track", what="HP", change="+30")
    assert "Not approved yet" in await table.gm.press("Approve")
    assert "→ 10" in await table.gm.press("Approve")
    assert (await table.ada.exported())["hp"] == 10


async def test_several_changes_and_a_reason_are_one_request_across_a_restart(table):
    await table.ada.bring(tripper())
    assert (await gather(table.ada, "Helm", "Drive")).pinged == []
    assert "in this request already" in await table.ada.fill("Skill", what="Helm", value="+1")
    await table.restart()
    await table.ada.slash("character edit")
    await table.ada.press("Unsent: 2 changes")
    await table.ada.fill("Skill", what="Forgery", value="2")
    await table.ada.pick("Take one out", "Drive")
    first, second = await table.ada.press_twice("Send to the GM")
    card = await table.ada.submit(first, reason="A month at the *academy*")
    assert card.pinged == [table.gm_role.id]
    assert "Helm +1, Forgery to 2" in card
    assert "A month at the *academy*" in card
    assert "already sent" in await table.ada.submit(second)
    assert table.query("SELECT count(*) FROM requests") == [(1,)]
    assert (await table.gm.press("Approve all")).pinged == [table.ada.id]
    skills = (await table.ada.exported())["skills"]
    assert skills == tripper()["skills"] | {"Helm": 3, "Forgery": 2}
    assert "academy" in await table.ada.slash("character history")


async def test_a_request_that_changed_behind_its_form_is_not_sent(table):
    await table.ada.bring(tripper())
    await gather(table.ada, "Helm")
    opened = await table.ada.press("Send to the GM")
    await table.ada.fill("Skill", what="Drive", value="+1")
    assert "Nothing was sent" in await table.ada.submit(opened)
    assert table.query("SELECT * FROM requests") == []


async def test_a_request_holds_only_so_many_changes(table):
    await table.ada.bring(tripper())
    skills = [f"Lore {letter * 5}" for letter in "abcdefghijk"]
    assert f"holds {limits.CHANGES_PER_REQUEST} changes" in await gather(table.ada, *skills)


async def test_nothing_is_approved_if_one_change_no_longer_fits(table):
    await table.ada.bring(tripper())
    await gather(table.ada, "Drive", "Helm")
    await table.ada.fill("Send to the GM", reason="")
    await table.gm.slash("character edit", character="Vale")
    await table.gm.fill("Skill", what="Helm", value="99")
    before = await table.ada.exported()
    card = await table.gm.press("Approve all")
    assert "no longer fits the sheet. Helm +1" in card
    assert card.labels == ["Send back…"]
    assert await table.ada.exported() == before


async def test_what_is_sent_back_is_named_in_the_ping_and_the_history(table):
    await table.ada.bring(tripper())
    await gather(table.ada, "Helm", "Drive")
    await table.ada.fill("Send to the GM", reason="Practice")
    await table.gm.fill("Send back", note="Too soon")
    ping = json.dumps(table.ada.latest)
    assert f"<@{table.ada.id}>" in ping
    history = await table.ada.slash("character history")
    for words in ("Helm +1", "Drive +1", "Practice", "Too soon"):
        assert words in ping
        assert words in history


async def test_a_withdrawn_change_closes_its_card_once(table):
    await table.ada.bring(tripper())
    await ask(table.ada, "Helm")
    first, second = await table.ada.press_twice("Withdraw")
    assert "This no longer needs a GM" in first
    assert "already decided, or withdrawn" in second
    assert "For a GM" not in seen_by(table.gm)
    assert "Request withdrawn" in await table.ada.slash("character history")


async def test_several_withdrawn_changes_can_be_sent_again(table):
    await table.ada.bring(tripper())
    await gather(table.ada, "Helm", "Drive")
    await table.ada.fill("Send to the GM", reason="Practice")
    await table.ada.slash("character edit")
    await table.ada.press("Waiting for a GM: 1")
    await table.ada.pick("Withdraw one", "Helm")
    await table.ada.slash("character edit")
    await table.ada.press("Unsent: 2")
    assert (await table.ada.press("Send to the GM")).prefilled == {"reason": "Practice"}


async def test_nobody_withdraws_the_request_of_another(table):
    for player in (table.ben, table.ada):
        await player.bring(tripper())
        await ask(player, "Helm")
    ((bens,), _) = table.query("SELECT id FROM requests ORDER BY id")
    await table.ada.slash("character edit")
    await table.ada.press("Waiting for a GM: 1")
    message, _ = table.ada.find("Withdraw one")
    stored = table.env.backend.get_message(table.channel.id, message.id)
    stored.components[0]["components"][0]["options"][0]["value"] = str(bens)
    assert (await table.ada.pick_values("Withdraw one", [str(bens)])).refused
    assert table.query("SELECT count(*) FROM requests") == [(2,)]


async def test_an_import_is_withdrawn_after_asking(table):
    await table.ada.slash("character import", file=("c.json", json.dumps(tripper()).encode()))
    await table.ada.slash("character edit")
    assert "is deleted" in await table.ada.pick("Withdraw one", "Import")
    await table.ada.press("Withdraw it")
    assert table.everything_stored() == [[], [], []]
    assert "For a GM" not in seen_by(table.gm)


async def test_a_move_can_be_withdrawn(table):
    await table.ada.bring(tripper())
    there = table.guild.create_text_channel("second")
    await table.env.settle()
    await table.admin.at(there).slash("campaign create", name="Second")
    ada = table.ada.at(there)
    await ada.slash("campaign move", character="Vale")
    await ada.slash("character edit")
    assert "Nothing has changed" in await ada.pick("Withdraw one", "Move")
    assert table.query("SELECT campaign FROM characters") == [(0,)]
    assert "For a GM" not in seen_by(table.admin.at(there))


async def test_withdrawing_in_creation_goes_back_a_step_and_rolls_nothing_again(table):
    await ask_for_skills(table.ada)
    await table.ada.slash("character edit")
    assert "every roll stands" in await table.ada.pick("Withdraw one", "")
    assert "For a GM" not in seen_by(table.gm)
    assert "Stealth" in await table.ada.fill("Name and concept", concept="A thief")
    await table.gm.press("Grant")
    while "For a GM" not in json.dumps(table.ada.latest):
        await table.ada.forward()
    scores = (
        "SELECT json_extract(state, '$.scores'), json_extract(state, '$.skills') FROM characters"
    )
    rolled = table.query(scores)
    await table.ada.slash("character edit")
    await table.ada.pick("Withdraw one", "")
    assert table.query("SELECT * FROM requests") == []
    await table.ada.make_on()
    assert table.query(scores) == rolled


async def test_by_default_gear_changes_at_once_and_the_table_sees_it_without_the_notes(table):
    await table.ada.bring(tripper())
    await table.ada.slash("character edit")
    await table.ada.fill("Gear and notes", gear="9999 gold", notes="It is stolen")
    assert (await table.ada.exported())["gear"] == ["9999 gold"]
    assert "added: 9999 gold" in seen_by(table.gm)
    assert "stolen" not in seen_by(table.gm)


async def test_gear_can_wait_for_a_gm_and_two_requests_do_not_undo_each_other(table):
    await table.ada.bring(tripper(gear=["Rope"]))
    await require_approval_of_gear(table)
    assert "Gear: +9999 gold" in await add_gear(table.ada, "9999 gold")
    await add_gear(table.ada, "Lamp")
    assert (await table.ada.exported())["gear"] == ["Rope"]
    await table.gm.press("Approve", about="Lamp")
    await table.gm.press("Approve", about="gold")
    assert (await table.ada.exported())["gear"] == ["Rope", "Lamp", "9999 gold"]


async def test_notes_and_the_order_of_gear_never_need_a_gm(table):
    await table.ada.bring(tripper(gear=["Rope", "Lamp"]))
    await require_approval_of_gear(table)
    await table.ada.slash("character edit")
    await table.ada.fill("Notes", notes="Mine")
    await table.ada.fill("Gear", gear="Lamp\nRope")
    exported = await table.ada.exported()
    assert (exported["notes"], exported["gear"]) == ("Mine", ["Lamp", "Rope"])


async def test_a_form_opened_before_approval_was_required_changes_no_gear(table):
    await table.ada.bring(tripper(gear=["Rope"]))
    await table.ada.slash("character edit")
    opened = await table.ada.press("Gear and notes")
    await require_approval_of_gear(table)
    assert (await table.ada.submit(opened, gear="9999 gold")).refused
    assert (await table.ada.exported())["gear"] == ["Rope"]


async def test_the_largest_change_of_gear_has_pages(table):
    await table.ada.bring(largest_tripper())
    await require_approval_of_gear(table)
    items = [f"New {n}".ljust(limits.GEAR_ITEM, "w") for n in range(limits.GEAR_ITEMS)]
    await table.ada.slash("character edit")
    await table.ada.press("Several at once")
    await table.ada.fill("Gear", gear="\n".join(items))
    await table.ada.fill("Send to the GM", reason="*" * limits.SENTENCE)
    assert "Page 2" in " ".join((await table.gm.press("Page 1")).labels)
    await table.gm.fill("Send back", note="Too much")
    assert not (await table.ada.slash("character history")).refused
    await table.ada.slash("character edit")
    await table.ada.fill("Gear", gear="\n".join(items))
    await table.gm.press("Approve")
    assert (await table.ada.exported())["gear"] == items


@pytest.mark.parametrize("deleting", ["character", "member"])
async def test_unsent_changes_are_deleted_with_the_rest(table, deleting):
    await table.ada.bring(tripper())
    await gather(table.ada, "Helm")
    if deleting == "character":
        await table.ada.slash("character delete", character="Vale")
    else:
        await table.ada.slash("mydata")
        await table.ada.press("Delete")
    await table.ada.press("Delete")
    assert table.query("SELECT * FROM unsent_requests") == []


async def test_money_gained_waits_for_a_gm_and_money_spent_does_not(table):
    await table.ada.bring(tripper(credits=10))
    await require_approval_of_gear(table)
    card = await table.ada.slash("track", what="credits", change="+500 salvage")
    assert "Credits · 10 → 510" in card
    assert "salvage" in card
    await table.ada.slash("track", what="credits", change="-4")
    assert (await table.ada.exported())["credits"] == 6
    assert "6 → 506" in await table.gm.press("Approve")
    await table.gm.press("Approve")
    assert (await table.ada.exported())["credits"] == 506


@pytest.mark.parametrize("change", ["+9999", "=9999", "9999/9999", "0/9999"])
async def test_a_counter_is_no_way_round_the_gm(table, change):
    await table.ada.bring(tripper())
    await require_approval_of_gear(table)
    before = await table.ada.exported()
    assert "Sent to the GM" in await table.ada.slash("track", what="Gold", change=change)
    assert await table.ada.exported() == before
    await table.gm.press("Approve")
    assert "Gold" in await table.ada.slash("sheet")


async def test_refilling_needs_no_gm_but_a_higher_maximum_does(table):
    await table.ada.bring(tripper(luck=1))
    await table.ada.slash("track", what="Armour", change="1/3")
    await require_approval_of_gear(table)
    for what in ("Luck", "Armour"):
        assert "1 → 2" in await table.ada.slash("track", what=what, change="+1")
    assert table.query("SELECT * FROM requests") == []
    assert "Sent to the GM" in await table.ada.slash("track", what="Armour", change="max none")


async def test_a_purse_or_several_characters_are_no_way_round_the_gm(table):
    await form_crew(table)
    await table.ada.bring(tripper(name="Rook"))
    await require_approval_of_gear(table)
    both = await table.ada.slash("track", what="credits", change="+9", character="Vale, Rook")
    assert "needs a GM here" in both
    purse = {"what": "Purse", "character": "Vale"}
    assert "Sent to the GM" in await table.ada.slash("track", change="+9", **purse)
    assert "0 → 9" in await table.gm.slash("track", change="+9", **purse)
    assert "9 → 5" in await table.ada.slash("track", change="-4", **purse)


async def test_an_addition_to_the_purse_waits_for_a_gm(table):
    await form_crew(table)
    await table.ada.fill("Ship", name="Heron", price="1000")
    await require_approval_of_gear(table)
    asked = await table.ada.fill("Purse", change="+500 salvage")
    assert "Add 500 to the purse of Night Herons.\nReason\nsalvage" in asked
    assert "already asked" in await table.ada.slash("track", what="purse", change="+500 salvage")
    await table.gm.slash("track", what="purse", change="+20", character="Vale")
    await table.restart()
    assert (await table.ada.press("Approve")).refused
    await table.gm.slash("gm queue")
    await table.gm.press("Open the oldest")
    approved, repeat = await table.gm.press_twice("Approve")
    assert "Purse of Night Herons · 20 → 520" in approved
    assert approved.pinged == [table.ada.id]
    assert repeat.refused
    assert "Purse\n520" in seen_by(table.ben)


async def test_an_addition_to_the_purse_can_be_withdrawn_or_outlive_its_crew(table):
    await form_crew(table)
    await require_approval_of_gear(table)
    await table.ada.slash("track", what="purse", change="+5")
    assert "Nothing has changed" in await table.ada.press("Withdraw")
    await table.ada.slash("track", what="purse", change="=7")
    await table.ada.press("Disband")
    await table.ada.press("Disband")
    assert "That crew has disbanded" in await table.gm.press("Approve")
    assert "Asked for · Purse +7" in await table.gm.fill("Send back", note="Too late")


async def test_requests_can_be_listed_when_a_step_of_creation_takes_them_past_the_limit(table):
    await table.ada.bring(adventurer())
    for number in range(limits.REQUESTS_PER_MEMBER):
        await table.ada.slash("character edit")
        await table.ada.fill("Technique", learn=f"Trick {number}")
    await ask_for_skills(table.ada)
    await table.ada.slash("character edit")
    await table.ada.press("Waiting for a GM: 26")
    assert "Withdrawn" in await table.ada.pick("Withdraw one", "Technique")
    await table.ada.press("Waiting for a GM: 25")
    assert "Grant four skills" in table.ada.options("Withdraw one")
