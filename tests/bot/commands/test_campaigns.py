"""Several tables on one server: their channels, their settings and what each keeps to itself."""

import json

import discord

from bot.store import campaigns
from bot.store.campaigns import CampaignSettings
from rules import limits
from tests.club import party_of, set_up
from tests.game_files import delve, install, offer, remove, upload
from tests.samples import adventurer, tripper
from tests.screens import markup_of


async def test_two_campaigns_share_an_approval_channel_a_player_and_a_restart(table, club):
    desk = table.guild.create_text_channel("approvals")
    await table.env.settle()
    for gm, game in ((club.morgan, "d100, point-buy"), (club.robin, "Night Tripper")):
        await set_up(gm, "Channels")
        await gm.pick("Channel for approval", desk)
        await set_up(gm, "Games")
        await gm.pick("Games on offer", game)
    await set_up(club.robin, "House rules")
    await club.robin.pick("Change a house rule", "Nobody dies")
    await club.robin.pick("Change a house rule", "A GM sign")

    async def on_to_a_gm(player, name):
        while "Sent to the GM" not in (outcome := await player.forward(name=name)):
            pass
        return outcome

    assert "d100" in await club.ada.slash("newchar")
    assert "Night Tripper" in await club.ada_north.slash("newchar")
    assert (await on_to_a_gm(club.ada, "Mira")).pinged == [table.gm_role.id]
    assert (await on_to_a_gm(club.ada_north, "Vale")).pinged == [club.robin.id]
    await table.restart()

    morgan, robin = club.morgan.at(desk), club.robin.at(desk)
    assert "Only a GM of Frostmarch" in await morgan.forward("For a GM of Frostmarch")
    assert "Only a GM of Main" in await robin.forward("For a GM of Main")
    assert (await robin.forward("For a GM of Frostmarch")).pinged == [club.ada.id]
    assert (await morgan.forward("For a GM of Main")).pinged == [club.ada.id]
    await on_to_a_gm(club.ada, "Mira")
    await morgan.forward("For a GM of Main")

    here, north = await club.ada.slash("sheet"), await club.ada_north.slash("sheet")
    assert "Mira" in here
    assert "Nobody dies" not in here
    assert "Vale" in north
    assert "Nobody dies" in north
    assert "Mira" in await club.ada.slash("check", skill="STR")
    assert "Vale" in await club.ada_north.slash("check", skill="Agility")
    assert "Frostmarch’s GMs have switched that off" in await club.ada_north.slash(
        "newchar", game="d100"
    )


async def test_a_server_with_one_campaign_never_hears_of_them(table):
    ada, gm = table.ada, table.gm
    seen = [await ada.slash("sheet"), await ada.slash("gm setup"), await ada.slash("newchar")]
    seen += [await ada.bring(adventurer()), await offer(gm, delve())]
    for name in ("help", "mydata", "rules", "crew", "character list", "campaign show", "gm games"):
        seen.append(await gm.slash(name))
    seen += [await gm.pick("Remove a game", "Delve"), await gm.slash("gm queue")]
    seen += [await gm.slash("gm library"), await gm.slash("gm npc", game="d100")]
    seen += [await set_up(gm, topic) for topic in ("GMs", "Channels", "Games", "House rules")]
    sent = json.dumps([outcome.messages for outcome in seen])
    for word in ("ampaign", "Main", "by name", '"@'):
        assert word not in sent


async def test_help_tells_a_club_of_campaigns(club):
    assert "/campaign move" in await club.ada.slash("help")


# Channels


