"""A fight: who is in it, in what order, and whose turn it is."""

from collections.abc import Container

from pydantic import BaseModel, Field

from rules import limits
from rules.characters.character import Character
from rules.play.fights.settings import FightRule
from rules.refusal import Refusal


class Combatant(BaseModel):
    """Either a stored character, or a quick foe that exists only here."""

    key: int = 0
    character_id: int | None = None
    foe: Character | None = None
    damage: str = ""
    initiative: int = 0
    # It stands from round to round, until another is declared.
    action: str = ""
    has_acted: bool = False


class Fight(BaseModel):
    game_id: str
    # Whether a GM named the game. Otherwise it is a guess, which the first to join can correct.
    is_game_named: bool = False
    combatants: list[Combatant] = Field(default_factory=list)
    # 0 while people are still joining a fight that goes by initiative.
    round: int = 0
    # The key of whoever is acting, or 0 before the first turn of a round.
    current: int = 0
    # Counts every change of turn, undone ones too, so that a Next button fits one turn only.
    turns: int = 0
    arrivals: int = 0
    is_over: bool = False

    def in_order(self, rule: FightRule) -> list[Combatant]:
        """Of two that tie, the first to have joined goes first."""
        if not rule.actions:
            return sorted(self.combatants, key=lambda c: -c.initiative)
        places = {action: place for place, action in enumerate(rule.actions)}
        usual = places.get(rule.usual, len(places) - 1)
        return sorted(self.combatants, key=lambda c: places.get(c.action, usual))

    def add(self, combatant: Combatant, rule: FightRule) -> None:
        """One whose initiative has gone by waits for the next round."""
        if len(self.combatants) >= limits.COMBATANTS:
            raise Refusal(f"A fight holds {limits.COMBATANTS} combatants. Remove some first.")
        self.arrivals = combatant.key = self.arrivals + 1
        self.combatants.append(combatant)
        if self.current and not rule.actions:
            keys = [c.key for c in self.in_order(rule)]
            combatant.has_acted = keys.index(combatant.key) < keys.index(self.current)

    def remove(self, keys: Container[int], rule: FightRule, able: set[int]) -> None:
        self.combatants = [c for c in self.combatants if c.key not in keys]
        if self.current in keys:
            self.current, self.turns = 0, self.turns + 1
            if able & {c.key for c in self.combatants}:
                self.next_turn(rule, able)

    def next_turn(self, rule: FightRule, able: set[int]) -> None:
        """Those who are not `able` are passed over. Actions are declared between rounds."""
        if not able:
            raise Refusal("Nobody here can act. Join, add foes or end the fight.")
        for combatant in self.combatants:
            combatant.has_acted |= combatant.key == self.current
        waiting = [c for c in self.in_order(rule) if c.key in able and not c.has_acted]
        if not (waiting and self.round):
            self.round += 1
            for combatant in self.combatants:
                combatant.has_acted = False
            waiting = [] if rule.actions else [c for c in self.in_order(rule) if c.key in able]
        self.current, self.turns = waiting[0].key if waiting else 0, self.turns + 1
