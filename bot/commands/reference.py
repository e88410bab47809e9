"""`/help` and `/rules`."""

from bot.commands import contact, lookup
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control
from bot.ui.components import MENU_SIZE, menu, pager
from bot.ui.embeds import block, notice, pages
from bot.ui.text import escape
from rules.games.game import Game
from rules.library import Library
from rules.parsing.names import resolve
from rules.prompts import Option
from rules.reference.topics import contents

# A message has five rows, and the last is for paging.
_MOST_MENUS = 4
_HELP = [
    (
        "Play",
        "`/sheet` shows your character\n`/check` rolls against a skill or stat\n"
        "`/track` and `/rest` keep count of damage and the like\n`/crew` brings the group together",
    ),
    (
        "Manage",
        "`/character` lists, edits, exports and more\n`/rules` explains any table or ruling\n"
        "`/mydata` downloads or deletes your data",
    ),
    ("For GMs", "Start with `/gm setup`. `/gm queue` shows who is waiting for you."),
]
# The setting that hides link previews hides a bot's embeds too, so this can't be in one.
_WITHOUT_EMBEDS = (
    "Start with `/newchar`. If you see nothing below this line, turn on **Show embeds and preview "
    "website links** in Discord’s settings, under Chat."
)


def show_help(context: Context) -> Reply:
    start = (
        "**Run `/newchar` and press the blue buttons.**\nEvery click is saved. Stop whenever you "
        "like, and `/newchar` takes you back."
    )
    footer = " ".join(game.credit for game in context.games.values())
    embeds = pages("Muster", start, [*_HELP, *contact.blocks(context)], footer=footer)
    return [Send(Message(embeds, content=_WITHOUT_EMBEDS, private=True))]


def _contents(game: Game) -> list[Option]:
    return [
        Option(name := f"{title} ({game.title})", name) for title in contents(game, {}, Library())
    ]


def suggestions(context: Context, typed: str) -> list[Option]:
    return lookup.filtered(typed, [o for game in context.games.values() for o in _contents(game)])


def _message(context: Context, typed: str | None, page: int = 0) -> Message:
    rows = [
        menu(
            f"{game.title}…",
            pick_topic.id(game.id),
            [Option(o.value, o.value.rpartition(" (")[0]) for o in _contents(game)[:MENU_SIZE]],
        )
        for game in list(context.games.values())[:_MOST_MENUS]
    ]
    if not typed:
        return Message([notice("Rules", "Any table or ruling, as this server plays it.")], rows)
    games = {option.value: game for game in context.games.values() for option in _contents(game)}
    game = games[name := resolve(typed, list(games), "topic")]
    if context.interaction.guild_id is None:
        topic = contents(game, {}, Library())[name.rpartition(" (")[0]]()
    else:
        topic = contents(game, context.settings.rules_for(game), context.library)[
            name.rpartition(" (")[0]
        ]()
    blocks = map(block, topic.sections)
    embeds = pages(topic.title, escape(topic.text), blocks, colour=game.colour, author=game.title)
    page %= len(embeds)
    buttons = pager(page, len(embeds), lambda to: turn_page.id(to, name))
    return Message([embeds[page]], [*rows, buttons])


def show(context: Context, typed: str | None) -> Reply:
    return [Send(_message(context, typed).privately())]


@control("rules")
def pick_topic(context: Context, game_id: str) -> Reply:
    return [Update(_message(context, context.values[0]))]


@control("rules.page")
def turn_page(context: Context, page: int, name: str) -> Reply:
    return [Update(_message(context, name, page))]
