"""`/help` and `/rules`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from bot.features import lookup
from bot.replies import Message, Reply, Send, Update
from bot.routes import control
from bot.store.servers import ServerSettings
from bot.ui.controls import MENU_SIZE, menu, pager
from bot.ui.embeds import block, notice, pages
from bot.ui.text import escape
from bot.visit import Visit
from rules.engine import Game, Topic
from rules.games import GAMES
from rules.library import Library
from rules.prompts import Option
from rules.sheet import Fact, Section
from rules.text import resolve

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


def show_help(visit: Visit) -> Reply:
    start = (
        "**Run `/newchar` and press the blue buttons.**\nEvery click is saved. Stop whenever you "
        "like, and `/newchar` takes you back."
    )
    footer = " ".join(game.credit for game in GAMES.values())
    return [Send(Message(pages("Muster", start, _HELP, footer=footer), private=True))]


def _topics(visit: Visit) -> Iterator[tuple[Game[Any], Topic]]:
    """As this server plays them; in a DM, by the default rules."""
    in_server = visit.interaction.guild_id is not None
    settings = visit.settings if in_server else ServerSettings()
    for game in GAMES.values():
        rules = settings.rules_for(game)
        facts = [Fact(f"{r.title}: {r.shown(r.value)}", r.effect) for r in rules.listed()]
        about = "A GM changes these in /gm setup. A character keeps the ones that it began with."
        house_rules = Topic("House rules", about, [Section("On this server", facts)])
        for topic in (*game.topics(rules, visit.library if in_server else Library()), house_rules):
            yield game, topic


def _by_name(visit: Visit) -> dict[str, tuple[Game[Any], Topic]]:
    return {f"{topic.title} ({game.title})": (game, topic) for game, topic in _topics(visit)}


def suggestions(visit: Visit, typed: str) -> list[Option]:
    options = [Option(name, name, topic.text) for name, (_, topic) in _by_name(visit).items()]
    by_title = lookup.filtered(typed, [option._replace(note="") for option in options])
    return by_title or lookup.filtered(typed, options)


def _message(visit: Visit, typed: str | None, page: int = 0) -> Message:
    topics = _by_name(visit)
    name = resolve(typed, list(topics), "topic") if typed else ""
    rows = [
        menu(
            f"{game.title}…",
            pick_topic.id(game.id),
            [Option(n, topic.title) for n, (of, topic) in topics.items() if of is game][:MENU_SIZE],
        )
        for game in list(GAMES.values())[:4]
    ]
    if not name:
        return Message([notice("Rules", "Any table or ruling, as this server plays it.")], rows)
    game, topic = topics[name]
    blocks = map(block, topic.sections)
    embeds = pages(topic.title, escape(topic.text), blocks, colour=game.colour, author=game.title)
    page %= len(embeds)
    buttons = pager(page, len(embeds), partial(_page_id, name))
    return Message([embeds[page]], [*rows, buttons])


def _page_id(name: str, page: int) -> str:
    return turn_page.id(page, name)


def show(visit: Visit, typed: str | None) -> Reply:
    return [Send(_message(visit, typed).privately())]


@control("rules")
def pick_topic(visit: Visit, game_id: str) -> Reply:
    return [Update(_message(visit, visit.values[0]))]


@control("rules.page")
def turn_page(visit: Visit, page: int, name: str) -> Reply:
    return [Update(_message(visit, name, page))]
