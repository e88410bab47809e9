"""The kinds of step. Each holds its settings, its prompt, its moves and its automatic choice."""

from typing import Annotated

from pydantic import Field

from rules.creation.steps.approve import Approve
from rules.creation.steps.ask import Ask
from rules.creation.steps.base import Step
from rules.creation.steps.buy import Buy
from rules.creation.steps.career.step import Career
from rules.creation.steps.give import Give
from rules.creation.steps.pick import Pick
from rules.creation.steps.roll import RollScores
from rules.creation.steps.table import RollOnTables

AnyStep = Annotated[
    Ask | RollScores | Buy | RollOnTables | Pick | Give | Approve | Career,
    Field(discriminator="kind"),
]

__all__ = ["AnyStep", "Ask", "Career", "Step"]
