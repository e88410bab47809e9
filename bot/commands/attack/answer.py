"""An attack's message and buttons: the attacker's second thoughts, and the target's one answer."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from discord import Embed

from bot import permissions
from bot.commands import check, playing, redraws, undo
from bot.commands.fight import gm_panel, roster
from bot.commands.fight.roster import Fighter, Roster
from bot.interactions.context import Context
from bot.interactions.replies import Message, Redraw, Reply, Send, Stale, Update, fits
from bot.interactions.routes import control, saves
from bot.store import attacks as store
from bot.store.attacks import Attack, Who
from bot.ui.components import Row, button
from bot.ui.embeds import notice, report_pages
from bot.ui.fights import state_of
from bot.ui.text import clip
from rules import limits
from rules.characters.character import Character
from rules.history.events import Event
from rules.history.wording import Report, for_the_table, report
from rules.play.fights import attacks, harm
from rules.refusal import Refusal
from rules.sheet import Line

_CLOSED = "Nothing changed. That attack has been answered, or whoever was in it has gone."


class Pending(NamedTuple):
    """An attack that is still open, with those who are in it."""

    context: Context
    id: int
    attack: Attack
    attacker: Fighter
    target: Fighter | None

    def embeds(self, *, for_gm: bool) -> list[Embed]:
        """Of a foe's attack, the table sees the result and no dice, which would give its skill."""
        attack, game, hit = self.attack, self.attacker.character.game, self.attack.hit
        in_full, lines = for_gm or not self.attacker.is_secret, list[Line]()
        if attack.check and in_full:
            worded = report(attack.check, game)
            lines = [
                Line("", worded.title),
                *(line for line in worded.lines if line.text != attacks.LABEL),
            ]
        if hit and hit.roll and hit.roll.faces and in_full:
            lines.append(Line(f"Damage {hit.roll.notation}", roll=hit.roll))
        if attack.is_piercing:
            lines.append(Line(game.file.attack.piercing, "Armour does not stop it"))
        if hit and not self.target:
            lines.append(Line("", "The target has no sheet here, so the table keeps count."))
        target = self.target.name if self.target else attack.aimed_at
        author = f"{self.attacker.name} attacks {target}".strip()
        by_gm = attack.attempt and attack.attempt.by_gm
        worded = Report(f"Hit: {hit}" if hit else "Miss", lines, "good" if hit else "bad")
        if attack.check and attacks.table_judges(attack.check):
            result = [] if in_full else [Line("", for_the_table(attack.check, game).title)]
            worded = Report(f"If it hits: {hit}", [*result, *lines])
        return report_pages(worded, author, game.colour, "Rolled by a GM" if by_gm else "")

    def choices(self) -> dict[str, str]:
        """The answers that the target may give, with their labels."""
        hit, target = self.attack.hit, self.target
        if not (hit and target):
            return {}
        game, rule = target.character.game, target.character.game.file.attack
        labels = {"take": f"{clip(target.name, limits.LABEL // 2)} takes it"}
        if target.record and (tracker := game.tracker_named(rule.avoid or "")):
            labels["pay"] = f"Pay {hit.amount:,} {tracker.name}"
        if rule.armour and not self.attack.is_piercing:
            labels["armour"] = "Use up armour"
        if not (rule.avoid or rule.armour):
            labels["avoided"] = "Avoided"
        return labels

    def _answers(self) -> Row:
        choose = partial(respond.id, self.id, self.attack.version)
        return [
            button(label, choose(choice), "forward" if choice == "take" else "plain")
            for choice, label in self.choices().items()
        ]

    def message(self, *, for_gm: bool) -> Message:
        attacker, rows = self.attacker, list[Row]()
        is_latest = attacker.character.last_check == self.attack.attempt
        if is_latest:
            ids = partial(reroll.id, self.id), partial(apply.id, self.id)
            rows = check.second_thoughts(attacker.character, *ids)
        subject = None
        if attacker.is_secret and not for_gm:
            # The table's copy of a foe's attack has to keep up with whatever the GM's can do.
            subject, rows = f"attack:{self.id}" if self.attack.hit or any(rows) else None, []
        embeds = self.embeds(for_gm=for_gm)
        if self.attack.hit and self.target and self.target.is_secret and not for_gm:
            embeds[-1].set_footer(text="A GM answers for the target.")
        return Message(embeds, [*rows, self._answers()], private=for_gm, shows=subject)

    @property
    def is_on_gms_copy(self) -> bool:
        return not self.context.panel_id

    def shown(self, draw: Callable[[bool], Message]) -> Reply:
        """Update the copy that was pressed, and the table's if that was the GM's."""
        if not self.is_on_gms_copy or self.attack.is_private:
            return [Update(draw(self.is_on_gms_copy))]
        return [Update(draw(True)), Redraw(f"attack:{self.id}", draw(False))]


