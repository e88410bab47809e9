"""`/crew`: the group that characters form, with its goals, its ship and its gaps."""

from collections.abc import Sequence
from functools import partial

from bot import permissions
from bot.commands import confirm, lookup, purse
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Redraw, Reply, Send, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import characters, crews
from bot.store.characters import Record
from bot.ui.components import MENU_SIZE, button, menu, paged, pager
from bot.ui.crews import crew_pages
from bot.ui.embeds import bold, notice
from bot.ui.text import escape
from rules import limits
from rules.crew import Crew, ShipRule
from rules.history.events import Event
from rules.parsing.names import resolve
from rules.parsing.text import counted, fold
from rules.prompts import Form, Option
from rules.refusal import Refusal

_DISBANDED = Message([notice("This crew has disbanded", "/crew shows the others.")])


def _subject(crew_id: int) -> str:
    return f"crew:{crew_id}"


def _crew(context: Context, crew_id: int) -> Crew:
    crew = crews.get(context.db, context.scope, crew_id)
    if crew is None:
        reason = "That crew has disbanded. /crew shows the others."
        # A menu's message is the directory, not this crew's panel.
        raise Refusal(reason) if context.values else Stale(reason, _DISBANDED)
    return crew


def our_crew(context: Context, crew_id: int) -> Crew:
    crew = _crew(context, crew_id)
    members = characters.in_crew(context.db, crew_id)
    if not permissions.is_gm(context) and all(
        member.owner_id != context.user_id for member in members
    ):
        raise Refusal(f"Only members of {crew.name}, or a GM, can change it. Join first.")
    return crew


def _ship_terms(context: Context, crew: Crew, members: Sequence[Record]) -> ShipRule | None:
    """Only a game that declares ships gives a crew one. An empty crew goes by those on offer."""
    if crew.ship:
        return crew.ship.terms
    offered = (context.games[offer.game_id] for offer in context.offers if offer.has_ship)
    games = [member.game for member in members] or offered
    return next((game.file.ship for game in games if game.file.ship), None)


def _message(context: Context, crew_id: int, page: int = 0) -> Message:
    crew, members = _crew(context, crew_id), characters.in_crew(context.db, crew_id)
    context.involve(*(member.owner_id for member in members))
    embeds = crew_pages(crew, members, context.library)
    page %= len(embeds)
    terms = _ship_terms(context, crew, members)
    rows = [
        [
            button("Join", join.id(crew_id), "forward"),
            button("Name and goals…", edit.id(crew_id, "goals")),
            *([button(f"{terms.name}…", edit.id(crew_id, "ship"))] if terms else []),
            *pager(page, len(embeds), partial(turn_page.id, crew_id)),
        ],
        purse.buttons(crew_id, crew),
        [
            button("All crews", directory.id(0)),
            button("Leave", leave.id(crew_id), "refuse"),
            button("Disband", ask_to_disband.id(crew_id), "refuse"),
        ],
    ]
    return Message([embeds[page]], rows, shows=_subject(crew_id))


def redrawn(context: Context, crew_id: int) -> Redraw:
    return Redraw(_subject(crew_id), _message(context, crew_id))


def changed(context: Context, crew_id: int) -> Reply:
    others = redrawn(context, crew_id)
    return [Update(others.message), others]


def _directory(context: Context, page: int) -> Message:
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
    rows = [
        menu("Look at a crew…", look.id(), shown),
        [button("Form a crew…", found.id(), "forward"), *pager(page, count, directory_page.id)],
    ]
    return Message([notice("Crews", about)], rows, private=True)


def suggestions(context: Context, typed: str) -> list[Option]:
    names = crews.ids_by_name(context.db, context.scope)
    return lookup.filtered(typed, [Option(name, name) for name in names])


@saves
def show(context: Context, typed: str | None) -> Reply:
    if typed:
        ids = crews.ids_by_name(context.db, context.scope)
        return [Send(_message(context, ids[resolve(typed, list(ids), "crew")]))]
    active = characters.active(context.db, context.scope, context.user_id)
    return [
        Send(
            _message(context, active.crew_id)
            if active and active.crew_id
            else _directory(context, 0)
        )
    ]


@control("crews")
def directory(context: Context, page: int) -> Reply:
    return [Send(_directory(context, page))]


@control("crews.page")
def directory_page(context: Context, page: int) -> Reply:
    return [Update(_directory(context, page))]


@control("crews.look")
def look(context: Context) -> Reply:
    return [Update(_message(context, int(context.values[0])))]


@control("crew")
def turn_page(context: Context, crew_id: int, page: int) -> Reply:
    return [Update(_message(context, crew_id, page))]


def _require_free_name(context: Context, name: str, crew_id: int = 0) -> None:
    for taken, holder in crews.ids_by_name(context.db, context.scope).items():
        if holder != crew_id and fold(taken) == fold(name):
            raise Refusal(f"There is already a crew called {taken}. Join it, or pick another name.")


def _enlist(context: Context, record: Record, crew_id: int, crew: Crew) -> Reply:
    """Returns the redrawing of the crew that the character leaves for this one, if any."""
    if record.crew_id == crew_id:
        raise Stale(f"{record.name} is already in {crew.name}.", _message(context, crew_id))
    if not permissions.may_join_crew(record):
        raise Refusal(f"{record.name} can’t join a crew. Choose another with /character switch.")
    if len(characters.in_crew(context.db, crew_id)) >= limits.CREW_MEMBERS:
        reason = f"A crew holds {limits.CREW_MEMBERS} characters, and {crew.name} is full."
        raise Stale(reason, _message(context, crew_id))
    if former_id := record.crew_id:
        context.log(record, [Event("left", _crew(context, former_id).name)])
    characters.set_crew(context.db, record, crew_id)
    context.log(record, [Event("joined", crew.name)])
    return [redrawn(context, former_id)] if former_id else []


