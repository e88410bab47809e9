"""The part of the tour that a GM takes: NPCs, the library, settings and a game of their own."""

from tests.game_files import delve
from tests.process import payloads

_ROLE_ID = 9


async def behind_the_screen(me):
    """Settings and games change on a server of their own, so that every tour meets the same."""
    with me.as_gm():
        await _npcs(me)
        await _library(me)
        home, me.guild_id = me.guild_id, (20_000 + me.id) << 22
        await me.stand_in.dispatch(0, "GUILD_CREATE", payloads.guild(me.guild_id))
        await _own_game(me)
        await _settings(me)
        me.guild_id = home


async def _npcs(me):
    await me.suggest("gm npc", "game", "")
    await me.run("gm npc", game="d100", name=f"Warden {me.id}")
    await me.use("npc.keep")
    await me.run("check", skill="STR", character=f"Warden {me.id}")
    await me.use("check.show")
    await me.run("gm npc", game="d100")
    await me.choose("npc.hand", me.id)
    await me.use("npc.give")
    await me.choose("npc.tell", me.channel_id)
    await me.find("card")


async def _library(me):
    await me.run("gm library")
    await me.use_hidden("library:{0}:0", beside="library.add")
    await me.use("library.shelf", -1)
    await me.use(
        "library.add", list=f"Aa rope {me.id},Aa hook {me.id}\nAa net {me.id},Aa pole {me.id}"
    )
    await me.use_hidden("library.read:{0}:{1}:0", beside="library.add!")
    await me.use("library.edit")
    await me.use("library.add!")
    await me.use("library.entry")
    await me.use("library.hide")


async def _own_game(me):
    await me.upload_game(delve(top=17))
    await me.use("games.discard")
    await me.upload_game(delve())
    await me.use("games.offer")
    await me.run("gm library")
    await me.use("library.game")
    await me.use("library.add", list="Aid")
    await me.use("library.entry")
    await me.use("library.delete")
    await me.run("rules")
    await me.use("rules.game")
    await me.run("rules", topic="survival")
    topic = (await me.find("rules"))[1]["options"][0]["value"]
    await me.use_hidden(f"rules.page:0:{topic}", beside="rules")
    await me.run("gm games")
    await me.use("games.get")
    await me.use("games.remove")
    await me.use("games.remove!")


async def _topic(me, title):
    await me.run("gm setup", title)
    await me.press(title)


async def _settings(me):
    await _topic(me, "Games")
    await me.use_hidden("setup.offers.page:0", beside="setup.offers")
    await _topic(me, "House rules")
    await me.use("setup.rule")
    await me.use("setup.rules.game")
    await me.use_hidden("setup.rules.page:d100:0", beside="setup.rule")
    await me.use("setup.rule", 1)
    await me.use("setup.number")
    await me.use("setup.initiative", dice="1d10")
    await _topic(me, "Gear")
    await me.use("setup.gear")
    await _topic(me, "Channels")
    await me.use("setup.threads")
    await me.choose("setup.channel", me.channel_id)
    await _topic(me, "GMs")
    await me.choose("setup.role", _ROLE_ID)
    await me.use_hidden("setup.role!:0", beside="setup.role")
