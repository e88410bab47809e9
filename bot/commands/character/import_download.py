"""`/character import` of a `/mydata` download: reading it, and choosing among its characters."""

import json
from functools import partial
from typing import NamedTuple

from bot.commands.character import import_request
from bot.interactions.context import Context, Reader
from bot.interactions.replies import Message, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.pacing import Pacer
from bot.store import import_choices
from bot.store.import_choices import Importable, UploadKey
from bot.ui.components import MENU_SIZE, button, menu, paged, pager
from bot.ui.embeds import block, notice, pages
from bot.ui.sheets import title
from rules import limits
from rules.characters import downloads
from rules.characters.character import Character
from rules.characters.exports import exported
from rules.characters.imports import character_from
from rules.characters.sheets import game_and_summary
from rules.parsing.text import counted
from rules.refusal import Refusal
from rules.sheet import prose

# Each one is a review for the GMs, and Discord slows a channel down after five messages.
_MOST_AT_ONCE = 5
_PROBLEMS_SHOWN = 5
_WORK_SECONDS = 0.002


class Contents(NamedTuple):
    choices: list[Importable]
    problems: list[str]


async def read(read_now: Reader, text: str) -> Contents:
    def character(document: object) -> Character:
        return read_now(lambda context: character_from(document, context.games))

    contents = Contents([], [])
    pacer = Pacer(_WORK_SECONDS)
    for entry in downloads.entries(text, character):
        if isinstance(entry, Refusal):
            contents.problems.append(str(entry))
        elif entry:
            contents.choices.append(_choice(entry))
        await pacer.pause_if_due()
    if sum(len(choice.packed) for choice in contents.choices) > limits.IMPORT_CHOICES_BYTES:
        raise Refusal(downloads.TOO_MUCH)
    return contents


def _choice(found: downloads.Found) -> Importable:
    character = found.character
    caution = "An NPC, which everyone would see · " if found.was_npc else ""
    document = json.dumps(exported(character), ensure_ascii=False)
    return Importable.of(title(character), caution + game_and_summary(character), document)


def ask(context: Context, contents: Contents) -> Reply:
    problems = contents.problems[:_PROBLEMS_SHOWN]
    if not contents.choices:
        cause = "that can be imported" if problems else "that is finished"
        raise Refusal("\n".join([f"That download holds no character {cause}.", *problems]))
    upload_id = context.interaction.id
    import_choices.replace(context.db, _key(context, upload_id), contents.choices)
    left_out = prose(f"{counted(len(contents.problems), 'character')} can’t be imported", *problems)
    return [Send(_question(context, upload_id, 0, block(left_out)))]


def _key(context: Context, upload_id: int) -> UploadKey:
    return UploadKey(context.user_id, context.server_id, upload_id)


def _question(context: Context, upload_id: int, page: int, *blocks: tuple[str, str]) -> Message:
    options = import_choices.options(context.db, _key(context, upload_id))
    if not options:
        return Message([notice("Nothing is left to choose", "/character import reads a file.")])
    shown, page, count = paged(options, page, MENU_SIZE)
    about = (
        f"There {'is' if len(options) == 1 else 'are'} {counted(len(options), 'character')} to "
        f"choose from. Take up to {_MOST_AT_ONCE} at a time: each goes to a GM to approve."
    )
    rows = [
        menu("Characters to import…", take.id(upload_id, page), shown, most=_MOST_AT_ONCE),
        [*pager(page, count, partial(turn_page.id, upload_id)), button("Done", done.id(upload_id))],
    ]
    return Message(pages("Which characters?", about, blocks)[:1], rows, private=True)


@control("import.choices")
def turn_page(context: Context, upload_id: int, page: int) -> Reply:
    return [Update(_question(context, upload_id, page))]


@control("import.take")
@saves
def take(context: Context, upload_id: int, page: int) -> Reply:
    characters = []
    for number in context.values:
        document = import_choices.take(context.db, _key(context, upload_id), int(number))
        if document is None:
            raise Refusal(
                "That one was already taken, or this list is closed. Run /character import again."
            )
        characters.append(character_from(json.loads(document), context.games))
    sent = import_request.send(context, characters)
    return [Update(_question(context, upload_id, page)), *sent]


@control("import.done")
@saves
def done(context: Context, upload_id: int) -> Reply:
    import_choices.forget(context.db, _key(context, upload_id))
    return [Update(Message([notice("Done", "The rest of that file was not kept.")]))]
