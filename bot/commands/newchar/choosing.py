"""Which game, and which of its methods, a new character is made in."""

from bot.interactions.context import Context
from bot.interactions.replies import Message
from bot.store.games import Offer
from bot.ui import text
from bot.ui.components import button, in_rows
from bot.ui.embeds import pages
from rules.parsing.text import listed
from rules.refusal import Refusal


def offers(context: Context, game_id: str | None, method_id: str | None) -> list[Offer]:
    if game_id and method_id:
        context.games[game_id].method(method_id)
    found = [
        offer
        for offer in context.offers
        if game_id in (None, offer.game_id) and method_id in (None, offer.method_id)
    ]
    if not found:
        raise _switched_off(context)
    return found


def chosen(context: Context, offer_id: str) -> Offer:
    if offer := next((offer for offer in context.offers if offer.id == offer_id), None):
        return offer
    raise _switched_off(context)


def _switched_off(context: Context) -> Refusal:
    others = listed([f"“{offer.title}”" for offer in context.offers], "or")
    return Refusal(f"This server’s GMs have switched that off. You can make {others}.")


def question(context: Context, offered: list[Offer]) -> Message:
    blocks = [(text.escape(offer.title), text.escape(offer.summary)) for offer in offered]
    embeds = pages("Which game?", "", blocks, author=f"{context.user_name} · new character")
    buttons = [button(o.title, f"new:{context.user_id}:{o.id}", "forward") for o in offered]
    return Message(embeds, in_rows(buttons))