@control("crew.new")
def found(context: Context) -> Reply:
    return [Open(found.id(), Crew().goals_form())]


@found.submit
def submit_new(context: Context) -> Reply:
    crew = Crew().with_goals(Crew().goals_form().read(context.fields))
    _require_free_name(context, crew.name)
    if len(crews.ids_by_name(context.db, context.scope)) >= limits.CREWS:
        raise Refusal(f"{context.place} holds at most {limits.CREWS} crews. Disband one first.")
    crew_id = crews.add(context.db, context.scope, crew)
    active = characters.active(context.db, context.scope, context.user_id)
    left: Reply = []
    # A GM may form a crew for others, and is not asked to leave their own for it.
    if permissions.is_gm(context):
        if active and permissions.may_join_crew(active) and not active.crew_id:
            left = _enlist(context, active, crew_id, crew)
    elif active and permissions.may_join_crew(active) and active.crew_id:
        left = _ask_to_change(context, active, crew_id)
    else:
        left = _enlist(context, lookup.find(context, None), crew_id, crew)
    return [Send(_message(context, crew_id)), *left]


@control("crew.join")
@saves
def join(context: Context, crew_id: int) -> Reply:
    crew, record = _crew(context, crew_id), lookup.find(context, None)
    if record.crew_id not in (None, crew_id) and permissions.may_join_crew(record):
        return _ask_to_change(context, record, crew_id)
    left = _enlist(context, record, crew_id, crew)
    if context.panel_id:
        return [*changed(context, crew_id), *left]
    panel = _message(context, crew_id)
    # Redrawn first, so that the new panel is not counted among those that are out of date.
    return [
        Update(Message(content="You’re in.")),
        Redraw(_subject(crew_id), panel),
        Send(panel),
        *left,
    ]


def _ask_to_change(context: Context, record: Record, crew_id: int) -> Reply:
    assert record.crew_id is not None
    old, new = _crew(context, record.crew_id).name, _crew(context, crew_id).name
    warning = f"A character is in one crew at a time, and {bold(record.name)} is in {bold(old)}."
    yes = change.id(crew_id, record.id, record.crew_id)
    return confirm.ask(f"Leave {old} for {new}?", warning, "Leave and join", yes)


@control("crew.join!")
@saves
def change(context: Context, crew_id: int, character_id: int, former_id: int) -> Reply:
    record, crew = lookup.find(context, None), _crew(context, crew_id)
    if (record.id, record.crew_id) != (character_id, former_id):
        raise Refusal("Your active character or its crew has changed. Press Join again.")
    done = notice(
        f"{record.name} has joined {crew.name}", f"Left {bold(_crew(context, former_id).name)}."
    )
    left = _enlist(context, record, crew_id, crew)
    return [Update(Message([done])), redrawn(context, crew_id), *left]


@control("crew.leave")
@saves
def leave(context: Context, crew_id: int) -> Reply:
    crew = _crew(context, crew_id)
    mine = [r for r in characters.in_crew(context.db, crew_id) if r.owner_id == context.user_id]
    if not mine:
        raise Stale(f"You have no character in {crew.name}.", _message(context, crew_id))
    for record in mine:
        characters.set_crew(context.db, record, None)
        context.log(record, [Event("left", crew.name)])
    return changed(context, crew_id)


def _required_terms(context: Context, crew_id: int, crew: Crew) -> ShipRule:
    if terms := _ship_terms(context, crew, characters.in_crew(context.db, crew_id)):
        return terms
    raise Stale("No game that this crew plays has ships.", _message(context, crew_id))


def _form(context: Context, crew_id: int, crew: Crew, verb: str) -> Form:
    return (
        crew.ship_form(_required_terms(context, crew_id, crew))
        if verb == "ship"
        else crew.goals_form()
    )


@control("crew.edit")
def edit(context: Context, crew_id: int, verb: str) -> Reply:
    return [Open(edit.id(crew_id, verb), _form(context, crew_id, our_crew(context, crew_id), verb))]


@edit.submit
def submit_edit(context: Context, crew_id: int, verb: str) -> Reply:
    crew = our_crew(context, crew_id)
    typed = forms.read_unchanged(context, _form(context, crew_id, crew, verb))
    crew = (
        crew.with_ship(typed, _required_terms(context, crew_id, crew))
        if verb == "ship"
        else crew.with_goals(typed)
    )
    _require_free_name(context, crew.name, crew_id)
    crews.save(context.db, crew_id, crew)
    return changed(context, crew_id)


def _disbandable(context: Context, crew_id: int) -> Crew:
    crew = our_crew(context, crew_id)
    owners = {member.owner_id for member in characters.in_crew(context.db, crew_id)}
    if not permissions.is_gm(context) and owners != {context.user_id}:
        raise Refusal("Only a GM, or the last player left in a crew, can disband it.")
    return crew


@control("crew.disband")
def ask_to_disband(context: Context, crew_id: int) -> Reply:
    question = f"Disband {_disbandable(context, crew_id).name}?"
    warning = "Its goals, ship and purse are lost for good. The characters are kept."
    return confirm.ask(question, warning, "Disband", disband.id(crew_id))


@control("crew.disband!")
@saves
def disband(context: Context, crew_id: int) -> Reply:
    crew = _disbandable(context, crew_id)
    crews.delete(context.db, crew_id)
    return [
        Update(Message([notice(f"{crew.name} has disbanded")])),
        Redraw(_subject(crew_id), _DISBANDED),
    ]
