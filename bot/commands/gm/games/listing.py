"""The list of a server's games, from which one is downloaded or removed."""

from bot import permissions
from bot.commands import confirm, game_names, redraws
from bot.interactions.context import Context
from bot.interactions.replies import Message, Reply, Send, Stale, Update, Upload
from bot.interactions.routes import control, saves
from bot.store import game_versions, games
from bot.store.games import Offer
from bot.ui.components import button, menu
from bot.ui.embeds import AMBER, RED, bold, notice, pages
from bot.ui.text import clip, escape, file_stem
from rules import limits
from rules.games.built_in import BUILT_IN_GAMES
from rules.parsing.text import counted, listed
from rules.prompts import Option

_HOW = (
    "A game is one text file. To make your own, download the nearest one, give it a new `id` and "
    "`title`, change what you like, and upload it with `/gm games file:`"
)


def _panel(context: Context) -> Message:
    titles, own = context.games.titles, context.games.uploaded
    on_offer, lines = game_names.titles_on_offer(context), []
    keepers = {game_id: permissions.other_keeper(context, game_id) for game_id in own}
    for game_id, title in titles.items():
        facts = [bold(clip(title, 40)), f"`{game_id}`"]
        facts += [] if game_id in own else ["built in"]
        facts += [f"from {escape(keeper.name)}"] if (keeper := keepers.get(game_id)) else []
        facts += [] if game_id in on_offer else ["switched off"]
        lines.append(" · ".join(facts))
    footer = f"{len(own)} of {limits.GAMES_PER_SERVER} games of your own" if own else ""
    removable = [Option(game_id, title) for game_id, title in own.items() if not keepers[game_id]]
    rows = [
        menu("Download a game…", download.id(), [Option(*named) for named in titles.items()]),
        menu("Remove a game…", ask_to_remove.id(), removable),
    ]
    embeds = pages("Games", "\n".join([*lines, "", _HOW]), colour=AMBER, footer=footer)
    return Message(embeds, rows, private=True)


def show(context: Context) -> Reply:
    permissions.require_gm(context)
    return [Send(_panel(context))]


def _picked(context: Context) -> tuple[str, str, Upload]:
    """The game's id, title and file."""
    permissions.require_gm(context)
    (game_id,) = context.values
    if game_id not in context.games:
        raise Stale("That game has been removed.", _panel(context))
    file = Upload(f"{file_stem(game_id)}.toml", context.games.source(game_id))
    return game_id, context.games.titles[game_id], file


@control("games.get")
def download(context: Context) -> Reply:
    game_id, title, file = _picked(context)
    about = "Edit it in any text editor, and upload it with `/gm games file:`. "
    if game_id in BUILT_IN_GAMES:
        about += "Give it an `id` and a `title` of its own first."
    else:
        about += "With the same `id` it is a new version, and with another a new game."
    sent = Message([notice(title, about, AMBER)], private=True, upload=file)
    return [Update(_panel(context)), Send(sent)]


def _fallback(context: Context, game_id: str) -> list[Offer]:
    """What has to be switched on if that game goes, so that there is something to make."""
    if any(offer.game_id != game_id for offer in context.offers):
        return []
    return [offer for offer in context.games.offers if offer.game_id in BUILT_IN_GAMES]


def _fall_back(context: Context, game_id: str) -> list[Offer]:
    if fallback := _fallback(context, game_id):
        withheld = set(context.settings.withheld) - {offer.id for offer in fallback}
        context.change_settings(withheld=sorted(withheld))
    return fallback


def _titles(offers: list[Offer]) -> str:
    return escape(listed(list(dict.fromkeys(offer.game_title for offer in offers))))


@control("games.remove")
def ask_to_remove(context: Context) -> Reply:
    game_id, title, file = _picked(context)
    permissions.require_keeper(context, game_id)
    version = games.current_version(context.db, context.server_id, game_id) or 0
    held = sum(game_versions.usage(context.db, context.server_id, game_id))
    lines = [
        "Nobody will be able to start or import a character in it, and any fight in it ends. Keep "
        "the file to add it again."
    ]
    if held:
        lines.append(f"Its {counted(held, 'character')} can still be finished, read and played.")
    when = "once it has no characters" if held else "with it"
    lines.append(f"Your house rules and library entries for it are deleted {when}.")
    if fallback := _fallback(context, game_id):
        lines.append(f"It is the only game on offer, so {_titles(fallback)} will be switched on.")
    if context.has_campaigns:
        lines.append("It goes from every campaign on this server.")
    buttons = [
        button("Remove it", remove.id(version, game_id), "refuse"),
        button("Cancel", confirm.cancel.id()),
    ]
    question = notice(f"Remove {title}?", "\n".join(lines), RED)
    return [
        Update(_panel(context)),
        Send(Message([question], [buttons], private=True, upload=file)),
    ]


@control("games.remove!")
@saves
def remove(context: Context, version: int, game_id: str) -> Reply:
    permissions.require_keeper(context, game_id)
    if not game_versions.is_current(context.db, context.server_id, version):
        cause = "replaced by a new version" if game_id in context.games else "removed already"
        reason = f"That game has been {cause}, so nothing has changed. See /gm games."
        raise Stale(reason, Message([notice("Closed")]))
    title, news = context.games.titles[game_id], "Any characters made in it are kept."
    for _ in context.in_other_campaigns():
        _fall_back(context, game_id)
    if fallback := _fall_back(context, game_id):
        news += f" {_titles(fallback)} are on offer again."
    game_versions.remove(context.db, context.server_id, version)
    removed = Message([notice(f"Removed {title}", news)])
    return [Update(removed), *redraws.end_fights_in(context, game_id)]
