"""`/attack`: its weapon, its target and the answer to a hit."""

from tests.bot.commands.playing import keep_npc, seen_by
from tests.samples import adventurer, longest, tripper
from tests.screens import markup_of


async def test_a_target_answers_only_the_hit_that_they_saw(table):
    await table.ada.bring(tripper())
    await table.ben.bring(tripper(name="Rook"))
    table.dice.script(3, 4, 6)
    await table.ada.slash("attack", target="Rook", range="10 m")
    message, _ = table.ben.find("Rook takes it")
    stored = table.env.backend.get_message(table.channel.id, message.id)
    as_seen = stored.components
    assert "Hit: Torso wound 4" in await table.ada.press("Reroll the 3")
    stored.components = as_seen
    assert "has changed" in await table.ben.press("Rook takes it")
    assert (await table.ben.exported())["conditions"] == {}


async def test_the_most_wounded_character_still_fits_every_message(table):
    def named(start, count):
        return [longest(40, f"{start} {n} ") for n in range(count)]

    held = dict.fromkeys([*named("Leg wound", 19), *named("Ill", 10)], 12)
    counters = {name: {"value": 999_999_998, "maximum": 999_999_999} for name in named("Sum", 12)}
    await table.ada.bring(tripper(name=longest(100, "V"), conditions=held, counters=counters))
    table.dice.script(1, 6)
    await table.ada.slash("attack", target="V", range="10 m")
    assert "Leg wound 1" in await table.ada.press("V*")
    assert "12 weeks" in await table.ada.slash("care", free=True)
    assert "Undone" in await table.ada.press("Undo")


async def test_the_table_sees_an_npcs_miss_become_a_hit(table):
    await table.ada.bring(tripper(name="Target"))
    name = await keep_npc(table, "night-tripper")
    table.dice.script(1, 5, 6)
    options = {"skill": "unarmed", "range": "dis", "character": name, "modifier": -2}
    await table.gm.slash("attack", target="Target", **options)
    assert seen_by(table.ada).endswith(f"{name} attacks Target\nMiss")
    await table.gm.press("Reroll the 1")
    assert "Hit: Head wound" in markup_of(table.ada.latest)
    assert "Luck left" not in seen_by(table.ada)
    assert "Head in all" in await table.ada.press("Target takes it")


async def test_an_attack_uses_the_declared_weapon_unless_another_is_named(table):
    await table.ada.bring(tripper(skills={"Weapon (Pistol)": 3}))
    await table.gm.slash("fight")
    await table.ada.press("Join", about="Round")
    await table.ada.pick("Declare", "Carbine")
    await table.gm.fill("Add foes", foes="Pirate, skill 2")
    await table.gm.pick("Declare", "Scattergun")
    await table.gm.pick("Scattergun: who", "Pirate")
    await table.gm.press("Start the round")
    assert "(Scattergun)" in await table.gm.slash("attack", target="Vale", range="10")
    assert "(Carbine)" in await table.ada.slash("attack", target="Pirate", range="30")
    assert "(Pistol)" in await table.ada.slash("attack", skill="pistol", range="30")


async def test_a_declared_melee_gives_the_attack_its_weapon_and_range(table):
    await table.ada.bring(tripper(skills={"Weapon (Pistol)": 3, "Weapon (Armed Melee)": 1}))
    await table.gm.slash("fight")
    await table.ada.press("Join", about="Round")
    assert "keep your last" not in await table.ada.pick("Declare", "Melee, disadvantaged")
    struck = await table.ada.slash("attack", target="a pirate")
    assert "Weapon (Armed Melee)" in struck
    assert "an attack, Disadvantaged" in struck
    assert "an attack, Matched" in await table.ada.slash("attack", range="matched")
    assert "in the range option" in await table.ada.slash("attack", skill="pistol")


async def test_a_slip_in_the_target_costs_no_roll(fight):
    await fight.gm.fill("Add foes", foes="Ogre, skill 55, hp 20, damage 1d6")
    attack = {"skill": "brawling", "damage": "1d6"}
    assert "Did you mean Ogre?" in await fight.ada.slash("attack", target="Orge", **attack)
    assert "Mira attacks rope" in await fight.ada.slash("attack", target="rope", **attack)
    assert "Ogre attacking Ogre" in await fight.gm.slash("attack", target="Ogre", character="Ogre")


async def test_a_hit_on_a_foe_says_who_answers_until_they_have(fight):
    await fight.gm.fill("Add foes", foes="Ogre, skill 55, hp 20")
    fight.dice.script(20, 3)
    hit = await fight.ada.slash("attack", target="Ogre", skill="brawling", damage="1d6")
    assert "A GM answers" in hit
    assert "A GM answers" not in await fight.gm.press("Ogre takes it")


async def test_a_word_inside_a_characters_name_is_a_target_with_no_sheet(table):
    await table.ada.bring(adventurer(name="Morcant"))
    await table.ben.bring(adventurer(name="Rook"))
    for target, result in (("orc", "Morcant attacks orc"), ("ro", "Morcant attacks Rook")):
        assert result in await table.ada.slash("attack", target=target, skill="STR", damage="1")


async def test_more_words_than_a_targets_name_cost_no_roll(fight):
    await fight.gm.fill("Add foes", foes="Ogre, skill 5, hp 9\n2 rats, skill 5, hp 3")
    for typed, meant in (("the ogre", "Ogre"), ("Ogre, Rat 1", "Rat 1"), ("the rat", "Rat 2")):
        asked = await fight.ada.slash("attack", target=typed, skill="STR", damage="1")
        assert meant in asked.text.partition("Did you mean")[2]


async def test_damage_with_a_minus_sign_is_not_a_hit_for_nothing(fight):
    for typed in ("-2d6", "−7"):
        assert "minus sign" in await fight.ada.slash("attack", skill="STR", damage=typed)