def judge(context: Context, attack: Attack, attacker: Fighter, event: Event | None) -> None:
    """Work out what the attack does, now that its check stands as it does."""
    character = attacker.character
    attack.check, attack.attempt = event, character.last_check if event else None
    attack.hit = attacks.hit_of(character, event, attack.damage, context.dice, attack.damage_roll)
    attack.damage_roll = attack.hit.roll if attack.hit else attack.damage_roll
    attack.version += 1


def _found(context: Context, who: Who) -> tuple[Roster | None, Fighter | None]:
    if who.character_id:
        record = playing.still_here(context, who.character_id)
        return None, Fighter.of(record) if record else None
    fight = roster.under_way(context, who.fight_id)
    return fight, fight.get(who.key) if fight else None


def _pending(context: Context, attack_id: int) -> tuple[Pending, Roster | None]:
    """With the fight that the target is in, if it is a quick foe."""
    if attack := store.get(context.db, context.server_id, attack_id):
        _, attacker = _found(context, attack.attacker)
        fight, target = _found(context, attack.target) if attack.target else (None, None)
        # An NPC that has been handed over is a player's, and is not hurt where they can't see.
        is_unseen = attack.is_private and target and not target.is_secret
        if attacker and (target or not attack.target) and not is_unseen:
            if not attacker.record:
                attacker.character.last_check = attack.attempt
            pending = Pending(context, attack_id, attack, attacker, target)
            if pending.is_on_gms_copy:
                permissions.require_gm(context)
            return pending, fight
    raise Refusal(_CLOSED)


def _rethought(pending: Pending, event: Event) -> Reply:
    context = pending.context
    judge(context, pending.attack, pending.attacker, event)
    store.save(context.db, pending.id, pending.attack)
    return pending.shown(lambda for_gm: pending.message(for_gm=for_gm))


@control("attack.reroll")
@saves
def reroll(context: Context, attack_id: int, value: str) -> Reply:
    pending, _ = _pending(context, attack_id)
    record, character = pending.attacker.record, pending.attacker.character
    assert record is not None
    playing.in_play(record)
    event = check.rerolled(context, record, character, value)
    return [*_rethought(pending, event), *redraws.showing(context, record)]


@control("attack.apply")
@saves
def apply(context: Context, attack_id: int, value: str) -> Reply:
    pending, _ = _pending(context, attack_id)
    record, character = pending.attacker.record, pending.attacker.character
    return _rethought(pending, check.applied(context, record, character, value))


def _outcome(character: Character, hit: attacks.Hit, choice: str) -> Event:
    if choice == "take":
        return attacks.take(character, hit)
    if choice == "pay":
        return harm.pay_to_avoid(character, hit.amount)
    return harm.use_up_armour(character) if choice == "armour" else Event("avoided")


@control("attack.answer")
@saves
def respond(context: Context, attack_id: int, version: int, choice: str) -> Reply:
    pending, fight = _pending(context, attack_id)
    target, hit = pending.target, pending.attack.hit
    assert target is not None
    if not (target.is_played_by(context.user_id) or permissions.is_gm(context)):
        whose = "" if target.is_secret else f"{target.name}’s player or "
        raise Refusal(f"Only {whose}a GM can answer that attack.")
    if hit is None or version != pending.attack.version or choice not in pending.choices():
        current = pending.message(for_gm=pending.is_on_gms_copy)
        raise Stale("The attack has changed since that was drawn. Look again.", current)
    if target.character.fate != "ready":
        raise Refusal(f"{target.name} is already {target.character.fate}.")
    event = _outcome(target.character, hit, choice)
    store.delete(context.db, attack_id)
    result, after = _for_the_table(target, choice), list[Send]()
    if target.record:
        told = undo.undoable(context, target.record, target.character, event)
        result, after = (result, [Send(told)]) if target.is_secret else (told, [])
        updates: Reply = redraws.showing(context, target.record)
    else:
        assert fight is not None
        updates = gm_panel.harmed(fight, target, event)

    def closed(for_gm: bool) -> Message:
        both = [*pending.embeds(for_gm=for_gm), *result.embeds]
        # An Undo on the GM's copy would leave the table's saying that the hit stands.
        rows = [] if for_gm else result.rows
        return replace(result, embeds=both if fits(both) else result.embeds, rows=rows)

    return [*pending.shown(closed), *after, *updates]


def _for_the_table(foe: Fighter, choice: str) -> Message:
    if choice != "take":
        return Message([notice(f"{foe.name} is unharmed")])
    return Message([notice(f"{foe.name} is {state_of(foe.character) or 'unharmed'}")])
