"""Goblin, a third game, built by following docs/adding-a-game.md."""

from typing import Literal

from pydantic import Field as Constraint

from rules import limits
from rules.character import Character
from rules.engine import Draft, Game, Method
from rules.events import Event, Line, chose
from rules.house_rules import HouseRules
from rules.prompts import Action, Button, Choice, Field, Form, Option, Prompt
from rules.sheet import Sheet, Tracker, prose, scores


class GoblinRules(HouseRules):
    big_teeth: bool = Constraint(default=False, title="Big teeth", description="Roll a d12.")


class Whelp(Draft):
    step: str = "name"
    house_rules: GoblinRules
    teeth: int = 0
    talent: str = ""


class Goblin(Character):
    game: Literal["goblin"] = "goblin"
    house_rules: GoblinRules = GoblinRules()
    teeth: int = Constraint(ge=0, le=12)

    def sheet(self):
        notes = prose("Notes", self.notes)
        return Sheet(self.name, "Goblin", "", [], self.trackers(), scores(self.skills), [notes])

    def trackers(self):
        return [Tracker("Teeth", self.teeth, 12)]

    def set_tracker(self, name, value):
        self.teeth = value


def prompt(whelp, library):
    match whelp.step:
        case "name":
            form = Form("name", "Name it", [Field("name", "Name", limits.NAME)], "forward")
            return Prompt(1, 4, "Name", "What do they shout at you?", [form])
        case "teeth":
            return Prompt(2, 4, "Teeth", "Count them.", [Button("roll", "Roll", "forward")])
        case "talent":
            options = [Option(talent, talent) for talent in ("Biting", "Hiding")]
            return Prompt(3, 4, "Talent", "Pick one.", [Choice("talent", "Talent", options)])
        case "boss":
            approve = Button("approve", "Approve", "approve")
            return Prompt(4, 4, "The boss", "Will it do?", [approve], for_gm=True)
    return None


def act(whelp, action, turn):
    match action.verb:
        case "name":
            whelp.name, whelp.step = action.fields["name"], "teeth"
        case "roll":
            roll = turn.roll(1, 12 if whelp.house_rules.big_teeth else 6)
            whelp.teeth, whelp.step = roll.total, "talent"
            turn.events.append(Event("teeth", "Teeth", [Line("Count", roll=roll)]))
        case "talent":
            whelp.talent, whelp.step = action.value, "boss"
            turn.events.append(chose("talent", f"Talent: {action.value}"))
        case "approve":
            whelp.step = "done"
            turn.events.append(Event("approval", "It will do", mood="good"))


def autopilot(plan):
    def choose(whelp, asked):
        verb = asked.controls[0].verb
        return Action(verb, ("Biting",) if verb == "talent" else (), {"name": "Grub"})

    return choose


GAME = Game(
    id="goblin",
    title="Goblin",
    colour=0x558822,
    credit="A test.",
    methods=[Method("roll", "Rolled", "Small and bitey.")],
    house_rules=GoblinRules,
    draft=Whelp,
    character=Goblin,
    begin=lambda method, house_rules: Whelp(house_rules=house_rules),
    prompt=prompt,
    act=act,
    finish=lambda whelp: Goblin(**whelp.model_dump(), skills={whelp.talent: 1}),
    autopilot=autopilot,
)
