"""What a game file says about attacks and turns. A file that says nothing still has both."""

from pydantic import Field

from rules import limits
from rules.games.fields import Key, Label, Model, Note, Number, Several
from rules.games.notation import DiceFormula


class Weapon(Model):
    skills: Several[Label] = Field(min_length=1, max_length=limits.SKILLS)
    """The skills that attack this way."""
    modifiers: dict[Label, Number] = Field(default={}, max_length=limits.RANGES)
    """From each range or position that allows an attack, to its modifier."""


class AttackRule(Model):
    """By default, an attack is any check, followed by damage dice that the player gives."""

    kinds: list[Weapon] = Field(default=[], max_length=limits.SKILLS)
    """Kinds of attack. With any, only their skills attack."""
    wounds: bool = False
    """Whether a hit is a wound as severe as the check's margin, at the place of its lowest die."""
    harms: Key | None = None
    """The tracker that damage comes off. By default, the first that can kill or put down."""
    avoid: Key | None = None
    """A tracker from which the target may pay the whole of the harm instead."""
    armour: Several[Label] = Field(default=[], max_length=8)
    """Words for a counter or an item of gear that stops one attack, and is used up."""
    piercing: Label = "Piercing"
    """What the game calls an attack that armour does not stop."""


class FightRule(Model):
    initiative: DiceFormula = DiceFormula("1d20")
    """Rolled on joining, and the highest goes first. A GM can change it for their table."""
    actions: list[Label] = Field(default=[], max_length=25)
    """With any, there is no initiative: each round's actions are taken in this order. One that
    is a skill's id is shown by that skill's name."""
    usual: Label = ""
    """The action of someone who has declared none. By default, the last."""
    note: Note = ""
    """Shown under the board, as for saying whose rule the initiative is."""