async def test_threads_and_forum_posts_follow_their_channel_and_that_its_category(table, club):
    north = table.guild.create_category("North")
    inn, loaned = (table.guild.create_text_channel(n, category=north) for n in ("inn", "loaned"))
    forum = table.guild.create_forum_channel("tales")
    await table.env.settle()
    await set_up(club.sam, "Campaign")
    taken = await club.sam.pick("Add channels", north, forum)
    assert "Played in #frost, the category North and #tales" in taken
    assert "Taken from Main" in taken
    await table.env.bot.get_channel(forum.id).create_thread(name="Post", content="Hello")
    for channel in (inn, club.frost, table.channel):
        await table.env.bot.get_channel(channel.id).create_thread(
            name="Side", type=discord.ChannelType.public_thread
        )
    await club.robin.at(loaned).slash("campaign create", name="Interlude")
    await table.restart()
    for channel in (inn, *inn.threads, *forum.threads, *club.frost.threads):
        assert (await party_of(club.ada.at(channel))).startswith("Frostmarch")
    assert (await party_of(club.ada.at(loaned))).startswith("Interlude")
    assert (await party_of(club.ada.at(table.channel.threads[0]))).startswith("Main")

    await set_up(club.robin, "Campaign")
    await club.robin.pick("Give up a channel", "the category North")
    assert (await party_of(club.ada.at(inn))).startswith("Main")


async def test_a_campaign_made_in_a_thread_takes_its_channel(table):
    await table.env.bot.get_channel(table.channel.id).create_thread(
        name="Side", type=discord.ChannelType.public_thread
    )
    made = await table.gm.at(table.channel.threads[0]).slash("campaign create", name="Saltmarsh")
    assert "with Morgan as GM" in made
    assert (await party_of(table.ada)).startswith("Saltmarsh")


async def test_one_channel_can_take_turns_between_campaigns(table):
    await table.ada.bring(adventurer())
    await table.gm.slash("campaign create", name="Saltmarsh")
    assert "no character in Saltmarsh" in await table.ada.slash("sheet")
    await table.gm.slash("gm setup")
    await table.gm.pick("Set up another", "Main")
    await table.gm.press("Campaign")
    back = await table.gm.press("Play in this channel")
    assert "Taken from Saltmarsh, whose characters stay there. It has no channel left." in back
    assert "Play in this channel" not in back.labels
    assert "Mira" in await table.ada.slash("sheet")
    assert not (await table.gm.slash("campaign create", name="Third")).refused


async def test_a_channel_is_taken_only_by_a_gm_of_the_campaign_that_has_it(table, club):
    await set_up(club.robin, "Campaign")
    assert "table belongs to Main" in await club.robin.pick("Add channels", table.channel)
    await set_up(club.morgan, "Campaign")
    assert "frost belongs to Frostmarch" in await club.morgan.pick("Add channels", club.frost)
    assert (await club.morgan.at(club.frost).slash("campaign create", name="Mine")).refused


async def test_a_campaign_in_play_keeps_its_last_channel(club):
    assert "only channel of Frostmarch" in await club.robin.slash("campaign create", name="Next")
    await set_up(club.robin, "Campaign")
    assert "its only channel" in await club.robin.pick("Give up a channel", "#frost")
    await club.robin.press("Archive")
    assert "now play Next" in await club.robin.slash("campaign create", name="Next")


async def test_a_campaign_lists_only_so_many_channels(table, club):
    more = [table.guild.create_text_channel(f"c{n}") for n in range(limits.CAMPAIGN_CHANNELS)]
    await table.env.settle()
    await set_up(club.sam, "Campaign")
    assert "Add their category instead" in await club.sam.pick("Add channels", *more)
    assert (await party_of(club.ada.at(more[0]))).startswith("Main")


async def test_old_controls_stay_with_their_campaign_when_a_channel_changes_hands(table, club):
    ada, robin, morgan = club.ada_north, club.robin, club.morgan.at(club.frost)
    await ada.bring(adventurer(notes="Owes the guild"), robin)
    await ada.slash("track", what="HP", change="-3")
    await ada.slash("character import", file=("c.json", json.dumps(tripper()).encode()))
    await robin.slash("fight", game="d100")
    await robin.slash("gm queue")
    await table.admin.slash("gm setup")
    await table.admin.press("Campaign")
    await table.admin.pick("Add channels", club.frost)

    assert "Waiting for a GM: 0" in await morgan.slash("gm queue")
    assert (await robin.slash("gm queue")).refused
    assert "Waiting for a GM: 1" in await robin.press("Refresh", "Waiting for a GM: 1")
    for label in ("Approve", "Notes", "End", "Add foes"):
        assert (await morgan.press(label)).refused, label
    assert (await morgan.press("Undo", "HP")).refused
    assert "Owes the guild" in await robin.press("Notes")
    assert not (await robin.press("Approve")).refused
    assert "Nobody yet" in await party_of(ada)


