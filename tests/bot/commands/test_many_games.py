"""Every screen that lists games, on a server with as many as it may have."""

import gc
import weakref

from bot.store import games
from rules import limits
from rules.games.game import Game
from rules.games.loading import load, restored
from tests.bot.commands.test_gm import open_setup
from tests.game_files import crowded, delve, fantasy, install, upload


async def loads(action):
    """The outcome, and how many uploaded games were loaded for it."""
    games._loaded.clear()
    return await action, len(games._loaded)


async def test_a_full_server_reaches_everything_and_loads_little(table):
    gm, ada = table.gm, table.ada
    for number in range(limits.GAMES_PER_SERVER):
        await install(table, crowded(number))
    assert "can have 20 games" in await upload(gm, delve())
    for command in ("gm games", "gm setup", "gm library", "help", "rules", "newchar"):
        outcome, loaded = await loads(gm.slash(command))
        assert (outcome.refused, loaded) == (False, 0), command
    assert len(await ada.suggestions("newchar", "game")) == 22
    assert len(await ada.suggestions("newchar", "method", game="Game 07")) == 4

    await ada.slash("newchar")
    offered = set(ada.options("Choose a game"))
    for _ in range(3):
        await ada.press("Page")
        offered |= set(ada.options("Choose a game"))
    assert len(offered) == 83
    assert "someone else’s" in await table.ben.press("Page")
    assert "Game 19" in await ada.pick("Choose a game", "Game 19")

    await open_setup(gm, "Games")
    await gm.press("‹")
    await gm.pick("Games on offer")
    assert "3 switched off" in await gm.press("Back")
    await gm.press("House rules")
    await gm.pick("Another game", "Game 19")
    await gm.press("‹")
    await gm.pick("Change a house rule", "Rule 19")
    assert "8 (default: 3)" in await gm.fill("Set Rule 19", number="8")

    await gm.slash("gm library")
    await gm.pick("Lists of this server", "Game 19")
    await gm.pick("Rename or remove", "Light")
    assert "Saved Glow" in await gm.fill("Rename", name="Glow")

    assert (await loads(gm.suggestions("rules", "topic", "omens")))[1] == 3
    (value,) = (await gm.suggestions("rules", "topic", "omens 12.59")).values()
    assert "Omens 12.59" in await gm.slash("rules", topic=value)
    assert "Omens 15.41" in await gm.slash("rules", topic="omens 15.41")
    assert "Delve is by its GM" in await gm.pick("Another game", "Game 03")
    for _ in range(2):
        await gm.pick("Game 03", "More topics")
    assert "Omens 3.59" in await gm.pick("Game 03", "Omens 3.59")


def test_a_game_that_leaves_the_cache_is_freed_without_waiting_for_the_collector():
    document = load(fantasy()).document
    games._loaded.clear()
    games.remember(first := restored(document, 1), document)
    assert first.catalogues
    assert first.steps_for(first.method(None).id, {})
    first = weakref.ref(first)
    gc.disable()
    try:
        for version in range(2, 60):
            games.remember(restored(document, version), document)
        assert first() is None
    finally:
        gc.enable()
        games._loaded.clear()


def test_the_few_games_that_one_click_needs_stay_loaded_however_large():
    game = load(delve()).game
    games._loaded.clear()
    for version in range(1, 7):
        games.remember(Game(game.file, version), " " * limits.GAME_BYTES)
    assert list(games._loaded) == [3, 4, 5, 6]
    games._loaded.clear()
