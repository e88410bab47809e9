import json

import discord
import pytest

from bot.app import PERMISSIONS
from tests.bot.commands.test_newchar import ask_for_skills, start_career
from tests.samples import tripper
from tests.screens import forward_button, markup_of
from tests.table import payload_of


async def closed_channel(table, name="gm-only"):
    no_posting = {table.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    channel = table.guild.create_text_channel(name, overwrites=no_posting)
    await table.env.settle()
    return channel


async def open_setup(gm, topic):
    await gm.slash("gm setup")
    return await gm.press(topic, about="Open a topic")


@pytest.fixture
async def limited_bot(table):
    """A bot with only what the invite link asks for."""
    stored = table.env.backend.get_guild(table.guild.id)
    for role_id in stored.members[table.env.bot.user.id].role_ids:
        stored.roles[role_id].permissions = PERMISSIONS.value
    await table.restart()


@pytest.mark.parametrize("command", ["gm setup", "gm queue", "gm library", "gm npc", "gm games"])
async def test_gm_commands_are_private_and_refuse_players(table, command):
    options = {"game": "d100"} if command == "gm npc" else {}
    assert (await table.ada.slash(command, **options)).refused
    for gm in (table.gm, table.admin):
        outcome = await gm.slash(command, **options)
        assert outcome.private
        assert not outcome.refused


async def test_gm_rights_are_checked_on_every_click(table):
    await ask_for_skills(table.ada)
    for topic in ("GMs", "Channels", "Games", "House rules"):
        await open_setup(table.gm, topic)
    for command in ("gm setup", "gm queue", "gm library", "gm games"):
        await table.gm.slash(command)
    await table.gm.slash("gm npc", game="d100", count=2)
    await table.configure(gm_role_id=None)
    for label in ("Channels", "Turn threads", "Open the oldest", "Refresh", "Add", "Keep"):
        assert (await table.gm.press(label)).refused
    for menu, choice in (
        ("GM role", table.gm_role),
        ("Channel for", table.channel),
        ("Games on offer", "Night"),
        ("Change a house rule", "A 9"),
        ("Another game", "d100"),
        ("Download a game", "d100"),
        ("Open a request", "Ada"),
        ("Choose another list", "d100 skills"),
        ("Rename or remove", "Spacer"),
        ("Look at another", ""),
        ("Hand this one", table.ben.actor),
    ):
        assert (await table.gm.pick(menu, choice)).refused, menu


async def test_setup_names_the_permissions_that_are_missing(table, limited_bot):
    channel = await closed_channel(table)
    quiet_role = table.guild.create_role("Quiet")
    await open_setup(table.admin, "Channels")
    assert "I lack Send Messages, Embed Links in #gm-only" in await table.admin.pick(
        "Channel for", channel
    )
    no_threads = discord.PermissionOverwrite(create_public_threads=False, mention_everyone=False)
    here = table.guild.create_text_channel(
        "plain", overwrites={table.guild.default_role: no_threads}
    )
    admin = table.admin.at(here)
    await open_setup(admin, "Channels")
    await admin.pick("Channel for")
    assert "I lack Create Public Threads" in await admin.press("Turn threads on")
    assert "I lack Create Public Threads" in await admin.press("Back")
    await admin.press("GMs")
    assert "can’t ping the Quiet role" in await admin.pick("GM role", quiet_role)
    assert (
        "Roll Strength and Agility"
        in (await table.ada.at(here).slash("newchar", game="night-tripper")).labels
    )


async def test_a_thread_per_character(table):
    await table.configure(threads=True)
    await table.ada.slash("newchar")
    await table.ada.press("d100, rolled")
    (thread,) = table.channel.threads
    assert thread.name == "Ada · d100"
    await table.ada.at(thread).fill("Name and concept")
    await table.gm.slash("gm queue")
    await table.gm.press("Open the oldest")
    await table.gm.press("Grant")
    assert forward_button(table.ada.at(thread).latest)["label"] == "Roll skills"
    assert not any(message.embeds for message in table.ben.history())


async def test_cards_go_to_the_approval_channel_and_decisions_come_back(table):
    approvals = table.guild.create_text_channel("approvals")
    await table.configure(approval_channel_id=approvals.id)
    await ask_for_skills(table.ada)
    assert "Sent to the GM" in markup_of(table.ada.latest)
    decision = await table.gm.at(approvals).press("Grant")
    assert decision.pinged == [table.ada.id]
    assert "Skills granted" in markup_of(table.gm.at(approvals).latest)
    assert forward_button(table.ada.latest)["label"] == "Roll skills"


async def test_a_decision_that_cannot_reach_the_player_is_kept(table):
    approvals = table.guild.create_text_channel("approvals")
    await table.configure(approval_channel_id=approvals.id)
    await ask_for_skills(table.ada)
    path = f"/channels/{table.channel.id}/messages"
    table.env.inject_error("POST", path, status=400, code=50083, times=None)
    assert "couldn’t reach" in await table.gm.at(approvals).press("Grant")
    assert "Roll skills" in (await table.ada.slash("newchar")).labels


async def test_the_queue_is_oldest_first_and_shows_who_is_at_which_step(table):
    await ask_for_skills(table.ben, "First")
    await ask_for_skills(table.admin, "Second")
    await start_career(table)
    queue = await table.gm.slash("gm queue")
    assert queue.text.index("First") < queue.text.index("Second")
    assert "Ada · Night Tripper, step 3 of 5, Career" in queue
    await table.gm.pick("Open a request", "Sam")
    assert (await table.gm.press("Grant")).pinged == [table.admin.id]
    assert "Waiting for a GM: 1" in await table.gm.press("Refresh")
    cards = [m for m in table.ada.history() if "For a GM" in markup_of(payload_of(m))]
    assert len(cards) == 1


async def test_the_second_of_two_gms_is_told_who_decided(table):
    await ask_for_skills(table.ada)
    await table.admin.slash("gm queue")
    await table.admin.press("Open the oldest")
    await table.gm.press("Grant")
    late = await table.admin.press("Grant")
    assert "already done" in late
    assert "By Morgan" in late
    assert late.pinged == []


async def test_discarding_withdraws_the_request_and_its_card(table):
    await ask_for_skills(table.ada)
    await table.ada.slash("newchar")
    await table.ada.press("Discard")
    assert "Withdrawn" in await table.ada.press("Discard it")
    assert "Waiting for a GM: 0" in await table.gm.slash("gm queue")


async def test_a_gms_edit_of_a_copy_shows_on_the_card(table):
    await ask_for_skills(table.ada)
    await table.gm.slash("gm queue")
    await table.gm.press("Open the oldest")
    await table.gm.fill("Type skills", names="Knots, Baking, Chess, Oratory")
    assert "Knots, Baking, Chess, Oratory" in await table.admin.press("Grant")


async def test_a_card_that_could_not_be_closed_closes_when_pressed(table):
    await table.ada.slash("character import", file=("c.json", json.dumps(tripper()).encode()))
    await table.gm.slash("gm queue")
    await table.gm.press("Open the oldest")
    table.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await table.gm.press("Approve")
    card, _ = table.admin.find("Approve")
    assert (await table.admin.press("Approve")).refused
    (closed,) = [message for message in table.admin.history() if message.id == card.id]
    assert (closed.embeds[0].title, closed.components) == ("Closed", [])


async def test_picking_a_request_that_is_gone_refreshes_the_queue(table):
    await ask_for_skills(table.ada)
    await table.gm.slash("gm queue")
    await table.restart()
    await table.admin.press("Grant")
    late = await table.gm.pick("Open a request", "Ada")
    assert late.refused
    assert "Waiting for a GM: 0" in late


async def test_a_card_comes_here_if_the_approval_channel_is_closed(table, limited_bot):
    await table.configure(approval_channel_id=(await closed_channel(table)).id)
    await ask_for_skills(table.ada)
    assert "I couldn’t post in" in table.ada.latest["content"]
    await table.gm.slash("gm queue")
    await table.gm.press("Open the oldest")
    await table.gm.press("Grant")
    assert not any("For a GM" in markup_of(payload_of(m)) for m in table.ada.history())


async def test_a_thread_needs_only_what_the_invite_asks_for(table, limited_bot):
    no_history = discord.PermissionOverwrite(read_message_history=False)
    here = table.guild.create_text_channel("new", overwrites={table.guild.default_role: no_history})
    await table.configure(threads=True)
    await table.ada.at(here).slash("newchar", game="night-tripper")
    assert [thread.name for thread in here.threads] == ["Ada · Night Tripper"]


async def open_catalogue(gm, title):
    await gm.slash("gm library")
    return await gm.pick("Choose another list", title)


@pytest.mark.parametrize("game", ["night-tripper", "d100"])
async def test_npcs_are_private_and_can_be_kept_or_handed_over(table, game):
    assert "10 to choose from" in await table.gm.slash("gm npc", game=game, count=10)
    await table.restart()
    kept, handed = table.gm.options("Look at another")[:2]
    _, repeat = await table.gm.press_twice("Keep")
    assert "already kept" in repeat
    assert (await table.gm.slash("sheet", character=kept)).private
    assert await table.ben.suggestions("sheet", "character") == {}
    (npc_id,) = (await table.admin.suggestions("sheet", "character")).values()
    assert (await table.ben.slash("sheet", character=npc_id)).refused
    assert kept not in await table.ben.slash("character list", member=table.gm.actor)

    await table.gm.pick("Hand this one", table.ada.actor)
    assert (await table.gm.press("Hand over")).pinged == [table.ada.id]
    sheet = await table.ada.slash("sheet")
    assert handed in sheet
    assert "Pre-made by a GM" in sheet
    await table.gm.slash("character edit", character=kept)
    await table.gm.pick("Hand this NPC", table.ben.actor)
    await table.gm.press("Hand over")
    assert kept in await table.ben.slash("sheet")


async def test_keeping_the_only_npc_says_just_that(table):
    await table.gm.slash("gm npc", game="d100")
    kept = await table.gm.press("Keep")
    assert len(kept.messages) == 1
    assert "Kept" in kept


async def test_npcs_can_be_public_and_take_terms(table):
    outcome = await table.gm.slash("gm npc", game="night-tripper", terms=7, public=True)
    assert not outcome.private
    assert "7 terms" in outcome
    assert (await table.ada.press("Keep")).refused


async def test_an_evening_with_five_players_and_two_gms(table, limited_bot):
    """Interleaved, with a restart, deleted cards and an approval channel shut to the bot."""
    await open_setup(table.admin, "Channels")
    await table.admin.pick("Channel for", await closed_channel(table))
    await open_setup(table.admin, "House rules")
    await table.admin.pick("Change a house rule", "A GM signs off")
    flows = ["Night Tripper", "d100, rolled", "d100, point-buy", "Night Tripper", "d100, rolled"]
    names = ["Pia", "Quin", "Ravi", "Suki", "Teo"]
    players = {name: table.person(name) for name in names}
    for (name, player), flow in zip(players.items(), flows, strict=True):
        await player.slash("newchar")
        await player.press(flow, about=name)

    waiting, role_pings, player_pings, decisions = set(), 0, 0, 0
    for turn in range(80):
        if turn == 3:
            await table.restart()
        for name, player in players.items():
            if name not in waiting:
                outcome = await player.forward(about=f"{name} ·", name=f"{name}’s hero")
                if "For a GM" in outcome:
                    assert "I couldn’t post in" in outcome
                    waiting.add(name)
                    role_pings += player.history()[-1].content.count(table.gm_role.mention)
                    if name == "Quin":
                        table.env.backend.delete_message(table.channel.id, player.history()[-1].id)
        gm = (table.gm, table.admin)[turn % 2]
        if waiting:
            await gm.slash("gm queue")
            await gm.press("Open the oldest")
            decision = await gm.forward(about="For a GM")
            (name,) = [name for name in waiting if players[name].id in decision.pinged]
            waiting.remove(name)
            decisions, player_pings = decisions + 1, player_pings + len(decision.pinged)
            if "PDF to print" in decision.labels:
                assert f"{name}’s hero" in await players.pop(name).slash("sheet")
        if not players:
            break
    assert not players
    assert role_pings == player_pings == decisions == 8
    assert "Waiting for a GM: 0" in await table.gm.slash("gm queue")
