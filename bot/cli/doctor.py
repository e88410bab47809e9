"""`muster doctor`: what would stop the bot, found without changing anything."""

import asyncio
import os
import stat
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot import settings
from bot.cards import index_card
from bot.cards.typesetter import TypesetError, without_fonts
from bot.cli import doctor_online
from bot.cli.findings import Finding
from bot.errors import HostError
from bot.store import files
from rules.characters.character import Character
from rules.creation.draft import Plan
from rules.creation.premade import generate
from rules.dice import Dice
from rules.games.built_in import BUILT_IN_GAMES
from rules.parsing.text import counted

# Typst's own fonts cover Latin, Greek, Cyrillic and Hebrew.
_SCRIPTS = {
    "Arabic": "مرحبا",
    "Bengali": "বাংলা",
    "Chinese": "汉字",
    "Devanagari": "नमस्ते",
    "Japanese": "かなカナ",
    "Korean": "한국어",
    "Tamil": "தமிழ்",
    "Thai": "ไทย",
    "emoji": "🎲🚀🦊",
}


def examine(online: bool = False, channel_id: int | None = None) -> list[Finding]:
    try:
        loaded = settings.load()
    except HostError as error:
        return [Finding("FAIL", "settings", str(error))]
    token = _finding("token", partial(_token, loaded))
    findings = [
        _finding("contact", partial(_contact, loaded)),
        _finding("database", partial(_database, loaded.muster_database)),
        _finding("cards", _cards),
        _fonts(),
    ]
    if online and token.verdict == "ok":
        checks = doctor_online.examine(loaded.token(), channel_id, _samples()[0])
        return [*findings, *asyncio.run(checks)]
    return [token, *findings]


def _finding(subject: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding("ok", subject, check())
    except HostError as error:
        return Finding("FAIL", subject, str(error))


def _token(loaded: settings.Settings) -> str:
    length = counted(len(loaded.token()), "character")
    return f"{length}; --online shows whether Discord accepts it"


def _contact(loaded: settings.Settings) -> str:
    shown = " and ".join(filter(None, loaded.host()))
    return f"/help shows {shown}" if shown else "none given in MUSTER_CONTACT or MUSTER_PRIVACY_URL"


def _database(path: Path) -> str:
    with files.explained(path):
        nearest = next(place for place in (path, *path.parents) if place.exists())
    # SQLite's log and the lock are made beside the database.
    for place in (path, path.parent) if nearest == path else (nearest,):
        if not os.access(place, os.W_OK) or (place != path and not place.is_dir()):
            raise HostError(f"Can't write to {place}. Set MUSTER_DATABASE to a place that you own.")
    if nearest != path:
        return f"{path} will be created by `muster run`"
    with files.opened(path, read_only=True) as db:
        if (fault := files.integrity(db)) != "ok":
            raise HostError(f"{path} is damaged ({' '.join(fault.split())}). Restore a backup.")
        version = files.format_of(db, path)
    if version == 0:
        raise HostError(f"{path} is empty. Restore a whole backup, or delete it to start afresh.")
    if os.name == "posix" and path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        raise HostError(f"Other users can open {path}. `muster run` or `chmod 600` fixes that.")
    return f"{path}, format {version}, intact"


def _samples() -> list[Character]:
    plan = Plan(Dice())
    return [generate(game, None, {}, plan).character for game in BUILT_IN_GAMES.values()]


def _cards() -> str:
    for character in _samples():
        try:
            index_card.draw(character, "png")
        except TypesetError as error:
            raise HostError(f"Can't draw a {character.game.title} card: {error}") from None
    return "drew one for each game"


def _fonts() -> Finding:
    if missing := [script for script, sample in _SCRIPTS.items() if without_fonts(sample)]:
        return Finding(
            "note", "fonts", f"cards can't show {', '.join(missing)}. Install Noto fonts."
        )
    return Finding("ok", "fonts", f"cards can show {', '.join(_SCRIPTS)}")
