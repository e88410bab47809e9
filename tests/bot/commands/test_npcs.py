"""NPCs: asking for them, sharing them among GMs, and handing one to a player."""

import re

import discord
import pytest

from rules import limits
from tests.bot.commands.playing import seen_by
from tests.samples import tripper


async def keep(gm, name="Grub", game="night-tripper"):
    await gm.slash("gm npc", game=game, name=name)
    return await gm.press("Keep")


async def offer(gm, player, name="Grub"):
    await gm.slash("gm npc", game="night-tripper", name=name)
    return await gm.pick("Hand this one", player.actor)


async def hidden_channel(table, *also_seen_by):
    shut, allowed = (discord.PermissionOverwrite(view_channel=sees) for sees in (False, True))
    overwrites = {table.guild.default_role: shut}
    overwrites |= dict.fromkeys([table.gm_role, *also_seen_by], allowed)
    channel = table.guild.create_text_channel("behind-the-screen", overwrites=overwrites)
    await table.env.settle()
    return channel


async def test_a_concept_steers_the_skills_and_a_name_is_kept_as_typed(table):
    concept = "A field surgeon who heals the wounded"
    made = await table.gm.slash("gm npc", game="d100", name="  Dr  *Ōno* ", concept=concept)
    assert "Dr *Ōno*" in made
    assert concept in made
    assert "First Aid" in made


async def test_a_concept_that_the_game_cannot_use_is_kept_in_the_notes(table):
    made = await table.gm.slash("gm npc", game="night-tripper", name="Grub", concept="A spy")
    assert "in the notes" in made
    assert "A spy" not in made
    await table.gm.press("Keep")
    assert (await table.gm.exported(character="Grub"))["notes"] == "A spy"


@pytest.mark.parametrize("game", ["d100", "night-tripper"])
async def test_a_batch_is_numbered_and_each_line_tells_them_apart(table, game):
    await table.gm.slash("gm npc", game=game, count=5, name="Guard")
    options = table.gm.find("Look at another")[1]["options"]
    assert [option["label"] for option in options] == [f"Guard {n}" for n in range(1, 6)]
    assert len({option["description"] for option in options}) == 5
    assert not any("Rolled character" in option["description"] for option in options)


async def test_every_npc_has_the_terms_asked_for_where_nobody_dies(table):
    await table.configure(house_rules={"night-tripper": {"survive_creation": True}})
    made = await table.gm.slash("gm npc", game="night-tripper", count=10, terms=8)
    assert re.findall(r"(\d+) terms?", made.text) == ["8"] * 11


@pytest.mark.parametrize("how", ["erases their data", "is no GM"])
async def test_another_gm_finds_rolls_and_deletes_an_npc_whose_maker(table, how):
    await keep(table.gm, "Old Grub")
    if how == "is no GM":
        await table.configure(gm_role_id=None)
    else:
        await table.gm.slash("mydata")
        await table.gm.press("Delete everything")
        await table.gm.press("Delete everything", about="every server")
    await table.restart()
    for command in ("sheet", "character delete", "character switch", "check"):
        (label,) = await table.admin.suggestions(command, "character", "grub")
        assert label == "Old Grub · Night Tripper · NPC"
    await table.admin.slash("character list")
    assert "Old Grub" in await table.admin.press("NPCs (1)")
    assert "Morgan" not in await table.admin.pick("Open a sheet", "Old Grub")
    assert "NPCs (1)" not in (await table.ada.slash("character list")).labels
    assert not (await table.admin.slash("check", skill="Strength", character="old grub")).refused
    await table.admin.slash("character delete", character="Old Grub")
    assert "is deleted" in await table.admin.press("Delete")


async def test_the_list_of_npcs_closes_to_someone_who_is_no_longer_a_gm(table):
    await keep(table.gm)
    await table.gm.slash("character list")
    await table.configure(gm_role_id=None)
    assert "Only a GM" in await table.gm.press("NPCs")


