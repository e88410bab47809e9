"""Which game, and which of its methods, a new character is made in."""

from collections.abc import Sequence

from bot.commands import game_names
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Update
from bot.interactions.routes import control
from bot.store.games import Offer
from bot.ui.components import MENU_SIZE, ROW_SIZE, button, menu, paged, pager
from bot.ui.embeds import pages
from bot.ui.text import clip, escape
from rules.prompts import Option
from rules.refusal import Refusal

_LONGEST_SUMMARY = 300
_NO_SUMMARY = "One of this server’s own games."


def chosen(context: Context, offer_id: str) -> Offer:
    if offer := next((offer for offer in context.offers if offer.id == offer_id), None):
        return offer
    is_known = any(offer.id == offer_id for offer in context.games.offers)
    raise game_names.not_on_offer(context, "switched that off" if is_known else "removed that")


def question(context: Context, offered: Sequence[Offer], page: int = 0) -> Message:
    """A button each for a few, and a menu for more. Both lead to `start.choose`."""
    author, choose = f"{context.user_name} · new character", f"new:{context.user_id}:"
    if len(offered) <= ROW_SIZE:
        blocks = [
            (escape(offer.title), escape(clip(offer.summary, _LONGEST_SUMMARY)) or _NO_SUMMARY)
            for offer in offered
        ]
        buttons = [button(offer.title, choose + offer.id, "forward") for offer in offered]
        return Message(pages("Which game?", "", blocks, author=author), [buttons])
    shown, page, count = paged(offered, page, MENU_SIZE)
    options = [Option(o.id, o.title, o.summary) for o in shown]
    method_id = offered[0].method_id if len({o.method_id for o in offered}) == 1 else ""
    rows = [
        menu("Choose a game…", choose, options),
        pager(page, count, lambda to: turn_page.id(context.user_id, to, method_id)),
    ]
    about = "Choose one below, or name it: `/newchar game:`"
    return Message(pages("Which game?", about, author=author), rows)


def require_asker(context: Context, owner_id: int) -> None:
    if owner_id != context.user_id:
        raise Refusal("This is someone else’s new character. Make your own with /newchar.")


@control("new.page")
def turn_page(context: Context, owner_id: int, page: int, method_id: str) -> Reply:
    require_asker(context, owner_id)
    return [Update(question(context, game_names.offers(context, None, method_id), page))]
