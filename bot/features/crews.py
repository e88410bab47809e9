"""`/crew`: the group that characters form, with its goals, its ship and its gaps."""

from functools import partial

from bot import forms
from bot.features import confirm, lookup
from bot.replies import Message, Open, Reply, Send, Update
from bot.routes import control, saves
from bot.store import characters, crews
from bot.ui.controls import MENU_SIZE, button, menu, page_count, pager
from bot.ui.crews import crew_pages
from bot.ui.embeds import notice
from bot.visit import Visit
from rules import limits
from rules.crew import Crew
from rules.events import Event
from rules.prompts import Form, Option
from rules.refusal import Refusal
from rules.text import counted, fold, resolve


def _crew(visit: Visit, crew_id: int) -> Crew:
    crew = crews.get(visit.db, visit.server_id, crew_id)
    if crew is None:
        raise Refusal("That crew has disbanded. /crew shows the others.")
    return crew


def _our_crew(visit: Visit, crew_id: int) -> Crew:
    crew = _crew(visit, crew_id)
    members = characters.in_crew(visit.db, crew_id)
    if not visit.is_gm and all(member.owner_id != visit.user_id for member in members):
        raise Refusal(f"Only members of {crew.name}, or a GM, can change it. Join first.")
    return crew


def _message(visit: Visit, crew_id: int, page: int = 0) -> Message:
    embeds = crew_pages(_crew(visit, crew_id), characters.in_crew(visit.db, crew_id), visit.library)
    page %= len(embeds)
    rows = [
        [
            button("Join", join.id(crew_id), "forward"),
            button("Name and goals…", edit.id(crew_id, "goals")),
            button("Ship…", edit.id(crew_id, "ship")),
            *pager(page, len(embeds), partial(turn_page.id, crew_id)),
        ],
        [
            button("All crews", directory.id(0)),
            button("Leave", leave.id(crew_id), "refuse"),
            button("Disband", ask_to_disband.id(crew_id), "refuse"),
        ],
    ]
    return Message([embeds[page]], rows)


def _directory(visit: Visit, page: int) -> Message:
    options = [
        Option(str(i), name) for name, i in crews.ids_by_name(visit.db, visit.server_id).items()
    ]
    count = page_count(len(options), MENU_SIZE)
    page %= count
    about = "A crew shares goals, and perhaps a ship and its debt. "
    about += f"This server has {counted(len(options), 'crew')}." if options else "Form the first!"
    rows = [
        menu("Look at a crew…", look.id(), options[page * MENU_SIZE :][:MENU_SIZE]),
        [button("Form a crew…", found.id(), "forward"), *pager(page, count, directory_page.id)],
    ]
    return Message([notice("Crews", about)], rows, private=True)


def suggestions(visit: Visit, typed: str) -> list[Option]:
    names = crews.ids_by_name(visit.db, visit.server_id)
    return lookup.filtered(typed, [Option(name, name) for name in names])


def show(visit: Visit, typed: str | None) -> Reply:
    if typed:
        ids = crews.ids_by_name(visit.db, visit.server_id)
        return [Send(_message(visit, ids[resolve(typed, list(ids), "crew")]))]
    active = characters.active(visit.db, visit.server_id, visit.user_id)
    return [
        Send(_message(visit, active.crew_id) if active and active.crew_id else _directory(visit, 0))
    ]


@control("crews")
def directory(visit: Visit, page: int) -> Reply:
    return [Send(_directory(visit, page))]


@control("crews.page")
def directory_page(visit: Visit, page: int) -> Reply:
    return [Update(_directory(visit, page))]


@control("crews.look")
def look(visit: Visit) -> Reply:
    return [Update(_message(visit, int(visit.values[0])))]


@control("crew")
def turn_page(visit: Visit, crew_id: int, page: int) -> Reply:
    return [Update(_message(visit, crew_id, page))]


def _require_free_name(visit: Visit, name: str, crew_id: int = 0) -> None:
    for taken, holder in crews.ids_by_name(visit.db, visit.server_id).items():
        if holder != crew_id and fold(taken) == fold(name):
            raise Refusal(f"There is already a crew called {taken}. Join it, or pick another name.")


