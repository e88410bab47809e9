"""`muster doctor`: what would stop the bot, found without changing anything."""

import os
import stat
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

import typst

from bot import settings
from bot.cards import index_card
from bot.cards.typesetter import TypesetError
from bot.errors import HostError
from bot.store import files
from rules.dice import Dice
from rules.engine import Plan
from rules.games import GAMES
from rules.premade import generate

# Typst's own fonts cover Latin, Greek and Cyrillic. These words mark families that cover more.
_OTHER_SCRIPTS = {
    "emoji": ("emoji",),
    "Chinese, Japanese and Korean": ("cjk", "yahei", "pingfang"),
    "Devanagari": ("devanagari", "nirmala"),
    "Arabic": ("arabic", "segoe ui", "geeza"),
}


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "FAIL"]
    subject: str
    detail: str


def examine() -> list[Finding]:
    try:
        loaded = settings.load()
    except HostError as error:
        return [Finding("FAIL", "settings", str(error))]
    return [
        _finding("token", partial(_token, loaded)),
        _finding("database", partial(_database, loaded.muster_database)),
        _finding("cards", _cards),
        _fonts(),
    ]


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding("ok", subject, check())
    except HostError as error:
        return Finding("FAIL", subject, str(error))


def _token(loaded: settings.Settings) -> str:
    length = len(loaded.token())
    return f"{length} characters; only `muster run` shows whether Discord accepts it"


def _database(path: Path) -> str:
    with files.explained(path):
        nearest = next(place for place in (path, *path.parents) if place.exists())
    if not os.access(nearest, os.W_OK) or (nearest != path and not nearest.is_dir()):
        raise HostError(f"Can't write to {nearest}. Set MUSTER_DATABASE to a place that you own.")
    if nearest != path:
        return f"{path} will be created by `muster run`"
    with files.opened(path) as db:
        if (fault := files.integrity(db)) != "ok":
            raise HostError(f"{path} is damaged ({' '.join(fault.split())}). Restore a backup.")
        version = files.format_of(db, path)
    if os.name == "posix" and path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise HostError(f"Other users can open {path}. `muster run` or `chmod 600` fixes that.")
    return f"{path}, format {version}, intact"


def _cards() -> str:
    for game in GAMES.values():
        try:
            index_card.draw(generate(game, None, game.house_rules(), Plan(Dice())).character, "png")
        except TypesetError as error:
            raise HostError(f"Can't draw a {game.title} card: {error}") from None
    return "drew one for each game"


def _fonts() -> Finding:
    families = " ".join(typst.Fonts().families()).lower()
    missing = [s for s, marks in _OTHER_SCRIPTS.items() if not any(m in families for m in marks)]
    if missing:
        return Finding(
            "note", "fonts", f"none found for: {'; '.join(missing)}. Install Noto fonts."
        )
    return Finding("ok", "fonts", f"found for {'; '.join(_OTHER_SCRIPTS)}")