# Names, copies, archives and the limit


async def test_names_are_unique_and_stay_text(club):
    assert "already has a campaign called Frostmarch" in await club.morgan.slash(
        "campaign create", name=" frostMARCH "
    )
    assert (await club.morgan.slash("campaign create", name="\u200b")).refused
    assert (await club.morgan.slash("campaign create", name="x" * 41)).refused
    await set_up(club.robin, "Campaign")
    assert "already has a campaign called Main" in await club.robin.fill("Rename", name="main")
    reopened = await club.robin.press("Try again")
    assert reopened.prefilled == {"name": "main"}
    await club.robin.submit(reopened, name="*Ice* @everyone")
    assert "*Ice* @" in await party_of(club.ada_north)
    refused = await club.ada_north.slash("gm setup")
    assert "Only a GM of *Ice*" in refused
    assert not refused.pinged


async def test_a_copy_has_the_settings_and_library_but_its_own_gms_and_future(table, club):
    await set_up(club.morgan, "House rules")
    await club.morgan.pick("Change a house rule", "Nobody dies")
    await club.morgan.slash("gm library")
    await club.morgan.fill("Add", list="Cooking: Lore, Drive, Helm, Medic, Forgery")
    await club.ada.bring(adventurer())
    annex = table.guild.create_text_channel("annex")
    await table.env.settle()
    there = table.admin.at(annex)
    assert list(await club.robin.suggestions("campaign create", "copy")) == ["Frostmarch"]
    assert (await club.morgan.at(annex).slash("campaign create", name="A", copy="Frost")).refused
    assert "settings and library of Main" in await there.slash(
        "campaign create", name="Annex", copy="main"
    )
    assert "changed in Night Tripper" in await there.slash("gm setup")
    assert "Cooking" in await there.slash("gm library")
    assert "Nobody yet" in await party_of(there)
    assert (await club.morgan.at(annex).slash("gm setup")).refused
    assert "Added 1" in await there.fill("Add", list="Brewing: Lore, Drive, Helm, Medic, Forgery")
    assert "Brewing" not in await club.morgan.slash("gm library")
    assert "Cooking" not in await club.robin.slash("gm library")


async def test_an_archive_can_be_read_changes_nothing_and_loses_nothing(table, club):
    ada, robin = club.ada_north, club.robin
    await ada.bring(adventurer(), robin)
    await ada.slash("track", what="HP", change="-3")
    await ada.slash("crew")
    await ada.fill("Form a crew", name="Herons")
    await ada.slash("newchar", game="night-tripper")
    await set_up(robin, "Campaign")
    assert "Archived" in await robin.press("Archive")
    before = table.everything_stored()

    for name in ("sheet", "crew", "character history", "character export", "character list"):
        assert "Mira" in await ada.slash(name), name
    assert "Archived" in await party_of(ada)
    assert not (await ada.slash("roll", dice="2d6")).refused
    for attempt in (
        ada.slash("track", what="HP", change="-1"),
        ada.slash("check", skill="STR"),
        ada.press("Undo"),
        ada.press("Roll"),
        ada.press("Leave"),
        club.ben_north.slash("newchar", game="night-tripper"),
        robin.slash("gm npc", game="d100"),
        robin.slash("fight"),
    ):
        assert "Frostmarch is archived" in await attempt
    assert table.everything_stored() == before
    assert not (await club.ada.slash("newchar", game="night-tripper")).refused

    await robin.press("Reopen")
    assert not (await ada.press("Undo")).refused
    assert not (await ada.press("Roll")).refused


