"""The command itself: who attacks whom with what, and the first roll."""

from difflib import get_close_matches
from typing import NamedTuple

from bot import permissions
from bot.commands import check, lookup, playing
from bot.commands.attack import answer
from bot.commands.fight import roster
from bot.commands.fight.roster import Fighter, Roster
from bot.interactions.context import Context
from bot.interactions.replies import Reply, Send
from bot.interactions.routes import saves
from bot.store import attacks as store
from bot.store.attacks import Attack, Who
from rules import limits
from rules.history.events import Event
from rules.parsing.names import matching, search_key
from rules.parsing.text import checked, listed, tidy
from rules.play import checkable
from rules.play.fights import attacks, foes, harm
from rules.prompts import Option
from rules.refusal import Refusal

# “Orge” is a slip for Ogre, and “rope” is not.
_SLIP = 0.75


class Declared(NamedTuple):
    """An attack, as it was typed."""

    target: str
    skill: str
    range: str
    damage: str
    modifier: int
    condition: str
    is_piercing: bool
    character: str | None
    needs: int | None


def _attacker(context: Context, fight: Roster | None, typed: str | None) -> Fighter:
    """For a GM who names nobody, the foe whose turn it is."""
    if foe := roster.foe_named(context, typed):
        return foe[1]
    acting = fight and fight.get(fight.fight.current)
    if not typed and acting and acting.is_secret and permissions.is_gm(context):
        return acting
    record = lookup.find(context, typed)
    permissions.require_owner(context, record, or_gm=True)
    return (fight and fight.holding(record)) or Fighter.of(record)


def _target(context: Context, fight: Roster | None, typed: str) -> Fighter | None:
    """Someone on the board, or else a character. Anything else is only a name."""
    on_board = fight and typed and not roster.means_another(fight, typed)
    if fight and on_board and (fighter := fight.named(typed)):
        return fighter
    if typed.startswith("fighter:"):
        raise Refusal("That fight is over. Name the target again.")
    if not (typed.startswith("id:") or _is_a_character(context, typed)):
        _require_no_slip(fight, typed)
        return None
    record = lookup.find(context, typed)
    return (fight and fight.holding(record)) or Fighter.of(record)


def _is_a_character(context: Context, typed: str) -> bool:
    """Suggestions match inside a word too, but “orc” is no way to name Morcant."""
    first_word = search_key(typed).partition(" ")[0]
    suggested = lookup.suggestions(context, typed) if first_word else []
    return bool(matching(first_word, [option.label for option in suggested]))


def _require_no_slip(fight: Roster | None, typed: str) -> None:
    """A slip, or more words than one name, would spend the roll on nobody."""
    names = {
        search_key(fighter.name): fighter.name for fighter in (fight.fighters if fight else ())
    }
    wanted = search_key(typed).removeprefix("the ")
    close = [key for key in names if f" {key} " in f" {wanted} "]
    if close := close or get_close_matches(wanted, list(names), cutoff=_SLIP):
        meant = listed([names[key] for key in close], "or")
        raise Refusal(f"Nobody in the fight is called “{tidy(typed)[:40]}”. Did you mean {meant}?")


def target_suggestions(context: Context, typed: str) -> list[Option]:
    if fight := roster.under_way(context):
        return lookup.filtered(typed, fight.options())
    return lookup.suggestions(context, typed)


def skill_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    attacker = _attacker(context, roster.under_way(context), character)
    weapons = attacks.weapons(attacker.character.game)
    options = checkable.options(attacker.character) if attacker.record else []
    options = [o for o in options if not weapons or o.value in weapons]
    return lookup.filtered(typed, options or [Option(name, name) for name in weapons])


def condition_suggestions(context: Context, typed: str, character: str | None) -> list[Option]:
    held = _attacker(context, roster.under_way(context), character).character.conditions
    return lookup.filtered(typed, [Option(name, name) for name in held])


def range_suggestions(
    context: Context, typed: str, skill: str | None, character: str | None
) -> list[Option]:
    attacker = _attacker(context, roster.under_way(context), character)
    modifiers = attacks.weapons(attacker.character.game).get(_skill(attacker, skill or ""), {})
    return lookup.filtered(typed, [Option(n, f"{n} ({m:+})") for n, m in modifiers.items()])


def _skill(attacker: Fighter, typed: str) -> str:
    """A quick foe has one skill for everything, so it needs no more than the weapon's name."""
    game = attacker.character.game
    if game.check is None:
        return ""
    if not typed and attacker.combatant:
        typed = attacks.weapon_declared(attacker.character, attacker.combatant.action)
    if attacker.record or attacks.weapons(game):
        return attacks.weapon_meant(attacker.character, typed)
    return checked(typed or foes.SKILL, limits.LABEL)


def _who(fight: Roster | None, fighter: Fighter) -> Who:
    return Who(
        character_id=fighter.record.id if fighter.record else None,
        fight_id=fight.id if fight and fighter.combatant else 0,
        key=fighter.key,
    )


def _require_able(attacker: Fighter, target: Fighter | None) -> None:
    if attacker.record:
        playing.in_play(attacker.record)
    if not harm.can_act(attacker.character):
        raise Refusal(f"{attacker.name} is down, and can’t attack.")
    if target is None:
        return
    if attacker.key and target.key == attacker.key:
        raise Refusal(
            f"That would be {attacker.name} attacking {attacker.name}. Name another target, or "
            "the attacker in the character option."
        )
    if target.character.fate != "ready":
        raise Refusal(f"{target.name} is already {target.character.fate}.")
    if target.character.game.id != attacker.character.game.id:
        raise Refusal(f"{attacker.name} and {target.name} are from different games.")


def _throw(context: Context, attacker: Fighter, declared: Declared) -> Event | None:
    character, skill = attacker.character, _skill(attacker, declared.skill)
    action = attacker.combatant.action if attacker.combatant else ""
    typed_range = declared.range or attacks.range_declared(character.game, skill, action)
    reach, modifier = attacks.range_meant(character.game, skill, typed_range)
    if not skill:
        return None
    label = f"{attacks.LABEL}, {reach}" if reach else attacks.LABEL
    asked = check.Asked(
        skill, modifier + declared.modifier, declared.condition, declared.needs, label
    )
    if attacker.record:
        return check.throw(context, attacker.record, character, asked)
    return check.throw_for_foe(context, character, asked)


@saves
def attack(context: Context, declared: Declared) -> Reply:
    fight = roster.under_way(context)
    attacker = _attacker(context, fight, declared.character)
    target = _target(context, fight, declared.target)
    _require_able(attacker, target)
    usual = attacker.combatant.damage if attacker.combatant else ""
    unknown = [f for f in (attacker, target) if f and f.is_secret and not f.combatant]
    made = Attack(
        attacker=_who(fight, attacker),
        target=_who(fight, target) if target else None,
        aimed_at="" if target else checked(declared.target, limits.NAME, required=False),
        is_piercing=declared.is_piercing,
        # An NPC off the board becomes known only by attacking a player's character.
        is_private=bool(unknown) and (target is None or target.is_secret),
        damage=attacks.damage_formula(attacker.character, declared.damage or usual),
    )
    answer.judge(context, made, attacker, _throw(context, attacker, declared))
    attack_id = store.add(context.db, context.server_id, context.channel_id, made)
    view = answer.Pending(context, attack_id, made, attacker, target)
    copies = [True] if made.is_private else [False, True] if attacker.is_secret else [False]
    return [Send(view.message(for_gm=for_gm)) for for_gm in copies]
