"""An uploaded file: checked in a worker, shown with a sample character, and then offered."""

import asyncio
from typing import NamedTuple

import discord

from bot import permissions, trials
from bot.commands import redraws
from bot.commands.gm.games import carrying_over
from bot.interactions.context import Context, Reader
from bot.interactions.replies import Message, Reply, Send, Stale, Update, Upload, packed
from bot.interactions.routes import control, saves
from bot.store import game_versions, games
from bot.ui.components import button
from bot.ui.embeds import AMBER, GREEN, RED, Block, block, notice, pages
from bot.ui.sheets import sheet_pages
from bot.ui.text import clip, escape
from bot.workers import Unfinished, Worker
from rules import limits
from rules.characters.character import Character
from rules.games.game import Game
from rules.games.loading import require_size, restored
from rules.games.mistakes import Mistakes
from rules.parsing.text import counted
from rules.refusal import Refusal
from rules.sheet import Fact, Section, prose

SECONDS = 30
_WORKER = Worker(SECONDS)
_MISTAKES_SHOWN = 8
_LONGEST_MISTAKE = 240


class Checked(NamedTuple):
    source: bytes
    game: Game
    trial: trials.Trial
    # The version that it would replace, or 0, and what that would mean for characters.
    replaces: int
    news: list[str]


async def check(read: Reader, file: discord.Attachment) -> Checked | Mistakes:
    read(permissions.require_gm)
    require_size(file.size)
    source = await file.read()
    try:
        trial = await _WORKER.run(trials.run, source)
    except Mistakes as mistakes:
        return mistakes
    except Unfinished:
        raise Refusal(
            f"I couldn’t play that file through in {SECONDS} seconds. Try again, and if it "
            "happens twice, give it fewer dice, steps or house rules."
        ) from None
    version = read(lambda context: game_versions.version_of(context.server_id, source))
    game = await asyncio.to_thread(restored, trial.document, version)
    read(lambda context: _require_place(context, game))
    games.remember(game, trial.document)
    replaces = read(lambda context: _current_version(context, game))
    await carrying_over.try_libraries(read, game)
    return Checked(source, game, trial, replaces, await carrying_over.for_characters(read, game))


def _require_place(context: Context, game: Game) -> None:
    permissions.require_keeper(context, game.id)
    game_versions.require_place(context.games, game)


def _current_version(context: Context, game: Game) -> int:
    return games.current_version(context.db, context.server_id, game.id) or 0


def _mistakes(found: Mistakes) -> Message:
    shown = [clip(text, _LONGEST_MISTAKE) for text in found.messages[:_MISTAKES_SHOWN]]
    is_whole = shown == found.messages
    advice = "Nothing has changed. Mend the file, and upload it again."
    embeds = pages(
        f"That file has {counted(len(found.messages), 'mistake')}",
        "\n".join(f"• {escape(text)}" for text in shown),
        colour=RED,
        footer=advice if is_whole else f"They are all in mistakes.txt. {advice}",
    )
    file = Upload("mistakes.txt", "\n\n".join(found.messages).encode("utf-8-sig"))
    return Message(embeds, private=True, upload=None if is_whole else file)


def _figures(game: Game, figures: trials.MethodFigures) -> Block:
    title = figures.method if len(game.methods) > 1 else "What its characters are like"
    name, means = block(Section(title, [Fact(*mean) for mean in figures.means], compact=True))
    return name, f"{figures.deaths}. On average:\n{means}" if means else f"{figures.deaths}."


@saves
def show_result(context: Context, checked: Checked | Mistakes) -> Reply:
    if isinstance(checked, Mistakes):
        return [Send(_mistakes(checked))]
    source, game, trial, replaces, news = checked
    if game.version == _current_version(context, game):
        same = notice(f"{game.title} is unchanged", "That is the very file that is in use.")
        return [Send(Message([same], private=True))]
    game_versions.add_trial(
        context.db, context.server_id, game, source, trial.document, trial.topics
    )
    if game_versions.count(context.db, context.server_id) > limits.GAME_VERSIONS:
        raise Refusal(
            f"This server keeps {limits.GAME_VERSIONS} versions of its games, since characters "
            "still need them. Delete some that were left in old versions, and try again."
        )
    news = news + carrying_over.for_campaign(context, game).news
    news += carrying_over.for_other_campaigns(context, game)
    sample = sheet_pages(Character.load(game, trial.sample), "A sample character", "")[0]
    verdict = pages(
        f"{game.title} is ready to {'replace the version in use' if replaces else 'offer'}",
        "I found no mistakes, and played it through. Players won’t see it until you say so.",
        [*(_figures(game, each) for each in trial.figures), block(prose("What changes", *news))],
        colour=AMBER,
    )
    label = "Use this version" if replaces else "Offer it"
    buttons = [
        button(label, offer.id(game.version, replaces), "approve"),
        button("Discard", discard.id(game.version), "refuse"),
    ]
    return [Send(message) for message in packed([sample, *verdict], [buttons], private=True)]


@control("games.offer")
@saves
def offer(context: Context, version: int, replaces: int) -> Reply:
    permissions.require_gm(context)
    if game_versions.is_current(context.db, context.server_id, version):
        return [Update(Message([notice("Already in use", "Nothing more to do.", GREEN)]))]
    if not (game := game_versions.trial(context.db, context.server_id, version)):
        reason = "That file is not waiting any more. Upload it again with /gm games."
        raise Stale(reason, Message([notice("Closed")]))
    _require_place(context, game)
    if (current := _current_version(context, game)) != replaces:
        # Its characters were tried, and their moves stored, against what was in use then.
        since = "uploaded another version" if current else "removed it"
        advice = f"Since your upload, a GM has {since}. Upload yours again to see what it changes."
        return [Update(Message([notice(f"{game.title} has changed", advice, AMBER)]))]
    news = carrying_over.apply(context, game)
    game_versions.make_current(context.db, context.scope, game)
    title = f"{game.title} is {'updated' if replaces else 'on offer'}"
    about = [f"Players start it with `/newchar game: {game.id}`", *map(escape, news)]
    done = Message(pages(title, "\n".join(about), colour=GREEN)[:1])
    return [Update(done), *redraws.boards_of(context, game.id)]


@control("games.discard")
@saves
def discard(context: Context, version: int) -> Reply:
    permissions.require_gm(context)
    if game_versions.is_current(context.db, context.server_id, version):
        reason = "A GM has put that file in use since. /gm games can remove it."
        raise Stale(reason, Message([notice("Already in use")]))
    game_versions.end_trial(context.db, context.server_id, version)
    return [Update(Message([notice("Discarded", "Nothing has changed.")]))]
