"""The names chosen in a `pick` step, which its player or a reviewing GM can change."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING

from rules import limits
from rules.characters import skills
from rules.creation import effects
from rules.creation.draft import Draft
from rules.games.fields import in_a_sentence
from rules.games.lists import ListRule
from rules.library import Entry, Library
from rules.parsing.lists import read_names
from rules.parsing.names import require_distinct, spelled_as
from rules.parsing.text import counted, fold, listed
from rules.prompts import Action, Button, Control, Field, Form, Menu, Option
from rules.refusal import Refusal
from rules.sheet import Fact, Section, prose
from rules.suggestions import Candidate, Suggestion, suggest

if TYPE_CHECKING:
    from rules.creation.steps.pick import Pick


class Selection:
    def __init__(self, step: Pick, draft: Draft, library: Library, suffix: str = "") -> None:
        """`suffix` tells its verbs from those of another selection on the same screen."""
        self.step, self.draft, self.library, self._suffix = step, draft, library, suffix
        self.rule = step.rule(draft.game)
        self.shelf = draft.game.shelf(self.rule.id)
        self.work = draft.work_on(step.id)

    @cached_property
    def held(self) -> set[str]:
        """The folded names that the character has from elsewhere."""
        draft, own = self.draft, self.draft.picked.get(self.step.id, [])
        names = (
            draft.lists.get(self.rule.id, []) if isinstance(self.rule, ListRule) else draft.skills
        )
        return {fold(name) for name in names if name not in own}

    @cached_property
    def entries(self) -> list[Entry]:
        entries = self.library.offered(self.shelf)
        if self.step.only_offered:
            known = {entry.key: entry for entry in self.library.everything(self.shelf)}
            names = (self.step.proper_name(self.draft.game, name) for name in self.draft.offered)
            offered = {fold(name): known.get(fold(name), Entry.named(name)) for name in names}
            entries = [
                e for key, e in offered.items() if not e.hidden and (key in known or not known)
            ]
        return (
            [entry for entry in entries if fold(entry.name) not in self.held]
            if self.held
            else entries
        )

    @cached_property
    def count(self) -> int:
        """As many as the step asks for, or as there are if that is fewer."""
        room = min(self.rule.most - len(self.held), limits.PICKS, len(self.entries))
        return max(min(self.draft.values.of(self.step.count), room), 0)

    @property
    def concept(self) -> str:
        text = self.draft.game.text_named(self.step.suggest_from or "")
        return self.draft.text(text.id) if text else ""

    def prepare(self) -> None:
        """Suggest afresh, unless someone has chosen by hand."""
        if not self.work.by_hand:
            self.work.names, self.work.reasons = [], {}
        offered = {entry.name for entry in self.entries}
        names = [n for n in self.work.names if n in offered or self.step.invent]
        self.work.names = [name for name in names if fold(name) not in self.held][: self.count]
        if self.step.suggest_from and not self.work.by_hand:
            self.fill()

    def fill(self) -> None:
        chosen, listed_as = set(map(fold, self.work.names)), self.rule.by_name
        candidates = [
            Candidate(e.name, e.note, tuple(listed_as[e.key].topics) if e.key in listed_as else ())
            for e in self.entries
            if not chosen or fold(e.name) not in chosen
        ]
        found = suggest(
            self.concept,
            candidates,
            self.count - len(self.work.names),
            precedents=self.library.precedents(self.shelf) if self.concept else (),
            held=() if self.rule is self.draft.game.skills else tuple(self.draft.skills),
        )
        self.work.names += [suggestion.name for suggestion in found]
        self.work.reasons |= {s.name: _reason(s) for s in found if self.concept}

    def adjust(self, action: Action) -> None:
        match action.verb.removesuffix(self._suffix):
            case "fill":
                self.fill()
            case "pick":
                require_distinct(action.values)
                self.work.names = list(action.values)
            case "type":
                self.work.names = self._typed(action.fields["names"])
        self.work.by_hand = True

    def _typed(self, text: str) -> list[str]:
        known = [*(entry.name for entry in self.library.everything(self.shelf)), *self.work.names]
        names = [
            spelled_as(self.step.proper_name(self.draft.game, name), known)
            for name in read_names(text, known, self.count)
        ]
        if len(names) != self.count:
            raise Refusal(
                f"Give exactly {counted(self.count, 'name')}, not {len(names)}, with commas or "
                "line breaks between them."
            )
        require_distinct(names)
        if repeated := [name for name in names if fold(name) in self.held]:
            raise Refusal(f"This character already has {listed(repeated)}. Name another.")
        return names

    def keep(self) -> list[str]:
        draft, names = self.draft, list(self.work.names)
        if isinstance(self.rule, ListRule):
            for name in draft.picked.get(self.step.id, []):
                draft.lists[self.rule.id].remove(name)
            names = effects.give(draft, self.rule, names)
        else:
            for name in names:
                skills.set_rank(draft, name, self.step.rank or self.rule.range[0])
        draft.picked[self.step.id] = names
        return names

    def options(self) -> list[Option]:
        notes = dict.fromkeys(self.work.names, "") | {e.name: e.note for e in self.entries}
        return [Option(name, name, note) for name, note in notes.items()]

    def controls(self, forward: Button) -> list[Control]:
        """A menu, the way forward and a form. While names are missing, forward supplies them."""
        names, noun = self.work.names, self.rule.noun
        counted_noun = counted(self.count, in_a_sentence(self.rule.singular), noun)
        if (missing := self.count - len(names)) > 0:
            label = f"Suggest {missing} more" if names or self.concept else "Choose for me"
            forward = Button(f"fill{self._suffix}", label, "forward")
        most = max(self.count, len(names))
        menu = Menu(f"pick{self._suffix}", f"Pick {counted_noun}", self.options(), names, 0, most)
        label = f"{counted_noun}, one a line"[:45]
        typed = Field("names", label, limits.NOTES, "\n".join(names), lines=True)
        form = Form(f"type{self._suffix}", f"Type {noun}", [typed])
        return [menu, forward, *([form] if self.step.invent else [])]

    def source(self) -> list[Section]:
        """The text that the suggestions come from."""
        text = self.draft.game.text_named(self.step.suggest_from or "")
        return [prose(text.name, self.concept)] if text else []

    def section(self) -> Section:
        wanted, reasons = set(self.work.names), self.work.reasons
        notes = {entry.name: entry.note for entry in self.entries if entry.name in wanted}
        facts = [
            Fact(name, " · ".join(filter(None, [notes.get(name), reasons.get(name)])))
            for name in self.work.names
        ]
        return Section(self.rule.name, facts)

    def caveat(self) -> str:
        """Said plainly, so that filler is never taken for a suggestion."""
        names, reasons = self.work.names, self.work.reasons
        if self.work.by_hand or not self.concept or any(reasons.get(name) for name in names):
            return ""
        return f"No word of that points to any of the {self.rule.noun}, so these are only a start."


def _reason(suggestion: Suggestion) -> str:
    if suggestion.words:
        return "from " + ", ".join(f"“{word}”" for word in suggestion.words[:3])
    return f"goes with {suggestion.related_to}" if suggestion.related_to else ""
