from rules.engine import Turn

from rules.library import Library
from rules.prompts import Action, Button, Choice, Menu
from tests.dice import ScriptedDice


class Play:
    """One creation, action by action, where every die must be scripted."""

    def __init__(self, game_id, method="roll", library=(), **house_rules):
        self.game = GAMES[game_id]
        self.draft = self.game.begin(method, self.game.house_rules(**house_rules))
        self.library = Library(lambda shelf_id: library)
        self.events = []

    @property
    def prompt(self):
        return self.game.prompt(self.draft, self.library)

    def do(self, verb, *values, dice=(), **fields):
        scripted = ScriptedDice(*dice)
        self.turn = Turn(scripted, self.library)
        self.draft = self.game.apply(
            self.draft, self.prompt, Action(verb, values, fields), self.turn
        )
        assert not scripted.faces, "fewer dice were rolled than the test expected"
        self.events += self.turn.events
        return self

    def set(self, **fields):
        self.draft = self.draft.model_copy(update=fields)
        return self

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
                found.append(control.verb)
        return found

    @property
    def shown(self):
        facts = (
            f"{s.title} {label} {value}" for s in self.prompt.sections for label, value in s.facts
        )
        return " | ".join([self.prompt.text, *facts])

    @property
    def character(self):
        assert self.prompt is None
        return self.game.finish(self.draft)
