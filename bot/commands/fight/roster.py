"""A stored fight with its combatants loaded: finding them, adding them and saving a change."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from bot import permissions
from bot.commands import lookup, party, playing
from bot.commands.fight import initiative
from bot.interactions.context import Context
from bot.store import fights
from bot.store.characters import Record
from bot.store.fights import StoredFight
from rules import limits
from rules.characters.character import Character
from rules.dice import parse
from rules.games.game import Game
from rules.parsing.lists import read_names
from rules.parsing.names import matching, search_key
from rules.parsing.text import fold, listed
from rules.play.fights import harm
from rules.play.fights.turns import Combatant, Fight
from rules.prompts import Option
from rules.refusal import Refusal


class Fighter(NamedTuple):
    """A character, or a quick foe, which has no record. `combatant` is None off the board."""

    name: str
    character: Character
    record: Record | None
    combatant: Combatant | None = None

    @classmethod
    def of(cls, record: Record) -> "Fighter":
        return cls(record.name, record.character(), record)

    @property
    def key(self) -> int:
        return self.combatant.key if self.combatant else 0

    @property
    def is_secret(self) -> bool:
        """Whether its numbers are for GMs alone."""
        return self.record is None or permissions.is_secret(self.record)

    def is_played_by(self, user_id: int) -> bool:
        return self.record is not None and not self.is_secret and self.record.owner_id == user_id


class Roster:
    def __init__(self, context: Context, stored: StoredFight, game: Game) -> None:
        self.context, self.stored, self.game = context, stored, game
        self.id, self.fight, self.rule = stored.id, stored.fight, game.fight
        self._before = self.fight.model_dump_json()
        self._by_key = {fighter.key: fighter for fighter in self._load()}
        if gone := {c.key for c in self.fight.combatants} - self._by_key.keys():
            # The turn keeps its number, so that the board's Next button still works.
            turns = self.fight.turns
            self.fight.remove(gone, self.rule, set())
            self.fight.turns = turns

    def _load(self) -> Iterator[Fighter]:
        """A character that has been deleted, or has left the campaign, is left out."""
        for combatant in self.fight.combatants:
            if foe := combatant.foe:
                foe.game = self.game
                yield Fighter(foe.name, foe, None, combatant)
            elif record := playing.still_here(self.context, combatant.character_id):
                yield Fighter.of(record)._replace(combatant=combatant)

    @property
    def fighters(self) -> list[Fighter]:
        """In the order of their turns. Namesakes are told apart by when they joined."""
        names = [fold(fighter.name) for fighter in self._by_key.values()]
        return [
            f._replace(name=f"{f.name} #{f.key}") if names.count(fold(f.name)) > 1 else f
            for f in (self._by_key[c.key] for c in self.fight.in_order(self.rule))
        ]

    @property
    def able(self) -> set[int]:
        return {key for key, fighter in self._by_key.items() if harm.can_act(fighter.character)}

    def get(self, key: int) -> Fighter | None:
        return self._by_key.get(key)

    def required(self, key: int) -> Fighter:
        if key not in self._by_key:
            raise Refusal("They have left the fight since that was drawn.")
        return self._by_key[key]

    def holding(self, record: Record) -> Fighter | None:
        return next((f for f in self.fighters if f.record and f.record.id == record.id), None)

    def options(self) -> list[Option]:
        return [Option(f"fighter:{self.id}:{f.key}", f.name) for f in self.fighters]

    def named(self, typed: str) -> Fighter | None:
        """By autocomplete value or name. Of several, only those still standing are meant."""
        if typed.startswith("fighter:"):
            chosen = [f for f in self.fighters if typed == f"fighter:{self.id}:{f.key}"]
            return self.required(chosen[0].key if chosen else 0)
        by_name = {fighter.name: fighter for fighter in self.fighters}
        found = matching(typed, by_name)
        found = [name for name in found if by_name[name].key in self.able] or found
        if len(found) > 1:
            raise Refusal(f"That could be {listed(found, 'or')}. Type more of the name.")
        return by_name[found[0]] if found else None

    def add(self, fighter: Fighter, damage: str = "", bonus: int = 0) -> Fighter:
        record, character = fighter.record, fighter.character
        if record and self.holding(record):
            raise Refusal(f"{record.name} is already in the fight.")
        if record and record.game_id != self.game.id:
            title = record.game.title
            raise Refusal(
                f"This is a fight in {self.game.title}, and {record.name} is from {title}."
            )
        combatant = Combatant(character_id=record.id) if record else Combatant(foe=character)
        combatant.damage = damage
        if not self.rule.actions:
            formula = parse(initiative.formula(self.context, character.game))
            combatant.initiative = formula.roll(self.context.dice, character.values).total + bonus
        self.fight.add(combatant, self.rule)
        self.context.involve(*([record.owner_id] if record else []))
        added = self._by_key[combatant.key] = fighter._replace(combatant=combatant)
        return added

    def remove(self, keys: set[int]) -> None:
        self._by_key = {key: f for key, f in self._by_key.items() if key not in keys}
        self.fight.remove(keys, self.rule, self.able)

    def save(self, what: str, harmed: Record | None = None) -> None:
        """`what` names the change for Undo."""
        change = (harmed.id, harmed.revision) if harmed else None
        before = Fight.model_validate_json(self._before)
        point = fights.UndoPoint(before=before, what=what, harmed=change)
        fights.save(self.context.db, self.stored, point)


def load(context: Context, stored: StoredFight | None) -> Roster | None:
    """None if there is no such fight, or its game has been removed."""
    game = stored and context.games.get(stored.fight.game_id)
    return Roster(context, stored, game) if stored and game else None


def under_way(context: Context, fight_id: int | None = None) -> Roster | None:
    """That fight or else this channel's, unless it is over."""
    if fight_id is None:
        stored = fights.in_channel(context.db, context.scope, context.channel_id)
    else:
        stored = fights.get(context.db, context.scope, fight_id)
    return None if stored is None or stored.fight.is_over else load(context, stored)


