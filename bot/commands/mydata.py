"""`/mydata`: download or delete everything stored about you."""

import gzip
import json
from functools import partial

from bot.commands import approvals, confirm
from bot.interactions.context import Context
from bot.interactions.replies import Made, Message, Reply, Send, Update, Upload
from bot.interactions.routes import control, saves
from bot.store import personal, requests
from bot.ui.components import button
from bot.ui.embeds import notice
from rules.parsing.text import counted

# Past this many rows the file is compressed, to stay under Discord's upload limit.
_ROWS_UNCOMPRESSED = 400


def show(context: Context) -> Reply:
    counts = personal.counts(context.db, context.user_id)
    about = (
        "Muster keeps your Discord id and display name, your characters and their history, and "
        "your decisions as a GM. It can’t read your messages.\n\n"
        f"Across all servers, you have **{counted(counts['characters'], 'character')}** and "
        f"**{counted(counts['acts_as_gm'], 'decision')}** as a GM."
    )
    buttons = [
        button("Download", download.id(), "forward"),
        button("Delete everything", ask_to_erase.id(), "refuse"),
    ]
    return [Send(Message([notice("Your data", about)], [buttons], private=True))]


async def _encoded(document: object, *, compressed: bool) -> Made:
    content = json.dumps(document, ensure_ascii=False, indent=None if compressed else 2).encode()
    return Made(gzip.compress(content) if compressed else content)


@control("mydata.get")
def download(context: Context) -> Reply:
    stored = personal.everything(context.db, context.user_id)
    compressed = sum(map(len, stored.values())) > _ROWS_UNCOMPRESSED
    document = {"user_id": str(context.user_id), **stored}
    filename = "muster-data.json.gz" if compressed else "muster-data.json"
    upload = Upload(filename, partial(_encoded, document, compressed=compressed))
    return [Send(Message(content="Everything stored about you.", upload=upload, private=True))]


@control("mydata.erase")
def ask_to_erase(context: Context) -> Reply:
    warning = (
        "All your characters on **every server** go for good. Download them first to keep them."
    )
    return confirm.ask("Delete everything?", warning, "Delete everything", erase.id())


@control("mydata.erase!")
@saves
def erase(context: Context) -> Reply:
    withdrawn = approvals.withdraw(requests.from_member(context.db, context.user_id))
    personal.erase(context.db, context.user_id)
    done = notice("Deleted", "Nothing about you is stored now. Messages in Discord stay there.")
    return [Update(Message([done])), *withdrawn]
