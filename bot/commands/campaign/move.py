"""`/campaign move`: bringing a character over from another campaign, if a GM here agrees."""

from functools import partial

from bot.commands import approvals, lookup, redraws, sheet
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, fingerprint, saves
from bot.store import campaigns, character_lists, characters, crews, library, requests
from bot.store.character_lists import Listing
from bot.store.characters import Record
from bot.store.requests import Request
from bot.ui.components import button, pager
from bot.ui.embeds import AMBER, block
from bot.ui.sheets import sheet_pages
from rules.characters.character import Character
from rules.characters.descriptions import between_libraries, with_library
from rules.characters.imports import beyond_creation
from rules.history.events import Detail, Event
from rules.library import Library
from rules.parsing.names import matching
from rules.parsing.text import fold, listed
from rules.prompts import Option
from rules.refusal import Refusal
from rules.sheet import prose


def _elsewhere(context: Context) -> dict[str, Listing]:
    """The member's characters in the server's other campaigns, by label."""
    names = {c.scope.campaign: c.name for c in campaigns.on_server(context.db, context.server_id)}
    found = character_lists.owned_elsewhere(context.db, context.scope, context.user_id)
    apart = lookup.told_apart([listing for _, listing in found], longest=50)
    return {f"{apart[listing.id]} · {names[campaign]}": listing for campaign, listing in found}


def suggestions(context: Context, typed: str) -> list[Option]:
    options = [Option(f"id:{c.id}", label) for label, c in _elsewhere(context).items()]
    return lookup.filtered(typed, options)


def _meant(context: Context, typed: str) -> Record:
    choices = _elsewhere(context)
    where = "Run this in the channel of the campaign that you want to join"
    if not choices:
        raise Refusal(f"You have no character in another campaign. {where}.")
    labels = [label for label, c in choices.items() if fold(typed) in (f"id:{c.id}", fold(c.name))]
    if not (labels := labels or matching(typed, choices)):
        raise Refusal(
            f"You have no such character in another campaign. {where}, or bring "
            f"{listed(list(choices), 'or')} here."
        )
    if len(labels) > 1:
        raise Refusal(f"Pick one from the suggestions: {listed(labels, 'or')}.")
    record = characters.get(context.db, context.server_id, choices[labels[0]].id)
    assert record is not None
    return record


@saves
def ask(context: Context, typed: str) -> Reply:
    record = _meant(context, typed)
    if all(offer.game_id != record.game_id for offer in context.offers):
        raise Refusal(f"{context.campaign.name} does not play {record.game.title}.")
    if any(request.kind == "move" for request in requests.for_character(context.db, record)):
        raise Refusal(f"{record.name} is already waiting to be moved.")
    approvals.require_room(context)
    where = context.channel_id, context.now
    request = requests.add(
        context.db, record, "move", "Move here", *where, decided_in=context.scope
    )
    return [
        Send(Message([approvals.sent(context, "/character list")], private=True)),
        approvals.announce(context, request, review(context, request, record)),
    ]


def _origin(context: Context, record: Record) -> str:
    origin = campaigns.get(context.db, record.scope)
    return origin.name if origin else ""


def _on_arrival(context: Context, record: Record) -> Character:
    old = Library(partial(library.entries, context.db, record.scope))
    return between_libraries(record.character(), old, context.library)


def _seen(character: Character) -> str:
    """It plays on while it waits, and a check changes nothing that the review shows."""
    return fingerprint(character.model_dump_json(exclude={"notes", "last_check"}))


def review(context: Context, request: Request, record: Record, page: int = 0) -> Message:
    arriving, here = _on_arrival(context, record), context.settings.rules_for(record.game)
    character = with_library(arriving, context.library)
    about = f"{record.owner_name} asks to bring this character from {_origin(context, record)}."
    differs = "It keeps the house rules that it was made under." * (here != character.house_rules)
    first = [
        block(prose("Moving to this campaign", about, differs)),
        block(prose("More than creation gives", *beyond_creation(character))),
        approvals.who_can_act(context),
    ]
    embeds = sheet_pages(character, f"{record.owner_name} · {record.game.title}", "", first)
    page %= len(embeds)
    embeds[page].colour = AMBER
    buttons = [
        button("Approve", approve.id(request.id, _seen(arriving)), "approve"),
        button("Send back…", approvals.send_back.id(request.id), "refuse"),
        *pager(page, len(embeds), partial(turn_page.id, request.id)),
    ]
    return Message([embeds[page]], [buttons], shows=request.subject)


@control("move.page")
def turn_page(context: Context, request_id: int, page: int) -> Reply:
    return [Update(review(context, *approvals.pending(context, request_id), page))]


@control("move!")
@saves
def approve(context: Context, request_id: int, seen: str) -> Reply:
    request, record = approvals.pending(context, request_id)
    arriving = _on_arrival(context, record)
    if _seen(arriving) != seen:
        return approvals.changed_since(review(context, request, record))
    db, origin = context.db, record.scope
    details = [Detail("moved_from", _origin(context, record))]
    others = [other for other in requests.for_character(db, record) if other.id != request.id]
    for other in others:
        requests.remove(db, other)
        details.append(Detail("request_withdrawn", other.title))
    if record.crew_id and (old_crew := crews.get(db, origin, record.crew_id)):
        details.append(Detail("left_crew", old_crew.name))
    active_here = characters.active(db, context.scope, record.owner_id)
    active_there = characters.active(db, origin, record.owner_id)
    left_behind = redraws.take_out(context, record)
    # This also ends its Undo, as what that would undo happened at another table.
    characters.save(db, record, arriving)
    characters.move(db, record, context.scope)
    if record.status == "ready":
        characters.activate(db, record)
        details += [Detail("replaces_active", active_here.name)] if active_here else []
    successor = characters.active(db, origin, record.owner_id)
    if successor and active_there and active_there.id == record.id:
        details.append(Detail("active_there", details[0].subject, after=successor.name))
    event = Event("moved", context.campaign.name, details)
    context.log(record, [event], as_gm=True)
    verdict = approvals.decision(context, record, [event])
    arrived = [sheet.message(context, record, is_new=True)]
    return [
        *approvals.conclude(context, request, verdict, arrived),
        *approvals.withdraw(others),
        *left_behind,
    ]
