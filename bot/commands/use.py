"""The sheet's menu that uses a technique, and spends its points."""

from bot.commands import approvals, check, lookup, playing, redraws, sheet, undo
from bot.interactions.context import Context
from bot.interactions.replies import Open, Reply, Send, Stale, Update
from bot.interactions.routes import control, fingerprint, saves
from bot.store.characters import Record
from bot.ui.components import MENU_SIZE, Row, menu
from rules import limits
from rules.characters.character import Character
from rules.characters.descriptions import in_words
from rules.games.fields import in_a_sentence
from rules.parsing.numbers import parse_number
from rules.parsing.text import listed
from rules.play import using
from rules.play.using import Usable
from rules.prompts import Field, Form, Option

# A message has five rows, and a sheet needs the other three.
_MOST_MENUS = 2


def _token(usable: Usable) -> str:
    """It covers the cost, so that an old sheet never spends more than it says."""
    return fingerprint((usable.rule.id, usable.name, usable.described.cost))


def menus(record: Record, character: Character, page: int) -> list[Row]:
    held, rows = using.usable(character) if character.fate == "ready" else [], []
    for place in range(_MOST_MENUS):
        if shown := held[place * MENU_SIZE :][:MENU_SIZE]:
            nouns = listed(list({in_a_sentence(u.rule.singular): 0 for u in shown}), "or", most=2)
            label = f"Use {'another' if place else 'an' if nouns[0] in 'aeiou' else 'a'} {nouns}…"
            options = [Option(_token(u), u.name, in_words(u.described)) for u in shown]
            rows.append(menu(label, pick.id(record.id, page, place), options))
    return rows


def _chosen(context: Context, character_id: int, page: int, token: str) -> tuple[Record, Usable]:
    record = lookup.editable(context, character_id)
    playing.in_play(record)
    for usable in using.usable(sheet.described(context, record)):
        if _token(usable) == token:
            return record, usable
    reason = "Nothing was spent. That has changed since the sheet was drawn, so pick it again."
    raise Stale(reason, sheet.message(context, record, page))


def _use(context: Context, record: Record, page: int, usable: Usable, cost: int) -> Reply:
    character = record.character()
    event, byline = using.use(character, usable, cost), check.rolled_for(context, record)
    used = undo.undoable(context, record, character, event, byline=byline)
    return [
        Update(sheet.message(context, record, page)),
        Send(used) if used.private else approvals.post_here(context, used),
        *redraws.showing(context, record),
    ]


def _cost_form(usable: Usable) -> Form:
    return Form("cost", usable.name, [Field("cost", f"{usable.tracker.name[:35]} to spend", 10)])


@control("use")
@saves
def pick(context: Context, character_id: int, page: int, place: int) -> Reply:
    record, usable = _chosen(context, character_id, page, context.values[0])
    if usable.described.cost is None:
        return [Open(at_cost.id(character_id, page, _token(usable)), _cost_form(usable))]
    return _use(context, record, page, usable, usable.described.cost)


@control("use.cost")
def at_cost(context: Context, character_id: int, page: int, token: str) -> Reply:
    _, usable = _chosen(context, character_id, page, token)
    return [Open(at_cost.id(character_id, page, token), _cost_form(usable))]


@at_cost.submit
def submit(context: Context, character_id: int, page: int, token: str) -> Reply:
    record, usable = _chosen(context, character_id, page, token)
    typed = _cost_form(usable).read(context.fields)["cost"]
    return _use(context, record, page, usable, parse_number(typed, "The cost", 0, limits.COST))
