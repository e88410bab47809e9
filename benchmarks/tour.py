"""One member using every command and control in turn, with the bot otherwise idle."""

import asyncio
import json

from benchmarks.databases import VETERAN
from tests.process import payloads
from tests.process.player import AUTOCOMPLETE, COMMAND, GM_ID, SUBMIT, Player, control
from tests.samples import adventurer


def label_of(exchange):
    kind, data = exchange.payload["type"], exchange.payload["data"]
    if kind in (COMMAND, AUTOCOMPLETE):
        name = " ".join([data["name"], *(o["name"] for o in data["options"] if o["type"] == 1)])
        return f"/{name}" if kind == COMMAND else f"autocomplete /{name}"
    route, *arguments = data["custom_id"].split("~", 4)[-1].split(":")
    verb = {"act": 3, "form": 2}.get(route)
    return " ".join(
        ["submit" if kind == SUBMIT else "click", route, *([arguments[verb]] if verb else [])]
    )


class Tourist(Player):
    async def send(self, *arguments, **options):
        # Let the bot finish with the last interaction, so that each is timed alone.
        await asyncio.sleep(0.004)
        return await super().send(*arguments, **options)

    async def see(self, sending, label):
        """Wait for a message with that control, or just for the answer."""
        seen = len(self.channel.feed)
        exchange = await self.answer_to(await sending)
        if exchange.answered_with == 5:
            await self.until(lambda: exchange.shown)
        if label and not await self.until(
            lambda: any(control(m, label) for m in self.channel.feed[seen:])
        ):
            raise AssertionError(
                f"no {label!r} after {label_of(exchange)}: {self.channel.feed[-1]}"
            )
        return exchange

    def newest(self, label):
        message = next(m for m in reversed(self.channel.feed) if control(m, label))
        return message, control(message, label)

    async def run(self, name, then="", /, **options):
        await self.see(self.command(name, **options), then)

    async def press(self, label, then="", gm_id=None, **typed):
        exchange = await self.see(
            self.click(*self.newest(label), gm_id=gm_id), "" if typed else then
        )
        if typed:
            await self.see(self.submit(exchange, gm_id, **typed), then)

    async def pick(self, label, *positions, then="", gm_id=None):
        message, menu = self.newest(label)
        values = [menu["options"][position]["value"] for position in positions]
        await self.see(self.click(message, menu, values, gm_id), then)

    async def suggest(self, name, option, typed):
        await self.see(self.type_into(name, option, typed), "")

    async def finish(self, game, method="roll"):
        seen = len(self.channel.feed)
        await self.play_until("Index card", game, method)
        await self.until(lambda: any(control(m, "PDF") for m in self.channel.feed[seen:]))

    async def upload(self):
        content = self.stand_in.files["c.json"] = json.dumps(adventurer()).encode()
        url = f"http://127.0.0.1:{self.stand_in.port}/attachments/c.json"
        file = {"id": "9", "filename": "c.json", "size": len(content), "url": url, "proxy_url": url}
        data = payloads.command("character import", {"file": "9"})
        data["options"][0]["options"][0]["type"] = 11
        await self.see(
            self.send(COMMAND, data | {"resolved": {"attachments": {"9": file}}}), "Approve"
        )


async def tour(me):
    await _creation(me)
    await _play(me)
    await _gm_work(me)
    await me.run("character retire", "Undo")
    await me.run("character delete", "Delete", character="Mira")
    await me.press("Delete")
    await me.run("mydata", "Download")
    await me.press("Download")
    await me.press("Delete everything", "Cancel")
    await me.press("Delete everything")
    return me


async def _creation(me):
    await me.run("newchar", "Night Tripper")
    await me.press("Night Tripper", "Roll")
    await me.press("Roll", "Spacer")
    await me.press("Spacer", "Helm")
    await me.press("Back", "Spacer")
    await me.press("Discard", "Discard it")
    await me.press("Discard it")
    await me.play_until("Keep these stats", "d100")
    await me.pick("Swap", 0, 1)
    await me.pick("Use a ready", 1)
    await me.finish("d100")
    await me.play_until("Grant", "d100", "point-buy")
    await me.pick("Pick 4", 0, 1, 2, 3, gm_id=GM_ID)
    await me.press("Type skills", gm_id=GM_ID, names="Lore, Stealth, Barter, Science")
    await me.press("Grant", "Specialist", GM_ID)
    for label in ("Specialist", "Even", "-10", "+5", "Spread"):
        await me.press(label)
    await me.pick("Choose what", 2)
    await me.press("Type numbers", numbers="80 60 70 70 70 70 70")
    await me.finish("d100", "point-buy")
    await me.finish("night-tripper")


async def _play(me):
    for typed in ("", "h", "ka"):
        await me.suggest("sheet", "character", typed)
        await me.run("sheet", "Index card")
    await me.suggest("check", "skill", "")
    await me.suggest("track", "what", "")
    await me.suggest("rules", "topic", "sur")
    await me.press("Index card", "PDF")
    await me.press("PDF")
    await me.pick("Make a check", 0, then="Reroll")
    await me.run("check", "Reroll", skill="agility")
    await me.press("Reroll")
    await me.upload()
    await me.press("Approve", "Index card", GM_ID)
    await me.run("track", "Undo", what="hp", change="-3")
    await me.press("Undo")
    await me.run("track", "Undo", what="tech", change="-1")
    await me.run("rest")
    await me.run("character list", "Open a sheet")
    await me.run("character switch", character="mira")
    await me.run("character history", "Page", character=VETERAN)
    await me.press("Page")
    await me.run("character export")
    await me.run("character edit", "Stat")
    await me.press("Equipment", notes="Owes Ben")
    await me.press("Stat", "Approve", what="con", value="+5")
    await me.press("Approve", gm_id=GM_ID)
    await me.run("crew", "Form a crew")
    await me.press("Form a crew", "Ship", name="Herons")
    await me.press("Ship", name="Heron", price="100000")
    await me.press("Leave")
    await me.press("Join")
    await me.press("Disband", "Cancel")
    await me.press("Disband")
    await me.run("help")
    await me.run("rules", topic="survival")
    await me.pick("d100", 3)


async def _gm_work(me):
    await me.run("gm setup", "Turn threads", gm_id=GM_ID)
    await me.pick("Games on offer", 0, 1, 2, gm_id=GM_ID)
    await me.run("gm queue", "Refresh", gm_id=GM_ID)
    await me.press("Refresh", gm_id=GM_ID)
    await me.run("gm library", "Add", gm_id=GM_ID)
    await me.pick("Choose another list", 0, gm_id=GM_ID)
    await me.press("Add", gm_id=GM_ID, list="Cooking")
    await me.pick("Rename or hide", 1, then="Rename", gm_id=GM_ID)
    await me.press("Rename…", gm_id=GM_ID, note="A trade")
    await me.run("gm npc", "Keep", gm_id=GM_ID, game="night-tripper", count=10)
    await me.pick("Look at another", 1, gm_id=GM_ID)
    await me.press("Keep", gm_id=GM_ID)