async def test_npcs_count_against_the_campaign_and_not_their_keeper(table, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_PER_MEMBER", 1)
    monkeypatch.setattr(limits, "NPCS", 2)
    await keep(table.gm)
    await table.gm.bring(tripper(name="Own"))
    assert "Kept" in await keep(table.gm, "Moth")
    assert "can keep 2 NPCs" in await keep(table.admin, "Third")
    assert "Own" in await table.gm.slash("sheet")


async def test_each_gm_has_their_own_active_npc_and_is_told_when_it_has_gone(table):
    await table.gm.bring(tripper(name="Own"))
    await table.admin.bring(tripper(name="Other"))
    await keep(table.admin)
    await table.gm.slash("character switch", character="Grub")
    assert "Grub" in await table.gm.slash("sheet")
    assert "Other" in await table.admin.slash("sheet")
    assert "Own" in await table.admin.slash("sheet", member=table.gm.actor)
    await table.admin.slash("character delete", character="Grub")
    await table.admin.press("Delete")
    assert "was deleted or handed" in await table.gm.slash("sheet")
    await table.gm.slash("character switch", character="Own")
    assert "Own" in await table.gm.slash("sheet")


async def test_handing_over_is_confirmed_and_leaves_the_active_character(table):
    await table.ada.bring(tripper())
    question = await offer(table.gm, table.ada)
    assert question.private
    assert "Ada keeps playing Vale" in question
    assert "Grub" not in await table.ada.slash("character list")
    handed, again = await table.gm.press_twice("Hand over")
    assert handed.pinged == [table.ada.id]
    assert "Your active character has not changed" in handed
    assert "already belongs to Ada" in again
    assert "Vale" in await table.ada.slash("sheet")
    assert (await table.ben.press("Switch to this one")).refused
    assert "Grub is now active" in await table.ada.press("Switch to this one")
    assert "Grub" in await table.ada.slash("sheet")


async def test_a_player_with_nobody_in_play_is_told_that_it_is_active(table):
    assert "becomes Ada’s active character" in await offer(table.gm, table.ada)
    assert "is now your active one" in await table.gm.press("Hand over")
    assert "Grub" in await table.ada.slash("sheet")


async def test_a_batch_moves_on_once_its_npc_is_a_players(table):
    await table.gm.slash("gm npc", game="d100", count=2, name="Guard")
    await table.gm.pick("Hand this one", table.ada.actor)
    await table.gm.press("Hand over")
    assert "already belongs to Ada" in await table.gm.press("Keep Guard 1")
    assert "Kept Guard 2" in await table.gm.press("Keep")


async def test_from_a_hidden_channel_the_gm_chooses_among_those_that_the_player_sees(table):
    gm = table.gm.at(await hidden_channel(table))
    assert "choose where to tell them" in await offer(gm, table.ada)
    assert gm.options("Hand over, and tell") == ["#table"]
    await table.restart()
    assert (await gm.pick("Hand over, and tell", "#table")).pinged == [table.ada.id]
    assert "this character is yours" in table.ada.latest["content"]


@pytest.mark.parametrize("kind", ["private_thread", "public_thread"])
async def test_a_player_is_pinged_in_a_public_thread_and_never_into_a_private_one(table, kind):
    parent = table.env.bot.get_channel(table.channel.id)
    made = await parent.create_thread(name="Plots", type=discord.ChannelType[kind])
    await made.add_user(discord.Object(table.gm.id))
    await table.env.settle()
    (thread,) = table.channel.threads
    gm = table.gm.at(thread)
    await offer(gm, table.ada)
    if kind == "private_thread":
        await gm.pick("Hand over, and tell", "#table")
    else:
        await gm.press("Hand over")
    told = ["this character is yours" in seen_by(reader) for reader in (table.gm, gm)]
    assert told == [kind == "private_thread", kind == "public_thread"]


async def test_a_player_who_can_see_a_private_channel_is_told_there(table):
    gm = table.gm.at(await hidden_channel(table, table.ada.actor))
    assert "may not see" not in await offer(gm, table.ada)
    await gm.press("Hand over")
    assert "this character is yours" in table.ada.at(gm.channel).latest["content"]


async def test_the_gm_is_told_when_the_player_sees_no_channel(table):
    gm = table.gm.at(await hidden_channel(table))
    await table.env.bot.get_channel(table.channel.id).delete()
    await table.env.settle()
    await offer(gm, table.ben)
    handed = await gm.press("Hand over")
    assert "haven’t been told" in handed
    assert not handed.pinged


async def test_the_gm_can_try_elsewhere_when_the_message_does_not_arrive(table):
    old = table.guild.create_text_channel("old")
    gm = table.gm.at(await hidden_channel(table))
    await offer(gm, table.ada)
    await table.env.bot.get_channel(old.id).delete()
    assert "I couldn’t post in" in await gm.pick("Hand over, and tell", "#old")
    await gm.pick("Tell them in", table.channel)
    assert "Grub" in seen_by(table.ada)


async def test_a_second_campaign_has_its_own_npcs_and_tells_players_in_its_own_channels(table):
    second = table.guild.create_text_channel("second")
    await table.env.settle()
    await table.admin.at(second).slash("campaign create", name="Second")
    await keep(table.admin.at(second))
    assert await table.admin.suggestions("sheet", "character") == {}
    longest_name = table.person("W" * 32)
    await offer(table.admin.at(second), longest_name, "Moth")
    assert (await table.admin.at(second).press("Hand over")).pinged == [longest_name.id]
    gm = table.gm.at(await hidden_channel(table))
    await offer(gm, table.ada)
    assert gm.options("Hand over, and tell") == ["#table"]


async def test_the_menu_under_a_batch_says_how_many_there_are(table):
    await table.gm.slash("gm npc", game="d100", count=3)
    _, menu = table.gm.find("Look at another of the 3")
    assert not any(option["default"] for option in menu["options"])


async def test_a_gm_who_takes_their_active_npc_is_left_with_the_character_that_was_named(table):
    await table.gm.bring(tripper(name="Own"))
    await keep(table.gm)
    await table.gm.slash("character switch", character="Grub")
    await table.gm.slash("character edit")
    assert "keeps playing Own" in await table.gm.pick("Hand", table.gm.actor)
    await table.gm.press("Hand over")
    assert "Own" in await table.gm.slash("sheet")
