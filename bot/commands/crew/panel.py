"""A crew's public panel, and keeping every copy of it up to date."""

from collections.abc import Sequence
from functools import partial

from bot import permissions
from bot.commands.crew import directory, editing, membership, purse
from bot.interactions.context import Context
from bot.interactions.replies import Message, Redraw, Reply, Stale, Update
from bot.interactions.routes import control
from bot.store import characters, crews
from bot.store.characters import Record
from bot.ui.components import button, pager
from bot.ui.crews import crew_pages
from bot.ui.embeds import notice
from rules.crew import Crew, ShipRule
from rules.refusal import Refusal

DISBANDED = Message([notice("This crew has disbanded", "/crew shows the others.")])


def subject(crew_id: int) -> str:
    return f"crew:{crew_id}"


def required(context: Context, crew_id: int) -> Crew:
    crew = crews.get(context.db, context.scope, crew_id)
    if crew is None:
        reason = "That crew has disbanded. /crew shows the others."
        # A menu's message is the directory, not this crew's panel.
        raise Refusal(reason) if context.values else Stale(reason, DISBANDED)
    return crew


def our_crew(context: Context, crew_id: int) -> Crew:
    crew = required(context, crew_id)
    members = characters.in_crew(context.db, crew_id)
    if not permissions.is_gm(context) and all(
        member.owner_id != context.user_id for member in members
    ):
        raise Refusal(f"Only members of {crew.name}, or a GM, can change it. Join first.")
    return crew


def ship_terms(context: Context, crew: Crew, members: Sequence[Record]) -> ShipRule | None:
    """Only a game that declares ships gives a crew one. An empty crew goes by those on offer."""
    if crew.ship:
        return crew.ship.terms
    offered = (context.games[offer.game_id] for offer in context.offers if offer.has_ship)
    games = [member.game for member in members] or offered
    return next((game.file.ship for game in games if game.file.ship), None)


def message(context: Context, crew_id: int, page: int = 0) -> Message:
    crew, members = required(context, crew_id), characters.in_crew(context.db, crew_id)
    context.involve(*(member.owner_id for member in members))
    embeds = crew_pages(crew, members, context.library)
    page %= len(embeds)
    terms = ship_terms(context, crew, members)
    rows = [
        [
            button("Join", membership.join.id(crew_id), "forward"),
            button("Name and goals…", editing.edit.id(crew_id, "goals")),
            *([button(f"{terms.name}…", editing.edit.id(crew_id, "ship"))] if terms else []),
            *pager(page, len(embeds), partial(turn_page.id, crew_id)),
        ],
        purse.buttons(crew_id, crew),
        [
            button("All crews", directory.open_list.id(0)),
            button("Leave", membership.leave.id(crew_id), "refuse"),
            button("Disband", editing.ask_to_disband.id(crew_id), "refuse"),
        ],
    ]
    return Message([embeds[page]], rows, shows=subject(crew_id))


def redrawn(context: Context, crew_id: int) -> Redraw:
    return Redraw(subject(crew_id), message(context, crew_id))


def changed(context: Context, crew_id: int) -> Reply:
    others = redrawn(context, crew_id)
    return [Update(others.message), others]


@control("crew")
def turn_page(context: Context, crew_id: int, page: int) -> Reply:
    return [Update(message(context, crew_id, page))]
