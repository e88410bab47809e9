"""What a handler wants said. A reply is plain data, sent only once its transaction is committed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from discord import Embed

from bot.ui.components import Row
from bot.ui.embeds import MESSAGE_BUDGET
from rules.prompts import Form

_MOST_EMBEDS = 10


class Made(NamedTuple):
    """A file's bytes, with anything that its reader should be told about them."""

    content: bytes
    caveat: str = ""


class Upload(NamedTuple):
    filename: str
    # A function stands for slow work, done once the interaction is answered. It may refuse.
    content: bytes | Callable[[], Awaitable[Made]]
    alt_text: str | None = None


@dataclass(frozen=True, slots=True)
class Message:
    embeds: Sequence[Embed] = ()
    rows: Sequence[Row] = ()
    # Never holds players' text, since this is the only part that can ping.
    content: str = ""
    private: bool = False
    ping_user: int | None = None
    ping_role: int | None = None
    upload: Upload | None = None
    # The request that this is the card for. Where it lands is stored, to close it later.
    card_of: int | None = None

    def privately(self) -> "Message":
        return replace(self, private=True)


class Send(NamedTuple):
    """A new message, where the interaction took place."""

    message: Message


class Update(NamedTuple):
    """Replace the message that was clicked."""

    message: Message


class Post(NamedTuple):
    """A new message in another channel."""

    channel_id: int
    message: Message
    otherwise: "Reply" = ()


class Edit(NamedTuple):
    """Replace an older message, if it is still there."""

    channel_id: int
    message_id: int
    message: Message


class InThread(NamedTuple):
    """Start a thread on the message just sent, and carry on there if Discord allows it."""

    name: str
    message: Message


class Open(NamedTuple):
    """Show a form. Its submission goes to the control with this id."""

    control_id: str
    form: Form


Operation = Send | Update | Post | Edit | InThread | Open
Reply = Sequence[Operation]


def packed(
    embeds: Sequence[Embed], rows: Sequence[Row] = (), private: bool = False
) -> list[Message]:
    """The fewest messages that hold the embeds, with the controls under the last."""
    groups: list[list[Embed]] = [[]]
    for embed in embeds:
        group = groups[-1]
        if group and (
            len(group) == _MOST_EMBEDS or sum(map(len, [*group, embed])) > MESSAGE_BUDGET
        ):
            groups.append([])
        groups[-1].append(embed)
    return [Message(g, rows if g is groups[-1] else (), private=private) for g in groups]


def whisper(content: str) -> Send:
    return Send(Message(content=content, private=True))
