"""A game's prompt as rows of controls."""

from collections.abc import Callable, Sequence

from bot.ui.components import MENU_SIZE, ROW_SIZE, Component, Row, button, in_rows, menu, page_count
from rules import prompts
from rules.prompts import Button, Choice, Form, Menu, Option

# A button is one tap on a phone and a menu is two, so short choices are buttons.
_MOST_BUTTONS = 10


def menu_pages(controls: Sequence[prompts.Control]) -> int:
    """How many pages it takes to offer every option."""
    counts = [1]
    for control in controls:
        if isinstance(control, Choice | Menu):
            kept = len(control.selected) if isinstance(control, Menu) else 0
            counts.append(page_count(len(control.options) - kept, MENU_SIZE - kept))
    return max(counts)


def _page_of(options: Sequence[Option], selected: Sequence[str], page: int) -> Sequence[Option]:
    """One page of a long menu. What is selected is on every page, so it is never lost."""
    if len(options) <= MENU_SIZE:
        return options
    kept = [option for option in options if option.value in selected]
    others = [option for option in options if option.value not in selected]
    room = MENU_SIZE - len(kept)
    start = page % page_count(len(others), room) * room
    return kept + others[start : start + room]


def prompt_rows(
    controls: Sequence[prompts.Control],
    page: int,
    act_id: Callable[[str, str], str],
    form_id: Callable[[str], str],
) -> list[Row]:
    rows: list[Row] = []
    buttons: list[Component] = []

    def add_menu(row: Row) -> None:
        rows.extend([*in_rows(buttons), row])
        buttons.clear()

    for control in controls:
        match control:
            case Button(verb, label, tone, value, enabled):
                buttons.append(button(label, act_id(verb, value), tone, enabled=enabled))
            case Form(verb, label, _, tone):
                buttons.append(button(f"{label}…", form_id(verb), tone))
            case Choice(verb, label, options, tone):
                is_long = len(options) > _MOST_BUTTONS
                shown = options[:ROW_SIZE] if is_long else options
                buttons += [button(o.label, act_id(verb, o.value), tone) for o in shown]
                if is_long:
                    add_menu(menu(label, act_id(verb, ""), _page_of(options, (), page)))
            case Menu(verb, label, options, selected, fewest, most):
                shown = _page_of(options, selected, page)
                add_menu(menu(label, act_id(verb, ""), shown, selected, fewest, most))
    return rows + in_rows(buttons)
