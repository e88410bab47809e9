"""Any legal play, as hypothesis draws it."""

from hypothesis import strategies as st

from rules.prompts import Action, Button, Choice, Menu
from tests.samples import AWKWARD_TEXTS, longest


def texts(field):
    likely = [field.default, field.default, "2", "+5", longest(field.limit, "x"), *AWKWARD_TEXTS]
    lists = st.lists(st.sampled_from([longest(40, n) for n in range(9)]), min_size=3, max_size=4)
    typed = st.sampled_from(likely) | st.text(max_size=30) | lists.map("\n".join)
    return typed.map(lambda text: text[: field.limit])


def actions(control):
    """What the control can send. Only a form's action may still be refused."""
    if isinstance(control, Button):
        return st.just(Action(control.verb, (control.value,) if control.value else ()))
    if isinstance(control, Choice | Menu):
        fewest, most = (control.fewest, control.most) if isinstance(control, Menu) else (1, 1)
        values = st.sampled_from([option.value for option in control.options])
        picks = st.lists(values, min_size=fewest, max_size=most, unique=True)
        return picks.map(lambda picked: Action(control.verb, tuple(picked)))
    fields = st.fixed_dictionaries({field.key: texts(field) for field in control.fields})
    return fields.map(lambda typed: Action(control.verb, fields=typed))


def forward(controls):
    for control in controls:
        if isinstance(control, Menu) or control.tone not in ("forward", "approve"):
            continue
        if isinstance(control, Choice):
            return Action(control.verb, (control.options[0].value,))
        if isinstance(control, Button):
            return Action(control.verb, (control.value,) if control.value else ())
        return Action(control.verb, fields={f.key: f.default or "Vale" for f in control.fields})
    raise AssertionError("a dead end: no control leads forward")
