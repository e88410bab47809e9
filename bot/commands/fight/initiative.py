"""A campaign's own dice for initiative, in place of a game's."""

from random import Random

from bot.interactions.context import Context
from rules.characters.character import Character
from rules.dice import Dice, parse
from rules.games.game import Game
from rules.parsing.text import fold
from rules.refusal import Refusal


def formula(context: Context, game: Game) -> str:
    """The campaign's own, unless a new version of the game lacks a name that it uses."""
    own = context.settings.initiative.get(game.id)
    return own if own and parse(own).names <= game.quantities.keys() else game.fight.initiative


def change(context: Context, game: Game, typed: str) -> None:
    """Nothing, or “default”, restores the game's."""
    if game.fight.actions:
        raise Refusal(f"{game.title} has no initiative roll. Turns go by each round’s actions.")
    own = {key: text for key, text in context.settings.initiative.items() if key != game.id}
    if fold(typed) not in ("", "default", fold(game.fight.initiative)):
        dice = parse(typed)
        if unknown := sorted(dice.names - game.quantities.keys()):
            raise Refusal(f"{game.title} has no score called “{unknown[0][:40]}”.")
        dice.roll(Dice(Random(0)), Character.blank(game, {}).values)
        own[game.id] = dice.text
    context.change_settings(initiative=own)
