"""A table that does anything it is allowed to, and checks all that it is shown on the way."""

import json
from contextlib import suppress

from bot.ui.prompts import menu_pages, prompt_rows
from rules.characters.exports import exported
from rules.characters.imports import beyond_creation, character_from
from rules.characters.sheets import sheet_of
from rules.creation import machine
from rules.creation.draft import Move
from rules.dice import Dice
from rules.history.wording import report
from rules.library import Library, unheard_of
from rules.parsing.text import fold
from rules.prompts import Action, Button, Form, Menu
from rules.refusal import Refusal
from tests.rules.strategies import forward
from tests.samples import AWKWARD_TEXTS, longest

# What a control's id holds before its verb: the route, a character, a revision, an event, a page.
_ADDRESS = f"act:{10**11}:{10**11}.9999:99"
_TYPED = [*AWKWARD_TEXTS, "", "2", "A cook who hates stealth, lore and magic", "WARD", "Lamp"]
_NAMES = ["Ward", "WARD", "Lore", "lore", "Knife", "Beekeeping", "Lamp", longest(40, "x")]
_MOST_FORWARD_MOVES = 150


class Wanderer:
    def __init__(self, game, random):
        self.game, self.random, self.dice = game, random, Dice(random)
        self.own_entries, self.earlier, self.log = {}, [], []
        self.library = self._library()
        rules = {
            key: random.random() < 0.5 if rule.is_switch else random.randint(*rule.bounds)
            for key, rule in game.house_rules.items()
        }
        turn, method = Move(self.dice, self.library), random.choice(game.methods).id
        self.log.append((method, rules))
        self.draft = machine.begin(game, method, rules, turn)
        self._word(turn)

    def wander(self, at_each_step=lambda draft, prompt: None):
        """Any legal moves, and then only forward ones, which must finish."""
        free_moves = self.random.randint(0, 60)
        for move in range(free_moves + _MOST_FORWARD_MOVES):
            if (prompt := machine.prompt(self.draft.clone(), self.library)) is None:
                return machine.finish(self.draft)
            assert_fits_discord(prompt)
            at_each_step(self.draft, prompt)
            onward = forward(prompt.controls)
            chance = self.random.random() if move < free_moves else 1
            if chance < 0.1:
                self._change_library()
            elif chance < 0.25:
                self._go_back()
            elif chance < 0.7:
                self._try_anything(prompt)
            else:
                self._play(prompt, onward)
        raise AssertionError("creation never ended")

    def _play(self, prompt, action):
        self.log.append((self.draft.step, action))
        draft, turn = self.draft.clone(), Move(self.dice, self.library)
        machine.play(draft, prompt, action, turn)
        self._word(turn)
        if turn.rolled or prompt.for_gm or (draft.step and self.game.steps[draft.step].for_gm):
            self.earlier.clear()
        elif draft.place != self.draft.place or any(e.kind != "renamed" for e in turn.events):
            self.earlier.append(self.draft)
        self.draft = draft
        for catalogue, entry in turn.invented:
            self._save(catalogue, unheard_of([entry], self.library.everything(catalogue)))

    def _word(self, turn):
        for event in turn.events:
            assert report(event, self.game).title.strip()

    def _go_back(self):
        while self.earlier and self.random.random() < 0.7:
            self.log.append("back")
            self.draft = machine.go_back(self.draft, self.earlier.pop())

    def _try_anything(self, prompt):
        usable = [c for c in (*prompt.controls, *prompt.aside) if getattr(c, "enabled", True)]
        control = self.random.choice(usable)
        with suppress(Refusal if isinstance(control, Form) else ()):
            self._play(prompt, self._action(control))

    def _action(self, control):
        if isinstance(control, Button):
            return Action(control.verb, (control.value,) if control.value else ())
        if isinstance(control, Form):
            return Action(control.verb, fields={f.key: self._text(f) for f in control.fields})
        values = [option.value for option in control.options]
        fewest, most = (control.fewest, control.most) if isinstance(control, Menu) else (1, 1)
        count = self.random.randint(fewest, min(most, len(values)))
        return Action(control.verb, tuple(self.random.sample(values, count)))

    def _text(self, field):
        names = "\n".join(self.random.sample(_NAMES, self.random.randint(1, 4)))
        odd = self.random.choice([*_TYPED, longest(field.limit, "x")])
        return self.random.choice([field.default, odd, names if field.lines else odd])[
            : field.limit
        ]

    def _library(self):
        return Library(lambda catalogue_id: self.own_entries.get(catalogue_id, {}).values())

    def _save(self, catalogue, entries):
        self.log.append((catalogue.id, entries))
        self.own_entries.setdefault(catalogue.id, {}).update(
            {entry.key: entry for entry in entries}
        )
        self.library = self._library()

    def _change_library(self):
        """Hide, rename or add entries, within what `/gm library` allows."""
        if not self.game.catalogues:
            return
        catalogue = self.random.choice(list(self.game.catalogues.values()))
        held, offered = self.library.everything(catalogue), self.library.offered(catalogue)
        spare = max(len(offered) - catalogue.fewest, 0)
        with suppress(Refusal):
            name = self.random.choice(_NAMES)
            pasted = (
                f"{name}: {catalogue.built_in[0].note}"
                if catalogue.id.endswith("/groups")
                else name
            )
            new = catalogue.parse(pasted).entries[:1]
            match self.random.choice(["hide", "hide all", "add", "rename"]):
                case "add":
                    self._save(catalogue, unheard_of(new, held))
                case "rename" if held:
                    entry = self.random.choice(held)
                    name = self.random.choice([new[0].name, entry.name.upper()])
                    if fold(name) not in (fold(e.name) for e in held if e is not entry):
                        self._save(catalogue, [entry._replace(name=self._proper(catalogue, name))])
                case how:
                    hidden = self.random.sample(offered, min(spare, 1) if how == "hide" else spare)
                    self._save(catalogue, [entry._replace(hidden=True) for entry in hidden])

    def _proper(self, catalogue, name):
        return name if catalogue.id.endswith("/groups") else catalogue.parse(name).entries[0].name


