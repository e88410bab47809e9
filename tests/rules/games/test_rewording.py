"""A GM who replaces words in a built-in file gets a game with no trace of the old ones."""

import re
import tomllib
from functools import lru_cache
from random import Random

import pytest

from rules.characters import edits
from rules.characters.sheets import sheet_of
from rules.creation import machine, premade
from rules.creation.draft import Move, Plan
from rules.dice import Dice
from rules.games import built_in
from rules.games.playtest import playtest
from rules.history.wording import report
from rules.library import Library
from rules.play import checkable, rolling
from rules.reference.topics import contents
from tests.rules.games.playing import as_toml, game_of, places_in

NEW_WORDS = {
    "night-tripper": {
        "Carbine": "Lance",
        "Helm": "Riding",
        "Weapon": "Arms",
        "Strength": "Might",
        "Soldier": "Knight",
        "Luck": "Fate",
        "Credits": "Crowns",
    },
    "d100": {"CON": "Vigour", "Dodge": "Parry", "HP": "Wounds", "Techniques": "Spells"},
}
CASES = [(game_id, *pair) for game_id, words in NEW_WORDS.items() for pair in words.items()]


def words_in(shown):
    """All that people read, without the ids and verbs that go with it."""
    if isinstance(shown, str):
        return [shown]
    names = getattr(shown, "_fields", None) or getattr(shown, "__dataclass_fields__", None)
    hidden = {"verb", "key", "selected"} | ({"value"} if hasattr(shown, "label") else set())
    if type(shown).__name__ == "Fact":
        hidden = set()
    parts = [getattr(shown, name) for name in names if name not in hidden] if names else shown
    return [w for part in parts for w in words_in(part)] if isinstance(parts, list | tuple) else []


@lru_cache(maxsize=1)
def everything_shown(game, characters=6):
    dice = Dice(Random(1))
    shown = [make() for make in contents(game, {}, Library()).values()]
    for method in game.methods * (characters // len(game.methods)):
        turn, plan = Move(dice, Library()), premade.for_one_attempt(game, Plan(dice))
        draft = machine.begin(game, method.id, {}, turn)
        while asked := machine.prompt(draft, Library()):
            shown.append(asked)
            machine.play(draft, asked, game.steps[draft.step].automatic(draft, asked, plan), turn)
        character = machine.finish(draft)
        turn.events.append(rolling.check(character, next(iter(checkable.scores(character))), dice))
        shown += [sheet_of(character), rolling.rerolls(character), edits.own_forms(character)]
        shown += [report(event, game) for event in turn.events]
    return set(words_in(shown))


def traces(word, game):
    pattern = re.compile(rf"\b{word}\b", 0 if word.isupper() else re.IGNORECASE)
    return sorted(text for text in everything_shown(game) if pattern.search(text))


def source(game_id):
    return built_in.source(game_id).decode()


def without_prose(text):
    """A file's own sentences are for its GM to reword."""
    document = tomllib.loads(text.replace("Melee weapon", "Knife"))
    del document["pages"]
    for holder, key in list(places_in(document)):
        if key in ("note", "effect", "score_form", "done", "button") or (
            key in ("title", "text") and "kind" in holder
        ):
            del holder[key]
    return as_toml(document)


@pytest.mark.parametrize(("game_id", "old", "new"), CASES)
def test_a_name_changed_where_it_is_declared_changes_all_generated_text(game_id, old, new):
    text = source(game_id).replace(f'name = "{old}"', f'name = "{new}"')
    playtest(game_of(text), 1)
    game = game_of(without_prose(text))
    assert traces(new, game)
    assert not traces(old, game)


@pytest.mark.parametrize("flags", [0, re.IGNORECASE], ids=["matching case", "any case"])
@pytest.mark.parametrize(("game_id", "old", "new"), CASES)
def test_replace_all_gives_a_working_game(game_id, old, new, flags):
    # Editors replace inside words too, but nobody would do that to “con” in any case.
    pattern = rf"\b{old}\b" if old == "CON" else old
    game = game_of(re.sub(pattern, new, source(game_id), flags=flags))
    playtest(game, 1)
    assert traces(new, game)
    assert not (flags and traces(old, game))


def test_a_knight_is_issued_a_lance():
    text = source("night-tripper").replace('name = "Carbine"', 'name = "Lance"')
    game = game_of(text.replace('name = "Soldier"', 'name = "Knight"'))
    assert not traces("Carbine", game)
    plan = Plan(Dice(Random(1)))
    made = [premade.generate(game, None, {}, plan).character for _ in range(30)]
    lancers = [character for character in made if "Weapon (Lance)" in character.skills]
    assert lancers
    assert all("Lance" in character.lists["gear"] for character in lancers)


def test_renaming_luck_renames_it_in_the_files_own_sentences():
    text = source("night-tripper").replace('name = "Luck"', 'name = "Fate"')
    game = game_of(text)
    assert not traces("Luck", game)
    assert "1 Fate rerolls" in contents(game, {}, Library())["Fate"]().text
