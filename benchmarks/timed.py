"""`muster run`, printing after each click the milliseconds that its stages took."""

import json
import time
from collections import Counter

from bot import sessions
from bot.cli.main import main
from bot.commands.newchar import wizard
from bot.interactions import owed
from bot.interactions.dispatcher import Dispatcher
from bot.store.database import Database
from bot.ui.components import Rows

_spent = Counter()
# For each stage that is under way, the time of the stages inside it.
_inner = [0]


def _charge(stage, started):
    elapsed = (time.perf_counter() - started) * 1000
    _spent[stage] += elapsed - _inner.pop()
    _inner[-1] += elapsed


def _time(owner, name, stage):
    function = getattr(owner, name)

    def timed(*args, **kwargs):
        _inner.append(0)
        started = time.perf_counter()
        try:
            return function(*args, **kwargs)
        finally:
            _charge(stage, started)

    setattr(owner, name, timed)


async def _commit_batch(database, commit=Database._commit_batch):
    _inner.append(0)
    started = time.perf_counter()
    await commit(database)
    _charge("the commit, with its trip to aiosqlite’s thread", started)


async def _click(dispatcher, interaction, click=Dispatcher.click):
    _spent.clear()
    await click(dispatcher, interaction)
    print("stages", interaction.id, json.dumps(_spent), flush=True)


if __name__ == "__main__":
    _time(wizard, "_open", "finding the character and its prompt")
    _time(sessions, "apply", "the rules, the next prompt and saving")
    _time(Database, "_attempt", "drawing the reply, and the rest of the handler")
    _time(owed, "record", "noting what the reply owes")
    _time(Rows, "__init__", "building discord.py’s view")
    Database._commit_batch, Dispatcher.click = _commit_batch, _click
    main()
