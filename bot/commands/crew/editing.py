"""A crew's name, goals and ship, and disbanding it."""

from bot import permissions
from bot.commands import confirm
from bot.commands.crew import panel
from bot.interactions import forms
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Redraw, Reply, Stale, Update
from bot.interactions.routes import control, saves
from bot.store import characters, crews
from bot.ui.embeds import notice
from rules.crew import Crew, ShipRule
from rules.parsing.text import fold
from rules.prompts import Form
from rules.refusal import Refusal


def require_free_name(context: Context, name: str, crew_id: int = 0) -> None:
    for taken, holder in crews.ids_by_name(context.db, context.scope).items():
        if holder != crew_id and fold(taken) == fold(name):
            raise Refusal(f"There is already a crew called {taken}. Join it, or pick another name.")


def _required_terms(context: Context, crew_id: int, crew: Crew) -> ShipRule:
    if terms := panel.ship_terms(context, crew, characters.in_crew(context.db, crew_id)):
        return terms
    raise Stale("No game that this crew plays has ships.", panel.message(context, crew_id))


def _form(context: Context, crew_id: int, crew: Crew, verb: str) -> Form:
    return (
        crew.ship_form(_required_terms(context, crew_id, crew))
        if verb == "ship"
        else crew.goals_form()
    )


@control("crew.edit")
def edit(context: Context, crew_id: int, verb: str) -> Reply:
    return [
        Open(
            edit.id(crew_id, verb), _form(context, crew_id, panel.our_crew(context, crew_id), verb)
        )
    ]


@edit.submit
def submit_edit(context: Context, crew_id: int, verb: str) -> Reply:
    crew = panel.our_crew(context, crew_id)
    typed = forms.read_unchanged(context, _form(context, crew_id, crew, verb))
    crew = (
        crew.with_ship(typed, _required_terms(context, crew_id, crew))
        if verb == "ship"
        else crew.with_goals(typed)
    )
    require_free_name(context, crew.name, crew_id)
    crews.save(context.db, crew_id, crew)
    return panel.changed(context, crew_id)


def _disbandable(context: Context, crew_id: int) -> Crew:
    crew = panel.our_crew(context, crew_id)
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
        Redraw(panel.subject(crew_id), panel.DISBANDED),
    ]
