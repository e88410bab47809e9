"""`/rules`: any table, ruling or skill."""

from bot.commands import lookup
from bot.commands.rulebooks import Heading, Rulebooks
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.ui.components import MENU_SIZE, Row, menu, paged, pager
from bot.ui.embeds import block, notice, pages
from bot.ui.text import escape
from rules.games.built_in import BUILT_IN_GAMES
from rules.games.game import Game
from rules.parsing.names import matching, resolve
from rules.prompts import Option
from rules.refusal import Refusal

# The value of the option that turns a long menu's page, before the page's number.
_MORE = ">"
_GONE = "That topic is not in the rules here any more. Run /rules again."


def suggestions(context: Context, typed: str) -> list[Option]:
    books = Rulebooks(context)
    games = books.likely(typed)
    headings = [heading for game in games for heading in books.topics(game)]
    if typed.strip():
        headings += [heading for game in games for heading in books.skills(game)]
    found = lookup.filtered(typed, [Option(str(n), h.label) for n, h in enumerate(headings)])
    return [Option(headings[int(o.value)].id, o.label) for o in found[:MENU_SIZE]]


def _find(books: Rulebooks, typed: str) -> Heading:
    """A topic before a skill, and the member's own game before another."""
    if heading := books.heading(typed):
        return heading
    games = books.likely(typed)
    topics = {h.label: h for game in games for h in books.topics(game)}
    headings = topics
    if not matching(typed, topics):
        headings = {h.label: h for game in games for h in books.skills(game)} | topics
    matches = [headings[label] for label in matching(typed, headings)]
    whole = matching(typed, [heading.title for heading in matches])
    matches = [heading for heading in matches if heading.title in whole] or matches
    own = [h for h in matches if books.own_game and h.game.id == books.own_game.id]
    labels = [heading.label for heading in own or matches] or list(topics)
    return headings[resolve(typed, labels, "topic")]


def _topic_menu(books: Rulebooks, game: Game, page: int, current: Heading | None) -> Row:
    options = [Option(heading.id, heading.title) for heading in books.topics(game)]
    if len(options) > MENU_SIZE:
        size, values = MENU_SIZE - 1, [option.value for option in options]
        page = values.index(current.id) // size if current and current.id in values else page
        shown, page, count = paged(options, page, size)
        more = Option(f"{_MORE}{page + 1}", "More topics…", f"This is page {page + 1} of {count}")
        options = [*shown, more]
    return menu(f"{game.title}…", pick_topic.id(game.id), options)


def _menus(
    books: Rulebooks, game: Game | None, page: int = 0, current: Heading | None = None
) -> list[Row]:
    """One for each built-in game, unless the server has its own. Then one game is open at once."""
    if books.titles.keys() <= BUILT_IN_GAMES.keys():
        return [_topic_menu(books, books.game(key), page, current) for key in books.titles]
    if len(books.titles) == 1:
        return [_topic_menu(books, books.game(*books.titles), page, current)]
    others = [Option(*named) for named in books.titles.items() if not game or named[0] != game.id]
    games = menu("Another game…" if game else "Choose a game…", pick_game.id(), others)
    return [_topic_menu(books, game, page, current), games] if game else [games]


def _contents(books: Rulebooks, game: Game | None, page: int = 0) -> Message:
    embeds = [notice("Rules", "Any table, ruling or skill, as it is played here.")]
    if game and game.id not in BUILT_IN_GAMES:
        about = escape(game.file.summary)
        embeds = pages(game.title, about, colour=game.colour, author="Rules", footer=game.credit)
    return Message(embeds, _menus(books, game, page))


def _page(books: Rulebooks, heading: Heading | None, page: int = 0) -> Message:
    if heading is None:
        raise Refusal(_GONE)
    game, topic = heading.game, heading.make()
    blocks = map(block, topic.sections)
    embeds = pages(topic.title, escape(topic.text), blocks, colour=game.colour, author=game.title)
    page %= len(embeds)
    buttons = pager(page, len(embeds), lambda to: turn_page.id(to, heading.id))
    return Message([embeds[page]], [*_menus(books, game, current=heading), buttons])


def show(context: Context, typed: str | None) -> Reply:
    books = Rulebooks(context)
    if typed:
        return [Send(_page(books, _find(books, typed)).privately())]
    game_id = books.own_game.id if books.own_game else next(iter(books.titles))
    is_obvious = books.own_game or len(books.titles) == 1
    return [Send(_contents(books, books.game(game_id) if is_obvious else None).privately())]


@control("rules.game")
def pick_game(context: Context) -> Reply:
    books = Rulebooks(context)
    return [Update(_contents(books, books.game(context.values[0])))]


@control("rules")
def pick_topic(context: Context, game_id: str) -> Reply:
    books, (value,) = Rulebooks(context), context.values
    if value.startswith(_MORE):
        return [Update(_contents(books, books.game(game_id), int(value.removeprefix(_MORE))))]
    return [Update(_page(books, books.heading(value)))]


@control("rules.page")
def turn_page(context: Context, page: int, heading_id: str) -> Reply:
    books = Rulebooks(context)
    return [Update(_page(books, books.heading(heading_id), page))]
