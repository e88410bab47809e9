"""A game file, as it is written. The JSON Schema is made from this."""

from typing import Annotated

from pydantic import AfterValidator, Field

from rules import limits
from rules.creation.steps import AnyStep
from rules.crew import ShipRule
from rules.games.fields import (
    Conditional,
    Key,
    Label,
    Model,
    Named,
    Note,
    Phrases,
    Sentence,
    Several,
)
from rules.games.lists import ListRule, SkillsRule, TextRule
from rules.games.notation import Template, TitleTemplate
from rules.games.numbers import Derived, HouseRule, Scores, TrackerRule
from rules.games.tables import Table
from rules.parsing.text import fold
from rules.play.checks import AnyCheck
from rules.play.conditions import ConditionsRule
from rules.play.fights.settings import AttackRule, FightRule
from rules.play.wounds import WoundsRule
from rules.refusal import Refusal


def hyphenated(typed: str) -> str:
    """An id as commands take it: `Night Tripper` and `night_tripper` are `night-tripper`."""
    return "-".join(fold(typed).replace("_", " ").split())


def _as_id(typed: str) -> str:
    written = hyphenated(typed)
    if not (0 < len(written) <= limits.GAME_ID and written.replace("-", "").isalnum()):
        raise Refusal(
            f"An id is up to {limits.GAME_ID} letters, digits and hyphens, as in my-game."
        )
    return written


Id = Annotated[str, AfterValidator(_as_id)]


class Method(Named):
    """One way to make a character. A step with `methods` belongs only to those."""

    summary: Sentence = ""
    """Shown to a player who is choosing."""
    figures: Note = ""
    """Shown to a GM where methods are switched on and off."""


class SheetRule(Model):
    headline: Phrases[TitleTemplate] = Field(default=[], max_length=4)
    """The parts of the line under the name. A part with an empty text is left out."""
    description: Key | None = None
    """The text shown under that line."""
    goal: Key | None = None
    """The text that a crew lists beside each member."""
    score_form: Label = "Stat"
    """The button that asks a GM to change a score."""


class Page(Conditional):
    """A topic of `/rules`."""

    title: Label
    text: Template = Template("")
    """By default, what Muster says of the things in `about`."""
    about: Several[Label] = []
    """Ids of the steps, tables and so on whose pages this replaces, keeping their tables."""


class GameFile(Model):
    """A game for Muster."""

    id: Id
    """What `/newchar game:` takes. A file with the same id is a new version of the game."""
    title: Key
    summary: Sentence = ""
    """Shown to a player who is choosing a game."""
    credit: Sentence = ""
    """Printed on index cards and exports."""
    colour: str = Field(default="#5865f2", pattern=r"^#?[0-9a-fA-F]{6}$")
    """The stripe of its messages and cards."""
    rest: Label = "A rest"
    """What `/rest` is called."""
    methods: dict[Id, Method] = Field(default={}, max_length=limits.METHODS)
    house_rules: dict[Key, HouseRule] = Field(default={}, max_length=limits.HOUSE_RULES)
    scores: dict[Key, Scores] = Field(default={}, max_length=limits.SCORES)
    derived: dict[Key, Derived] = Field(default={}, max_length=limits.DERIVED)
    trackers: dict[Key, TrackerRule] = Field(default={}, max_length=limits.TRACKERS)
    texts: dict[Key, TextRule] = Field(default={}, max_length=limits.TEXTS)
    lists: dict[Key, ListRule] = Field(default={}, max_length=limits.LISTS)
    skills: SkillsRule = SkillsRule()
    tables: dict[Key, Table] = Field(default={}, max_length=limits.TABLES)
    steps: list[AnyStep] = Field(min_length=1, max_length=limits.STEPS)
    check: AnyCheck | None = None
    conditions: ConditionsRule = ConditionsRule()
    wounds: WoundsRule | None = None
    attack: AttackRule = AttackRule()
    fight: FightRule = FightRule()
    ship: ShipRule | None = None
    sheet: SheetRule = SheetRule()
    pages: list[Page] = Field(default=[], max_length=limits.PAGES)
