"""What boards, crews and old buttons do once a character is moved, handed over or deleted."""

from tests.bot.commands.playing import seen_by
from tests.samples import adventurer
from tests.screens import as_read, markup_of
from tests.table import payload_of


def panel(person, label):
    return as_read(markup_of(payload_of(person.find(label)[0])))


async def join_crew_and_fight(player, gm, name):
    await player.bring(adventurer(name=name), gm)
    await player.slash("crew")
    await player.fill("Form a crew", name="Herons")
    await gm.slash("fight")
    await player.press("Join", about="A fight begins")
    assert all(name in panel(gm, label) for label in ("Disband", "Add foes"))


async def hand_over(table, name):
    await table.gm.slash("character edit", character=name)
    await table.gm.pick("Hand", table.ben.actor)
    await table.gm.press("Hand over")


async def test_deleting_your_data_takes_you_off_every_crew_and_board(table, club):
    far = await table.elsewhere(table.ada)
    tables = [(table.ada, table.gm), (club.ada_north, club.robin), (far, far)]
    for player, gm in tables:
        await join_crew_and_fight(player, gm, "Mira")
    await club.ada_north.slash("mydata")
    await club.ada_north.press("Delete everything")
    await club.ada_north.press("Delete everything", about="every server")
    for _, gm in tables:
        assert "Nobody yet" in panel(gm, "Disband")
        assert "Mira" not in panel(gm, "Add foes")
        assert "Rat joined" in await gm.fill("Add foes", foes="Rat, skill 5, hp 3")


async def test_a_character_that_moves_away_and_back_is_out_of_its_fight(table, club):
    await join_crew_and_fight(table.ada, table.gm, "Mira")
    for player, gm in ((club.ada_north, club.robin), (table.ada, table.gm)):
        await player.slash("campaign move", character="Mira")
        await gm.press("Approve")
    assert "Mira" not in await table.gm.slash("fight")


async def test_the_turn_passes_on_from_a_character_that_is_deleted(table):
    await join_crew_and_fight(table.ada, table.gm, "Mira")
    await table.gm.fill("Add foes", foes="Rat, skill 5, hp 3, initiative -50")
    assert "Mira’s turn" in await table.gm.press("Start")
    await table.ada.slash("character delete", character="Mira")
    await table.ada.press("Delete")
    assert "Round 1 · Rat’s turn" in panel(table.gm, "Add foes")


async def test_an_npcs_old_throw_cannot_spend_its_new_players_luck(table):
    await table.gm.slash("gm npc", game="night-tripper", name="Grub")
    await table.gm.press("Keep")
    await table.gm.slash("check", skill="agility", character="Grub")
    await hand_over(table, "Grub")
    assert "That is Ben’s character" in await table.gm.press("Reroll")


async def test_a_private_attack_cannot_hurt_an_npc_once_it_is_a_players(table):
    for name in ("Grub", "Ogre"):
        await table.gm.slash("gm npc", game="d100", name=name)
        await table.gm.press("Keep")
    blow = {"skill": "STR", "damage": "1d6", "modifier": 100}
    assert (await table.gm.slash("attack", target="Grub", character="Ogre", **blow)).private
    await hand_over(table, "Grub")
    assert "Nothing changed" in await table.gm.press("Grub takes it")
    assert "Ogre" not in seen_by(table.ben)


async def test_the_board_shows_an_npcs_numbers_once_it_is_a_players(table):
    await table.gm.slash("gm npc", game="d100", name="Grub")
    await table.gm.press("Keep")
    await table.gm.slash("fight", game="d100")
    await table.gm.fill("Add foes", foes="Grub")
    assert "HP" not in panel(table.ben, "Add foes")
    await hand_over(table, "Grub")
    assert "HP" in panel(table.ben, "Add foes")
