"""A simulated server with the real bot in it, and people who use it through what they can see."""

import json
import sqlite3
from contextlib import asynccontextmanager, closing

import discord
import simcord

from bot.app import Muster
from bot.store import campaigns
from tests.dice import ScriptedDice
from tests.discord_limits import check_request
from tests.screens import as_read, boxes_of, controls_of, filled_in, forward_button, markup_of


def payload_of(message):
    return {
        "content": message.content,
        "embeds": [embed.to_dict() for embed in message.embeds],
        "components": [row.to_dict() for row in message.components],
    }


class Outcome:
    """Everything that the bot sent because of one action."""

    def __init__(self, result, requests):
        self.result = result
        self.requests = requests
        self.messages = []
        for request in requests:
            check_request(request.path, request.json)
            body = request.json or {}
            body = (body.get("data") or {}) if request.path.endswith("/callback") else body
            if "embeds" in body:
                self.messages.append(body)
        assert result.acknowledged, "the interaction was never answered"
        self.markup = "\n".join(map(markup_of, self.messages))
        self.text = as_read(self.markup)
        # An answer may follow the resetting of a menu, or the refreshing of a stale panel.
        self.private = result.ephemeral or (
            len(result.followups) == 1
            and result.followups[0].ephemeral
            and (len(self.messages) == 1 or "That didn’t work" in self.text)
        )
        self.refused = self.private and "That didn’t work" in self.text

    @property
    def pinged(self):
        allowed = [message["allowed_mentions"] for message in self.messages]
        return [int(i) for a in allowed for i in (*a.get("users", ()), *a.get("roles", ()))]

    @property
    def labels(self):
        return [c["label"] for m in self.messages for c in controls_of(m) if "label" in c]

    @property
    def prefilled(self):
        return {key: box.get("value") or "" for key, box in boxes_of(self.result.modal).items()}

    async def file(self):
        sent = [self.result.response, *self.result.followups]
        (attachment,) = [a for message in sent if message for a in message.attachments]
        return attachment, await attachment.read()

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<Outcome private={self.private}\n{self.text}>"


class Person:
    def __init__(self, table, actor, channel):
        self.table, self.actor, self.channel = table, actor, channel
        self.id = actor.id
        self.clicks = 0

    def at(self, channel):
        return self if channel is self.channel else Person(self.table, self.actor, channel)

    def dismiss_private_messages(self):
        for message in self.history():
            if message.flags.ephemeral:
                self.table.env.backend.delete_message(self.channel.id, message.id)

    async def _do(self, action):
        already = len(self.table.env.http_requests)
        result = await action
        return Outcome(result, self.table.env.http_requests[already:])

    async def slash(self, name, /, **options):
        return await self._do(self.actor.slash(self.channel, name, **options))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        check_request("/callback", {"type": 8, "data": {"choices": choices}})
        return {choice["name"]: choice["value"] for choice in choices}

    def history(self):
        return self.channel.history(viewer=self.actor)

    @property
    def latest(self):
        return payload_of(self.history()[-1])

    def find(self, label, about=""):
        """The newest control whose label or placeholder starts that way, with its message."""
        for message in reversed(self.history()):
            payload = payload_of(message)
            for control in controls_of(payload):
                shown = control.get("label") or control.get("placeholder", "")
                if shown.startswith(label) and about in markup_of(payload):
                    return message, control
        raise AssertionError(f"no control called {label!r} under:\n{markup_of(self.latest)}")

    async def press(self, label, about=""):
        message, control = self.find(label, about)
        self.clicks += 1
        return await self._do(self.actor.click(message, custom_id=control["custom_id"]))

    async def press_twice(self, label, between=None):
        """The second press comes from a screen that has not caught up with the first."""
        message, control = self.find(label)
        stored = self.table.env.backend.get_message(self.channel.id, message.id)
        as_it_was = stored.components
        first = await self.press(label)
        if between:
            await between()
        as_it_is, stored.components = stored.components, as_it_was
        second = await self._do(self.actor.click(message, custom_id=control["custom_id"]))
        if stored.components is as_it_was:
            stored.components = as_it_is
        return first, second

    def options(self, placeholder):
        return [option["label"] for option in self.find(placeholder)[1]["options"]]

    async def pick(self, placeholder, *choices):
        """Pick by the start of each label, or by handle from a menu of roles or the like."""
        if options := self.find(placeholder)[1].get("options"):
            choices = [
                next(o["value"] for o in options if o["label"].startswith(c)) for c in choices
            ]
        return await self.pick_values(placeholder, choices)

    async def pick_values(self, placeholder, values):
        message, control = self.find(placeholder)
        self.clicks += 1
        return await self._do(self.actor.select(message, values, custom_id=control["custom_id"]))

    async def submit(self, opened, **typed):
        self.clicks += 1
        values = filled_in(opened.result.modal, typed, "Vale")
        return await self._do(self.actor.submit_modal(opened.result, values))

    async def fill(self, label, **typed):
        return await self.submit(await self.press(label), **typed)

    async def forward(self, about="", **typed):
        """Press the first blue or green button of the newest message that has one."""
        payloads = map(payload_of, reversed(self.history()))
        shown = next(p for p in payloads if forward_button(p) and about in markup_of(p))
        outcome = await self.press(forward_button(shown)["label"], about)
        return await self.submit(outcome, **typed) if outcome.result.modal else outcome

    async def make(self, game, name="Vale", method=None, **typed):
        """A living character, by forward buttons alone."""
        await self.slash("newchar", game=game, method=method or "roll")
        return await self.make_on(name, **typed)

    async def make_on(self, name="Vale", **typed):
        """Finish the character that is on screen."""
        for _ in range(200):
            presser = (
                self.table.gm.at(self.channel) if "For a GM" in markup_of(self.latest) else self
            )
            outcome = await presser.forward(name=name, **typed)
            if "PDF to print" in outcome.labels:
                return outcome
        raise AssertionError("the forward buttons never finished")

    async def bring(self, character, gm=None):
        """Import a character, and have it approved."""
        sent = await self.slash("character import", file=("c.json", json.dumps(character).encode()))
        assert not sent.refused, sent
        return await (gm or self.table.gm).at(self.channel).press("Approve")

    async def exported(self, **options):
        _, content = await (await self.slash("character export", **options)).file()
        return json.loads(content)


