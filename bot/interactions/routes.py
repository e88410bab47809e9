"""Controls' ids, and the handlers that they lead to.

An id is a route's name and its handler's arguments, such as `act:41:7:0:serve:`. Nothing is held
in memory, so a control works after any restart or pause. Old messages keep their ids for good,
which makes a route's name and arguments part of the released format.
"""

import inspect
import zlib
from collections.abc import Awaitable, Callable
from typing import Concatenate, Generic, ParamSpec, TypeVar

from bot.interactions.context import Context
from bot.interactions.replies import Reply
from rules.refusal import Refusal

P = ParamSpec("P")
H = TypeVar("H", bound=Callable[..., Reply])
Handler = Callable[Concatenate[Context, P], Reply]

ROUTES: dict[str, "Route[...]"] = {}
_READERS: dict[type, Callable[[str], object]] = {
    int: int,
    str: str,
    bool: {"True": True, "False": False}.__getitem__,
}


def saves(handler: H) -> H:
    """Mark a handler that writes. Any other runs on a read-only snapshot."""
    handler.__dict__["saves"] = True
    return handler


class Route(Generic[P]):
    def __init__(self, name: str, on_click: Handler[P]) -> None:
        assert name not in ROUTES, f"two routes are called {name}"
        ROUTES[name] = self
        self.name = name
        self.on_click = on_click
        self.on_submit: Handler[P] | None = None
        _, *parameters = inspect.signature(on_click).parameters.values()
        self.argument_types = [parameter.annotation for parameter in parameters]
        assert set(self.argument_types) <= set(_READERS), (
            f"{name} has an argument that no id can hold"
        )
        self._signature = inspect.Signature(parameters)

    def id(self, *args: P.args, **kwargs: P.kwargs) -> str:
        """Only the last argument may hold a colon."""
        is_whole = len(args) == len(self.argument_types)
        values = args if is_whole else self._signature.bind(*args, **kwargs).args
        return ":".join([self.name, *map(str, values)])

    def submit(self, handler: Handler[P]) -> Handler[P]:
        """Handle the form that this control opens."""
        self.on_submit = saves(handler)
        return handler

    def submit_after(self, prepare: Callable[..., Awaitable[object]]) -> Callable[[H], H]:
        """The same, with slow work before the transaction, such as reading an uploaded file.

        `prepare` gets a `Reader` and the route's arguments. Its result is the handler's last one.
        """

        def register(handler: H) -> H:
            handler.__dict__["prepare"] = prepare
            self.submit(handler)
            return handler

        return register


def control(name: str) -> Callable[[Handler[P]], Route[P]]:
    """Give a handler a route. Its arguments after the context are `int`, `str` or `bool`."""
    return lambda handler: Route(name, handler)


def find(control_id: str, *, submitted: bool) -> tuple[Handler[...], list[object]]:
    name, _, tail = control_id.partition(":")
    try:
        route = ROUTES[name]
        types = route.argument_types
        parts = tail.split(":", len(types) - 1) if types else []
        arguments = [_READERS[kind](part) for kind, part in zip(types, parts, strict=True)]
    except (KeyError, ValueError):
        raise Refusal("This control no longer works. Run the command again.") from None
    return route.on_submit if submitted and route.on_submit else route.on_click, arguments


def fingerprint(shown: object) -> str:
    """A short token for what someone saw, to notice if it changes before they act."""
    return f"{zlib.crc32(repr(shown).encode()):08x}"
