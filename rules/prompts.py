"""What a game asks next, and the actions that answer it."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from rules import limits
from rules.parsing.text import checked
from rules.refusal import Refusal
from rules.sheet import Line, Section

# Pressing only `forward` and `approve` controls must always reach a finished character.
Tone = Literal["forward", "approve", "plain", "refuse"]


class Action(NamedTuple):
    verb: str
    values: tuple[str, ...] = ()
    fields: Mapping[str, str] = {}

    @property
    def value(self) -> str:
        return self.values[0]


class Button(NamedTuple):
    verb: str
    label: str
    tone: Tone = "plain"
    value: str = ""
    enabled: bool = True


class Option(NamedTuple):
    """`value` is a stable name, never a position, since lists change while a panel is open."""

    value: str
    label: str
    note: str = ""


class Choice(NamedTuple):
    """Pick one option to go forward."""

    verb: str
    label: str
    options: Sequence[Option]
    tone: Tone = "forward"


class Menu(NamedTuple):
    """Adjust a selection, without going forward."""

    verb: str
    label: str
    options: Sequence[Option]
    selected: Sequence[str] = ()
    fewest: int = 1
    most: int = 1


class Field(NamedTuple):
    key: str
    label: str
    limit: int
    default: str = ""
    hint: str = ""
    required: bool = True
    lines: bool = False


class Form(NamedTuple):
    verb: str
    label: str
    fields: Sequence[Field]
    tone: Tone = "plain"

    def read(self, typed: Mapping[str, str]) -> dict[str, str]:
        """Every field's text, tidied, or a refusal that names the field at fault."""
        values = {}
        for key, label, limit, _, _, required, lines in self.fields:
            try:
                values[key] = checked(typed.get(key, ""), limit, required=required, lines=lines)
            except Refusal as refusal:
                raise Refusal(f"{label}: {refusal}") from None
        return values


Control = Button | Choice | Menu | Form

SEND_BACK = Form(
    "send_back", "Send back", [Field("note", "What should change?", limits.SENTENCE)], "refuse"
)


class Prompt(NamedTuple):
    title: str
    text: str
    controls: Sequence[Control]
    sections: Sequence[Section] = ()
    # Dice already rolled in a step that is not over yet.
    lines: Sequence[Line] = ()
    # How much of the character so far to show under it, since the dice above need room too.
    recap: Literal["all", "scores", "none"] = "all"
    # A step counts its own screens from 1, and the machine then counts those of every step.
    step: int = 1
    steps: int = 1
    for_gm: bool = False
    # Forms that have nothing to do with this step, such as correcting the name.
    aside: Sequence[Form] = ()


def admit(controls: Sequence[Control], action: Action) -> Action:
    """The action with its text tidied, if one of the controls could have produced it."""
    for control in controls:
        if control.verb != action.verb:
            continue
        if isinstance(control, Form):
            return Action(action.verb, fields=control.read(action.fields))
        if _offers(control, action.values):
            return action
    raise Refusal("That choice is not on offer any more. Run /newchar to see the current step.")


def _offers(control: Button | Choice | Menu, values: tuple[str, ...]) -> bool:
    if isinstance(control, Button):
        return control.enabled and values == ((control.value,) if control.value else ())
    fewest, most = (control.fewest, control.most) if isinstance(control, Menu) else (1, 1)
    offered = {option.value for option in control.options}
    return fewest <= len(set(values)) == len(values) <= most and offered.issuperset(values)
