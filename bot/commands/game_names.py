"""Finding the game and method that someone means, by id, title or the start of either."""

from collections.abc import Mapping, Sequence

from bot.commands import lookup
from bot.interactions.context import Context
from bot.store.games import Offer
from rules import limits
from rules.games.file import hyphenated
from rules.games.game import Game
from rules.parsing.names import matching, resolve, search_key
from rules.parsing.text import listed, tidy
from rules.prompts import Option
from rules.refusal import Refusal


def current(context: Context, game_id: str) -> Game:
    """The game that a control names."""
    if game_id not in context.games:
        raise Refusal("That game has been removed from this server. Run the command again.")
    return context.games[game_id]


def titles_on_offer(context: Context) -> dict[str, str]:
    return {offer.game_id: offer.game_title for offer in context.offers}


def offers(context: Context, typed_game: str | None, typed_method: str | None) -> list[Offer]:
    """Those on offer that fit, and at least one."""
    found = context.games.offers
    if typed_game:
        game_id = _game_id(context, typed_game)
        found = [offer for offer in found if offer.game_id == game_id]
    if typed_method:
        found = _with_method(found, typed_method)
    if not (switched_on := [offer for offer in found if offer.id not in context.settings.withheld]):
        raise not_on_offer(context, "switched that off")
    return switched_on


def not_on_offer(context: Context, cause: str) -> Refusal:
    others = listed([f"“{offer.title}”" for offer in context.offers], "or")
    return Refusal(f"{context.place}’s GMs have {cause}. You can make {others}.")


def _game_id(context: Context, typed: str) -> str:
    titles, on_offer = context.games.titles, titles_on_offer(context)
    if typed in titles:
        return typed
    for game_id, title in titles.items():
        if search_key(title) == search_key(typed):
            return game_id
    if context.games.was_removed(typed):
        raise not_on_offer(context, "removed that game")
    if hyphenated(typed) in titles:
        return hyphenated(typed)
    # The start of a name means a game on offer, before one that is switched off.
    is_off = matching(typed, [*titles, *titles.values()]) and not matching(
        typed, [*on_offer, *on_offer.values()]
    )
    return _resolved(typed, titles if is_off else on_offer)


def _resolved(typed: str, titles: Mapping[str, str]) -> str:
    ids = {title: game_id for game_id, title in titles.items()}
    return ids[resolve(typed, list(ids), "game", titles)]


def _with_method(found: Sequence[Offer], typed: str) -> list[Offer]:
    names = [name for offer in found for name in (offer.method_id, offer.method_name)]
    meant = matching(typed, names)
    fitting = [offer for offer in found if offer.method_id in meant or offer.method_name in meant]
    if not fitting:
        is_one_game = len({offer.game_id for offer in found}) == 1
        who = found[0].game_title if is_one_game else "This server"
        known = listed(list(dict.fromkeys(offer.method_id for offer in found)), "or")
        raise Refusal(
            f"{who} has no {tidy(typed)[: limits.LABEL]} method. Use {known}, or leave it out."
        )
    return fitting


def game_suggestions(context: Context, typed: str) -> list[Option]:
    titles = titles_on_offer(context).items()
    return lookup.filtered(typed, [Option(game_id, title, game_id) for game_id, title in titles])


def method_suggestions(context: Context, typed: str, typed_game: str | None) -> list[Option]:
    methods: dict[str, Option] = {}
    for offer in offers(context, typed_game, None):
        option = Option(offer.method_id, offer.method_name, offer.method_id)
        methods.setdefault(offer.method_id, option)
    return lookup.filtered(typed, list(methods.values()))
