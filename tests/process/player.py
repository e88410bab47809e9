"""The driver for the real process: a player with a channel of their own and a GM at hand."""

import asyncio
from contextlib import suppress

from tests.process import payloads
from tests.screens import controls_of, filled_in, forward_button, markup_of

COMMAND, CLICK, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
GM_ID = payloads.OWNER_ID


def control(message, label):
    for found in controls_of(message):
        if (found.get("label") or found.get("placeholder", "")).startswith(label):
            return found
    return None


def is_finished(message):
    return control(message, "Index card") is not None


def is_playable(message):
    return is_finished(message) or forward_button(message) is not None


def is_bad_news(message):
    return "reference" in message["content"] or "That didn’t work" in markup_of(message)


class Player:
    def __init__(self, stand_in, user_id, guild_id=1 << 22, name=None, channel_id=None, pause=0):
        self.stand_in, self.id, self.guild_id = stand_in, user_id, guild_id
        self.channel_id = channel_id or user_id
        self.channel = stand_in.channels[self.channel_id]
        # Interactions are tagged with this name and their number, for a baseline to replay.
        self.name = name or str(user_id)
        self.pause = pause
        self.exchanges = []

    async def send(self, kind, data, clicked=None, gm_id=None):
        if self.pause:
            await asyncio.sleep(self.pause)
        by = payloads.member(gm_id, payloads.MANAGE_SERVER) if gm_id else payloads.member(self.id)
        tag = f"{self.name}-{len(self.exchanges)}"
        exchange = await self.stand_in.send(
            kind, data, self.guild_id, self.channel_id, by, clicked, tag
        )
        self.exchanges.append(exchange)
        return exchange

    async def command(self, name, /, gm_id=None, **options):
        return await self.send(COMMAND, payloads.command(name, options), gm_id=gm_id)

    async def type_into(self, name, option, typed):
        return await self.send(AUTOCOMPLETE, payloads.command(name, {option: typed}, option))

    async def click(self, message, chosen, values=(), gm_id=None):
        data = {
            "custom_id": chosen["custom_id"],
            "component_type": chosen["type"],
            "values": values,
        }
        return await self.send(CLICK, data, message, gm_id)

    async def submit(self, opened, gm_id=None, **typed):
        data = payloads.submission(
            opened.modal, filled_in(opened.modal, typed, f"Hero {self.name}")
        )
        return await self.send(SUBMIT, data, opened.payload["message"], gm_id)

    async def until(self, happened, seconds=10):
        """What `happened` returns once it is true, or None if the bot dies or takes too long."""
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not (result := happened()) and self.stand_in.online.is_set():
                    self.channel.changed.clear()
                    await self.channel.changed.wait()
                return result or None
        return None

    async def answer_to(self, exchange):
        assert await self.until(lambda: exchange.answered_at), "the interaction was never answered"
        return exchange

    async def screen_after(self, sending, seconds=10):
        """The next message to play on, or the form that opened, or None."""
        seen = len(self.channel.feed)
        exchange = await sending

        pressed = exchange.payload["data"].get("custom_id")

        def is_next(message):
            # An edit that was on its way may still show the very button that was pressed.
            button = forward_button(message)
            return is_playable(message) and not (button and button["custom_id"] == pressed)

        def outcome():
            if exchange.modal:
                return exchange
            return next((m for m in self.channel.feed[seen:] if is_next(m) or is_bad_news(m)), None)

        return await self.until(outcome, seconds)

    async def forward(self, screen, seconds=10):
        gm_id = GM_ID if control(screen, "Send back") else None
        after = await self.screen_after(
            self.click(screen, forward_button(screen), gm_id=gm_id), seconds
        )
        if getattr(after, "modal", None):
            return await self.screen_after(self.submit(after), seconds)
        return after

    async def play_until(self, label, game, method="roll"):
        screen = await self.screen_after(self.command("newchar", game=game, method=method))
        while not control(screen, label):
            screen = await self.forward(screen)
            assert screen, "the bot stopped answering"
            assert not is_bad_news(screen), markup_of(screen)
        return screen

    async def persevere(self, game, method, random, seconds=3.5):
        """Finish a character come what may: after silence, press again or run /newchar."""
        screen = None
        while not (screen and is_finished(screen)):
            await self.stand_in.online.wait()
            if screen is None:
                after = await self.screen_after(
                    self.command("newchar", game=game, method=method), seconds
                )
            else:
                after = await self.forward(screen, seconds)
            if after is not None and is_playable(after):
                screen = after
            elif random.random() < 0.5:
                screen = None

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
                f"no {label!r} after {exchange.payload['data']}: {self.channel.feed[-1]}"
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
        return await self.see(self.click(message, menu, values, gm_id), then)

    async def suggest(self, name, option, typed):
        await self.see(self.type_into(name, option, typed), "")

    async def finish(self, game, method="roll"):
        await self.card_on(await self.play_until("Index card", game, method))

    async def card_on(self, sheet, seconds=10):
        """Wait until the index card has been attached to a new character's sheet."""
        assert await self.until(lambda: sheet["id"] in self.channel.pictured, seconds)

    async def upload(self, content):
        self.stand_in.files["c.json"] = content
        url = f"http://127.0.0.1:{self.stand_in.port}/attachments/c.json"
        file = {"id": "9", "filename": "c.json", "size": len(content), "url": url, "proxy_url": url}
        data = payloads.command("character import", {"file": "9"})
        data["options"][0]["options"][0]["type"] = 11
        return await self.send(COMMAND, data | {"resolved": {"attachments": {"9": file}}})
