"""One list, a page at a time, and the way to the others."""

from functools import partial

from bot import permissions
from bot.commands import game_names
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.ui.components import Row, button, menu, paged, pager
from bot.ui.embeds import AMBER, GREEN, bold, notice, pages
from bot.ui.handles import digest, handle
from bot.ui.text import clip, escape
from rules.games.built_in import BUILT_IN_GAMES
from rules.games.game import Game
from rules.library import Catalogue, Entry
from rules.parsing.text import fold
from rules.prompts import Option
from rules.refusal import Refusal

# Routes that this panel leads to, which are declared in the files that handle them.
ADD = "library.add"
ENTRY = "library.entry"
_PER_PAGE = 15
# What a form's id has room for, beside a game's id, an entry's digest and a campaign's mark.
_LONGEST_LIST_HANDLE = 12


def handle_of(catalogue: Catalogue) -> str:
    game_id, _, list_id = catalogue.id.partition("/")
    return f"{game_id}/{handle(list_id, _LONGEST_LIST_HANDLE)}"


def catalogue_for(context: Context, catalogue_handle: str) -> Catalogue:
    permissions.require_gm(context)
    game = game_names.current(context, catalogue_handle.partition("/")[0])
    for catalogue in game.catalogues.values():
        if handle_of(catalogue) == catalogue_handle:
            return catalogue
    raise Refusal(f"A new version of {game.title} has dropped that list. Run /gm library again.")


def line(entry: Entry) -> str:
    name = f"~~{escape(entry.name)}~~ (hidden)" if entry.hidden else bold(entry.name)
    return f"{name} · {escape(clip(entry.note, 100))}" if entry.note else name


def _other_lists(game: Game, current: Catalogue | None) -> Row:
    """This game's lists and the built-in ones. Another uploaded game loads once it is picked."""
    games = {game.id: game} | BUILT_IN_GAMES
    catalogues = [
        catalogue
        for g in games.values()
        for catalogue in g.catalogues.values()
        if catalogue is not current
    ]
    options = [Option(handle_of(catalogue), catalogue.title) for catalogue in catalogues]
    return menu("Choose another list…", pick_catalogue.id(), options)


def _other_games(context: Context, game: Game) -> Row:
    options = [Option(*named) for named in context.games.uploaded.items() if named[0] != game.id]
    return menu("Lists of this server’s own games…", pick_game.id(), options)


def _in_order(context: Context, catalogue: Catalogue) -> list[Entry]:
    return sorted(context.library.everything(catalogue), key=lambda entry: entry.name.casefold())


def page_of(context: Context, catalogue: Catalogue, name: str) -> int:
    names = [fold(entry.name) for entry in _in_order(context, catalogue)]
    return names.index(fold(name)) // _PER_PAGE if fold(name) in names else 0


def message(context: Context, catalogue: Catalogue, page: int = 0, news: str = "") -> Message:
    """News goes last, since a phone shows the foot of a long message."""
    entries = _in_order(context, catalogue)
    shown, page, count = paged(entries, page, _PER_PAGE)
    embeds = pages(
        catalogue.title,
        "",
        [(f"{len(entries)} in all", "\n".join(map(line, shown)))],
        colour=AMBER,
        footer="Characters keep the names that they have.",
    )
    embeds += [notice("", escape(news), GREEN)] if news else []
    game, here = context.games[catalogue.id.partition("/")[0]], handle_of(catalogue)
    options = [Option(digest(entry.key), entry.name, entry.note) for entry in shown]
    rows = [
        _other_games(context, game),
        _other_lists(game, catalogue),
        menu("Rename or remove…", f"{ENTRY}:{here}:{page}", options),
        [
            button("Add…", f"{ADD}:{here}", "forward"),
            *pager(page, count, partial(turn_page.id, here)),
        ],
    ]
    return Message(embeds, rows, private=True)


def _first_list(context: Context, game: Game) -> Message:
    if game.catalogues:
        return message(context, next(iter(game.catalogues.values())))
    about = notice(game.title, "This game has no list that a GM can add to.", AMBER)
    rows = [_other_games(context, game), _other_lists(game, None)]
    return Message([about], rows, private=True)


def show(context: Context) -> Reply:
    permissions.require_gm(context)
    return [Send(_first_list(context, context.games[context.offers[0].game_id]))]


@control("library.game")
def pick_game(context: Context) -> Reply:
    permissions.require_gm(context)
    return [Update(_first_list(context, game_names.current(context, context.values[0])))]


@control("library.shelf")
def pick_catalogue(context: Context) -> Reply:
    return [Update(message(context, catalogue_for(context, context.values[0])))]


@control("library")
def turn_page(context: Context, catalogue_handle: str, page: int) -> Reply:
    return [Update(message(context, catalogue_for(context, catalogue_handle), page))]