async def test_an_archive_offers_no_game_and_lets_a_waiting_character_be_discarded(table, club):
    ada = club.ada_north
    await ada.slash("newchar", game="d100", method="roll")
    await ada.forward()
    await set_up(club.robin, "Campaign")
    await club.robin.press("Archive")
    assert "Frostmarch is archived" in await club.ben_north.slash("newchar")
    assert "discard this one" in await ada.slash("newchar")
    await ada.press("Discard")
    assert "Discarded" in await ada.press("Discard it")
    assert table.everything_stored() == [[], [], []]


async def test_the_first_campaign_stays_open(club):
    assert "Archive" not in (await set_up(club.morgan, "Campaign")).labels


async def test_a_server_holds_a_hundred_and_setup_reaches_each(table, club):
    def fill(db):
        for number in range(limits.CAMPAIGNS - 3):
            campaigns.add(db, table.guild.id, f"Table {number}", CampaignSettings())

    await table.env.bot.database.write(fill)
    admin = table.admin
    assert not (await admin.slash("campaign create", name="The last")).refused
    annex = table.guild.create_text_channel("annex")
    await table.env.settle()
    assert "holds 100 campaigns" in await admin.at(annex).slash("campaign create", name="More")
    await admin.slash("gm setup")
    await admin.press("‹")
    assert "Setup of Table 96" in await admin.pick("Set up another", "Table 96")


# What each keeps to itself


async def test_each_has_its_own_characters_crews_npcs_and_queue(table, club):
    await club.ada.bring(adventurer())
    await club.ada_north.bring(tripper(), club.robin)
    for ada in (club.ada, club.ada_north):
        await ada.slash("crew")
        assert not (await ada.fill("Form a crew", name="Herons")).refused
    assert "Mira" not in await club.ada_north.slash("crew", name="Herons")
    assert "Frostmarch has 1 crew" in await club.ada_north.press("All crews")
    assert "Vale" not in await club.ada.slash("character list")
    (vale,) = (await club.ada_north.suggestions("sheet", "character")).values()
    assert "belongs to another campaign" in await club.ada.slash("sheet", character=vale)
    assert (await club.ada.slash("character switch", character="Vale")).refused

    whole = await club.robin.slash("track", what="XP", change="+5", character="party")
    assert "Vale" in whole
    assert "Mira" not in whole
    assert not (await club.robin.press("Undo")).refused
    assert not (await club.ada_north.slash("track", what="purse", change="+50")).refused
    assert "50" not in await club.ada.slash("crew")

    file = ("c.json", json.dumps(tripper(name="Rook")).encode())
    await club.ben_north.slash("character import", file=file)
    assert "Rook" in await club.robin.slash("gm queue")
    assert "Frostmarch" not in await club.morgan.slash("gm queue")
    everywhere = await table.admin.slash("gm queue")
    assert "1 waiting in Frostmarch" in everywhere
    assert "Rook" not in everywhere


async def test_attempts_are_counted_in_the_campaign_that_saw_them(club):
    await club.ada_north.slash("newchar", game="night-tripper")
    await club.ada_north.press("Roll")
    await club.ada_north.press("Discard")
    await club.ada_north.press("Discard it")
    await club.ada.make("night-tripper")
    assert (await club.ada.exported())["earlier_attempts"]["discarded"] == 0
    await club.ada_north.make("night-tripper")
    assert (await club.ada_north.exported())["earlier_attempts"]["discarded"] == 1


