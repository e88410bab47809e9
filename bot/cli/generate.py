"""`muster generate`: pre-made characters at the command line."""

import json
import sys
import textwrap
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from random import Random
from typing import Literal

from bot.cli.game import named
from bot.errors import HostError
from rules.characters.character import Character
from rules.characters.exports import exported
from rules.characters.sheets import sheet_of
from rules.creation.draft import Plan
from rules.creation.premade import generate
from rules.dice import Dice
from rules.games.file import hyphenated
from rules.parsing.names import resolve


def characters(
    typed_game: str,
    how_many: int,
    seed: str | None,
    terms: int | None,
    typed_method: str | None,
    include_dead: bool,
) -> Iterator[Character]:
    game = named(typed_game)
    methods = [method.id for method in game.methods]
    method = typed_method and resolve(hyphenated(typed_method), methods, f"{game.title} method")
    plan = Plan(Dice(None if seed is None else Random(seed)), terms, must_survive=not include_dead)
    for _ in range(how_many):
        yield generate(game, method or None, {}, plan).character


def as_json(character: Character) -> str:
    return json.dumps(exported(character))


def as_text(character: Character) -> str:
    sheet = sheet_of(character)
    rows = [
        ("Stats", ", ".join(map(" ".join, sheet.stats))),
        (sheet.skills_title, ", ".join(" ".join(filter(None, s)) for s in sheet.skills)),
        ("Status", ", ".join(f"{tracker.name} {tracker.value}" for tracker in sheet.trackers)),
    ]
    for section in sheet.sections:
        facts = (": ".join(filter(None, fact)) for fact in section.facts)
        rows.append((section.title, "; ".join(facts)))
    lines = [
        f"{sheet.name}{'' if character.alive else ' (dead)'} · {sheet.headline}",
        sheet.description,
    ]
    width = max((len(title) for title, text in rows if text), default=0)
    lines += [
        textwrap.fill(
            text, 100, initial_indent=f"  {title:<{width}}  ", subsequent_indent=" " * (width + 4)
        )
        for title, text in rows
        if text
    ]
    return "\n".join(filter(None, lines)) + "\n"


def write_card(character: Character, file_format: Literal["png", "pdf"], folder: Path) -> None:
    """Namesakes are numbered, so that no file is ever overwritten."""
    from bot.cards import exports, index_card

    first = folder.expanduser() / exports.filename(character, file_format)
    names = (first.with_stem(f"{first.stem}-{n}") if n > 1 else first for n in count(1))
    card = index_card.draw(character, file_format)
    try:
        first.parent.mkdir(parents=True, exist_ok=True)
        path = next(name for name in names if not name.exists())
        path.write_bytes(card.content)
    except OSError as error:
        raise HostError(f"Can't write to {folder}: {error.strerror}.") from None
    if card.caveat:
        print(f"{path}: {card.caveat}", file=sys.stderr)
