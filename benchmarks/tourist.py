"""The player who takes the tour, and the name under which each interaction is timed."""

import asyncio
from contextlib import contextmanager

from bot.interactions import scoping
from tests.process import payloads
from tests.process.player import AUTOCOMPLETE, CLICK, COMMAND, GM_ID, SUBMIT, Player
from tests.screens import controls_of

_BUTTON, _MEMBER_MENU, _ROLE_MENU = 2, 5, 6
_PIECE_BYTES = 2**16


def parts_of(custom_id):
    """The route's name and its arguments, without a form's header or a campaign's mark."""
    bare = custom_id.split("~", 4)[-1] if custom_id.startswith("~") else custom_id
    return scoping.split(bare)[1].split(":")


def label_of(exchange):
    kind, data = exchange.payload["type"], exchange.payload["data"]
    if kind in (COMMAND, AUTOCOMPLETE):
        name = " ".join([data["name"], *(o["name"] for o in data["options"] if o["type"] == 1)])
        return f"/{name}" if kind == COMMAND else f"autocomplete /{name}"
    route, *arguments = parts_of(data["custom_id"])
    verb = {"act": 3, "form": 2}.get(route)
    return " ".join(
        [
            "submit" if kind == SUBMIT else "click",
            route,
            *([arguments[verb].split(".")[-1]] if verb else []),
        ]
    )


async def _in_pieces(content):
    for start in range(0, len(content), _PIECE_BYTES):
        yield content[start : start + _PIECE_BYTES]
        await asyncio.sleep(0)


def _resolved(menu_type, chosen):
    """What Discord says of a member, role or channel that was picked."""
    if menu_type == _MEMBER_MENU:
        return {
            "users": {chosen: payloads.user(chosen)},
            "members": {chosen: payloads.member(chosen)},
        }
    if menu_type == _ROLE_MENU:
        return {"roles": {chosen: {"id": chosen, "name": "GM", "permissions": "0", "colors": {}}}}
    return {"channels": {chosen: {"id": chosen, "type": 0, "name": "table", "permissions": "0"}}}


class Tourist(Player):
    """Finds controls by their routes, which outlast any rewording of their labels."""

    _seen = 0
    _gm_id = None

    @contextmanager
    def as_gm(self):
        self._gm_id = GM_ID
        yield
        self._gm_id = None

    async def send(self, kind, data, clicked=None, gm_id=None):
        if self.pause:
            await asyncio.sleep(self.pause)
        pause, self.pause, self._seen = self.pause, 0, len(self.channel.feed)
        exchange = await super().send(kind, data, clicked, gm_id or self._gm_id)
        self.pause = pause
        return exchange

    async def find(self, route, earlier=False):
        """A message and its control: from the latest interaction, unless `earlier`."""

        def found():
            # Its own answer comes first: an edit that an earlier one owed may arrive after it.
            arrived = self.channel.feed[0 if earlier else self._seen :]
            for message in reversed([*arrived, *self.exchanges[-1].shown]):
                for control in controls_of(message):
                    if parts_of(control["custom_id"])[0] == route:
                        return message, control
            return None

        assert await self.until(found), f"no {route} in {self.channel.feed[-1]}"
        return found()

    async def use(self, route, *positions, earlier=False, **typed):
        """Press a button or pick from a menu, and submit the form if one opens."""
        message, control = await self.find(route, earlier)
        values = [control["options"][n]["value"] for n in positions or [0] if "options" in control]
        exchange = await self.see(self.click(message, control, values), "")
        if exchange.modal:
            await self.see(self.submit(exchange, **typed), "")

    async def choose(self, route, chosen_id):
        """Pick from one of Discord's own menus, of members, roles or channels."""
        message, menu = await self.find(route)
        data = {"custom_id": menu["custom_id"], "component_type": menu["type"]}
        data |= {"values": [str(chosen_id)], "resolved": _resolved(menu["type"], str(chosen_id))}
        await self.see(self.send(CLICK, data, message), "")

    async def use_hidden(self, template, beside):
        """Press a control that this screen is too short to show, such as its pager.

        The template's slots take the arguments of the control that it would stand beside.
        """
        message, control = await self.find(beside)
        mark, separator, _ = control["custom_id"].rpartition("~")
        custom_id = mark + separator + template.format(*parts_of(control["custom_id"])[1:])
        await self.see(self.click(message, {"custom_id": custom_id, "type": _BUTTON}), "")

    def _attached(self, content):
        # In pieces, or the stand-in would itself hold up the clicks that it is timing.
        self.stand_in.files["file"] = _in_pieces(content)
        url = f"http://127.0.0.1:{self.stand_in.port}/attachments/file"
        file = {"id": "9", "filename": "file", "size": len(content), "url": url, "proxy_url": url}
        return {"resolved": {"attachments": {"9": file}}}

    async def _outcome(self, sending):
        sent = await sending
        assert await self.until(lambda: any(shown["embeds"] for shown in sent.shown), 60)
        return sent.shown[-1]

    async def upload_game(self, source):
        data = payloads.command("gm games", {"file": "9"})
        data["options"][0]["options"][0]["type"] = 11
        return await self._outcome(self.send(COMMAND, data | self._attached(source), gm_id=GM_ID))

    async def upload_portrait(self, content):
        await self.run("character edit")
        message, button = await self.find("portrait")
        opened = await self.answer_to(await self.click(message, button))
        box = {"type": 18, "component": {"type": 19, "custom_id": "file", "values": ["9"]}}
        form = {"custom_id": opened.modal["custom_id"], "components": [box]}
        return await self._outcome(self.send(SUBMIT, form | self._attached(content), message))