def assert_fits_discord(prompt):
    assert prompt.title
    assert 1 <= prompt.step <= prompt.steps
    for page in range(menu_pages(prompt.controls)):
        rows = prompt_rows(
            prompt.controls, page, lambda *parts: ":".join((_ADDRESS, *parts)), "form:{}".format
        )
        # The fifth row is for Back, Rename, Discard and the pager.
        assert 1 <= len(rows) <= 4
        assert all(1 <= len(row) <= 5 for row in rows)
        components = [component for row in rows for component in row]
        assert len({component["custom_id"] for component in components}) == len(components)
        for component in components:
            _assert_component_fits(component)
    for form in (c for c in (*prompt.controls, *prompt.aside) if isinstance(c, Form)):
        assert 1 <= len({field.key for field in form.fields}) == len(form.fields) <= 5
        for field in form.fields:
            assert 1 <= len(field.label) <= 45
            assert len(field.hint) <= 100
            assert len(field.default) <= field.limit <= 4000


def _assert_component_fits(component):
    assert len(component["custom_id"]) <= 100
    if "options" not in component:
        assert component["label"].strip()
        return
    options = component["options"]
    assert len(component["placeholder"]) <= 150
    assert len({option["value"] for option in options}) == len(options) <= 25
    assert all(1 <= len(option["value"]) <= 100 and option["label"] for option in options)
    selected = sum(option["default"] for option in options)
    assert max(component["min_values"], selected, 1) <= component["max_values"] <= len(options)


def assert_legal(character):
    game = character.game
    imported = character_from(json.loads(json.dumps(exported(character))), {game.id: game})
    assert imported == character
    assert sheet_of(imported) == sheet_of(character)
    assert beyond_creation(character) == []
