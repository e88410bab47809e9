"""`table`: a row of one table or several, rolled or chosen."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import TYPE_CHECKING, Literal, Self

from pydantic import Field as Setting

from rules import limits
from rules.creation.draft import Draft, Move
from rules.creation.effects import first_set, has_effects, roll_on, rows_in_force, take_row
from rules.creation.steps.base import Step
from rules.dice import name_key
from rules.games.fields import (
    Key,
    Problem,
    Several,
    TableName,
    in_a_sentence,
    label_for,
)
from rules.games.lists import NAME
from rules.games.tables import Effects, Row, Table, TableSettings
from rules.history.events import Detail
from rules.library import Library
from rules.parsing.text import fold, listed
from rules.prompts import Action, Button, Choice, Control, Option, Prompt
from rules.reference.tables import describe_row
from rules.sheet import Fact, Section

if TYPE_CHECKING:
    from rules.games.game import Game

_ROWS_DESCRIBED = 12
# Copying a model is a hundred times as quick as constructing one.
_NO_EFFECTS = Effects.model_construct()


def _worth_choosing(table: Table, draft: Draft) -> dict[int, Row]:
    """By their places, the rows other than those that only repeat a name on the table's list."""
    rows, names = (
        dict(enumerate(rows_in_force(table, draft))),
        draft.game.list_named(table.into or ""),
    )
    if names is None or names.free:
        return rows
    held = set(map(fold, draft.lists.get(names.id, ())))
    return {
        n: row for n, row in rows.items() if has_effects(row) or fold(row.text) not in held
    } or rows


