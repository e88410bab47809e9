"""Forming, joining and leaving a crew."""

from bot import permissions
from bot.commands import confirm, lookup
from bot.commands.crew import editing, panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Redraw, Reply, Send, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import characters, crews
from bot.store.characters import Record
from bot.ui.embeds import bold, notice
from rules import limits
from rules.crew import Crew
from rules.history.events import Event
from rules.refusal import Refusal


def _enlist(context: Context, record: Record, crew_id: int, crew: Crew) -> Reply:
    """Returns the redrawing of the crew that the character leaves for this one, if any."""
    if record.crew_id == crew_id:
        raise Stale(f"{record.name} is already in {crew.name}.", panel.message(context, crew_id))
    if not permissions.may_join_crew(record):
        raise Refusal(f"{record.name} can’t join a crew. Choose another with /character switch.")
    if len(characters.in_crew(context.db, crew_id)) >= limits.CREW_MEMBERS:
        reason = f"A crew holds {limits.CREW_MEMBERS} characters, and {crew.name} is full."
        raise Stale(reason, panel.message(context, crew_id))
    if former_id := record.crew_id:
        context.log(record, [Event("left", panel.required(context, former_id).name)])
    characters.set_crew(context.db, record, crew_id)
    context.log(record, [Event("joined", crew.name)])
    return [panel.redrawn(context, former_id)] if former_id else []


@control("crew.new")
def found(context: Context) -> Reply:
    return [Open(found.id(), Crew().goals_form())]


@found.submit
def submit_new(context: Context) -> Reply:
    crew = Crew().with_goals(Crew().goals_form().read(context.fields))
    editing.require_free_name(context, crew.name)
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
    return [Send(panel.message(context, crew_id)), *left]


@control("crew.join")
@saves
def join(context: Context, crew_id: int) -> Reply:
    crew, record = panel.required(context, crew_id), lookup.find(context, None)
    if record.crew_id not in (None, crew_id) and permissions.may_join_crew(record):
        return _ask_to_change(context, record, crew_id)
    left = _enlist(context, record, crew_id, crew)
    if context.panel_id:
        return [*panel.changed(context, crew_id), *left]
    joined = panel.message(context, crew_id)
    # Redrawn first, so that the new panel is not counted among those that are out of date.
    return [
        Update(Message(content="You’re in.")),
        Redraw(panel.subject(crew_id), joined),
        Send(joined),
        *left,
    ]


def _ask_to_change(context: Context, record: Record, crew_id: int) -> Reply:
    assert record.crew_id is not None
    old, new = panel.required(context, record.crew_id).name, panel.required(context, crew_id).name
    warning = f"A character is in one crew at a time, and {bold(record.name)} is in {bold(old)}."
    yes = change.id(crew_id, record.id, record.crew_id)
    return confirm.ask(f"Leave {old} for {new}?", warning, "Leave and join", yes)


@control("crew.join!")
@saves
def change(context: Context, crew_id: int, character_id: int, former_id: int) -> Reply:
    record, crew = lookup.find(context, None), panel.required(context, crew_id)
    if (record.id, record.crew_id) != (character_id, former_id):
        raise Refusal("Your active character or its crew has changed. Press Join again.")
    done = notice(
        f"{record.name} has joined {crew.name}",
        f"Left {bold(panel.required(context, former_id).name)}.",
    )
    left = _enlist(context, record, crew_id, crew)
    return [Update(Message([done])), panel.redrawn(context, crew_id), *left]


@control("crew.leave")
@saves
def leave(context: Context, crew_id: int) -> Reply:
    crew = panel.required(context, crew_id)
    mine = [r for r in characters.in_crew(context.db, crew_id) if r.owner_id == context.user_id]
    if not mine:
        raise Stale(f"You have no character in {crew.name}.", panel.message(context, crew_id))
    for record in mine:
        characters.set_crew(context.db, record, None)
        context.log(record, [Event("left", crew.name)])
    return panel.changed(context, crew_id)
