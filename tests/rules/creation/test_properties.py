import json
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.characters import edits
from rules.characters.exports import exported
from rules.characters.imports import beyond_creation
from rules.characters.sheets import sheet_of
from rules.creation import machine
from rules.creation.draft import Turn
from rules.dice import Dice
from rules.games.built_in import BUILT_IN_GAMES
from rules.library import Library
from rules.parsing.text import fold, tidy
from rules.play import rolling, trackers
from rules.prompts import Action, Form
from rules.refusal import Refusal
from tests.rules import strategies
from tests.samples import read_character

OFFERS = [(game, method.id) for game in BUILT_IN_GAMES.values() for method in game.methods]
JUNK = st.sampled_from(["", "x", "serve", "Helm", "STR", "luck", "+10", "Spacer", "approve"])


def wander(data, dice, at_each_step=lambda game, draft, prompt: None):
    """Any legal moves, and then only forward ones, which must finish."""
    game, method = data.draw(st.sampled_from(OFFERS))
    draft = machine.begin(
        game, method, data.draw(strategies.house_rules(game)), Turn(dice, Library())
    )
    free_moves = data.draw(st.integers(0, 40))
    for move in range(free_moves + 40):
        draft = draft.clone()
        if (prompt := machine.prompt(draft, Library())) is None:
            return machine.finish(draft)
        at_each_step(game, draft, prompt)
        action = strategies.forward(prompt.controls)
        control = None
        if move < free_moves and data.draw(st.booleans()):
            usable = [c for c in prompt.controls if getattr(c, "enabled", True)]
            control = data.draw(st.sampled_from(usable))
            action = data.draw(strategies.actions(control))
        with suppress(Refusal if isinstance(control, Form) else ()):
            moved = draft.clone()
            machine.play(moved, prompt, action, Turn(dice, Library()))
            draft = moved
    raise AssertionError("creation never ended")


@settings(max_examples=300)
@given(st.data(), st.integers())
def test_any_legal_play_ends_in_a_legal_character_or_a_death(data, seed):
    character = wander(data, Dice(Random(seed)))
    assert read_character(json.dumps(exported(character)).encode()) == character
    assert beyond_creation(character) == []
    if character.game.id == "night-tripper" and character.alive:
        assert sum(character.skills.values()) == character.scores["terms"] + 1
    if character.game.id == "night-tripper" and character.house_rules["survive_creation"]:
        assert character.alive


@given(st.data(), st.integers())
def test_an_illegal_action_changes_nothing(data, seed):
    def try_an_illegal_action(game, draft, prompt):
        verb = data.draw(st.sampled_from([c.verb for c in prompt.controls]) | JUNK)
        is_form = any(isinstance(c, Form) and c.verb == verb for c in prompt.controls)
        fields = dict.fromkeys(
            ("name", "names", "numbers", "note", "goal", "equipment"), "x" * 4001
        )
        action = Action(verb, (data.draw(JUNK), "not offered"), fields if is_form else {})
        before, turn = draft.model_dump_json(), Turn(Dice(), Library())
        with pytest.raises(Refusal):
            machine.play(draft, prompt, action, turn)
        assert (draft.model_dump_json(), turn.events, turn.rolled) == (before, [], False)

    wander(data, Dice(Random(seed)), try_an_illegal_action)


@settings(max_examples=150)
@given(st.data(), st.integers())
def test_export_then_import_loses_nothing_after_any_play_or_edit(data, seed):
    dice = Dice(Random(seed))
    character = wander(data, dice)
    for _ in range(data.draw(st.integers(0, 8))):
        with suppress(Refusal):
            forms = st.sampled_from([*edits.own_forms(character), *edits.change_forms(character)])
            character = edits.edited(character, data.draw(forms.flatmap(strategies.actions)))
        if character.fate != "ready":
            continue
        for option in rolling.options(character)[:1]:
            rolling.check(character, option.value, dice)
        for button in rolling.rerolls(character)[:1]:
            rolling.reroll(character, button.value, dice)
        with suppress(Refusal):
            change = data.draw(st.sampled_from(["-1", "-60", "+3", "=0", "Hurt 2", "सीता 1"]))
            trackers.track(character, data.draw(st.sampled_from(trackers.names(character))), change)
    imported = read_character(json.dumps(exported(character), ensure_ascii=False).encode())
    assert sheet_of(imported) == sheet_of(character)
    assert exported(imported) == exported(character)


@settings(max_examples=500)
@given(st.text(st.characters(), max_size=12), st.booleans())
def test_tidying_twice_changes_nothing_and_the_result_can_be_stored(text, lines):
    once = tidy(text, lines=lines)
    assert tidy(once, lines=lines) == once
    assert once.encode().decode() == once
    assert fold(once) == fold(text)
