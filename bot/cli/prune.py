"""`muster prune`: the data of servers that are gone."""

from datetime import UTC, datetime
from pathlib import Path

from bot.errors import HostError
from bot.store import files, servers
from rules.parsing.text import counted, tidy


def run(database: Path, delete: bool) -> None:
    with files.opened(database) as db:
        if files.format_of(db, database) < len(files.MIGRATIONS):
            raise HostError(f"{database} is from an older Muster. Start `muster run` first.")
        departures = servers.departures(db)
        for server_id, name, left_at, stored in departures:
            left = datetime.fromtimestamp(left_at, UTC).date()
            print(f"{server_id}  {tidy(name)}  left {left}  {counted(stored, 'character')}")
        if not departures:
            print("The bot has left no servers.")
        elif not delete:
            print(f"To remove {counted(len(departures), 'server')}, add --delete.")
        else:
            removed = sum(servers.prune(db, departure.id) for departure in departures)
            print(f"Removed {counted(removed, 'server')}.")
        if delete:
            # Waiting for a reader holds up the bot's writes, so it is brief.
            db.execute("PRAGMA busy_timeout = 1000")
            if not files.empty_log(db):
                raise HostError("The log is in use and still holds what was removed. Run it again.")
