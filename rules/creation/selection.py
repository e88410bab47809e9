"""The names chosen in a `pick` step, which its player or a reviewing GM can change."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING

from rules import limits
from rules.characters import descriptions, skills
from rules.creation import effects
from rules.creation.draft import Draft
from rules.games.fields import in_a_sentence
from rules.games.lists import ListRule
from rules.library import Entry, Library
from rules.parsing.lists import read_entries, read_picks
from rules.parsing.names import require_distinct, search_key, spelled_as
from rules.parsing.text import checked, counted, fold, listed
from rules.prompts import Action, Button, Field, Form, Menu, Option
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
        self.catalogue = draft.game.catalogue(self.rule.id)
        self.work = draft.work_on(step.id)

    @cached_property
    def from_elsewhere(self) -> list[str]:
        """What the character has in this list, apart from what this step gave."""
        is_list = isinstance(self.rule, ListRule)
        names = list(self.draft.lists.get(self.rule.id, []) if is_list else self.draft.skills)
        for name in self.draft.picked.get(self.step.id, []):
            # A GM may have taken it out of the gear since.
            if name in names:
                names.remove(name)
        return names

    @cached_property
    def held(self) -> set[str]:
        return set(map(fold, self.from_elsewhere))

    @property
    def _asked_for(self) -> int:
        if (count := self.draft.counts.get(self.step.id)) is None:
            count = self.draft.values.of(self.step.count)
        return min(count, self.rule.most - len(self.from_elsewhere), limits.PICKS)

    @cached_property
    def entries(self) -> list[Entry]:
        entries = (
            self._on_offer() if self.step.only_offered else self.library.everything(self.catalogue)
        )
        if self.held:
            entries = [entry for entry in entries if fold(entry.name) not in self.held]
        shown = [entry for entry in entries if not entry.hidden]
        # Hidden entries make up the number only where a character would be illegal without them.
        lacking = min(self._asked_for, self.rule.fewest - len(self.held)) - len(shown)
        return (
            shown + [entry for entry in entries if entry.hidden][:lacking] if lacking > 0 else shown
        )

    def _on_offer(self) -> list[Entry]:
        """A list that the file leaves empty takes whatever names the rows offer."""
        known = {entry.key: entry for entry in self.library.everything(self.catalogue)}
        entries = (
            known.get(fold(name), Entry.named(name))
            for name in self.step.offered_names(self.draft)
            if fold(name) in known or not self.catalogue.built_in
        )
        return list({fold(entry.name): entry for entry in entries}.values())

    @cached_property
    def count(self) -> int:
        """As many as the step asks for, or as there are if that is fewer."""
        return max(min(self._asked_for, len(self.entries)), 0)

    @property
    def wanted(self) -> str:
        """“4 skills”."""
        return counted(self.count, in_a_sentence(self.rule.singular), self.rule.noun)

    @property
    def concept(self) -> str:
        text = self.draft.game.text_named(self.step.suggest_from or "")
        return self.draft.text(text.id) if text else ""

    def prepare(self) -> None:
        """Suggest afresh, unless someone has chosen by hand."""
        work, suggests = self.work, self.step.suggest_from and not self.work.by_hand
        # They quote the concept, which may have been rewritten since.
        work.reasons = {}
        if suggests:
            work.names = []
        offered = {entry.name for entry in self.entries}
        names = [name for name in work.names if name in offered or self.step.invent]
        work.names = [name for name in names if fold(name) not in self.held][: self.count]
        if suggests:
            self._suggest()

    def fill(self) -> None:
        """Supply every missing name, at the last from those that the concept rules out."""
        self._suggest()
        missing = max(self.count - len(self.work.names), 0)
        self.work.names += [entry.name for entry in self._unchosen()[:missing]]

    def _unchosen(self) -> list[Entry]:
        chosen = set(map(fold, self.work.names))
        return [entry for entry in self.entries if not chosen or fold(entry.name) not in chosen]

    def _suggest(self) -> None:
        found = suggest(
            self.concept,
            list(map(self._candidate, self._unchosen())),
            self.count - len(self.work.names),
            precedents=self.library.precedents(self.catalogue) if self.concept else (),
            held=() if self.rule is self.draft.game.skills else tuple(self.draft.skills),
        )
        self.work.names += [suggestion.name for suggestion in found]
        self.work.reasons |= {s.name: _reason(s) for s in found if self.concept}

    def _candidate(self, entry: Entry) -> Candidate:
        """What the game says of an entry is about its name, and does not follow a rename."""
        if (original := self.rule.by_name.get(entry.key)) is None:
            return Candidate(entry.name, entry.note)
        if (entry.name, entry.note) == (original.name, original.note):
            return original.candidate
        if fold(entry.name) == entry.key:
            return Candidate(entry.name, entry.note, tuple(original.themes))
        return Candidate(entry.name, "" if entry.note == original.note else entry.note)

    def replace_name(self, old: str, new: str | None) -> None:
        """Follow a library entry that was renamed or, without a new name, taken off offer."""
        work = self.work
        if old == new or old not in work.names:
            return
        work.reasons.pop(old, None)
        note = work.notes.pop(old, "")
        others = {fold(name) for name in work.names if name != old}
        if new is None or fold(new) in others | self.held:
            work.names.remove(old)
        else:
            work.names[work.names.index(old)] = new
            work.notes |= {new: note} if note else {}

    def adjust(self, action: Action) -> None:
        match action.verb.removesuffix(self._suffix):
            case "fill":
                self.fill()
            case "pick":
                self.work.names, self.work.by_hand = list(action.values), True
            case "type":
                self.work.names, self.work.by_hand = self._typed(action.fields["names"]), True

    def _typed(self, text: str) -> list[str]:
        in_library = [entry.name for entry in self.library.everything(self.catalogue)]
        known = [*in_library, *self.work.names]
        typed = self._read(text, known)
        if len(typed) != self.count:
            raise Refusal(
                f"Give exactly {counted(self.count, 'name')}, not {len(typed)}, with commas or "
                "line breaks between them."
            )
        game = self.draft.game
        names = [spelled_as(self.step.proper_name(game, name), in_library) for name, _ in typed]
        if self.rule is game.skills:
            _require_no_scores(names, in_library)
        require_distinct(names)
        if repeated := [name for name in names if fold(name) in self.held]:
            raise Refusal(f"This character already has {listed(repeated)}. Name another.")
        self.work.notes |= {
            name: checked(note, limits.DESCRIPTION, required=False)
            for name, (_, note) in zip(names, typed, strict=True)
        }
        return names

    def _read(self, text: str, known: list[str]) -> list[tuple[str, str]]:
        """Each name with its note, which only a list that has costs keeps."""
        picks = read_picks(text, known, self.count)
        if not (isinstance(self.rule, ListRule) and self.rule.spends):
            return [(name, "") for name, _ in picks]
        split = partial(descriptions.split_name, self.draft.game, self.rule)
        entries = [split(*entry) for entry in read_entries(text).entries]
        whole = set(map(search_key, known))
        is_split = any(note and search_key(f"{name} {note}") in whole for name, note in entries)
        has_notes = any(note for _, note in entries)
        if has_notes and len(entries) == self.count and not is_split:
            return entries
        return [pick if search_key(pick[0]) in whole else split(*pick) for pick in picks]

    def keep(self) -> list[str]:
        draft, names = self.draft, list(self.work.names)
        if isinstance(self.rule, ListRule):
            draft.lists[self.rule.id] = list(self.from_elsewhere)
            names = effects.give(draft, self.rule, names)
            for name in names:
                draft.descriptions.get(self.rule.id, {}).pop(name, None)
                given = descriptions.read(draft.game, self.rule, self.work.notes.get(name, ""))
                descriptions.give(draft, self.rule, name, given)
            draft.descriptions = descriptions.held(draft)
        else:
            rank = self.step.rank
            for name in names:
                first = draft.game.base_rank(name, self.rule.range[0])
                skills.set_rank(draft, name, first if rank is None else rank)
        draft.picked[self.step.id] = names
        return names

    def options(self) -> list[Option]:
        """What is chosen comes first and stays, whatever has happened to it in the library."""
        notes = {entry.name: entry.note for entry in self.entries}
        names = [*self.work.names, *(entry.name for entry in self._unchosen())]
        return [Option(name, name, notes.get(name, "")) for name in names]

    def menu(self) -> list[Menu]:
        names = self.work.names
        if not (most := max(self.count, len(names))):
            return []
        return [Menu(f"pick{self._suffix}", f"Pick {self.wanted}", self.options(), names, 0, most)]

    def fill_button(self) -> Button | None:
        """The way forward while names are missing."""
        if (missing := self.count - len(self.work.names)) <= 0:
            return None
        label = f"Suggest {missing} more" if self.work.names or self.concept else "Choose for me"
        return Button(f"fill{self._suffix}", label, "forward")

    def typing_form(self) -> list[Form]:
        lines = (": ".join(filter(None, [n, self.work.notes.get(n)])) for n in self.work.names)
        label, names = f"{self.wanted}, one a line"[:45], "\n".join(lines)
        field = Field("names", label, limits.NOTES, names, lines=True)
        form = Form(f"type{self._suffix}", f"Type {self.rule.noun}", [field])
        return [form] if self.step.invent and self.count else []

    def source(self) -> list[Section]:
        """The text that the suggestions come from."""
        text = self.draft.game.text_named(self.step.suggest_from or "")
        return [prose(text.name, self.concept)] if text else []

    def section(self) -> Section:
        wanted, reasons = set(self.work.names), self.work.reasons
        notes = {entry.name: entry.note for entry in self.entries if entry.name in wanted}
        notes |= {name: note for name, note in self.work.notes.items() if note}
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


def _require_no_scores(names: list[str], in_library: list[str]) -> None:
    for name in names:
        skill, _, score = search_key(name).rpartition(" ")
        if score.isdigit() and name not in in_library and skill in map(search_key, in_library):
            raise Refusal(f"“{name}” has a score in it. Give the names alone.")


def _reason(suggestion: Suggestion) -> str:
    if suggestion.words:
        return "from " + ", ".join(f"“{word}”" for word in suggestion.words[:3])
    return f"goes with {suggestion.related_to}" if suggestion.related_to else ""
