"""Uploaded games to measure with: ordinary ones by the thousand, and one at the size limit."""

from random import Random

from bot import trials
from bot.store import game_versions
from bot.store.campaigns import Scope
from rules import limits
from rules.games.loading import load
from tests.game_files import EXAMPLES, fantasy

LARGEST = "tome"
UPLOADED = 1000
_WORDS = "ash bell crow dusk ember fen gate hollow iron keep lantern moss north oak pale"
_HEAD = f"""
id = "{LARGEST}"
title = "Tome"

[scores.abilities]
names = ["STR", "DEX", "CON", "INT", "WIS", "CHA"]
range = [3, 30]

[trackers.HP]
max = "CON + STR / 3"

[[steps]]
kind = "roll"
into = "abilities"
dice = "4d6kh3"

[[steps]]
kind = "table"
title = "Origins"
tables = ["t0", "t1", "t2", "t3"]

[[steps]]
kind = "pick"
list = "spells"
count = 3
"""


def largest(edition=0):
    """As many tables and rows as a file may have, in as many bytes."""
    random, spells = Random(edition), 400
    rows = (limits.ROWS_IN_ALL - spells) // limits.TABLES

    def phrase(words):
        return " ".join(random.choices(_WORDS.split(), k=words))

    entries = ", ".join(f'"Spell of {phrase(2)} {number}"' for number in range(spells))
    text = f"{_HEAD}\n[lists.spells]\nentries = [{entries}]\n"
    for number in range(limits.TABLES):
        text += f"\n[tables.t{number}]\n" + ('into = "gear"\n' * (number < 4)) + "rows = [\n"
        for row in range(rows):
            effect = f', items = "{phrase(2)}", add = {{ STR = 1 }}' if row % 4 == 0 else ""
            text += f'  {{ text = "{phrase(6 if number < 4 else 11)} {row}"{effect} }},\n'
        text += "]\n"
    return text.encode().ljust(limits.GAME_BYTES, b"\n")


def installer(source):
    """Checks the file once, for any number of servers."""
    game, document = load(source)
    topics = trials.topics_of(game)

    def install(db, server_id):
        game.version = game_versions.version_of(server_id, source)
        game_versions.add_trial(db, server_id, game, source, document, topics)
        game_versions.make_current(db, Scope(server_id), game)
        return game

    return install


def install_many(db, count):
    """Two on each of the servers that follow the first."""
    installers = [installer(source) for source in (fantasy(), *(e.read_bytes() for e in EXAMPLES))]
    for number in range(count):
        installers[number % len(installers)](db, (2 + number // 2) << 22)
