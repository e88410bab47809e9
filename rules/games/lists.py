"""The words that a game declares: its texts, its lists of names and its skills."""

from collections.abc import Iterator
from functools import cached_property

from pydantic import Field

from rules import limits
from rules.games.fields import (
    Item,
    Key,
    Label,
    Named,
    Note,
    Number,
    Phrases,
    Range,
    ScoreName,
    Sentence,
    Several,
    Shorthand,
    in_a_sentence,
)
from rules.games.notation import ModifierFormula
from rules.parsing.text import fold
from rules.suggestions import Candidate

NAME = "name"
GEAR = "gear"
SKILLS = "skills"
# Each ending with its singular. The first that fits is used.
_PLURALS = {"ies": "y", "sses": "ss", "ches": "ch", "shes": "sh", "xes": "x"}
_PLURALS |= {"ss": "ss", "us": "us", "s": ""}


class TextRule(Named):
    """Something written about a character, such as a concept or a background."""

    hint: Note = ""
    """Shown in its empty box."""
    short: bool = False
    """Whether it is a few words, such as a title, rather than a sentence."""
    required: bool = False
    """Whether every living character must have it."""
    fixed: bool = False
    """Whether it stays as creation left it, out of `/character edit`."""
    numbered: bool = False
    """Whether exports give the number of its row on its table, instead of the text."""
    section: Label = ""
    """The heading that it shares with others on the sheet. By default it has its own."""
    examples: Phrases[Sentence] = Field(default=[], max_length=limits.ROWS)
    """What pre-made characters choose from."""

    @property
    def limit(self) -> int:
        return limits.NAME if self.id == NAME else limits.LABEL if self.short else limits.SENTENCE


class ListEntry(Shorthand):
    name: Label
    note: Sentence = ""
    """A line about it."""
    themes: Several[Label] = Field(default_factory=list, max_length=40)
    """Words of a concept that should suggest it."""

    @cached_property
    def candidate(self) -> Candidate:
        return Candidate(self.name, self.note, tuple(self.themes))


class Ability(ListEntry):
    tier: int | None = Field(default=None, ge=0, le=limits.COST)
    """Shown on the sheet. Muster enforces no cap on it."""
    cost: int | None = Field(default=None, ge=0, le=limits.COST)
    """What a use takes from the tracker that its list `spends`."""


class Category(ListEntry):
    id: Label = ""
    """Another way for the file to refer to it, so that its name is written once."""
    item: Item = ""
    """What a `give` step with `by_skill` hands to whoever has it. `{name}` is its name."""
    title: Label = ""
    """The title suggested for a career in which it is the best skill."""

    @property
    def issued(self) -> str:
        return self.item.replace(
            "{name}", self.name.capitalize() if self.name.istitle() else self.name
        )


class Skill(Category):
    stat: ScoreName | None = None
    """The score behind it."""
    base: Number | None = None
    """The rank that everyone has in it, from which training starts."""
    categories: list[Category] = Field(default_factory=list, max_length=20)
    """Kinds of it that are learned one by one, as in Weapon (Pistol)."""

    @property
    def learnable_names(self) -> list[str]:
        return [f"{self.name} ({category.name})" for category in self.categories] or [self.name]

    def learnable(self) -> list["Skill"]:
        """One skill for each category, or else just itself."""
        return [
            self.model_copy(
                update=dict(category) | {"name": name, "item": category.issued, "categories": []}
            )
            for category, name in zip(self.categories, self.learnable_names, strict=False)
        ] or [self]


class _NameList(Named):
    one: Label = ""
    """What one entry is called. By default, the name without its plural ending."""
    fewest: int = Field(default=0, ge=0, le=limits.GEAR_ITEMS)
    """How many a living character must keep."""
    most: int = Field(default=limits.GEAR_ITEMS, ge=1, le=limits.GEAR_ITEMS)
    """How many a character can hold."""
    example: Note = ""
    """Shown to a GM who adds to it in `/gm library`."""

    @property
    def singular(self) -> str:
        ending = next((e for e in _PLURALS if self.name.endswith(e)), "")
        return self.one or self.name.removesuffix(ending) + _PLURALS.get(ending, "") or self.name

    @property
    def noun(self) -> str:
        return in_a_sentence(self.name)


class ListRule(_NameList):
    """Names that a character holds, such as gear or spells."""

    free: bool = False
    """Whether it is gear: players edit it unasked, and may hold two of a thing."""
    spends: Key | None = None
    """A tracker. With one, the sheet has a menu that uses an entry and takes its cost."""
    entries: list[Ability] = Field(default=[], max_length=limits.ROWS)
    """What there is to pick from."""

    @property
    def entry_limit(self) -> int:
        return limits.GEAR_ITEM if self.free else limits.LABEL

    @cached_property
    def by_name(self) -> dict[str, Ability]:
        return {fold(entry.name): entry for entry in self.entries}


class SkillsRule(_NameList):
    """Names that a character holds with a number each."""

    range: Range = (1, 99)
    """The lowest and highest rank. With [1, 1], a skill is simply held."""
    modifier: ModifierFormula = ModifierFormula("score")
    """What a skill brings to a check: a formula of its `score`, and of the `stat` behind it."""
    untrained: ModifierFormula | None = None
    """The same for a skill that is not held. Without it, there is no such check."""
    best_first: bool = False
    """Whether the sheet sorts them by rank."""
    entries: list[Skill] = Field(default=[], max_length=limits.ROWS)
    """The game's skills. Characters may have others too."""

    @property
    def has_ranks(self) -> bool:
        return self.range[0] != self.range[1]

    @cached_property
    def by_name(self) -> dict[str, Skill]:
        """Every skill that can be held, under its folded name."""
        return {fold(skill.name): skill for entry in self.entries for skill in entry.learnable()}

    def spellings(self) -> Iterator[tuple[str, Skill]]:
        """Each way to write each skill, the fullest first."""
        for entry in self.entries:
            yield from ((name, entry) for name in (entry.name, entry.id) if name)
        for entry in self.entries:
            for category, skill in zip(entry.categories, entry.learnable(), strict=False):
                yield from ((n, skill) for n in (skill.name, category.name, category.id) if n)
