"""`/mydata`: download or delete everything stored about you."""

import json
from functools import partial

from bot import permissions
from bot.commands import approvals, confirm, contact, redraws
from bot.interactions.context import Context
from bot.interactions.replies import Made, Message, Reply, Send, Update, Upload
from bot.interactions.routes import control, saves
from bot.store import characters, download, erasure, personal, requests
from bot.store.database import Database
from bot.ui.components import button
from bot.ui.embeds import notice, pages
from rules import limits
from rules.parsing.text import counted
from rules.refusal import Refusal

# Past this many rows the file is compressed, to stay under Discord's upload limit.
_ROWS_UNCOMPRESSED = 400
_ROWS_A_PORTRAIT_WEIGHS = 2
# Each may cost the drawing of a crew or a board. Any others catch up when they are next used.
_MOST_TAKEN_OUT = 15

_being_made_for: set[int] = set()


def _member(context: Context) -> personal.Member:
    server_id = context.interaction.guild_id
    run_by_them = [c.scope.campaign for c in permissions.run_by(context)] if server_id else []
    return personal.Member(context.user_id, server_id, json.dumps(run_by_them))


def show(context: Context) -> Reply:
    counts = personal.counts(context.db, _member(context))
    about = (
        "Muster keeps your Discord id and display name, your characters with their portraits and "
        "history, and your decisions as a GM. It can’t read your messages.\n\n"
        f"Across all servers, you have **{counted(counts.characters, 'character')}** and "
        f"**{counted(counts.acts_as_gm, 'decision')}** as a GM."
    )
    buttons = [
        button("Download", get.id(), "forward"),
        button("Delete everything", ask_to_erase.id(), "refuse"),
    ]
    embeds = pages("Your data", about, contact.blocks(context))
    return [Send(Message(embeds, [buttons], private=True))]


@control("mydata.get")
def get(context: Context) -> Reply:
    member = _member(context)
    counts = personal.counts(context.db, member)
    rows = counts.characters + counts.events + counts.acts_as_gm
    compressed = rows + counts.portraits * _ROWS_A_PORTRAIT_WEIGHS > _ROWS_UNCOMPRESSED
    most_bytes = min(context.interaction.filesize_limit, limits.DOWNLOAD_BYTES)
    upload = Upload(
        "muster-data.json.gz" if compressed else "muster-data.json",
        partial(_make_file, context.database, member, most_bytes, compressed=compressed),
    )
    content = "Your data. /character import reads the characters in it."
    return [Send(Message(content=content, upload=upload, private=True))]


async def _make_file(
    database: Database, member: personal.Member, most_bytes: int, *, compressed: bool
) -> Made:
    if member.user in _being_made_for:
        raise Refusal("Your download is already being made. It will be here in a moment.")
    _being_made_for.add(member.user)
    try:
        content, cut_in = await download.write(database, member, most_bytes, compressed=compressed)
    finally:
        _being_made_for.remove(member.user)
    if cut_in is None:
        return Made(content)
    held = "only some of your characters" if cut_in == "characters" else "all your characters"
    return Made(
        content,
        f"**It is not complete**, because Discord takes no larger file. It holds {held}, and "
        f"stops in `{cut_in}`. Whoever hosts this bot can give you the rest.",
    )


@control("mydata.erase")
def ask_to_erase(context: Context) -> Reply:
    warning = (
        "All your characters on **every server** go for good. Download them first to keep them: "
        "/character import reads that file. NPCs that you kept stay with the other GMs."
    )
    return confirm.ask("Delete everything?", warning, "Delete everything", erase.id())


@control("mydata.erase!")
@saves
def erase(context: Context) -> Reply:
    withdrawn = approvals.withdraw(requests.from_member(context.db, context.user_id))
    context.may_change_archived = True
    shown = characters.in_crews_or_fights(context.db, context.user_id, _MOST_TAKEN_OUT)
    erasure.erase_member(context.db, context.user_id)
    redrawn = redraws.take_out(context, *shown)
    # Or their id would be stored again, with the edits that are owed.
    context.people.discard(context.user_id)
    context.database.finish_erasing()
    if erasure.is_owed(context.db):
        state = "There is a lot of it, so the last will be gone in a few moments."
    else:
        state = "Nothing about you is stored now."
    done = notice("Deleted", f"{state} Messages in Discord stay there.")
    return [Update(Message([done])), *withdrawn, *redrawn]
