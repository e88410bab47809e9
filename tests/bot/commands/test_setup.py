from tests.bot.commands.test_gm import open_setup
from tests.club import set_up


async def test_setup_chooses_the_gm_role(table):
    await open_setup(table.admin, "GMs")
    assert "everyone a GM" in await table.admin.pick("GM role", table.guild.default_role)
    await table.admin.pick("GM role")
    assert (await table.gm.slash("gm queue")).refused
    await table.admin.pick("GM role", table.gm_role)
    await table.restart()
    assert not (await table.gm.slash("gm queue")).refused


async def test_setup_shows_every_default_and_the_methods_figures(table):
    shown = [await open_setup(table.gm, "House rules"), await table.gm.pick("Another game", "d100")]
    assert sum(panel.text.count("(default)") for panel in shown) == 8
    assert "544.8" in await open_setup(table.gm, "Games")


async def test_setup_opens_on_a_short_overview_that_follows_each_topic(table):
    overview = await table.gm.slash("gm setup")
    assert len(overview.text) < 300
    assert "House rules · none changed" in overview
    await table.gm.press("House rules")
    await table.gm.pick("Change a house rule", "A 9")
    assert "House rules · changed in Night Tripper" in await table.gm.press("Back")


async def test_a_gm_is_warned_before_removing_their_own_rights(table):
    other = table.guild.create_role("Other")
    await open_setup(table.gm, "GMs")
    assert "Give up your own GM rights?" in await table.gm.pick("GM role")
    assert "Referee role" in await table.gm.press("Keep my rights")
    assert "You don’t have that role" in await table.gm.pick("GM role", other)
    assert not (await table.gm.slash("gm queue")).refused
    assert "not a GM any more" in await table.gm.press("Give them up")
    assert "Other role" in await table.gm.slash("gm queue")


async def test_only_what_is_on_offer_can_be_started(table):
    await open_setup(table.gm, "Games")
    await table.gm.pick("Games on offer", "d100, point-buy")
    assert "switched that off" in await table.gm.slash("gm npc", game="d100", method="roll")
    assert "point-buy" in (await table.gm.slash("gm npc", game="d100")).text.lower()
    assert await table.ada.suggestions("newchar", "game") == {"d100": "d100"}
    assert list((await table.ada.suggestions("newchar", "method")).values()) == ["point-buy"]
    assert "switched that off" in await table.ada.slash("newchar", game="night-tripper")
    assert "switched that off" in await table.ada.slash("newchar", game="d100", method="roll")
    assert "Concept" in await table.ada.slash("newchar")


async def test_a_house_rule_applies_to_new_characters_only_and_shows_on_the_sheet(table):
    await table.ben.slash("newchar", game="night-tripper")
    await open_setup(table.gm, "House rules")
    await table.gm.pick("Change a house rule", "A 9")
    table.dice.script(4, 5, 4, 5, 4, 5, 4, 5)
    assert "= 9 · Rank 2" in await table.ben.press("Roll")
    await table.ada.slash("newchar", game="night-tripper")
    assert "= 9 · Rank 1" in await table.ada.press("Roll")
    assert "House rules\nA 9 gives rank 1" in await table.ada.make("night-tripper")
    assert "here it gives rank 1" in await table.ada.slash("rules", topic="strength")


async def test_a_numeric_house_rule_is_typed_and_checked(table):
    await open_setup(table.gm, "House rules")
    await table.gm.pick("Another game", "d100")
    await table.gm.pick("Change a house rule", "Point-buy stat")
    opened = await table.gm.press("Set Point-buy stat")
    assert "from 350 to 700" in await table.gm.submit(opened, number="900")
    await table.gm.fill("Try again", number=" 420 ")
    assert "Point-buy stat total: 420" in await table.ada.make("d100", method="point-buy")
    assert sum((await table.ada.exported())["stats"].values()) == 420


async def test_an_older_menu_of_games_keeps_what_another_gm_has_switched_off(table):
    for gm in (table.gm, table.admin):
        await set_up(gm, "Games")
    await table.admin.pick("Games on offer", "d100, rolled", "d100, point-buy")
    after = await table.gm.pick("Games on offer", "Night Tripper", "d100, rolled")
    assert "Night Tripper: off" in after
    assert "d100, rolled: on" in after
    assert "d100, point-buy: off" in after


async def test_an_older_menu_of_gms_neither_restores_nor_drops_what_another_changed(club):
    await set_up(club.robin, "GMs")
    await club.robin.pick("GMs by name", club.robin.actor, club.ada.actor)
    await set_up(club.sam, "GMs")
    await club.robin.pick("GMs by name", club.robin.actor, club.morgan.actor)
    await club.sam.pick("GMs by name", club.robin.actor, club.ada.actor, club.ben.actor)
    assert (await club.ada_north.slash("gm queue")).refused
    for gm in (club.robin, club.morgan, club.ben):
        assert not (await gm.at(club.frost).slash("gm queue")).refused
