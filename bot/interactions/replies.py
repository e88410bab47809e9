"""What a handler wants said. A reply is plain data, sent only once its transaction is committed."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from discord import Embed

from bot.ui.components import FileForm, Row
from bot.ui.embeds import MESSAGE_BUDGET
from rules.prompts import Form
from rules.refusal import Refusal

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
    ping_gms: Sequence[int] = ()
    upload: Upload | None = None
    # Drawn and attached once the message is out. It is lost if the bot is killed first.
    picture: Callable[[], Upload] | None = None
    # A small picture for an embed to show. It goes with every send and edit, with no wait.
    thumbnail: Upload | None = None
    # The stored thing that this shows, such as `crew:7`, so that `Redraw` can find it later. It
    # shows that until an edit names another, or leaves it with neither a subject nor controls.
    shows: str | None = None

    def privately(self) -> "Message":
        return replace(self, private=True)


class Send(NamedTuple):
    """A new message, where the interaction took place."""

    message: Message


class Update(NamedTuple):
    """Replace the message that was clicked."""

    message: Message


class Refresh(NamedTuple):
    """Bring the clicked message up to date after a stale click. None resends it as it is.

    If it has been edited since the click, it is left alone and `otherwise` is the answer.
    """

    message: Message | None
    otherwise: "Reply" = ()


class Post(NamedTuple):
    """A new message in a channel. It is sent once, whatever befalls the bot or Discord.

    One with an upload is not stored, so it is lost if the bot is killed.
    """

    channel_id: int
    message: Message
    # Where Discord forbids it: another post to try, and failing that an answer to the user.
    instead: "Post | None" = None
    otherwise: "Reply" = ()


class Edit(NamedTuple):
    """Replace an older message, if it is still there. It is as sure to arrive as a `Post`."""

    channel_id: int
    message_id: int
    message: Message


class Redraw(NamedTuple):
    """`Edit` the public messages that show a subject, except one that this reply updates."""

    subject: str
    message: Message


class InThread(NamedTuple):
    """Start a thread, and carry on there if Discord allows it."""

    name: str
    message: Message


class Open(NamedTuple):
    """Show a form. Its submission goes to the control with this id."""

    control_id: str
    form: Form | FileForm


Operation = Send | Update | Refresh | Post | Edit | Redraw | InThread | Open
Reply = Sequence[Operation]


class Stale(Refusal):
    """A refusal of a control that is out of date, with what its message should show instead."""

    def __init__(self, reason: str, current: Message) -> None:
        super().__init__(reason)
        self.current = current


def fits(embeds: Sequence[Embed]) -> bool:
    """Whether one message can hold them."""
    return len(embeds) <= _MOST_EMBEDS and sum(map(len, embeds)) <= MESSAGE_BUDGET


def packed(
    embeds: Sequence[Embed], rows: Sequence[Row] = (), private: bool = False
) -> list[Message]:
    """The fewest messages that hold the embeds, with the controls under the last."""
    groups: list[list[Embed]] = [[]]
    for embed in embeds:
        group = groups[-1]
        if group and not fits([*group, embed]):
            groups.append([])
        groups[-1].append(embed)
    return [Message(g, rows if g is groups[-1] else (), private=private) for g in groups]


def whisper(content: str) -> Send:
    return Send(Message(content=content, private=True))
