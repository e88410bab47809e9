"""The command itself, and the list of a campaign's crews."""

from bot.commands import lookup
from bot.commands.crew import membership, panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters, crews
from bot.ui.components import MENU_SIZE, button, menu, paged, pager
from bot.ui.embeds import bold, notice
from bot.ui.text import escape
from rules.parsing.names import resolve
from rules.parsing.text import counted
from rules.prompts import Option


def _message(context: Context, page: int) -> Message:
    options = [
        Option(str(i), name) for name, i in crews.ids_by_name(context.db, context.scope).items()
    ]
    shown, page, count = paged(options, page, MENU_SIZE)
    about = "A crew shares goals, and perhaps a ship and its debt. "
    about += (
        f"{escape(context.place)} has {counted(len(options), 'crew')}."
        if options
        else "Form the first!"
    )
    active = characters.active(context.db, context.scope, context.user_id)
    about += f"\nYou would join as {bold(active.name)}." if active and options else ""
    rows = [
        menu("Look at a crew, to join it…", look.id(), shown),
        [
            button("Form a crew…", membership.found.id(), "plain" if options else "forward"),
            *pager(page, count, turn_page.id),
        ],
    ]
    return Message([notice("Crews", about)], rows, private=True)


def suggestions(context: Context, typed: str) -> list[Option]:
    names = crews.ids_by_name(context.db, context.scope)
    return lookup.filtered(typed, [Option(name, name) for name in names])


@saves
def show(context: Context, typed: str | None) -> Reply:
    if typed:
        ids = crews.ids_by_name(context.db, context.scope)
        return [Send(panel.message(context, ids[resolve(typed, list(ids), "crew")]))]
    active = characters.active(context.db, context.scope, context.user_id)
    return [
        Send(
            panel.message(context, active.crew_id)
            if active and active.crew_id
            else _message(context, 0)
        )
    ]


@control("crews")
def open_list(context: Context, page: int) -> Reply:
    return [Send(_message(context, page))]


@control("crews.for")
def open_for(context: Context, character_id: int) -> Reply:
    """The crews of the campaign that the character is in, which may not be its old sheet's."""
    lookup.visible(context, character_id)
    return [Send(_message(context, 0))]


@control("crews.page")
def turn_page(context: Context, page: int) -> Reply:
    return [Update(_message(context, page))]


@control("crews.look")
def look(context: Context) -> Reply:
    return [Update(panel.message(context, int(context.values[0])))]