class RollOnTables(Step, TableSettings):
    kind: Literal["table"]
    tables: Several[TableName] = Setting(default=[], max_length=limits.ROLLS_IN_A_STEP)
    """Tables from `[tables]`, all rolled with one click."""
    rows: list[Row] = Setting(default=[], max_length=limits.ROWS)
    """Or the rows of a table of its own."""
    at_once: bool = False
    """Whether the dice are rolled without waiting for a click."""

    def completed(self, game: Game, taken: Collection[str]) -> Self:
        step = super().completed(game, taken)
        if self.rows:
            own_id = f"{step.id} table" if step.id in game.tables else step.id
            own = Table.model_construct(
                rows=self.rows, dice=self.dice, into=self.into, choose=self.choose
            )
            game.tables[own_id] = own.model_copy(update={"id": own_id, "name": step.title})
            step = step.model_copy(update={"tables": [TableName(own_id)]})
        # A table that a step names, unlike one that only leads on from a row, always has a place.
        named = set(map(name_key, step.tables))
        for table in list(game.tables.values()):
            if not table.into and named & {name_key(table.id), name_key(table.name)}:
                into = self.into or Key(table.name)
                game.tables[table.id] = table.model_copy(update={"into": into})
        return step

    def default_title(self, game: Game) -> str:
        # A game's tables are not indexed until its steps are complete.
        known = {name_key(table.id): table.name for table in game.tables.values()}
        names = list(dict.fromkeys(known.get(name_key(name), name) for name in self.tables))
        if len(names) > 1:
            title = listed([names[0], *map(in_a_sentence, names[1:])])
            return title if len(title) <= 40 else "Details"
        return next(iter(names), label_for(self.into or "result"))

    def tables_in(self, game: Game) -> list[Table]:
        return list(filter(None, map(game.table_named, self.tables)))

    @property
    def needs_gear(self) -> bool:
        return any(row.items for row in self.rows)

    @property
    def screens(self) -> int:
        return 0 if self.at_once and self.choose == "roll" else 1

    def gives_name(self, game: Game) -> bool:
        texts = (game.text_named(table.into or "") for table in self.tables_in(game))
        return any(text and text.id == NAME for text in texts)

    def effects(self, game: Game) -> Sequence[Effects]:
        return [_NO_EFFECTS.model_copy(update={"then": self.tables})]

    def sets(self, game: Game) -> Sequence[str]:
        return first_set(game, (key for table in self.tables_in(game) for key in table.always_sets))

    def how(self, table: Table) -> str:
        """The step's own `choose` covers the tables that it names."""
        is_named = any(map(table.is_called, self.tables))
        return self.choose if is_named and self.choose != "roll" else table.choose

    def _rolled(self, game: Game) -> list[Table]:
        return [table for table in self.tables_in(game) if self.how(table) == "roll"]

    def enter(self, draft: Draft, move: Move) -> bool:
        waits_for_a_click = self._rolled(draft.game) and not self.at_once
        return not waits_for_a_click and self.act(draft, Action("roll"), move)

    def prompt(self, draft: Draft, library: Library) -> Prompt:
        if draft.waiting_tables:
            return self._choosing_prompt(draft.game.tables[draft.waiting_tables[0]], draft)
        tables = self._rolled(draft.game)
        dice = f" {tables[0].dice_for(rows_in_force(tables[0], draft))}" if len(tables) == 1 else ""
        times = Counter(in_a_sentence(table.name) for table in tables)
        names = [name if n == 1 else f"{name} ({n} times)" for name, n in times.items()]
        text = f"Roll{dice} for {listed(names)}."
        roll = Button("roll", self.button or f"Roll for {in_a_sentence(self.title)}", "forward")
        return Prompt(self.title, self.says(draft, text), [roll])

    def _choosing_prompt(self, table: Table, draft: Draft) -> Prompt:
        is_its_own = len(self.tables) == 1 and table.is_called(self.tables[0])
        title = self.title if is_its_own else table.name
        rows = _worth_choosing(table, draft)
        facts = [Fact(*describe_row(row, draft.game)) for row in rows.values()]
        facts = [fact if fact.label else Fact(fact.value or "Nothing", "") for fact in facts]
        options = [Option(str(place), *fact) for place, fact in zip(rows, facts, strict=True)]
        choice = Choice("row", f"Choose {in_a_sentence(title)}", options)
        controls: list[Control] = [choice]
        text = "Choose one."
        if self.how(table) == "either":
            label = (is_its_own and self.button) or f"Roll for {in_a_sentence(title)}"
            controls = [Button("roll", label, "forward"), choice._replace(tone="plain")]
            text = "Roll for it, or choose one."
        described = facts if len(facts) <= _ROWS_DESCRIBED and any(f.value for f in facts) else []
        text = self.says(draft, text) if is_its_own else text
        return Prompt(title, text, controls, [Section("To choose from", described)])

    def act(self, draft: Draft, action: Action, move: Move) -> bool:
        game, details = draft.game, list[Detail]()
        if draft.waiting_tables:
            (current, *later), draft.waiting_tables = draft.waiting_tables, []
            tables = [game.tables[current]]
        else:
            tables = self._rolled(game)
            later = [table.id for table in self.tables_in(game) if self.how(table) != "roll"]
        for table in tables:
            if action.verb == "row":
                row, roll = rows_in_force(table, draft)[int(action.value)], None
            else:
                row, roll = roll_on(table, draft, move)
            details += take_row(table, row, roll, draft, move)[1]
        if tables:
            self.record(draft, move, details)
        draft.waiting_tables += later
        if not draft.waiting_tables:
            return True
        first, *others = _worth_choosing(game.tables[draft.waiting_tables[0]], draft)
        return not others and self.act(draft, Action("row", (str(first),)), move)

    def _sent_elsewhere(self, game: Game) -> Table | None:
        """A table has one place for its text, whichever step rolls on it."""
        tables = self.tables_in(game) if self.into else []
        return next(
            (t for t in tables if name_key(t.into or "") != name_key(self.into or "")), None
        )

    def problems(self, game: Game) -> Iterator[Problem]:
        if not self.tables:
            yield Problem((), 'Give it rows, as in rows = ["Smith", "Thief"], or name some tables.')
        elif self.dice and not self.rows:
            yield Problem(("dice",), "The dice of a named table go with that table. Move them.")
        elif taken := self._sent_elsewhere(game):
            yield Problem(
                ("into",),
                f"{taken.name} already goes into “{taken.into}”. Remove this, or give this step "
                "rows of its own.",
            )
