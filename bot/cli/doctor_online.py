"""`muster doctor --online`: what only Discord can tell. It never opens the gateway."""

import asyncio
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

import aiohttp
import discord

from bot import gateway
from bot.app import PERMISSIONS, Muster
from bot.cli import doctor_messages
from bot.cli.findings import Finding
from bot.errors import HostError
from rules.characters.character import Character

_DEADLINE_SECONDS = 120


class _Onlooker(Muster):
    async def register_commands(self) -> None:
        """They are only compared."""


async def examine(token: str, channel_id: int | None, sample: Character) -> list[Finding]:
    findings = []
    connector = aiohttp.TCPConnector(ssl=gateway.certificates())
    # The commands are loaded to compare them, and that takes a database.
    with TemporaryDirectory(prefix="muster-doctor-") as scratch:
        async with _Onlooker(Path(scratch, "scratch.db"), connector=connector) as bot:
            try:
                async with asyncio.timeout(_DEADLINE_SECONDS):
                    async for finding in _checks(bot, token, channel_id, sample):
                        findings.append(finding)
            except HostError as error:
                findings.append(Finding("FAIL", "token", str(error)))
            except gateway.NETWORK_TROUBLE as error:
                is_untrusted = isinstance(error, aiohttp.ClientConnectorCertificateError)
                subject = "certificates" if is_untrusted else "connection"
                detail = f"Can't reach Discord: {gateway.explain(error)}."
                findings.append(Finding("FAIL", subject, detail))
    return findings


async def _checks(
    bot: Muster, token: str, channel_id: int | None, sample: Character
) -> AsyncIterator[Finding]:
    await gateway.log_in(bot, token)
    assert bot.application
    yield Finding("ok", "certificates", "this computer trusts Discord's")
    yield Finding("ok", "token", f"accepted, for {bot.application.name}")
    yield _endpoint(bot.application)
    yield _installation(bot.application)
    yield await _commands(bot)
    limits = await bot.fetch_session_start_limits()
    left = f"{limits.remaining} of today's {limits.total} are left"
    yield Finding("note" if gateway.login_delay(limits) else "ok", "logins", left)
    if channel_id:
        assert bot.user
        channel = bot.get_partial_messageable(channel_id)
        async for finding in doctor_messages.try_each(channel, sample, bot.user.id):
            yield finding


def _endpoint(application: discord.AppInfo) -> Finding:
    if not application.interactions_endpoint_url:
        return Finding("ok", "endpoint", "no Interactions Endpoint URL is set")
    advice = "Clear it on the portal's General Information page."
    return Finding("FAIL", "endpoint", f"An Interactions Endpoint URL takes every click. {advice}")


def _installation(application: discord.AppInfo) -> Finding:
    config = application.guild_integration_config
    install = (config and config.oauth2_install_params) or application.install_params
    page = "the portal's Installation page"
    if application.bot_require_code_grant:
        advice = "Turn off Requires OAuth2 Code Grant on the portal's Bot page."
        return Finding("FAIL", "install", f"No invite link works. {advice}")
    if config is None and application.user_integration_config:
        return Finding("FAIL", "install", f"No server can add it. Tick Guild Install on {page}.")
    if install is None:
        return Finding(
            "note", "install", f"Add App has no settings on {page}; use the invite link."
        )
    if "bot" not in install.scopes:
        advice = f"Add the bot scope to Guild Install on {page}."
        return Finding("FAIL", "install", f"Add App adds the commands without the bot. {advice}")
    if lacking := [name for name, on in PERMISSIONS & ~install.permissions if on]:
        names = ", ".join(lacking).replace("_", " ").title()
        return Finding("note", "install", f"Add App doesn't ask for {names}. Add them on {page}.")
    return Finding("ok", "install", "Add App adds the bot, with its permissions")


async def _commands(bot: Muster) -> Finding:
    if not (registered := await bot.tree.fetch_commands()):
        return Finding("note", "commands", "none yet; `muster run` registers them")
    if differing := bot.commands_unlike(registered):
        names = ", ".join(f"/{name}" for name in differing)
        return Finding("FAIL", "commands", f"Discord's differ in {names}. Restart `muster run`.")
    return Finding("ok", "commands", f"all {len(registered)} are registered")
