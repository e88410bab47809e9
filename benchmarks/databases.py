"""Databases to measure against, filled with characters from the real rules."""

from contextlib import closing
from random import Random

from benchmarks import games
from bot.store import characters, files, history, library, requests
from bot.store.campaigns import Scope
from rules.creation.draft import Plan
from rules.creation.premade import generate
from rules.dice import Dice
from rules.games.built_in import BUILT_IN_GAMES
from rules.library import Entry
from tests.dice import ScriptedDice
from tests.screens import FLOWS

SERVER = 1 << 22
VETERAN = "Old Salt"
_FIRST_OWNER = 10**9


def _store(db, server_id, owner_id, made):
    character, events = made
    game = character.game
    record = characters.add(
        db, Scope(server_id), owner_id, f"user{owner_id}", game, "ready", "made"
    )
    characters.save(db, record, character)
    characters.activate(db, record)
    for event in events:
        history.append(db, record, history.LoggedEvent(0, None, None, event))
    return record


def build(path, total, on_server, crowded=False, uploaded=0):
    """`crowded` adds a 30-term history, 500 entries in every catalogue and a queue 200 deep."""
    files.prepare(path)
    plan = Plan(Dice(Random(total)))
    cast = [
        generate(BUILT_IN_GAMES[game], method, {}, plan) for game, method in FLOWS * min(total, 200)
    ]
    with closing(files.connect(path)) as db, db:
        db.execute("BEGIN")
        for number in range(total):
            is_here = number % (total // on_server) == 0
            server_id = SERVER if is_here else (2 + number % 950) << 22
            _store(
                db, server_id, _FIRST_OWNER + number % (total // 4 + 1), cast[number % len(cast)]
            )
        games.install_many(db, uploaded)
        _add_veteran(db, 30 if crowded else 4)
        if crowded:
            _crowd(db, cast)


def _add_veteran(db, terms):
    class Lucky(ScriptedDice):
        def face(self, sides):
            return min(5, sides)

    game = BUILT_IN_GAMES["night-tripper"]
    made = generate(game, None, {}, Plan(Lucky(), terms, must_survive=False))
    made.character.name = VETERAN
    _store(db, SERVER, _FIRST_OWNER - 1, made)


def _crowd(db, cast):
    words = " ".join(made.character.name for made in cast).split()
    for catalogue in (
        catalogue for game in BUILT_IN_GAMES.values() for catalogue in game.catalogues.values()
    ):
        note = catalogue.built_in[0].note
        names = [f"{words[number % len(words)]} craft {number}" for number in range(500)]
        library.put(db, Scope(SERVER), catalogue, [Entry.named(name, note) for name in names])
    for number in range(200):
        record = _store(db, SERVER, 2 * _FIRST_OWNER + number, cast[1])
        requests.add(db, record, "import", "Import", 1, 0)
