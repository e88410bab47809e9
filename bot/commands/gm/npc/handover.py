"""Handing an NPC to a player: the question, the gift, and telling the player."""

from dataclasses import replace
from itertools import islice

from bot import permissions
from bot.commands import approvals, confirm, lookup, redraws, sheet
from bot.commands.character import notes, switch
from bot.commands.gm.npc import reach
from bot.interactions import picked
from bot.interactions.context import Context
from bot.interactions.replies import Message, Operation, Post, Reply, Send, Update, packed
from bot.interactions.routes import control, fingerprint, saves
from bot.store import active_npcs, characters
from bot.store.characters import Record
from bot.ui.components import MENU_SIZE, button, channel_menu, in_rows, menu
from bot.ui.embeds import AMBER, bold, notice
from bot.ui.text import channel, clip, user
from rules.history.events import Event
from rules.prompts import Option
from rules.refusal import Refusal

# Discord's own limit, which lets a name fit in a control's id.
_LONGEST_NAME = 32


def ask(context: Context, record: Record) -> Reply:
    ((player_id, name),) = picked.members(context.interaction).items()
    context.require_room(player_id)
    character, name = record.character(), clip(name, _LONGEST_NAME)
    lines = ["Everyone will be able to see the sheet. Its history so far stays with the GMs."]
    if playing := _playing(context, player_id):
        lines.append(f"{bold(name)} keeps playing {bold(playing.name)} until they switch.")
    elif character.fate == "ready":
        lines.append(f"It becomes {bold(name)}’s active character.")
    answers = {"Hand over": False}
    if character.notes:
        lines.append("They can read any notes that go with it. Erased notes stay in its history.")
        answers = {"Hand over without notes": False, "Hand over with notes": True}
    is_here = reach.sees_this_channel(context, player_id)
    found = () if is_here else islice(reach.channels(context, player_id), MENU_SIZE)
    places = [Option(str(place.id), f"#{place.name}") for place in found]
    if not is_here:
        then = "choose where to tell them" if places else "they won’t be told here"
        lines.append(f"They may not see this channel, so {then}.")
    menus, buttons = [], []
    for label, with_notes in answers.items():
        seen = fingerprint(character.notes)
        answer = give.id(record.id, player_id, seen, +with_notes, +is_here, name)
        if places:
            menus.append(menu(f"{label}, and tell them in…", answer, places))
        else:
            buttons.append(button(label, answer, "plain" if with_notes else "forward"))
    embeds = [*notes.embeds(record, character)] if character.notes else []
    embeds.append(notice(f"Hand {record.name} to {name}?", "\n\n".join(lines)))
    rows = [*menus, [*buttons, button("Cancel", confirm.cancel.id())]]
    return [Send(message) for message in packed(embeds, rows, private=True)]


def _playing(context: Context, player_id: int) -> Record | None:
    active = characters.active(context.db, context.scope, player_id)
    return active if active and active.status == "ready" else None


# Its flags are numbers, which are shorter than words, to leave room for a name.
@control("npc.give")
@saves
def give(
    context: Context,
    character_id: int,
    player_id: int,
    seen: str,
    with_notes: int,
    is_here: int,
    name: str,
) -> Reply:
    record = context.record(character_id)
    permissions.require_npc(context, record)
    context.require_room(player_id)
    character = record.character()
    if fingerprint(character.notes) != seen:
        raise Refusal("Not handed over: the notes have changed. Pick the player again to see them.")
    if character.notes and not with_notes:
        context.log(record, notes.changed(character, character.without_notes()), as_gm=True)
        character = character.without_notes()
    playing = _playing(context, player_id)
    characters.transfer(context.db, record, player_id, name, "premade")
    characters.save(context.db, record, character)
    if active_npcs.chosen_id(context.db, record.scope, player_id) == record.id:
        active_npcs.clear(context.db, record.scope, player_id)
    if playing and record.status == "ready":
        characters.put_second(context.db, record, playing)
    elif record.status == "ready":
        characters.activate(context.db, record)
    context.log(record, [Event("handed")], as_gm=True)
    context.involve(player_id)
    if is_here or context.values:
        told = _tell(context, record, context.channel_id if is_here else int(context.values[0]))
    else:
        told = [Update(_untold(record, "I don’t know of a channel that they can see."))]
    return [*told, *redraws.showing(context, record)]


@control("npc.tell")
@saves
def tell_in(context: Context, character_id: int) -> Reply:
    record = lookup.visible(context, character_id)
    permissions.require_gm(context)
    (chosen,) = picked.channels(context.interaction)
    return _tell(context, record, chosen.id)


def _tell(context: Context, record: Record, channel_id: int) -> Reply:
    gift = _gift(context, record)
    if channel_id == context.channel_id:
        return [Update(Message([notice("Handed over")])), approvals.post_here(context, gift)]
    failed: Operation = Send(_untold(record, f"I couldn’t post in {channel(channel_id)}."))
    done = notice("Handed over", f"Telling {bold(record.owner_name)} in {channel(channel_id)}.")
    return [Update(Message([done])), Post(channel_id, gift, otherwise=[failed])]


def _gift(context: Context, record: Record) -> Message:
    gift = sheet.welcome(context, record)
    active = characters.active(context.db, record.scope, record.owner_id)
    content, rows = f"{user(record.owner_id)} this character is yours", list(gift.rows)
    if active and active.id == record.id:
        content += ", and is now your active one."
    else:
        content += ". Your active character has not changed."
        if record.status == "ready":
            # A sheet may already have Discord's five rows, so it shares the last where it can.
            offer = button("Switch to this one", switch.switch_to.id(record.id))
            rows[-1:] = in_rows([*rows[-1], offer])
    return replace(gift, content=content, rows=rows, ping_user=record.owner_id)


def _untold(record: Record, reason: str) -> Message:
    about = f"{reason} Choose one, or tell them yourself: it is in their /character list."
    embed = notice(
        f"{record.name} is {record.owner_name}’s, but they haven’t been told", about, AMBER
    )
    return Message(
        [embed], [channel_menu("Tell them in…", tell_in.id(record.id), None)], private=True
    )
