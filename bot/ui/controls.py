"""Buttons, menus and forms. None holds a callback: each says what it is for in its id."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import discord
from discord import ui

from bot.ui.text import clip
from rules.prompts import Form, Option, Tone

Control = ui.Item[Any]
Row = Sequence[Control]

MENU_SIZE = 25
ROW_SIZE = 5
_STYLES: dict[Tone, discord.ButtonStyle] = {
    "forward": discord.ButtonStyle.primary,
    "approve": discord.ButtonStyle.success,
    "plain": discord.ButtonStyle.secondary,
    "refuse": discord.ButtonStyle.danger,
}


def button(label: str, custom_id: str, tone: Tone = "plain", *, enabled: bool = True) -> Control:
    return ui.Button(
        label=clip(label, 80), custom_id=custom_id, style=_STYLES[tone], disabled=not enabled
    )


def menu(
    label: str,
    custom_id: str,
    options: Sequence[Option],
    selected: Sequence[str] = (),
    fewest: int = 1,
    most: int = 1,
) -> Row:
    """A row holding one menu, or an empty row if there is nothing to choose."""
    if not options:
        return []
    choices = [
        discord.SelectOption(
            label=clip(text, 100),
            value=value,
            description=clip(note, 100) or None,
            default=value in selected,
        )
        for value, text, note in options
    ]
    most = min(most, len(options))
    return [
        ui.Select(
            custom_id=custom_id,
            placeholder=label,
            options=choices,
            min_values=fewest,
            max_values=most,
        )
    ]


def role_menu(label: str, custom_id: str, current: int | None) -> Row:
    chosen = [discord.Object(current)] if current else []
    return [
        ui.RoleSelect(custom_id=custom_id, placeholder=label, min_values=0, default_values=chosen)
    ]


def channel_menu(label: str, custom_id: str, current: int | None) -> Row:
    return [
        ui.ChannelSelect(
            custom_id=custom_id,
            placeholder=label,
            min_values=0,
            channel_types=[discord.ChannelType.text],
            default_values=[discord.Object(current)] if current else [],
        )
    ]


def member_menu(label: str, custom_id: str) -> Row:
    return [ui.UserSelect(custom_id=custom_id, placeholder=label)]


def in_rows(buttons: Sequence[Control]) -> list[Row]:
    return [buttons[start : start + ROW_SIZE] for start in range(0, len(buttons), ROW_SIZE)]


def page_count(items: int, per_page: int) -> int:
    return max(-(-items // per_page), 1)


def pager(page: int, count: int, custom_id: Callable[[int], str]) -> list[Control]:
    """Buttons that wrap around, so that the last page is one press from the first."""
    if count == 1:
        return []
    onward = button(f"Page {(page + 1) % count + 1} of {count} ›", custom_id((page + 1) % count))
    return [onward] if count == 2 else [button("‹", custom_id((page - 1) % count)), onward]


def view(rows: Iterable[Row]) -> ui.View:
    built = ui.View(timeout=None)
    for number, row in enumerate(filter(None, rows)):
        for control in row:
            control.row = number
            built.add_item(control)
    # discord.py keeps a live view in memory for good. A stopped one is only sent.
    built.stop()
    return built


def modal(form: Form, custom_id: str) -> ui.Modal:
    built = ui.Modal(title=clip(form.label, 45), custom_id=custom_id)
    for field in form.fields:
        is_long = field.lines or field.limit > 100
        text_input: ui.TextInput[ui.Modal] = ui.TextInput(
            custom_id=field.key,
            style=discord.TextStyle.paragraph if is_long else discord.TextStyle.short,
            default=field.default or None,
            placeholder=field.hint or None,
            required=field.required,
            max_length=field.limit,
        )
        # Text in the box hides its placeholder.
        hint = field.hint if field.default else ""
        built.add_item(ui.Label(text=field.label, description=hint or None, component=text_input))
    built.stop()
    return built
