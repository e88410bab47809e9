"""What a new version of a game means for a server's characters, settings and library."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from typing import NamedTuple
from weakref import WeakKeyDictionary

from bot.commands.fight import initiative
from bot.interactions.context import Context, Reader
from bot.pacing import Pacer
from bot.store import campaigns, characters, game_versions, games, library
from bot.store.campaigns import CampaignSettings
from rules.characters.versions import moved_to
from rules.games.game import Game
from rules.library import Catalogue, Entry
from rules.parsing.text import counted, listed
from rules.refusal import Refusal

# Whether a version can read a line in a catalogue. It is kept for as long as the version is loaded.
_verdicts: WeakKeyDictionary[Game, dict[tuple[str, str], bool]] = WeakKeyDictionary()


class Changes(NamedTuple):
    settings: CampaignSettings
    entries: list[tuple[Catalogue, list[Entry]]]
    # In words, for the GM.
    news: list[str]


async def for_characters(read: Reader, game: Game) -> list[str]:
    """Try each finished character in the new version, with pauses for other people's clicks.

    Its move to the version before is stored on the way, so that it can never fall back from it.
    """
    database, scope = read(lambda context: (context.database, context.scope))
    server_id = scope.server_id
    stored = database.read(lambda db: game_versions.finished_in(db, server_id, game.id))
    moving, staying, elsewhere, pacer = 0, [], 0, Pacer()
    for character_id, version in stored:
        record = database.read(
            partial(characters.get, server_id=server_id, character_id=character_id)
        )
        if record and record.game.version != version:
            await database.write(
                partial(game_versions.store_move, server_id=server_id, character_id=character_id)
            )
        if record and record.status != "unkept":
            if record.game.version == game.version or moved_to(game, record.character()):
                moving += 1
            elif record.scope == scope:
                staying.append(record.name)
            else:
                elsewhere += 1
        await pacer.pause_if_due()
    drafts = database.read(lambda db: game_versions.usage(db, server_id, game.id)).in_the_making
    news = [f"{counted(moving, 'finished character')} will move to it."] if moving else []
    if count := len(staying) + elsewhere:
        unnamed = [f"{elsewhere:,} in other campaigns"] if elsewhere else []
        news.append(
            f"{counted(count, 'finished character')} would not be legal in it, and will "
            f"play on in an earlier version: {listed([*unnamed, *staying], most=5)}."
        )
    if drafts:
        news.append(f"{counted(drafts, 'character')} in the making will finish as begun.")
    return news


async def try_libraries(read: Reader, game: Game) -> None:
    """Judge every campaign's entries with pauses, so that no transaction has to."""
    database, server_id = read(lambda context: (context.database, context.server_id))
    everywhere, pacer = database.read(partial(campaigns.on_server, server_id=server_id)), Pacer()
    for campaign, catalogue in product(everywhere, game.catalogues.values()):
        for entry in database.read(
            partial(library.entries, scope=campaign.scope, catalogue_id=catalogue.id)
        ):
            _fits(game, catalogue, entry)
            await pacer.pause_if_due()


def for_campaign(context: Context, game: Game) -> Changes:
    news: list[str] = []
    settings = context.settings.with_rules(game, context.settings.rules_for(game))
    stored = context.settings.house_rules.get(game.id, {})
    lost = [game.label(key) for key, n in stored.items() if game.rules_from(stored).get(key) != n]
    dice = dict(settings.initiative)
    if game.id in dice and (
        game.fight.actions or dice[game.id] != initiative.formula(context, game)
    ):
        del dice[game.id]
        lost.append("Initiative")
    if lost:
        names = listed(lost)
        news.append(f"Your setting is dropped for these house rules, as it does not fit: {names}.")
    changed = {"withheld": _withheld(context, game, news), "initiative": dice}
    settings = settings.model_copy(update=changed)
    entries = [
        (catalogue, list(_refitted(context, game, catalogue, news)))
        for catalogue in game.catalogues.values()
    ]
    return Changes(settings, entries, news)


def _withheld(context: Context, game: Game, news: list[str]) -> list[str]:
    """A game that was switched off stays off, and one that was on keeps a method on."""
    offers = [offer.id for offer in games.offers_of(game)]
    others = [key for key in context.settings.withheld if not key.startswith(f"{game.id}/")]
    if game.id not in context.games:
        return others
    if all(offer.game_id != game.id for offer in context.offers):
        news.append("It stays switched off until you switch it on in /gm setup.")
        return others + offers
    off = [key for key in offers if key in context.settings.withheld]
    if off == offers:
        news.append("It lacks the methods that you had on offer, so its others are switched on.")
        return others
    return others + off


def _refitted(
    context: Context, game: Game, catalogue: Catalogue, news: list[str]
) -> Iterator[Entry]:
    """Hide the server's entries that the version can't use, and show its own if too few remain."""
    own = library.entries(context.db, context.scope, catalogue.id)
    if any(entry.hidden for entry in own):
        # One that a GM has only hidden is still the game's to word.
        only_hidden = {e.key for e in _as_hidden_before(context, game, catalogue).intersection(own)}
        yield from (e._replace(hidden=True) for e in catalogue.built_in if e.key in only_hidden)
    misfits = [entry for entry in own if not entry.hidden and not _fits(game, catalogue, entry)]
    if misfits:
        names = listed([entry.name for entry in misfits], most=5)
        news.append(f"In {catalogue.title}, what does not fit is hidden: {names}.")
        yield from (entry._replace(hidden=True) for entry in misfits)
    if own and len(context.library.offered(catalogue)) - len(misfits) < catalogue.fewest:
        news.append(f"Too few {catalogue.title} are left, so the game’s own are shown again.")
        in_use = {entry.key for entry in own if not entry.hidden} - {e.key for e in misfits}
        yield from (entry for entry in catalogue.built_in if entry.key not in in_use)


def _as_hidden_before(context: Context, game: Game, catalogue: Catalogue) -> set[Entry]:
    """The entries of the version that this one replaces, as they are stored once hidden."""
    if not (version := games.latest_version(context.db, context.server_id, game.id)):
        return set()
    lists = games.at_version(context.db, game.id, version).catalogues.values()
    return {e._replace(hidden=True) for c in lists if c.id == catalogue.id for e in c.built_in}


def _fits(game: Game, catalogue: Catalogue, entry: Entry) -> bool:
    verdicts, line = _verdicts.setdefault(game, {}), f"{entry.name}: {entry.note}"
    if (catalogue.id, line) not in verdicts:
        try:
            catalogue.parse(line)
            verdicts[catalogue.id, line] = True
        except Refusal:
            verdicts[catalogue.id, line] = False
    return verdicts[catalogue.id, line]


def for_other_campaigns(context: Context, game: Game) -> list[str]:
    playing = sum(
        any(offer.game_id == game.id for offer in context.offers)
        for _ in context.in_other_campaigns()
    )
    return [f"It also changes for {counted(playing, 'other campaign')}."] if playing else []


def apply(context: Context, game: Game) -> list[str]:
    """Fit every campaign to the version, and return the news for this one."""
    for _ in context.in_other_campaigns():
        _save(context, for_campaign(context, game))
        if game.id not in context.games:
            # What another table plays is for its own GMs to say.
            off = [offer.id for offer in games.offers_of(game)]
            context.change_settings(withheld=[*context.settings.withheld, *off])
    changes = for_campaign(context, game)
    _save(context, changes)
    return changes.news


def _save(context: Context, changes: Changes) -> None:
    context.save_campaign(context.campaign._replace(settings=changes.settings))
    for catalogue, entries in changes.entries:
        library.put(context.db, context.scope, catalogue, entries)
