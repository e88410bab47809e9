import asyncio
import json
import ssl

import discord
import pytest
from aiohttp import web

from bot.app import PERMISSIONS
from bot.cli import doctor_online
from tests.discord_limits import check_message
from tests.process import payloads
from tests.process.bot_process import MUSTER, BotProcess
from tests.process.stand_in import TOKEN, StandIn, failure, respond
from tests.samples import read_character, tripper

CHANNEL = 55


def installing(*scopes, permissions=PERMISSIONS.value):
    install = {"scopes": scopes, "permissions": str(permissions)}
    return {"integration_types_config": {"0": {"oauth2_install_params": install}}}


class Portal(StandIn):
    def __init__(self):
        super().__init__()
        self.application = installing("bot", "applications.commands")
        self.requests, self.posted, self.rejects = [], {}, lambda body: None

    async def _handle(self, request):
        self.requests.append((request.method, request.path))
        if request.path.endswith("/applications/@me"):
            return respond(payloads.APPLICATION | self.application)
        if "/messages" not in request.path:
            return await super()._handle(request)
        message_id = request.path.partition("/messages/")[2]
        if request.method == "DELETE":
            del self.posted[message_id]
            return web.Response(status=204)
        check_message(body := await self._body(request))
        if (rejection := self.rejects(body)) is not None:
            return rejection
        message = payloads.message(CHANNEL, body, message_id)
        self.posted[message["id"]] = message
        return respond(message)


@pytest.fixture
async def portal(monkeypatch):
    async with Portal() as stand_in:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{stand_in.port}/api")
        yield stand_in


async def findings(channel_id=None, token=TOKEN):
    sample = read_character(json.dumps(tripper()).encode())
    found = await doctor_online.examine(token, channel_id, sample)
    return [f"{f.verdict} {f.subject}: {f.detail}" for f in found if f.verdict != "ok"]


async def test_a_healthy_bot_passes_and_leaves_nothing_behind(portal, tmp_path):
    bot = BotProcess(portal, tmp_path / "m.db")
    await bot.start()
    await bot.stop()
    portal.requests.clear()

    async def doctor(*options):
        job = await BotProcess(portal, bot.database, (MUSTER, "doctor", *options)).spawn()
        return await job.exit_code(), job.output

    assert (await doctor())[0] == 0
    assert portal.requests == []
    code, report = await doctor("--online", "--channel", str(CHANNEL))
    assert (code, report.count("posted, edited and removed")) == (0, 9), report
    assert "are registered" in report
    assert TOKEN not in report
    assert (portal.posted, portal.registrations, portal.online.is_set()) == ({}, 1, False)

    next(command for command in portal.commands if command["name"] == "gm")["options"].pop()
    assert await findings() == ["FAIL commands: Discord's differ in /gm. Restart `muster run`."]


@pytest.mark.parametrize(
    ("application", "expected"),
    [
        ({"interactions_endpoint_url": "https://example.invalid"}, "FAIL endpoint"),
        (installing("applications.commands"), "FAIL install: Add App adds the commands without"),
        (installing("bot", permissions=1024), "note install: Add App doesn't ask for Send Mess"),
        ({"integration_types_config": {"1": {}}}, "FAIL install: No server can add it"),
        ({"bot_require_code_grant": True}, "FAIL install: No invite link works"),
    ],
)
async def test_a_wrong_setting_in_the_portal_is_named(portal, application, expected):
    portal.application |= application
    wrong, unregistered = await findings()
    assert wrong.startswith(expected)
    assert unregistered.startswith("note commands: none yet")


async def test_a_wrong_token_is_named(portal):
    (found,) = await findings(token="wrong")
    assert found.startswith("FAIL token: Discord rejected DISCORD_TOKEN")


async def test_a_rejected_shape_is_named_and_the_rest_are_still_tried(portal):
    portal.rejects = lambda body: failure(400, 50035) if len(body.get("embeds", ())) == 10 else None
    _, rejected = await findings(CHANNEL)
    assert rejected.startswith("FAIL message: Discord rejected ten embeds")
    assert sum(method == "DELETE" for method, _ in portal.requests) == 8


async def test_a_channel_that_it_cannot_see_is_said_once(portal):
    portal.rejects = lambda body: failure(403, 50001)
    _, unseen = await findings(CHANNEL)
    assert unseen.startswith("FAIL channel: Muster can't see 55")


async def test_an_untrusted_certificate_is_named(tmp_path, monkeypatch):
    request = "req -x509 -newkey ed25519 -nodes -subj /CN=stand-in -keyout key -out cert"
    openssl = await asyncio.create_subprocess_exec("openssl", *request.split(), cwd=tmp_path)
    await openssl.wait()
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    async with await asyncio.start_server(print, "127.0.0.1", 0, ssl=context) as server:
        port = server.sockets[0].getsockname()[1]
        monkeypatch.setattr(discord.http.Route, "BASE", f"https://127.0.0.1:{port}/api")
        (found,) = await findings()
    assert found.startswith("FAIL certificates")
    assert "SSL_CERT_FILE" in found
