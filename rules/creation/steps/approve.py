"""`approve`: a GM's review, in which they may edit some lists or send the character back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from pydantic import Field as Setting

from rules.characters import gear
from rules.characters.sheets import sheet_of, texts_in_headline
from rules.creation.draft import Draft, Move
from rules.creation.selection import Selection
from rules.creation.steps.pick import Pick
from rules.creation.steps.review import Review
from rules.games.fields import ListName, Problem, Several
from rules.games.lists import ListRule
from rules.history.events import Detail
from rules.library import Entry, Library
from rules.parsing.text import listed
from rules.prompts import Action, Button, Control, Form, Prompt
from rules.sheet import Fact, Section, prose

if TYPE_CHECKING:
    from rules.games.game import Game


class Approve(Review):
    kind: Literal["approve"]
    edit: Several[ListName] = Setting(default=[], max_length=3)
    """Lists that the GM may change first: gear, or lists that an earlier step picked from."""

    def default_title(self, game: Game) -> str:
        return "Approval"

    def heading(self, game: Game, outcome: str) -> str:
        return "Approved"

    @property
    def for_gm(self) -> bool:
        return True

    def repeats(self, game: Game) -> bool:
        return True

    def _lists(self, game: Game) -> list[ListRule]:
        return list(
            {rule.id: rule for rule in filter(None, map(game.list_named, self.edit))}.values()
        )

    def _selections(self, draft: Draft, library: Library) -> dict[str, Selection]:
        """For each list that the GM may change and is not gear, its latest pick."""
        game, steps = draft.game, (draft.game.steps[step_id] for step_id in draft.picked)
        picks = {step.rule(game).id: step for step in steps if isinstance(step, Pick)}
        return {
            rule.id: Selection(picks[rule.id], draft, library, str(place))
            for place, rule in enumerate(self._lists(game))
            if rule.id in picks and not rule.free
        }

    def prompt(self, draft: Draft, library: Library) -> Prompt:
        selections = self._selections(draft, library)
        picks = list(selections.values())
        forms: list[Form] = []
        sections = [source for selection in picks for source in selection.source()][:1]
        for place, rule in enumerate(self._lists(draft.game)):
            if selection := selections.get(rule.id):
                forms += selection.typing_form()
                settled = [Fact(name, "") for name in selection.from_elsewhere]
                sections.append(Section(rule.name, [*settled, *selection.section().facts]))
                continue
            held = draft.lists.get(rule.id, [])
            sections.append(prose(rule.name, *held or ["None"]))
            if rule.free:
                forms.append(Form(f"gear{place}", rule.name, [gear.field(rule, held)]))
        approve = Button("approve", self.button or "Approve", "approve")
        controls: list[Control] = [
            *(menu for selection in picks for menu in selection.menu()),
            next(filter(None, map(Selection.fill_button, picks)), approve),
            *forms,
            *self.send_back_form(draft),
        ]
        text = self.says(draft, self._instruction(draft))
        return Prompt(self.title, text, controls, sections + _rest_of_sheet(draft, sections))

    def _instruction(self, draft: Draft) -> str:
        if lists := self._lists(draft.game):
            return f"Approve the {listed([rule.noun for rule in lists])}, or make changes first."
        can_send_back = self.sends_back_to(draft)
        return f"Approve this character{', or send it back' if can_send_back else ''}."

    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        lists, selections = self._lists(draft.game), self._selections(draft, move.library)
        if action.verb != "approve":
            # Each control's verb ends in the place of its list.
            rule = lists[int(action.verb[-1])]
            if rule.free:
                held = draft.lists.get(rule.id, [])
                draft.lists[rule.id] = gear.read(rule, action.fields[rule.id], held)
            else:
                selections[rule.id].adjust(action)
            return False
        for selection in selections.values():
            proposed = draft.picked[selection.step.id]
            by_the_gm = [name for name in selection.keep() if name not in proposed]
            move.invented += [(selection.catalogue, Entry.named(name)) for name in by_the_gm]
        details = [Detail("list", r.id, after=list(draft.lists.get(r.id, []))) for r in lists]
        self.record(draft, move, details, "approved")
        return True

    def problems(self, game: Game) -> Iterator[Problem]:
        yield from super().problems(game)
        for place, name in enumerate(self.edit):
            if not game.list_named(name):
                yield Problem(
                    ("edit", place), 'For a GM to choose skills, use a pick step with by = "gm".'
                )


def _rest_of_sheet(draft: Draft, shown: list[Section]) -> list[Section]:
    """Without the scores and skills, which are under every step."""
    game, titles = draft.game, {section.title for section in shown}
    said = {fact.value for section in shown for fact in section.facts}
    has_counters = any(not rule.max for rule in game.trackers.values())
    has_lists = any(rule.name not in titles for rule in game.lists.values())
    if shown and not (has_counters or has_lists) and said.issuperset(draft.texts.values()):
        return []
    sheet = sheet_of(draft)
    counters = [f"{t.name} {t.value:,}" for t in sheet.trackers if t.maximum is None]
    about = prose(sheet.headline or "About", *{sheet.description} - said, *counters)
    if not about.facts and texts_in_headline(draft):
        about = prose("About", sheet.headline)
    return [about, *(s for s in sheet.sections if not s.compact and s.title not in titles)]
