"""Making the characters that a GM asks for, before anything is stored."""

from typing import NamedTuple

from bot import permissions
from bot.commands import game_names
from bot.interactions.context import Context, Reader
from bot.pacing import Pacer
from rules import limits
from rules.creation import premade
from rules.creation.draft import Plan
from rules.creation.premade import Premade
from rules.games.game import Game
from rules.games.lists import NAME
from rules.parsing.text import checked
from rules.refusal import Refusal

_MOST_TRIES = 1000


class Order(NamedTuple):
    """The command's options, as typed."""

    game: str
    how_many: int
    method: str | None
    terms: int | None
    name: str | None
    concept: str | None


async def roll_up(read: Reader, order: Order) -> list[Premade]:
    """One try at a time, with a pause for other people's clicks: a long career takes many."""

    def chosen(context: Context) -> tuple[Game, str]:
        permissions.require_gm(context)
        offer = game_names.offers(context, order.game, order.method)[0]
        return context.games[offer.game_id], offer.method_id

    game, method_id = read(chosen)
    concept = checked(order.concept or "", limits.SENTENCE, required=False)
    made: list[Premade] = []

    def one_try(context: Context) -> Premade | None:
        rules, name = context.settings.rules_for(game), _name(order, len(made) + 1)
        text = premade.concept_text(game, method_id, rules)
        texts = {NAME: name} | ({text.id: concept} if text else {})
        plan = Plan(context.dice, order.terms, library=context.library, texts=texts)
        tried = next(premade.attempts(game, method_id, rules, plan))
        # A game may roll its names on a table, and may have no place for a concept.
        tried.character.name = name or tried.character.name
        tried.character.notes = "" if text else concept
        return tried if premade.is_as_planned(tried.character, plan) else None

    pacer = Pacer()
    for _ in range(_MOST_TRIES):
        if tried := read(one_try):
            made.append(tried)
        if len(made) == order.how_many:
            return made
        await pacer.pause_if_due()
    raise Refusal(premade.HOPELESS)


def _name(order: Order, number: int) -> str:
    name = checked(order.name or "", limits.NAME, required=False)
    ending = f" {number}" if name and order.how_many > 1 else ""
    return name[: limits.NAME - len(ending)].rstrip() + ending
