"""Loading a game from text, and making a character in it with every die scripted."""

import json
from pathlib import Path

import pytest

from rules.characters.legality import require_legal
from rules.characters.sheets import sheet_of
from rules.creation import machine
from rules.creation.draft import Move
from rules.games.loading import load
from rules.games.mistakes import Mistakes
from rules.games.playtest import playtest
from rules.library import Library
from rules.prompts import Action
from tests.dice import ScriptedDice

DOCS = Path(__file__).parents[3] / "docs"
EXAMPLES = {path.stem: path.read_text("utf-8") for path in (DOCS / "examples").glob("*.toml")}
HEAD = 'id = "test"\ntitle = "Test"\n'


def game_of(text):
    return load(text.encode()).game


def mistakes_in(text):
    with pytest.raises(Mistakes) as caught:
        playtest(game_of(text), 5)
    return caught.value.messages


def _inline(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_inline(k)} = {_inline(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    return json.dumps(value, ensure_ascii=False)


def as_toml(document):
    return "\n".join(f"{_inline(key)} = {_inline(value)}" for key, value in document.items())


def places_in(node):
    for key in node if isinstance(node, dict) else range(len(node)):
        yield node, key
        if isinstance(node[key], dict | list):
            yield from places_in(node[key])


class Creation:
    def __init__(self, text, method=None, dice=(), **house_rules):
        game, turn = game_of(text), Move(ScriptedDice(*dice), Library())
        self.draft = machine.begin(game, game.method(method).id, house_rules, turn)
        self.events = turn.events

    @property
    def prompt(self):
        return machine.prompt(self.draft, Library())

    def do(self, verb, *values, dice=(), **fields):
        scripted = ScriptedDice(*dice)
        turn = Move(scripted, Library())
        machine.play(self.draft, self.prompt, Action(verb, values, fields), turn)
        assert not scripted.faces, "fewer dice were rolled than the test expected"
        self.events += turn.events
        return self

    def choose(self, label, dice=()):
        (choice,) = (c for c in self.prompt.controls if hasattr(c, "options"))
        (value,) = (option.value for option in choice.options if option.label == label)
        return self.do(choice.verb, value, dice=dice)

    @property
    def character(self):
        assert self.prompt is None
        character = machine.finish(self.draft)
        require_legal(character)
        return character

    @property
    def sheet(self):
        return sheet_of(self.character)

    def section(self, title):
        (facts,) = (s.facts for s in self.sheet.sections if s.title == title)
        return [" ".join(filter(None, fact)) for fact in facts]
