"""Kept NPCs become the campaign's, and everyone's active character is the one that it was."""

import pytest


def copy_of_a_character(number, name, origin, status, activated):
    return f"""
        INSERT INTO characters (id, server_id, owner_id, owner_name, game, status, origin, name,
            name_key, activated, state)
        SELECT {number}, server_id, 4242, 'Kit', game, '{status}', '{origin}', '{name}',
            lower('{name}'), {activated}, json_set(state, '$.name', '{name}')
        FROM characters WHERE id = 15;"""


OWN = copy_of_a_character(900, "Ownly", "made", "ready", 1)
NPC = copy_of_a_character(901, "Grub", "npc", "ready", 2)
RETIRED = copy_of_a_character(902, "Gone", "made", "retired", 3)


@pytest.mark.parametrize(("version", "changes"), [(1, OWN + RETIRED)])
async def test_someone_who_retired_a_character_keeps_the_one_that_took_over(table):
    assert "Ownly" in await table.member(4242).slash("sheet")


@pytest.mark.parametrize(("version", "changes"), [(1, OWN + NPC + RETIRED)])
async def test_a_kept_npc_stays_active_for_its_gm_and_outlasts_them(table):
    kit = table.member(4242)
    member = await table.env.bot.get_guild(table.guild.id).fetch_member(4242)
    await member.add_roles(table.gm_role)
    assert "Grub" in await kit.slash("sheet")
    await kit.slash("mydata")
    await kit.press("Delete everything")
    await kit.press("Delete everything", about="every server")
    assert "Grub" in await table.admin.slash("sheet", character="Grub")
    assert not table.query("SELECT * FROM active_npcs WHERE user_id = 4242")


@pytest.mark.parametrize(
    ("version", "changes"), [(1, "UPDATE requests SET character_id = 74 WHERE id = 21;")]
)
async def test_a_former_gms_request_to_change_an_npc_is_decided_in_private(table):
    await table.admin.slash("gm queue")
    await table.admin.pick_values("Open", ["21"])
    decided = await table.admin.fill("Send back", note="No")
    assert "Ulla Winslow" in decided
    assert not [r for r in decided.requests if r.method == "POST" and "/callback" not in r.path]
    assert not table.query("SELECT * FROM requests WHERE id = 21")
