"""One message of each shape that Muster sends, posted and removed to see if Discord takes it."""

import io
from collections.abc import AsyncIterator
from typing import NamedTuple

import discord

from bot.cards import exports, index_card
from bot.cli.findings import Finding
from bot.ui import components, sheets
from bot.ui.components import Row, Rows, button
from bot.ui.embeds import notice, pages
from bot.ui.text import escape, user
from rules.characters.character import Character
from rules.prompts import Option

_LABEL = "A test by `muster doctor`, which removes it at once."


class _Shape(NamedTuple):
    name: str
    embeds: list[discord.Embed]
    rows: tuple[Row, ...] = ()
    file: discord.File | None = None
    ping: int | None = None


def _shapes(character: Character, bot_id: int) -> list[_Shape]:
    plain = notice("Muster", "A short message.")
    options = [Option(str(n), f"Option {n}", "A note") for n in range(components.MENU_SIZE)]
    buttons = [
        button("Forward", "doctor:1", "forward"),
        button("Approve", "doctor:2", "approve"),
        button("Refuse", "doctor:3", "refuse"),
        button("Off", "doctor:4", enabled=False),
        button("L" * 80, "doctor:".ljust(100, "5")),
    ]
    menus = (
        components.menu("One", "doctor:1", options),
        components.menu("Any or none", "doctor:2", options, ["1", "2"], 0, len(options)),
    )
    pickers = (
        components.role_menu("A role", "doctor:1", None),
        components.channel_menu("A channel", "doctor:2", None),
        components.member_menu("A member", "doctor:3"),
    )
    fields = [("A field", "word " * 200)] * 9
    fullest = pages("*Full*", escape("*_` " * 500), fields, author="Author", footer="Footer")[0]

    def attached(file_format: exports.Format) -> discord.File:
        content = io.BytesIO(exports.content(character, file_format))
        return discord.File(
            content, f"card.{file_format}", description=index_card.alt_text(character)
        )

    picture = notice(sheets.title(character)).set_image(url="attachment://card.png")
    return [
        _Shape("a ping", [], ping=bot_id),
        _Shape("ten embeds", [plain] * 10),
        _Shape("a full embed", [fullest]),
        _Shape("buttons", [plain], (buttons,)),
        _Shape("menus", [plain], menus),
        _Shape("role, channel and member menus", [plain], pickers),
        _Shape("an index card", [picture], file=attached("png")),
        _Shape("a PDF", [plain], file=attached("pdf")),
        _Shape("an export", [plain], file=attached("json")),
    ]


async def try_each(
    channel: discord.PartialMessageable, character: Character, bot_id: int
) -> AsyncIterator[Finding]:
    for shape in _shapes(character, bot_id):
        try:
            yield await _try(channel, shape)
        except discord.HTTPException as error:
            reason = " ".join(str(error).split())
            # Unknown channel, and no access to it. The other shapes would fare no better.
            if error.code in (10003, 50001):
                yield Finding("FAIL", "channel", f"Muster can't see {channel.id}: {reason}")
                return
            yield Finding("FAIL", "message", f"Discord rejected {shape.name}: {reason}")


async def _try(channel: discord.PartialMessageable, shape: _Shape) -> Finding:
    pinged = [discord.Object(shape.ping)] if shape.ping else []
    sent = await channel.send(
        f"{user(shape.ping)} {_LABEL}" if shape.ping else _LABEL,
        embeds=shape.embeds,
        view=Rows(shape.rows),
        files=[shape.file] if shape.file else [],
        allowed_mentions=discord.AllowedMentions(users=pinged),
    )
    try:
        await sent.edit(content=_LABEL, embeds=shape.embeds, view=Rows(shape.rows))
    finally:
        removed = await _remove(sent)
    if not removed:
        return Finding("FAIL", "message", f"{shape.name} was posted, and must be removed by hand")
    return Finding("ok", "message", f"{shape.name}: posted, edited and removed")


async def _remove(message: discord.Message) -> bool:
    try:
        await message.delete()
    except discord.HTTPException:
        return False
    return True
