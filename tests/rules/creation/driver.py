"""One creation, action by action, where every die must be scripted."""

from rules.creation import machine
from rules.creation.draft import Move
from rules.games.built_in import BUILT_IN_GAMES
from rules.games.loading import load
from rules.history.wording import report
from rules.library import Library
from rules.prompts import Action, Button, Choice, Menu
from tests.dice import ScriptedDice


def game_from(toml):
    """A game from the rest of its file, after the id and the title."""
    return load(f'id = "test"\ntitle = "Test"\n{toml}'.encode()).game


class Play:
    def __init__(self, game, method=None, library=(), precedents=(), dice=(), **house_rules):
        self.game = BUILT_IN_GAMES.get(game, game)
        self.precedents = precedents
        self.stock(*library)
        self.events, self.earlier = [], []
        method = self.game.method(method).id
        self._move(lambda turn: machine.begin(self.game, method, house_rules, turn), dice)

    def stock(self, *entries):
        """Give the server these entries of its own, in every catalogue."""
        self.library = Library(lambda catalogue_id: entries, lambda catalogue_id: self.precedents)
        return self

    @property
    def prompt(self):
        return machine.prompt(self.draft.clone(), self.library)

    def do(self, verb, *values, dice=(), **fields):
        def play(turn):
            draft = self.draft.clone()
            machine.play(draft, self.prompt, Action(verb, values, fields), turn)
            if turn.rolled:
                self.earlier.clear()
            elif draft.place != self.draft.place:
                self.earlier.append(self.draft)
            return draft

        return self._move(play, dice)

    def _move(self, move, dice):
        scripted = ScriptedDice(*dice)
        self.turn = Move(scripted, self.library)
        self.draft = move(self.turn)
        assert not scripted.faces, "fewer dice were rolled than the test expected"
        self.events += self.turn.events
        return self

    def back(self):
        self.draft = machine.go_back(self.draft, self.earlier.pop())
        return self

    def set(self, skills=None, **scores):
        self.draft.scores |= scores
        self.draft.skills = self.draft.skills if skills is None else skills
        return self

    def control(self, verb):
        return next(control for control in self.prompt.controls if control.verb == verb)

    @property
    def offered(self):
        """The verbs of buttons and forms, and the values of choices."""
        found = []
        for control in self.prompt.controls:
            if isinstance(control, Choice):
                found += [option.value for option in control.options]
            elif not isinstance(control, Menu) and (
                not isinstance(control, Button) or control.enabled
            ):
                found.append(getattr(control, "value", "") or control.verb)
        return found

    @property
    def shown(self):
        prompt = self.prompt
        facts = (f"{s.title} {label} {value}" for s in prompt.sections for label, value in s.facts)
        return " | ".join([prompt.text, *facts])

    @property
    def reports(self):
        return [report(event, self.game) for event in self.events]

    @property
    def on_screen(self):
        """The names picked or the numbers placed in this step, which are not yet kept."""
        work = self.draft.work[self.draft.step]
        return work.numbers or work.names

    @property
    def scores(self):
        return self.draft.scores

    @property
    def age(self):
        return self.draft.values["age"]

    @property
    def character(self):
        assert self.prompt is None
        return machine.finish(self.draft)
