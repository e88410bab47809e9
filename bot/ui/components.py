"""Buttons, menus and forms. None holds a callback: each says what it is for in its id.

A button or menu is plain data, in the shape of Discord's JSON, so that a message can be stored.
`Rows` turns it into discord.py's items when it is sent.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.ui.text import clip
from rules.prompts import Form, Option, Tone

T = TypeVar("T")
Component = dict[str, Any]
Row = Sequence[Component]

MENU_SIZE = 25
ROW_SIZE = 5
_STYLES: dict[Tone, ButtonStyle] = {
    "forward": ButtonStyle.primary,
    "approve": ButtonStyle.success,
    "plain": ButtonStyle.secondary,
    "refuse": ButtonStyle.danger,
}
_MENUS: dict[ComponentType, Callable[..., ui.Item["Rows"]]] = {
    ComponentType.string_select: ui.Select,
    ComponentType.role_select: ui.RoleSelect,
    ComponentType.channel_select: ui.ChannelSelect,
    ComponentType.user_select: ui.UserSelect,
}
_MENU_PARTS: dict[str, Callable[[Any], object]] = {
    "options": lambda option: discord.SelectOption(**option),
    "default_values": lambda value: discord.Object(value["id"]),
    "channel_types": discord.ChannelType,
}


def button(label: str, custom_id: str, tone: Tone = "plain", *, enabled: bool = True) -> Component:
    return {
        "type": ComponentType.button.value,
        "custom_id": custom_id,
        "label": clip(label, 80),
        "style": _STYLES[tone].value,
        "disabled": not enabled,
    }


def _select(kind: ComponentType, label: str, custom_id: str, **more: object) -> Row:
    select = {"type": kind.value, "custom_id": custom_id, "placeholder": label}
    return [select | {"min_values": 1, "max_values": 1} | more]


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
    choices = []
    for value, text, note in options:
        choice = {"label": clip(text, 100), "value": value, "default": value in selected}
        choices.append(choice | {"description": clip(note, 100)} if note else choice)
    bounds = {"min_values": fewest, "max_values": min(most, len(options))}
    return _select(ComponentType.string_select, label, custom_id, options=choices, **bounds)


def _optional(kind: str, *current: int | None) -> dict[str, object]:
    return {
        "min_values": 0,
        "default_values": [{"id": str(chosen), "type": kind} for chosen in current if chosen],
    }


def role_menu(label: str, custom_id: str, current: int | None) -> Row:
    return _select(ComponentType.role_select, label, custom_id, **_optional("role", current))


def channel_menu(label: str, custom_id: str, current: int | None) -> Row:
    more = _optional("channel", current) | {"channel_types": [discord.ChannelType.text.value]}
    return _select(ComponentType.channel_select, label, custom_id, **more)


def places_menu(label: str, custom_id: str) -> Row:
    """Any channels that a command can be run in or under."""
    kinds = ("text", "news", "voice", "stage_voice", "forum", "media", "category")
    types = [discord.ChannelType[kind].value for kind in kinds]
    return _select(
        ComponentType.channel_select, label, custom_id, channel_types=types, max_values=MENU_SIZE
    )


def members_menu(label: str, custom_id: str, current: Iterable[int], most: int) -> Row:
    more = _optional("user", *current) | {"max_values": most}
    return _select(ComponentType.user_select, label, custom_id, **more)


def member_menu(label: str, custom_id: str) -> Row:
    return _select(ComponentType.user_select, label, custom_id)


def in_rows(buttons: Sequence[Component]) -> list[Row]:
    return [buttons[start : start + ROW_SIZE] for start in range(0, len(buttons), ROW_SIZE)]


def page_count(items: int, per_page: int) -> int:
    return max(-(-items // per_page), 1)


def paged(items: Sequence[T], page: int, per_page: int) -> tuple[Sequence[T], int, int]:
    """The items on a page, its number and the count. It wraps, as the list may have shrunk."""
    count = page_count(len(items), per_page)
    page %= count
    return items[page * per_page :][:per_page], page, count


def pager(
    page: int, count: int, custom_id: Callable[[int], str], noun: str = "Page"
) -> list[Component]:
    """Buttons that wrap around, so that the last page is one press from the first."""
    if count == 1:
        return []
    label = f"{noun} {page + 1} of {count} · {'Next' if page + 1 < count else 'First'} ›"
    onward = button(label, custom_id((page + 1) % count))
    return [onward] if count == 2 else [button("‹", custom_id((page - 1) % count)), onward]


class Rows(ui.View):
    """Rows of controls, in the form that discord.py's methods take."""

    def __init__(self, rows: Iterable[Row]) -> None:
        super().__init__(timeout=None)
        for number, row in enumerate(filter(None, rows)):
            for component in row:
                self.add_item(_item(component, number))
        # discord.py keeps a live view in memory for good. A stopped one is only sent.
        self.stop()


def _item(component: Component, row: int) -> ui.Item[Rows]:
    options: dict[str, Any] = {**component, "row": row}
    kind = ComponentType(options.pop("type"))
    if kind is ComponentType.button:
        return ui.Button(style=ButtonStyle(options.pop("style")), **options)
    # Discord's documentation asks this of a menu that can be emptied.
    options["required"] = options["min_values"] > 0
    for key, build in _MENU_PARTS.items():
        if key in options:
            options[key] = [build(part) for part in options[key]]
    return _MENUS[kind](**options)


def controls_as_they_are(message: discord.Message) -> ui.View:
    view = ui.View.from_message(message, timeout=None)
    view.stop()
    for item in view.children:
        if isinstance(item, ui.Select | ui.RoleSelect | ui.ChannelSelect | ui.UserSelect):
            item.required = item.min_values > 0
    return view


class FileForm(NamedTuple):
    """A form that asks for one file."""

    title: str
    label: str
    hint: str


def file_modal(form: FileForm, custom_id: str) -> ui.Modal:
    built = ui.Modal(title=clip(form.title, 45), custom_id=custom_id)
    box: ui.FileUpload[ui.Modal] = ui.FileUpload(custom_id="file", min_values=1, max_values=1)
    built.add_item(ui.Label(text=form.label, description=form.hint, component=box))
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
