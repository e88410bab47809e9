"""`ask`: a form of text fields."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cache
from typing import TYPE_CHECKING, Literal, Self

from pydantic import BaseModel
from pydantic import Field as Setting

import data
from rules.creation.draft import Draft, Move, Plan
from rules.creation.steps.base import Step
from rules.dice import Dice
from rules.games.fields import Key, Problem, Several, in_a_sentence
from rules.games.lists import NAME, TextRule
from rules.history.events import Detail
from rules.library import Library
from rules.parsing.text import listed
from rules.prompts import Action, Button, Control, Field, Form, Prompt

if TYPE_CHECKING:
    from rules.games.game import Game


class Ask(Step):
    kind: Literal["ask"]
    fields: Several[Key] = Setting(min_length=1, max_length=5)
    """The texts to ask for. `name` is the character's name."""
    optional: Several[Key] = []
    """Those that may be left blank. If all may, the step can be skipped."""

    def completed(self, game: Game, taken: Collection[str]) -> Self:
        for key in self.fields:
            game.declare_text(key)
        return super().completed(game, taken)

    def texts(self, game: Game) -> list[TextRule]:
        return list({t.id: t for t in filter(None, map(game.text_named, self.fields))}.values())

    def default_title(self, game: Game) -> str:
        first, *others = (text.name for text in self.texts(game))
        title = listed([first, *map(in_a_sentence, others)])
        return title if len(title) <= 40 else f"{first[:28]} and details"

    def gives_name(self, game: Game) -> bool:
        return any(text.id == NAME for text in self.texts(game))

    def repeats(self, game: Game) -> bool:
        return True

    def _is_optional(self, text: TextRule, game: Game) -> bool:
        return any(game.text_named(key) is text for key in self.optional)

    def prompt(self, draft: Draft, library: Library) -> Prompt:
        game, typed = draft.game, draft.work[self.id].typed if self.id in draft.work else {}
        texts = self.texts(game)
        may_skip = all(self._is_optional(text, game) for text in texts)
        written = {text.id: typed.get(text.id) or draft.text(text.id) for text in texts}
        has_text = any(written.values())
        fields = [
            Field(
                text.id,
                text.name,
                text.limit,
                written[text.id],
                text.hint,
                # Skip leaves a lone box empty, but only its form can take back what was written.
                required=not self._is_optional(text, game) or (len(texts) == 1 and not has_text),
            )
            for text in texts
        ]
        controls: list[Control] = [Form("answer", self.button or self.title, fields, "forward")]
        if may_skip:
            controls.append(Button("skip", "Keep what I wrote" if has_text else "Skip"))
        text = self.says(draft, "Press the button, and fill in the form.")
        return Prompt(self.title, text, controls)

    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        work = draft.work_on(self.id)
        work.typed |= action.fields
        for text_id, text in work.typed.items():
            draft.set_text(text_id, text)
        texts = self.texts(draft.game)
        self.record(draft, move, [Detail("text", t.id, after=draft.text(t.id)) for t in texts])
        return True

    def automatic(self, draft: Draft, asked: Prompt, plan: Plan) -> Action:
        form = asked.controls[0]
        assert isinstance(form, Form)
        typed = {
            field.key: plan.texts.get(field.key)
            or field.default
            or _example(draft.game.texts[field.key], plan.dice)
            for field in form.fields
        }
        if len(asked.controls) > 1 and not any(typed.values()):
            return Action("skip")
        filled = {f.key: typed[f.key] or ("Unknown" if f.required else "") for f in form.fields}
        return Action("answer", fields=filled)

    def problems(self, game: Game) -> Iterator[Problem]:
        for rolled in filter(game.rows_of, self.texts(game)):
            yield Problem(
                ("fields",),
                f"“{rolled.id}” is fixed to the rows of a table, so it can’t be typed too. Remove "
                "it here, or take out its fixed = true.",
            )
        for place, key in enumerate(self.optional):
            text = game.text_named(key)
            if text is None or text not in self.texts(game):
                yield Problem(("optional", place), f"“{key}” is not one of this step’s fields.")
            elif text.required or text.id == NAME:
                yield Problem(
                    ("optional", place), f"Every character needs “{key}”. Remove it here."
                )


class _Names(BaseModel):
    given: list[str]
    family: list[str]


@cache
def _names() -> _Names:
    return data.load("names.toml", _Names)


def _example(text: TextRule, dice: Dice) -> str:
    if text.examples:
        return dice.pick(text.examples)[: text.limit]
    return f"{dice.pick(_names().given)} {dice.pick(_names().family)}" if text.id == NAME else ""
