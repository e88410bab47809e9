"""Play in an uploaded game, and on a server with several campaigns."""

from bot.store import campaigns
from tests.bot.commands.playing import seen_by
from tests.game_files import delve, install, offer, remove
from tests.samples import adventurer


async def make_delver(table, more=""):
    await install(table, delve(more=more))
    table.dice.script(*[4] * 6)
    await table.ada.make("delve")


async def test_a_game_that_declares_nothing_still_has_attacks_and_a_board(table):
    await make_delver(table)
    await table.gm.slash("fight")
    table.dice.script(17, 3, 5, 6)
    await table.ada.press("Join", about="A fight begins")
    await table.gm.fill("Add foes", foes="Rat, hp 4, damage 1d6")
    assert "▶ Vale · 🎲 17 · HP 12/12" in await table.gm.press("Start")
    assert "Add the damage option" in await table.ada.slash("attack", target="Rat")
    assert "Hit: 9 damage" in await table.ada.slash("attack", target="Rat", damage="d6+STR/3")
    assert "Rat is unharmed" in await table.gm.press("Avoided")
    await table.gm.slash("attack", target="Vale", character="Rat")
    assert "HP · 12 → 6" in await table.ada.press("Vale takes it")
    await remove(table.gm, "Delve")
    assert "This fight is over" in seen_by(table.ada)


async def test_a_condition_takes_dice_from_a_pool_and_so_rolls_again(table):
    await make_delver(table, '[check]\nkind = "roll-over"\ndice = "(score/4)d6kh1"\ntarget = 5')
    await table.ada.slash("track", what="condition", change="Dazed 4")
    table.dice.script(1, 2, 6, 3, 4)
    assert "STR: success" in await table.ada.slash("check", skill="STR")
    assert "STR: failure" in await table.ada.press("Roll again with Dazed")
    assert not table.dice.faces


async def second_campaign(table):
    """Ada with a character in each campaign, and Kim as the only GM of the new one."""
    await table.ada.bring(adventurer(name="Homebody"))
    channel, kim = table.guild.create_text_channel("west"), table.person("Kim")
    await table.env.settle()

    def create(db):
        scope = campaigns.add(db, table.guild.id, "West", campaigns.CampaignSettings()).scope
        campaigns.name_gms(db, scope, {kim.id: "Kim"})
        campaigns.take_channel(db, scope, channel.id)

    await table.env.bot.database.write(create)
    main_gm, table.gm = table.gm, kim
    await table.ada.at(channel).bring(adventurer())
    return table.ada.at(channel), kim.at(channel), main_gm.at(channel)


async def test_a_fight_and_the_party_belong_to_their_campaign(table):
    ada, kim, outsider = await second_campaign(table)
    assert (await outsider.slash("fight")).refused
    await kim.slash("fight", initiative="100")
    assert "Mira · 🎲 100" in await ada.press("Join", about="A fight begins")
    await kim.fill("Add foes", foes="Ogre, skill 99, hp 203")
    assert (await kim.fill("Add foes", foes="Homebody")).refused
    for label in ("Start", "Damage", "Remove", "Undo", "End"):
        assert (await outsider.press(label)).refused
    table.dice.script(1)
    await kim.slash("attack", target="Mira", damage="5", character="Ogre")
    assert (await outsider.press("Mira takes it")).refused
    assert "HP · 75 → 70" in await ada.press("Mira takes it")
    assert "Mira" in await kim.slash("track", what="hp", change="-1", character="party")
    assert (await table.ada.exported())["hp"] == 75
    assert "Initiative: 1d10" in await table.admin.slash("fight")


async def test_a_channel_that_changes_hands_keeps_its_foes_from_the_new_gms(table):
    ada, kim, outsider = await second_campaign(table)
    await kim.slash("fight")
    await kim.fill("Add foes", foes="Ogre, skill 99, hp 203")
    await table.env.bot.database.write(lambda db: campaigns.release_channel(db, ada.channel.id))
    assert (await outsider.press("Damage")).refused
    assert (await outsider.slash("check", skill="Skill", character="Ogre")).refused
    assert "Ogre" not in await outsider.slash("fight")
    assert "HP 203" not in seen_by(outsider)
    theirs = await kim.press("Remove", about="Ogre")
    assert theirs.private
    assert "HP 203" in theirs


async def test_a_character_who_moves_campaign_leaves_the_board(table):
    ada, kim, _ = await second_campaign(table)
    await kim.slash("fight")
    await ada.press("Join", about="A fight begins")
    await table.ada.slash("campaign move", character="Mira")
    await table.admin.press("Approve")
    assert "Mira · 🎲" not in seen_by(kim)
    assert "Nobody here can act" in await kim.press("Start")


async def test_a_tables_result_does_not_repeat_its_title(table):
    home = '[[steps]]\nkind = "table"\ntitle = "Home"\nrows = ["Hedge", "Mill"]\n'
    ask = '[[steps]]\nkind = "ask"\nfields = ["name"]\n'
    await offer(table.gm, f'id = "mice"\ntitle = "Mice"\n{home}{ask}'.encode())
    await table.ada.slash("newchar", game="mice")
    table.dice.script(2)
    assert "Home\nRoll 🎲 2 · Mill" in await table.ada.forward()


async def test_an_answer_that_a_new_version_has_dropped_gives_way_to_the_new_ones(table):
    await make_delver(table, '[attack]\narmour = "Shield"')
    await table.gm.slash("fight")
    await table.gm.fill("Add foes", foes="Rat, hp 4")
    await table.ada.slash("attack", target="Rat", damage="3")
    await install(table, delve())
    assert "The attack has changed" in await table.gm.press("Use up armour")
    assert "Rat is unharmed" in await table.gm.press("Avoided")