class Table:
    def __init__(self, env, path, dice):
        self.env, self.path, self.dice = env, path, dice
        self.expected_errors = 0

    async def seat(self, server_id=None):
        self.guild = self.env.create_guild(id=server_id)
        self.channel = self.guild.create_text_channel("table")
        self.gm_role = self.guild.create_role("Referee", mentionable=True)
        managers = self.guild.create_role(
            "Admin", permissions=discord.Permissions(manage_guild=True)
        )
        self.ada, self.ben = self.person("Ada"), self.person("Ben")
        self.gm, self.admin = self.person("Morgan", self.gm_role), self.person("Sam", managers)
        await self.env.settle()
        await self.configure(gm_role_id=self.gm_role.id)

    def person(self, name, *roles):
        return Person(
            self, self.guild.add_member(self.env.create_user(name), roles=roles), self.channel
        )

    async def elsewhere(self, person):
        """The same person on another server, which they manage."""
        guild = self.env.create_guild("Elsewhere")
        role = guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
        there = Person(
            self,
            guild.add_member(person.actor.user, roles=[role]),
            guild.create_text_channel("far"),
        )
        await self.env.settle()
        return there

    async def configure(self, **changes):
        def change(db):
            first = campaigns.on_server(db, self.guild.id)[0]
            campaigns.save(db, first._replace(settings=first.settings.model_copy(update=changes)))

        await self.env.bot.database.write(change)

    async def restart(self):
        await self.env.bot.close_database()
        await self.env.restart_bot(Muster(self.path, self.dice))

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.path)) as db:
            return db.execute(sql, parameters).fetchall()

    def everything_stored(self):
        return [
            self.query(f"SELECT * FROM {name}") for name in ("characters", "events", "requests")
        ]


class _Env(simcord.Env):
    async def _settle_internal(self, **options):
        """simcord looks for the end of an action every 50 ms, which is most of a test's time."""
        await super()._settle_internal(**options | {"idle": 0.002})


@asynccontextmanager
async def open_table(path, seed=1, server_id=None):
    dice = ScriptedDice(seed=seed)
    env = _Env(Muster(path, dice), shard_count=1, settle_timeout=60)
    await env.start()
    try:
        table = Table(env, path, dice)
        await table.seat(server_id)
        yield table
    finally:
        await env.shutdown()
        await env.bot.close_database()
    env.raise_errors()
