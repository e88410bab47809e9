"""The message that a character grows in: its results, the current step, and the controls."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from discord import Embed

from bot import sessions
from bot.commands import approvals
from bot.commands.newchar import results
from bot.interactions.context import Context
from bot.interactions.replies import Message, packed
from bot.sessions import Session
from bot.store import history
from bot.store.characters import Record
from bot.ui import embeds, text
from bot.ui.components import Row, button, pager
from bot.ui.prompts import menu_pages, prompt_rows
from rules.prompts import SEND_BACK


class At(NamedTuple):
    """What a control was drawn from. Its id carries this as `revision.first`."""

    revision: int
    # The first event whose result its message shows, or 0 if it shows none, as a GM's review.
    first: int
    # Release 1.0's ids have no `first`, on a panel or on a review.
    is_review: bool = False

    def __str__(self) -> str:
        return f"{self.revision}.{self.first}"

    @classmethod
    def read(cls, written: str) -> "At":
        revision, _, first = written.partition(".")
        return cls(int(revision), int(first or 0), first == "0")


def route(name: str, record: Record, first: int, *arguments: object) -> str:
    """The id of a control whose handler is in `wizard` or `start`, which build on this module."""
    return ":".join(map(str, (name, record.id, At(record.revision, first), *arguments)))


def form_key(session: Session, verb: str) -> str:
    """With the step's number, so that an old form can't be taken for a later step's."""
    return f"{session.prompt.step}.{verb}"


def _how_to_refuse(record: Record) -> embeds.Block:
    return "To turn it down", (
        f"No earlier step can be done again, so ask {text.escape(record.owner_name)} to run "
        "/newchar and press Discard. It waits until then."
    )


def _pages(context: Context, session: Session) -> list[Embed]:
    record, prompt = session.record, session.prompt
    blocks = [embeds.block(section) for section in prompt.sections if section.facts]
    footer = f"Step {prompt.step} of {prompt.steps} · {record.game.title}"
    if prompt.for_gm:
        if SEND_BACK not in prompt.controls:
            blocks.append(_how_to_refuse(record))
        blocks.append(approvals.who_can_act(context))
        footer += f" · {history.attempts(context.db, record)}"
    return embeds.pages(
        prompt.title,
        f"{embeds.lines_text(prompt.lines)}\n\n{text.escape(prompt.text)}".strip(),
        blocks,
        colour=embeds.AMBER if prompt.for_gm else record.game.colour,
        author=approvals.whose(record),
        footer=footer,
    )


def _page_count(session: Session, pages: int) -> int:
    """`pages` is how many the step's text takes. Its menus may take more."""
    return max(pages, menu_pages(session.prompt.controls))


def _rows(session: Session, first: int, page: int, pages: int, *, may_discard: bool) -> list[Row]:
    record, prompt = session.record, session.prompt

    def form_id(verb: str) -> str:
        return route("form", record, first, form_key(session, verb))

    rows = prompt_rows(prompt.controls, page, partial(route, "act", record, first, page), form_id)
    noun = "Page" if pages > 1 else "Menu page"
    last_row = pager(page, _page_count(session, pages), partial(route, "page", record, first), noun)
    if record.undo:
        last_row.append(button("Back", route("back", record, first)))
    last_row += [button(f"{form.label}…", form_id(form.verb)) for form in prompt.aside]
    if may_discard:
        last_row.append(button("Discard", route("discard", record, first), "refuse"))
    return [*rows, last_row]


def review(
    context: Context, session: Session, page: int = 0, *, may_discard: bool = False
) -> Message:
    """A GM's step, which stands in a message of its own."""
    pages = _pages(context, session)
    page %= _page_count(session, len(pages))
    rows = _rows(session, 0, page, len(pages), may_discard=may_discard)
    request = sessions.waiting_request(context, session.record)
    return Message([pages[page % len(pages)]], rows, shows=request.subject if request else None)


def grown(
    context: Context, session: Session, first: int, page: int = 0, newest: int = 0
) -> list[Message]:
    """A player's step under the results from event `first` on: one message, until that is full."""
    pages = _pages(context, session)
    page %= _page_count(session, len(pages))
    step = pages[page % len(pages)]
    found = results.since(context, session.record, first)
    full, kept = results.split(found, newest or (found[-1].number if found else 0), step)
    if full or not first:
        first = kept[0].number if kept else history.next_number(context.db, session.record)
    rows = _rows(session, first, page, len(pages), may_discard=True)
    return [*closed(results.embeds_of(full)), Message([*results.embeds_of(kept), step], rows)]


def closed(shown: Sequence[Embed], rows: Sequence[Row] = ()) -> list[Message]:
    """Results that no step follows in the same message."""
    return packed(shown, rows) if shown else []


def latest_result(context: Context, record: Record) -> int:
    """The number of the latest result, or of the next event if others have long since followed."""
    following = history.next_number(context.db, record)
    found = results.since(context, record, max(following - 3, 1))
    return found[-1].number if found else following


def sent(context: Context) -> Embed:
    return approvals.sent(context, "/newchar")


def start_again(record: Record) -> list[Row]:
    return [[button("Start again", f"again:{record.id}", "forward")]]
