"""A server's campaigns: their settings, their channels and their named GMs."""

from collections.abc import Mapping, Sequence
from sqlite3 import Connection
from typing import NamedTuple, Self

from pydantic import BaseModel, Field

from bot.store import ids, servers
from rules.games.game import Game

# The campaign that every server starts with, and that has every channel which no other has.
FIRST = 0
_FIRST_NAME = "Main"


class Scope(NamedTuple):
    """One campaign of one server. Characters, crews, requests and libraries each belong to one."""

    server_id: int
    campaign: int = FIRST


class CampaignSettings(BaseModel):
    gm_role_id: int | None = None
    approval_channel_id: int | None = None
    threads: bool = False
    gear_needs_gm: bool = False
    # What is switched off is stored, so that a game added later starts switched on.
    withheld: list[str] = Field(default_factory=list)
    house_rules: dict[str, dict[str, bool | int]] = Field(default_factory=dict)
    # By game, a dice formula in place of its own.
    initiative: dict[str, str] = Field(default_factory=dict)

    def rules_for(self, game: Game) -> dict[str, int]:
        return game.rules_from(self.house_rules.get(game.id, {}))

    def with_rules(self, game: Game, rules: Mapping[str, int]) -> Self:
        """Only what differs is kept, so that the rest follows a new version's defaults."""
        changed = {key: n for key, n in rules.items() if n != game.house_rules[key].default}
        return self.model_copy(update={"house_rules": self.house_rules | {game.id: changed}})

    def without_game(self, game_id: str) -> Self:
        withheld = [offer for offer in self.withheld if not offer.startswith(f"{game_id}/")]
        rules = {key: values for key, values in self.house_rules.items() if key != game_id}
        initiative = {key: dice for key, dice in self.initiative.items() if key != game_id}
        changes = {"withheld": withheld, "house_rules": rules, "initiative": initiative}
        return self.model_copy(update=changes)


class Campaign(NamedTuple):
    scope: Scope
    name: str
    archived: bool
    settings: CampaignSettings


_SELECT = "SELECT id, name, archived, settings FROM campaigns WHERE server_id = ?"
_UNSAVED = (FIRST, "", False, "{}")


def _campaign(server_id: int, row: tuple[int, str, int, str]) -> Campaign:
    number, name, archived, settings = row
    parsed = CampaignSettings.model_validate_json(settings)
    return Campaign(Scope(server_id, number), name or _FIRST_NAME, bool(archived), parsed)


def get(db: Connection, scope: Scope) -> Campaign | None:
    row = db.execute(f"{_SELECT} AND id = ?", scope).fetchone()
    return _campaign(scope.server_id, row or _UNSAVED) if row or scope.campaign == FIRST else None


def on_server(db: Connection, server_id: int) -> list[Campaign]:
    """From the oldest, which is the one that the server started with."""
    rows = db.execute(f"{_SELECT} ORDER BY id", (server_id,)).fetchall()
    unsaved = [] if rows and rows[0][0] == FIRST else [_UNSAVED]
    return [_campaign(server_id, row) for row in (*unsaved, *rows)]


def are_several(db: Connection, server_id: int) -> bool:
    query = "SELECT 1 FROM campaigns WHERE server_id = ? AND id != ?"
    return db.execute(query, (server_id, FIRST)).fetchone() is not None


def add(db: Connection, server_id: int, name: str, settings: CampaignSettings) -> Campaign:
    """Its id comes from the clock, since old controls carry it, and in seconds, to be short."""
    query = "SELECT coalesce(max(id), 0) FROM campaigns WHERE server_id = ?"
    number = max(ids.floor() // 1000, db.execute(query, (server_id,)).fetchone()[0] + 1)
    campaign = Campaign(Scope(server_id, number), name, False, settings)
    save(db, campaign)
    return campaign


def save(db: Connection, campaign: Campaign) -> None:
    scope, name, archived, settings = campaign
    servers.ensure(db, scope.server_id)
    row = (*scope, name, archived, settings.model_dump_json())
    db.execute("INSERT OR REPLACE INTO campaigns VALUES (?, ?, ?, ?, ?)", row)


# Channels

_HOLDER = "SELECT campaign FROM campaign_channels WHERE channel_id = ? AND server_id = ?"


def holding(db: Connection, server_id: int, channel_ids: Sequence[int]) -> Scope:
    """Given a channel and then those that it is under, the campaign of the nearest that has one."""
    rows = (db.execute(_HOLDER, (channel_id, server_id)).fetchone() for channel_id in channel_ids)
    return Scope(server_id, next((row[0] for row in rows if row), FIRST))


def may_depend_on_category(db: Connection, server_id: int, channel_ids: Sequence[int]) -> bool:
    query = "SELECT 1 FROM campaign_channels WHERE server_id = ? AND is_category"
    return db.execute(query, (server_id,)).fetchone() is not None and not any(
        db.execute(_HOLDER, (channel_id, server_id)).fetchone() for channel_id in channel_ids
    )


def channels(db: Connection, scope: Scope) -> list[int]:
    query = "SELECT channel_id FROM campaign_channels WHERE server_id = ? AND campaign = ?"
    return [channel_id for (channel_id,) in db.execute(f"{query} ORDER BY 1", scope)]


def take_channel(
    db: Connection, scope: Scope, channel_id: int, *, is_category: bool = False
) -> None:
    row = (channel_id, *scope, is_category)
    db.execute("INSERT OR REPLACE INTO campaign_channels VALUES (?, ?, ?, ?)", row)


def release_channel(db: Connection, channel_id: int) -> None:
    db.execute("DELETE FROM campaign_channels WHERE channel_id = ?", (channel_id,))


# GMs by name


def named_gms(db: Connection, scope: Scope) -> dict[int, str]:
    query = "SELECT user_id, name FROM campaign_gms WHERE server_id = ? AND campaign = ?"
    return dict(db.execute(query, scope).fetchall())


def name_gms(db: Connection, scope: Scope, names: Mapping[int, str]) -> None:
    db.execute("DELETE FROM campaign_gms WHERE server_id = ? AND campaign = ?", scope)
    rows = [(*scope, user_id, name) for user_id, name in names.items()]
    db.executemany("INSERT INTO campaign_gms VALUES (?, ?, ?, ?)", rows)
