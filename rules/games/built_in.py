"""The games that come with Muster. The tests check and play their files like any other."""

import tomllib

import data
from rules.games.file import GameFile
from rules.games.game import Game


def source(game_id: str) -> bytes:
    return (data.FOLDER / "games" / f"{game_id}.toml").read_bytes()


BUILT_IN_GAMES = {
    game_id: Game(GameFile.model_validate(tomllib.loads(source(game_id).decode())))
    for game_id in data.GAME_IDS
}
