"""Saying what is wrong with a game file, in a GM's words."""

from collections.abc import Iterable, Sequence

from rules.parsing.names import near
from rules.parsing.text import counted, listed
from rules.refusal import Refusal


class Mistakes(Refusal):
    """All that is wrong with a file, each with where it is and the likely fix."""

    def __init__(self, messages: Sequence[str]) -> None:
        super().__init__(list(messages))
        self.messages = list(messages)

    def __str__(self) -> str:
        heading = f"That file has {counted(len(self.messages), 'mistake')}."
        return "\n".join([heading, *self.messages])


def likeliest(typed: str, names: Sequence[str]) -> str | None:
    """The name behind a slip, if any is close."""
    # Where none is close, `near` hands back the very list that it was given.
    return None if (close := near(typed, names)) is names else close[0]


def unknown(kind: str, name: str, known: Iterable[str]) -> str:
    names = list(dict.fromkeys(known))
    if not names:
        return f"There is no {kind} called “{name}”, and the file declares none."
    meant = likeliest(name, names)
    hint = f"Did you mean {meant}?" if meant else f"Use {listed(names, 'or', most=20)}."
    return f"There is no {kind} called “{name}”. {hint}"