async def test_a_fight_is_played_by_its_own_campaign(club):
    await club.ada.bring(adventurer())
    await club.ada_north.bring(adventurer(name="Juno"), club.robin)
    await club.robin.slash("fight", game="d100", initiative="1d4")
    assert "Juno joined" in await club.ada_north.press("Join", "fight")
    assert "Bandit 2" in await club.robin.fill("Add foes", foes="2 bandits, skill 55, hp 9")
    assert "1d4" not in await club.morgan.slash("fight", game="d100")
    hit = await club.ada_north.slash(
        "attack", target="Bandit 1", skill="STR", damage="1d4", modifier=100
    )
    assert (await club.morgan.at(club.frost).press(hit.labels[-2])).refused
    assert not (await club.robin.press(hit.labels[-2])).refused
    assert not (await club.robin.press("Start")).refused


# GMs


async def test_gms_are_a_role_named_members_or_both(table, club):
    wardens = table.guild.create_role("Warden", mentionable=True)
    kit = table.person("Kit", wardens).at(club.frost)
    await table.env.settle()
    await set_up(club.robin, "GMs")
    assert "Robin or someone with the Warden role" in await club.robin.pick("GM role", wardens)
    file = ("c.json", json.dumps(tripper()).encode())
    asked = await club.ada_north.slash("character import", file=file)
    assert set(asked.pinged) == {wardens.id, club.robin.id}
    assert not (await kit.press("Approve")).refused
    assert (await kit.at(table.channel).slash("gm queue")).refused


async def test_a_named_gm_is_warned_before_leaving(club):
    await set_up(club.robin, "GMs")
    assert [v["id"] for v in club.robin.find("GMs by name")[1]["default_values"]] == [club.robin.id]
    assert "Give up your own" in await club.robin.pick("GMs by name", club.ben.actor)
    assert "Ben" in await club.robin.press("Keep my rights")
    await club.robin.pick("GMs by name", club.ben.actor)
    assert "not a GM any more" in await club.robin.press("Give them up")
    assert (await club.robin.slash("gm setup")).refused
    assert not (await club.ben_north.slash("gm setup")).refused


async def test_being_named_is_in_ones_data_and_goes_with_it_even_from_an_archive(table, club):
    await set_up(club.robin, "Campaign")
    await club.robin.press("Archive")
    await club.robin.slash("mydata")
    _, content = await (await club.robin.press("Download")).file()
    assert [row["name"] for row in json.loads(content)["named_as_gm"]] == ["Robin"]
    await club.robin.press("Delete everything")
    assert "Nothing about you is stored" in await club.robin.press("Delete everything")
    assert table.query("SELECT * FROM campaign_gms") == []
    assert "Robin" not in await club.sam.slash("gm setup")


# Uploaded games


async def test_an_uploaded_game_is_for_all_to_offer_and_for_its_own_gms_to_change(table, club):
    await offer(club.robin, delve())
    assert "switched that off" in await club.ada.slash("newchar", game="delve")
    assert "Delve · `delve` · from Frostmarch · switched off" in await club.morgan.slash("gm games")
    assert "Remove a game" not in json.dumps(club.morgan.latest)
    assert "belongs to Frostmarch" in await upload(club.morgan, delve(top=17))
    await set_up(club.morgan, "Games")
    await club.morgan.pick("Games on offer", "Delve")
    await club.ada.make("delve")
    assert "also changes for 1 other campaign" in await upload(club.robin, delve(top=3))
    assert "1 in other campaigns" in markup_of(club.robin.latest)

    await remove(club.robin, "Delve")
    assert "Vale" in await club.ada.slash("sheet")
    assert not (await club.ada.slash("newchar", game="d100")).refused


async def test_a_new_campaign_starts_with_uploaded_games_off_unless_it_is_a_copy(table):
    await install(table, delve())
    await table.gm.slash("campaign create", name="Fresh")
    assert "switched that off" in await table.ada.slash("newchar", game="delve")
    annex = table.guild.create_text_channel("annex")
    await table.env.settle()
    await table.gm.at(annex).slash("campaign create", name="Copy", copy="Main")
    assert not (await table.ada.at(annex).slash("newchar", game="delve")).refused


async def test_a_player_with_nobody_in_this_campaign_is_told_of_moving(table, club):
    assert "/campaign move" in await club.ada_north.slash("sheet")
