from tests.samples import tripper


async def test_an_undo_from_before_a_restore_undoes_nothing_newer(table):
    await table.ada.bring(tripper(credits=7))
    backup = table.query("SELECT revision, state, undo FROM characters")[0]
    await table.ada.slash("track", what="luck", change="-1")
    message, undo = table.ada.find("Undo")
    restore = "UPDATE characters SET revision = ?, state = ?, undo = ?"
    await table.env.bot.database.write(lambda db: db.execute(restore, backup).close())
    await table.ada.slash("track", what="credits", change="+5")
    await table.ada.actor.click(message, custom_id=undo["custom_id"])
    assert (await table.ada.exported())["credits"] == 12
