"""The games that Muster runs. Adding one means adding it here."""

from typing import Any

from rules import d100, night_tripper
from rules.engine import Game

GAMES: dict[str, Game[Any]] = {game.id: game for game in (night_tripper.GAME, d100.GAME)}