def foe_named(context: Context, typed: str | None) -> tuple[Roster, Fighter] | None:
    """For a GM, a quick foe on this channel's board."""
    fight = under_way(context) if typed and permissions.is_gm(context) else None
    foe = _foe(fight, typed) if fight and typed else None
    return (fight, foe) if fight and foe else None


class NamedFoes(NamedTuple):
    fight: Roster
    foes: list[Fighter]
    # The other names in the list, as they were typed.
    others: list[str]


def foes_named(context: Context, typed: str | None) -> NamedFoes | None:
    """The same for a list, if it has any quick foe in it."""
    fight = under_way(context) if typed and permissions.is_gm(context) else None
    if not (fight and typed):
        return None
    names = [typed]
    if not (typed.startswith("fighter:") or matching(typed, [f.name for f in fight.fighters])):
        names = read_names(typed, [fighter.name for fighter in fight.fighters], count=2)
    found = {name: _foe(fight, name, or_group=True) for name in names[: limits.COMBATANTS + 1]}
    foes = list({foe.key: foe for foe in found.values() if foe}.values())
    others = [name for name in names if not found.get(name)]
    return NamedFoes(fight, foes, others) if foes else None


def means_another(fight: Roster, typed: str, *, or_group: bool = False) -> bool:
    """The start of a name on the board does not beat the whole of a character's or a group's."""
    context, wanted = fight.context, search_key(typed)
    if typed.startswith("fighter:") or wanted in (search_key(f.name) for f in fight.fighters):
        return False
    with suppress(Refusal):
        one, *more = party.each(context, [typed]) if or_group else [lookup.find(context, typed)]
        return bool(more) or search_key(one.name) == wanted or not matching(typed, [one.name])
    return False


def _foe(fight: Roster, typed: str, *, or_group: bool = False) -> Fighter | None:
    foes = [fighter.name for fighter in fight.fighters if not fighter.record]
    if not (typed.startswith("fighter:") or matching(typed, foes)):
        return None
    if means_another(fight, typed, or_group=or_group):
        return None
    fighter = fight.named(typed)
    return fighter if fighter and not fighter.record else None


def with_foes(context: Context, typed: str, others: list[Option]) -> list[Option]:
    """Suggestions for a command's `character`, which for a GM start with this channel's foes."""
    roster = under_way(context) if permissions.is_gm(context) else None
    pairs = zip(roster.fighters, roster.options(), strict=True) if roster else ()
    return [*lookup.filtered(typed, [option for f, option in pairs if not f.record]), *others]


def suggestions(context: Context, typed: str) -> list[Option]:
    return with_foes(context, typed, lookup.own_suggestions(context, typed))
