"""The part of the tour that looks after characters: sheets, requests, imports and crews."""

import json

from tests.pictures import photo
from tests.process.player import GM_ID
from tests.samples import adventurer, tripper

_PORTRAIT = photo((400, 400))
_SUGGESTED = {
    "newchar": "game",
    "crew": "name",
    "care": "character",
    "rest": "character",
    "fight": "game",
    **{
        f"character {name}": "character"
        for name in ("switch", "edit", "retire", "delete", "history", "export")
    },
}


async def between_evenings(me):
    await _imports(me)
    await _sheet(me)
    await _requests(me)
    await _crews(me)
    await _retirement(me)
    for name, option in _SUGGESTED.items():
        await me.suggest(name, option, "")


async def _ask_to_import(me, document):
    await me.see(me.upload(json.dumps(document).encode()), "")


async def _imports(me):
    await _ask_to_import(me, tripper(name="Ghost", alive=False))
    with me.as_gm():
        await me.use_hidden("import.page:{0}:0", beside="import!")
        await me.use("import!")
    await me.use_hidden("again:{0}", beside="card")
    await me.use_hidden("page:{0}:{1}:0", beside="discard")
    await me.use("discard")
    await me.use("discard!")
    await me.run("newchar")
    await me.use_hidden("new.page:{0}:0:", beside="new")
    await _ask_to_import(me, tripper(name="Stray"))
    with me.as_gm():
        await me.use("import.refuse")
    states = (tripper(name="Waif"), adventurer(name="Wren", notes="Owes Ben"))
    stored = [{"status": "ready", "state": state} for state in states]
    await _ask_to_import(me, {"user_id": str(me.id), "characters": stored})
    await me.use_hidden("import.choices:{0}:0", beside="import.done")
    await me.use("import.take", 1)
    with me.as_gm():
        await me.use("import!")
    await me.use("import.done", earlier=True)


async def _sheet(me):
    await me.run("character list")
    await me.use_hidden(f"list:{me.id}:0", beside="list.open")
    await me.use("list.open")
    await me.run("sheet", character="Wren")
    await me.use_hidden("switch:{0}", beside="card")
    await me.run("sheet")
    await me.use_hidden("sheet:{0}:0", beside="card")
    await me.use("notes")
    await me.use("history", earlier=True)
    await me.upload_portrait(_PORTRAIT)
    await me.run("character edit")
    await me.use("portrait.remove")


async def _ask_for_a_change(me):
    await me.run("character edit", "Stat")
    await me.press("Stat", "Approve", what="con", value="+1")


async def _requests(me):
    await me.run("character edit")
    await me.use("changes")
    for what in ("con", "dex"):
        await me.press("Stat", "Take one out", what=what, value="+1")
    await me.use("changes.remove")
    await me.use("edit.send", reason="Training")
    with me.as_gm():
        await me.use_hidden("change.page:{0}:0", beside="change!")
        await me.use("refuse")
    await _ask_for_a_change(me)
    await me.run("character edit")
    await me.use("requests")
    await me.use("requests.pick")
    await _ask_to_import(me, tripper(name="Stray"))
    await me.use_hidden("withdraw:{0}", beside="import!")
    await me.use("withdraw!")
    await _ask_for_a_change(me)
    card = await me.find("change!")
    with me.as_gm():
        await me.run("gm queue")
        await me.use_hidden("queue:0", beside="queue.open")
        await me.use("queue.open")
        await me.run("gm queue")
        await me.use("queue.oldest")
        await me.run("gm queue")
        await me.use_hidden("queue.next:0", beside="queue.refresh")
    await me.see(me.click(*card, gm_id=GM_ID), "")


async def _crews(me):
    wrens, junos = f"Wrens {me.id}", f"Junos {me.id}"
    await me.run("crew")
    await me.use("crew.new", name=wrens)
    await me.use_hidden("crew:{0}:0", beside="crew.join")
    await me.use("crews")
    await me.use_hidden("crews.page:0", beside="crews.look")
    await me.use("crews.look")
    await me.run("character switch", character="Juno")
    await me.run("crew")
    await me.use("crew.new", name=junos)
    await me.run("crew", name=wrens)
    await me.use("crew.join")
    await me.use("crew.join!")
    for name in (wrens, junos):
        with me.as_gm():
            await me.run("crew", name=name)
            await me.use("crew.disband")
            await me.use("crew.disband!")


async def _retirement(me):
    await me.run("character switch", character="Wren")
    await me.run("character retire")
    await me.use("cancel")
    await me.run("character retire")
    await me.use("retire!")
    await me.use("switch.pick")
    with me.as_gm():
        await me.run("character edit", character="Wren")
        await me.use("bring-back")
