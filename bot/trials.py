"""Checking a game file and playing it through, for `/gm games` and `muster game check`.

The bot runs this in a worker, so it takes and gives only plain data.
"""

from typing import NamedTuple

from rules.games.game import Game
from rules.games.loading import load
from rules.games.playtest import Figures, playtest
from rules.library import Library
from rules.parsing.names import search_key
from rules.reference import offered
from rules.reference.topics import contents

CHARACTERS = 100


class MethodFigures(NamedTuple):
    method: str
    deaths: str
    # Of the survivors: each number's name and mean.
    means: list[tuple[str, str]]


class Trial(NamedTuple):
    document: str
    # The search key of everything that its `/rules` can find, each between line breaks.
    topics: str
    figures: list[MethodFigures]
    # A living character of the first method, as it is stored.
    sample: str


def run(source: bytes, characters: int = CHARACTERS) -> Trial:
    """Raises `Mistakes` with all that is wrong."""
    game, document = load(source)
    played = playtest(game, characters)
    return Trial(document, topics_of(game), list(map(_in_words, played)), played[0].sample.stored())


def _in_words(figures: Figures) -> MethodFigures:
    rate = f"{figures.deaths / figures.attempts:.0%}" if figures.deaths else "None"
    return MethodFigures(
        str(figures.method),
        f"{rate} of {figures.attempts:,} died in creation",
        [(str(name), f"{mean:,.1f}") for name, mean in figures.means.items()],
    )


def topics_of(game: Game) -> str:
    names = {title for rules in game.rule_variants() for title in contents(game, rules, Library())}
    keys = sorted(map(search_key, {game.title, *names, *offered.skills(game, Library())}))
    return "\n".join(["", *keys, ""])
