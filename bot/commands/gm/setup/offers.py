"""Which games and methods are on offer."""

from bot import permissions
from bot.commands import game_names
from bot.commands.gm.setup import panel
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Update
from bot.interactions.routes import control, saves
from bot.ui.components import menu, paged, pager
from bot.ui.embeds import bold
from bot.ui.text import escape
from rules.parsing.text import listed
from rules.prompts import Option
from rules.refusal import Refusal

_PER_PAGE = 10


def _summary(context: Context) -> str:
    titles = listed(list(game_names.titles_on_offer(context).values()), most=3)
    off = len(context.games.offers) - len(context.offers)
    return escape(titles + (f"; {off} switched off" if off else ""))


def _screen(context: Context, page: int = 0) -> Message:
    shown, page, count = paged(context.games.offers, page, _PER_PAGE)
    on = [offer.id for offer in context.offers]
    lines = [
        f"{bold(o.title)}: {'on' if o.id in on else 'off'}\n{escape(o.figures)}".strip()
        for o in shown
    ]
    options = [Option(offer.id, offer.title) for offer in shown]
    return panel.frame(
        context,
        "Games on offer",
        "\n".join([*lines, "", "`/gm games` adds a game of your own."]),
        [],
        [menu("Games on offer", set_offers.id(), options, on, int(count == 1), len(options))],
        pager(page, count, turn_page.id),
    )


TOPIC = panel.SetupTopic("offers", "Games", _summary, _screen)


@control("setup.offers.page")
def turn_page(context: Context, page: int) -> Reply:
    permissions.require_gm(context)
    return [Update(_screen(context, page))]


@control("setup.offers")
@saves
def set_offers(context: Context) -> Reply:
    known, picked = [offer.id for offer in context.games.offers], set(context.values)
    shown = {o.value: o.default for seen in panel.menus_as_seen(context) for o in seen.options}
    ticked = {offer_id for offer_id, is_ticked in shown.items() if is_ticked}
    off = (set(context.settings.withheld) | (ticked - picked)) - (picked - ticked)
    panel.change(context, withheld=[offer_id for offer_id in known if offer_id in off])
    if not context.offers:
        raise Refusal("Leave at least one game on offer.")
    first = next((at for at, offer_id in enumerate(known) if offer_id in shown), 0)
    return [Update(_screen(context, first // _PER_PAGE))]
