"""One interaction, as a handler sees it: who is asking, where, and inside which transaction."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from sqlite3 import Connection
from typing import Protocol, TypeVar

import discord

from bot.interactions import custom_ids, scoping
from bot.store import campaigns, character_lists, characters, grants, history, library
from bot.store.campaigns import Campaign, CampaignSettings, Scope
from bot.store.characters import Record
from bot.store.database import Database
from bot.store.games import Offer, ServerGames
from rules import limits
from rules.dice import Dice
from rules.history.events import Event
from rules.library import Catalogue, Entry, Library
from rules.parsing.text import tidy
from rules.refusal import Refusal

T = TypeVar("T")


class Reader(Protocol):
    """Runs a job on what is committed, for slow work that comes before a handler."""

    def __call__(self, job: Callable[["Context"], T], /) -> T: ...


class Context:
    def __init__(
        self, interaction: discord.Interaction, database: Database, db: Connection, dice: Dice
    ) -> None:
        self.interaction = interaction
        # For slow work that outlives the handler. The handler itself uses `db`.
        self.database = database
        self.db = db
        self.dice = dice
        self.user_id = interaction.user.id
        # Whose names or words the reply may hold. Deleting their data deletes what is unsent.
        self.people: set[int] = set()
        # Nothing in an archived campaign changes, unless a handler sets this.
        self.may_change_archived = False

    @property
    def server_id(self) -> int:
        if self.interaction.guild_id is None:
            raise Refusal(
                "Characters belong to a server, so this doesn’t work in a DM. Run it in a channel "
                "of a server that has Muster."
            )
        return self.interaction.guild_id

    @property
    def channel_id(self) -> int:
        assert self.interaction.channel_id is not None
        return self.interaction.channel_id

    @property
    def can_post(self) -> bool:
        """Whether the bot can speak in this channel unasked. Answering a click always works."""
        interaction = self.interaction
        granted = interaction.app_permissions
        in_thread = isinstance(interaction.channel, discord.Thread)
        return (
            # A server can add the commands without the bot user.
            interaction.client.get_guild(self.server_id) is not None
            and granted.view_channel
            and granted.embed_links
            and (granted.send_messages_in_threads if in_thread else granted.send_messages)
        )

    @cached_property
    def now(self) -> int:
        return int(self.interaction.created_at.timestamp())

    @property
    def user_name(self) -> str:
        return tidy(self.interaction.user.display_name) or self.interaction.user.name

    @property
    def values(self) -> Sequence[str]:
        """What was picked from a menu. Like all input, it is unchecked."""
        return tuple(custom_ids.payload(self.interaction).get("values", ()))

    @property
    def fields(self) -> dict[str, str]:
        return custom_ids.typed_fields(self.interaction)

    @cached_property
    def panel_id(self) -> int:
        """The public message that was clicked, or 0 if it was a private one."""
        return custom_ids.read(self.interaction).panel_id

    @cached_property
    def scope(self) -> Scope:
        """A command's comes from its channel, and a click's from its control or its record."""
        if "custom_id" in custom_ids.payload(self.interaction):
            return Scope(self.server_id, scoping.split(custom_ids.read(self.interaction).route)[0])
        channel = self.interaction.channel
        nested = scoping.nested_ids(channel, self.channel_id)
        # Just after a start, discord.py has yet to learn the category of a thread's channel.
        is_unplaced = isinstance(channel, discord.Thread) and channel.parent is None
        if is_unplaced and campaigns.may_depend_on_category(self.db, self.server_id, nested):
            raise Refusal(
                "I can’t tell yet which campaign this thread is in. Try again in a moment, or run "
                "this in the thread’s channel."
            )
        return campaigns.holding(self.db, self.server_id, nested)

    def enter(self, scope: Scope) -> None:
        """Carry on in that campaign, with its GMs, settings and library."""
        if self.__dict__.get("scope") != scope:
            self.scope = scope
            for cached in ("campaign", "library"):
                self.__dict__.pop(cached, None)

    def in_other_campaigns(self) -> Iterator[None]:
        """Enter each in turn, and then this one again."""
        here = self.scope
        try:
            for campaign in campaigns.on_server(self.db, self.server_id):
                if campaign.scope != here:
                    self.enter(campaign.scope)
                    yield
        finally:
            self.enter(here)

    @cached_property
    def campaign(self) -> Campaign:
        if (campaign := campaigns.get(self.db, self.scope)) is None:
            raise Refusal("That campaign is gone. Run the command again.")
        return campaign

    @property
    def settings(self) -> CampaignSettings:
        return self.campaign.settings

    def save_campaign(self, campaign: Campaign) -> None:
        campaigns.save(self.db, campaign)
        self.campaign = campaign

    def change_settings(self, **changes: object) -> None:
        self.save_campaign(
            self.campaign._replace(settings=self.settings.model_copy(update=changes))
        )

    @cached_property
    def has_campaigns(self) -> bool:
        """Until a server makes a second, nothing speaks of them."""
        return campaigns.are_several(self.db, self.server_id)

    @property
    def place(self) -> str:
        """What has the settings and crews, to start a sentence with."""
        return self.campaign.name if self.has_campaigns else "This server"

    @cached_property
    def games(self) -> ServerGames:
        """In a DM, the built-in ones."""
        return ServerGames(self.db, self.interaction.guild_id)

    @property
    def offers(self) -> list[Offer]:
        """The ways to make a character that the GMs have left switched on."""
        return [offer for offer in self.games.offers if offer.id not in self.settings.withheld]

    @cached_property
    def library(self) -> Library:
        here = self.db, self.scope
        return Library(partial(library.entries, *here), partial(grants.latest, *here))

    def save_to_library(self, catalogue: Catalogue, entries: Sequence[Entry]) -> None:
        library.put(self.db, self.scope, catalogue, entries)
        # Forget the cached catalogues, so that the reply is drawn from what was just saved.
        del self.library

    def record(self, character_id: int) -> Record:
        record = characters.get(self.db, self.server_id, character_id)
        if record is None:
            raise Refusal("That character was discarded or deleted. /newchar starts another.")
        self.involve(record.owner_id)
        self.enter(record.scope)
        return record

    def involve(self, *user_ids: int) -> None:
        self.people.update(user_ids, [self.user_id])

    def require_room(self, owner_id: int) -> None:
        if (
            character_lists.count_owned(self.db, self.server_id, owner_id)
            >= limits.CHARACTERS_PER_MEMBER
        ):
            raise Refusal(
                f"A member can keep {limits.CHARACTERS_PER_MEMBER} characters on a server. Make "
                "room with /character delete."
            )

    def log(self, record: Record, events: Iterable[Event], *, as_gm: bool = False) -> None:
        """Add to a character's history, naming whoever acts as a GM or on another's character."""
        is_gm = as_gm or record.owner_id != self.user_id
        gm_id, gm_name = (self.user_id, self.user_name) if is_gm else (None, None)
        for event in events:
            history.append(self.db, record, history.LoggedEvent(self.now, gm_id, gm_name, event))
