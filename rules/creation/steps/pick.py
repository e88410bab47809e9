"""`pick`: so many names from a list, by the player or a GM, with suggestions."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Literal

from rules import limits
from rules.characters import descriptions, skills
from rules.characters.character import Character
from rules.creation.ceiling import Ceiling
from rules.creation.draft import Draft, Move, Plan
from rules.creation.selection import Selection
from rules.creation.steps.review import Review
from rules.games import ranges
from rules.games.fields import Key, ListName, Number, Problem, in_a_sentence
from rules.games.lists import ListRule, SkillsRule
from rules.games.mistakes import unknown
from rules.games.notation import Formula
from rules.history.events import Detail
from rules.library import Catalogue, Entry, Library, Pasted
from rules.parsing.lists import read_entries
from rules.parsing.text import checked, counted
from rules.prompts import Action, Button, Choice, Control, Prompt
from rules.refusal import Refusal
from rules.sheet import Fact, Pages, Section, Topic, prose
from rules.suggestions import Precedent

if TYPE_CHECKING:
    from rules.games.game import Game

_ENTRIES_DESCRIBED = 12


class Pick(Review):
    kind: Literal["pick"]
    list: ListName
    """The list to pick from, or `skills`."""
    count: Formula = Formula("1")
    """How many."""
    by: Literal["player", "gm"] = "player"
    suggest_from: Key | None = None
    """A text, such as a concept, whose words suggest the first choice."""
    invent: bool = False
    """Whether names that are not on the list may be typed."""
    only_offered: bool = False
    """Whether to choose only among the `offers` of the rows taken so far."""
    rank: Number | None = None
    """The rank of a skill picked here. By default, the lowest."""

    def rule(self, game: Game) -> ListRule | SkillsRule:
        return game.names_rule(self.list) or game.skills

    def default_title(self, game: Game) -> str:
        return self.rule(game).name

    def heading(self, game: Game, outcome: str) -> str:
        return f"{self.rule(game).name} {'granted' if self.for_gm else 'chosen'}"

    @property
    def for_gm(self) -> bool:
        return self.by == "gm"

    def repeats(self, game: Game) -> bool:
        return self.rule(game) is not game.skills

    def has_asked(self, draft: Draft) -> bool:
        return self.id in draft.picked

    def formulas(self) -> Sequence[Formula]:
        return [self.count]

    def catalogue(self, game: Game) -> Catalogue:
        rule = self.rule(game)
        entries = game.skills.by_name.values() if rule is game.skills else rule.entries
        return Catalogue(
            id=f"{game.id}/{rule.id}",
            title=f"{game.title} {rule.noun}",
            built_in=[Entry.named(entry.name, entry.note) for entry in entries],
            parse=partial(self._read_paste, game),
            example=rule.example or "A name: a few words about it",
            fewest=0 if self.count.expression.names else self.count.expression.value({}),
        )

    def _read_paste(self, game: Game, text: str) -> Pasted:
        reading, rule = read_entries(text), self.rule(game)
        pairs = reading.entries
        if isinstance(rule, ListRule):
            pairs = [descriptions.split_name(game, rule, name, note) for name, note in pairs]
        entries = [
            Entry.named(
                self.proper_name(game, name), checked(note, limits.DESCRIPTION, required=False)
            )
            for name, note in pairs
        ]
        return Pasted(entries, reading.ambiguous)

    def proper_name(self, game: Game, typed: str) -> str:
        if self.rule(game) is game.skills:
            return skills.held_skill_named(game, typed)
        return checked(typed, limits.LABEL)

    def offered_names(self, draft: Draft) -> Sequence[str]:
        """Those of the rows' `offers` that this list can hold. Some may be meant for another."""
        game, names = draft.game, []
        for name in draft.offered:
            if self.rule(game) is not game.skills:
                names.append(name)
            elif listed_skill := game.listed_skill(name):
                names += listed_skill.learnable_names
            else:
                with suppress(Refusal):
                    names.append(self.proper_name(game, name))
        return names

    def enter(self, draft: Draft, move: Move) -> bool:
        draft.counts.setdefault(self.id, draft.values.of(self.count))
        selection = Selection(self, draft, move.library)
        selection.prepare()
        # A GM's note must be seen, even where nothing else can be chosen.
        if draft.gm_note and self.has_asked(draft):
            return False
        if not selection.count:
            return True
        if self.invent or self.for_gm or len(selection.entries) > selection.count:
            return False
        selection.fill()
        return self.act(draft, Action("keep"), move)

    def prompt(self, draft: Draft, library: Library) -> Prompt:
        selection, rule = Selection(self, draft, library), self.rule(draft.game)
        if selection.count == 1 and not (self.invent or self.suggest_from or self.for_gm):
            choice = Choice("choose", f"Choose {in_a_sentence(rule.singular)}", selection.options())
            notes = [Fact(e.name, e.note) for e in selection.entries[:_ENTRIES_DESCRIBED] if e.note]
            return Prompt(
                self.title, self.says(draft, "Choose one."), [choice], [Section(rule.name, notes)]
            )
        which = (
            f"this {in_a_sentence(rule.singular)}" if selection.count == 1 else f"these {rule.noun}"
        )
        label = self.button or f"{'Grant' if self.for_gm else 'Keep'} {which}"
        keep = Button("keep", label, "approve" if self.for_gm else "forward")
        controls: list[Control] = [
            *selection.menu(),
            selection.fill_button() or keep,
            *selection.typing_form(),
            *self.send_back_form(draft),
        ]
        text = self.says(draft, f"Choose {selection.wanted}.")
        sections = [
            *selection.source(),
            selection.section(),
            prose("Nothing matched", selection.caveat()),
        ]
        return Prompt(
            self.title, text, controls, sections, recap="none" if self.suggest_from else "all"
        )

    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        selection = Selection(self, draft, move.library)
        if action.verb == "choose":
            selection.work.names = [action.value]
        elif action.verb != "keep":
            selection.adjust(action)
            return False
        names = selection.keep()
        if self.for_gm:
            move.invented += [(selection.catalogue, Entry.named(name)) for name in names]
        if self.for_gm and selection.concept:
            move.granted += [(selection.catalogue, Precedent(selection.concept, tuple(names)))]
        self.record(draft, move, [Detail("picked", self.rule(draft.game).id, after=names)])
        return True

    def automatic(self, draft: Draft, asked: Prompt, plan: Plan) -> Action:
        selection = Selection(self, draft, plan.library)
        if isinstance(asked.controls[0], Choice) or selection.work.names or not selection.entries:
            return super().automatic(draft, asked, plan)
        shuffled = sorted(selection.entries, key=lambda _: plan.dice.face(10_000))
        return Action("pick", tuple(entry.name for entry in shuffled[: selection.count]))

    def topics(self, example: Character, library: Library) -> Pages:
        rule = self.rule(example.game)
        return {rule.id: (rule.name, partial(self._topic, example, library))}

    def _topic(self, example: Character, library: Library) -> Topic:
        game, rule = example.game, self.rule(example.game)
        who = "The GM grants" if self.for_gm else "You choose"
        varies = game.scores_behind([self.count])
        count = game.worded(self.count) if varies else example.values.of(self.count)
        text = f"{who} {count}{', and may invent them' if self.invent else ''}."
        entries = library.offered(game.catalogue(rule.id))
        listing = Section("The list here", [Fact(entry.name, entry.note) for entry in entries])
        return Topic(rule.name, text, [listing])

    def most_given(self, ceiling: Ceiling) -> Counter[str]:
        game, count = ceiling.character.game, max(ceiling.highest(self.count), 0)
        if self.rule(game) is game.skills:
            return ceiling.of_skills(count, self.rank or 1)
        return Counter({self.rule(game).id: count})

    def problems(self, game: Game) -> Iterator[Problem]:
        yield from super().problems(game)
        rule, (fewest, _) = self.rule(game), ranges.bounds(self.count, game)
        if self.suggest_from and not game.text_named(self.suggest_from):
            yield Problem(("suggest_from",), unknown("text", self.suggest_from, game.texts))
        lowest, highest = game.skills.range
        if self.rank is not None and rule is not game.skills:
            yield Problem(("rank",), "Only skills have ranks. Remove this.")
        elif self.rank is not None and not lowest <= self.rank <= highest:
            yield Problem(("rank",), f"This is outside the skills’ range, {[lowest, highest]}.")
        if fewest > min(rule.most, limits.PICKS):
            yield Problem(("count",), f"One step picks at most {min(rule.most, limits.PICKS)}.")
        elif (entries := len(self.catalogue(game).built_in)) < max(
            fewest, 1
        ) and not self.only_offered:
            yield Problem(
                ("count",),
                f"This picks {fewest} of {rule.name}, which has "
                f"{counted(entries, 'entry', 'entries')}. "
                "Add entries to it or, for players to write their own, use an ask step.",
            )
