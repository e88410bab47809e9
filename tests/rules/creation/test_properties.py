import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.characters import edits
from rules.characters.exports import exported
from rules.characters.imports import character_from, read_document
from rules.characters.sheets import sheet_of
from rules.creation import machine
from rules.creation.draft import Move
from rules.dice import Dice
from rules.games.loading import load
from rules.library import Library
from rules.parsing.text import fold, tidy
from rules.play import checkable, rolling, tracking
from rules.prompts import Action, Form
from rules.refusal import Refusal
from tests.rules import strategies
from tests.rules.creation.wandering import Wanderer, assert_legal

ROOT = Path(__file__).parents[3]
FILES = sorted([*ROOT.glob("data/games/*.toml"), *ROOT.glob("docs/examples/*.toml")])
JUNK = ["", "x", "serve", "Helm", "STR", "luck", "+10", "Spacer", "approve"]
randoms = st.randoms(use_true_random=True)


@pytest.fixture(scope="module", params=FILES, ids=lambda path: path.stem)
def game(request):
    return load(request.param.read_bytes()).game


@settings(max_examples=50)
@given(randoms)
def test_any_legal_play_ends_in_a_legal_character_or_a_death(game, random):
    character = Wanderer(game, random).wander()
    assert_legal(character)
    if game.id == "night-tripper" and character.alive:
        assert sum(character.skills.values()) == character.scores["terms"] + 1
    if character.house_rules.get("survive_creation"):
        assert character.alive


@settings(max_examples=10)
@given(randoms)
def test_an_illegal_action_changes_nothing(game, random):
    def try_an_illegal_action(draft, prompt):
        verb = random.choice([control.verb for control in prompt.controls] + JUNK)
        forms = (c for c in prompt.controls if isinstance(c, Form) and c.verb == verb)
        fields = {field.key: "x" * 4001 for form in forms for field in form.fields}
        action = Action(verb, (random.choice(JUNK), "not offered"), fields)
        before, turn = draft.stored(), Move(Dice(), Library())
        with pytest.raises(Refusal):
            machine.play(draft, prompt, action, turn)
        assert (draft.stored(), turn.events, turn.rolled) == (before, [], False)

    Wanderer(game, random).wander(try_an_illegal_action)


@settings(max_examples=25)
@given(st.data(), randoms)
def test_export_then_import_loses_nothing_after_any_play_or_edit(game, data, random):
    character, dice = Wanderer(game, random).wander(), Dice(random)
    for _ in range(data.draw(st.integers(0, 8))):
        with suppress(Refusal):
            forms = st.sampled_from([*edits.own_forms(character), *edits.change_forms(character)])
            character = edits.edited(character, data.draw(forms.flatmap(strategies.actions)))
        if character.fate != "ready":
            continue
        for option in checkable.options(character)[:1]:
            rolling.check(character, option.value, dice)
        for button in rolling.rerolls(character)[:1]:
            rolling.reroll(character, button.value, dice)
        with suppress(Refusal):
            change = random.choice(["-1", "-60", "+3", "=0", "Hurt 2", "सीता 1"])
            what = random.choice(tracking.names(character))
            tracking.track(character, what, change, Dice(random))
    file = json.dumps(exported(character), ensure_ascii=False).encode()
    imported = character_from(read_document(file), {game.id: game})
    assert sheet_of(imported) == sheet_of(character)
    assert exported(imported) == exported(character)


@settings(max_examples=500)
@given(st.text(st.characters(), max_size=12), st.booleans())
def test_tidying_twice_changes_nothing_and_the_result_can_be_stored(text, lines):
    once = tidy(text, lines=lines)
    assert tidy(once, lines=lines) == once
    assert once.encode().decode() == once
    assert fold(once) == fold(text)