def _enlist(visit: Visit, crew_id: int, crew: Crew) -> None:
    record = lookup.find(visit, None)
    if record.crew_id == crew_id:
        raise Refusal(f"{record.name} is already in {crew.name}.")
    if record.status != "ready" or record.origin == "npc":
        raise Refusal(f"{record.name} can’t join a crew. Choose another with /character switch.")
    if len(characters.in_crew(visit.db, crew_id)) >= limits.CREW_MEMBERS:
        raise Refusal(f"A crew holds {limits.CREW_MEMBERS} characters, and {crew.name} is full.")
    characters.set_crew(visit.db, record, crew_id)
    visit.log(record, [Event("crew", f"Joined {crew.name}")])


@control("crew.new")
def found(visit: Visit) -> Reply:
    return [Open(found.id(), Crew().goals_form())]


@found.submit
def submit_new(visit: Visit) -> Reply:
    crew = Crew().edited("goals", Crew().goals_form().read(visit.fields))
    _require_free_name(visit, crew.name)
    if len(crews.ids_by_name(visit.db, visit.server_id)) >= limits.CREWS:
        raise Refusal(f"A server holds {limits.CREWS} crews. Disband one first.")
    crew_id = crews.add(visit.db, visit.server_id, crew)
    active = characters.active(visit.db, visit.server_id, visit.user_id)
    # A GM may form a crew for others, and is not made to leave their own for it.
    if not visit.is_gm or (
        active and active.status == "ready" and active.origin != "npc" and not active.crew_id
    ):
        _enlist(visit, crew_id, crew)
    return [Send(_message(visit, crew_id))]


@control("crew.join")
@saves
def join(visit: Visit, crew_id: int) -> Reply:
    _enlist(visit, crew_id, _crew(visit, crew_id))
    joined = _message(visit, crew_id)
    if not visit.panel_id:
        return [Update(Message(content="You’re in.")), Send(joined)]
    return [Update(joined)]


@control("crew.leave")
@saves
def leave(visit: Visit, crew_id: int) -> Reply:
    crew = _crew(visit, crew_id)
    mine = [r for r in characters.in_crew(visit.db, crew_id) if r.owner_id == visit.user_id]
    if not mine:
        raise Refusal(f"You have no character in {crew.name}.")
    for record in mine:
        characters.set_crew(visit.db, record, None)
        visit.log(record, [Event("crew", f"Left {crew.name}")])
    return [Update(_message(visit, crew_id))]


def _form(crew: Crew, verb: str) -> Form:
    return crew.ship_form() if verb == "ship" else crew.goals_form()


@control("crew.edit")
def edit(visit: Visit, crew_id: int, verb: str) -> Reply:
    return [Open(edit.id(crew_id, verb), _form(_our_crew(visit, crew_id), verb))]


@edit.submit
def submit_edit(visit: Visit, crew_id: int, verb: str) -> Reply:
    crew = _our_crew(visit, crew_id)
    crew = crew.edited(verb, forms.read_unchanged(visit, _form(crew, verb)))
    _require_free_name(visit, crew.name, crew_id)
    crews.save(visit.db, crew_id, crew)
    return [Update(_message(visit, crew_id))]


def _disbandable(visit: Visit, crew_id: int) -> Crew:
    crew = _our_crew(visit, crew_id)
    owners = {member.owner_id for member in characters.in_crew(visit.db, crew_id)}
    if not visit.is_gm and owners != {visit.user_id}:
        raise Refusal("Only a GM, or the last player left in a crew, can disband it.")
    return crew


@control("crew.disband")
def ask_to_disband(visit: Visit, crew_id: int) -> Reply:
    question = f"Disband {_disbandable(visit, crew_id).name}?"
    warning = "Its goals and ship are lost for good. The characters are kept."
    return confirm.ask(question, warning, "Disband", disband.id(crew_id))


@control("crew.disband!")
@saves
def disband(visit: Visit, crew_id: int) -> Reply:
    crew = _disbandable(visit, crew_id)
    crews.delete(visit.db, crew_id)
    return [Update(Message([notice(f"{crew.name} has disbanded")]))]
