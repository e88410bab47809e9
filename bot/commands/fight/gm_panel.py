"""The private side of the board: foes' numbers, and adding, harming or removing combatants."""

from collections.abc import Sequence

from bot import permissions
from bot.commands import lookup, playing, redraws
from bot.commands.fight import board, controls
from bot.commands.fight.roster import Fighter, Roster
from bot.interactions.context import Context
from bot.interactions.replies import Message, Open, Reply, Send, Update
from bot.interactions.routes import control, saves
from bot.store import characters
from bot.store.characters import THE_GMS, Record
from bot.ui import fights as drawing
from bot.ui.components import MENU_SIZE, menu
from bot.ui.embeds import AMBER
from rules import limits
from rules.dice.tray import FewDice
from rules.history.events import Event
from rules.history.wording import report
from rules.parsing.names import search_key
from rules.parsing.text import listed
from rules.play.fights import foes, harm
from rules.prompts import Field, Form, Option
from rules.refusal import Refusal

_QUESTIONS = {
    "damage": "Who is hurt or healed?",
    "remove": "Who leaves?",
    "npc": "Which NPCs join?",
}


def _action(fight: Roster, mode: str) -> str:
    """The action of a mode such as `act.2`."""
    place = int(mode.removeprefix("act."))
    if place >= len(fight.rule.actions):
        raise Refusal("That action is no longer in the game.")
    return fight.rule.actions[place]


def _choices(fight: Roster, mode: str) -> list[Option]:
    context = fight.context
    if mode != "npc":
        fighters = fight.fighters
        fighters = fighters if permissions.is_gm(context) else controls.own_fighters(context, fight)
        return [Option(str(fighter.key), fighter.name) for fighter in fighters]
    present = {combatant.character_id for combatant in fight.fight.combatants}
    return [
        Option(str(npc.id), npc.name, npc.summary)
        for npc in lookup.owned(context, THE_GMS)
        if permissions.is_secret(npc) and npc.status == "ready"
        if npc.game_id == fight.game.id and npc.id not in present
    ][: 2 * MENU_SIZE]


def message(fight: Roster, mode: str, news: str = "", title: str = "") -> Message:
    """Players get it too, for their own characters and without the foes' numbers."""
    question = _QUESTIONS.get(mode) or f"{_action(fight, mode)}: who?"
    options, most = _choices(fight, mode), 1 if mode == "damage" else MENU_SIZE
    if mode == "npc" and not options:
        news += " You have no more kept NPCs in this game. /gm npc makes some."
    lines = board.lines_of(fight, for_gm=permissions.is_gm(fight.context))
    menus = [
        menu(question, pick.id(fight.id, start, mode), options[start:][:MENU_SIZE], most=most)
        for start in range(0, len(options), MENU_SIZE)
    ]
    embed = drawing.board(title or question, lines, news.strip(), colour=AMBER)
    return Message([embed], menus, private=True)


@control("fight.panel")
def open_panel(context: Context, fight_id: int, mode: str) -> Reply:
    fight = board.required(context, fight_id)
    if mode != "damage":
        permissions.require_gm(context)
    if mode != "npc" and not fight.fighters:
        raise Refusal("Nobody is in the fight yet. Press Join, or add foes.")
    return [Send(message(fight, mode))]


def _controlled(context: Context, fight: Roster, key: int) -> Fighter:
    fighter = fight.required(key)
    if not fighter.is_played_by(context.user_id):
        permissions.require_gm(context)
    return fighter


@control("fight.pick")
@saves
def pick(context: Context, fight_id: int, start: int, mode: str) -> Reply:
    fight, picked = board.required(context, fight_id), list(map(int, context.values))
    if mode == "npc":
        permissions.require_gm(context)
        context.dice = FewDice(context.dice)
        added = [_enlist(fight, lookup.here(context, npc_id)) for npc_id in picked]
        news, what = f"{_names(added)} joined.", "adding NPCs"
    elif mode == "damage":
        return damage.on_click(context, fight_id, picked[0])
    elif mode == "remove":
        leaving = [_controlled(context, fight, key) for key in picked]
        fight.remove(set(picked))
        news, what = f"{_names(leaving)} left.", "a removal"
    else:
        for fighter in (_controlled(context, fight, key) for key in picked):
            assert fighter.combatant is not None
            fighter.combatant.action = _action(fight, mode)
        news, what = "", "a declared action"
    fight.save(what)
    return [Update(message(fight, mode, news)), board.redrawn(fight, news)]


def _names(fighters: Sequence[Fighter]) -> str:
    return listed([fighter.name for fighter in fighters], most=3)


def _enlist(fight: Roster, record: Record) -> Fighter:
    playing.in_play(record)
    return fight.add(Fighter.of(record))


def _damage_form(fight: Roster, fighter: Fighter) -> Form:
    hint = "7, 2d6 fire, +5 to heal, or a condition: Prone"
    if (rule := fight.game.file.wounds) and not harm.harmed_tracker(fight.game):
        wound = rule.name_at(rule.places[-1].name)
        hint = f"{wound} 2. To clear it: {wound} =0"
    return Form("damage", fighter.name, [Field("damage", "Damage", limits.DESCRIPTION, hint=hint)])


@control("fight.damage")
def damage(context: Context, fight_id: int, key: int) -> Reply:
    fight = board.required(context, fight_id)
    return [Open(damage.id(fight_id, key), _damage_form(fight, _controlled(context, fight, key)))]


@damage.submit
def submit_damage(context: Context, fight_id: int, key: int) -> Reply:
    fight = board.required(context, fight_id)
    fighter = _controlled(context, fight, key)
    if fighter.record and not permissions.is_gm(context):
        playing.in_play(fighter.record)
    typed = _damage_form(fight, fighter).read(context.fields)["damage"]
    event = harm.as_typed(fighter.character, typed, context.dice)
    updates = harmed(fight, fighter, event)
    done = f"{fighter.name}: {report(event, fight.game).title}."
    return [Update(message(fight, "damage", done)), *updates]


def harmed(fight: Roster, fighter: Fighter, event: Event) -> Reply:
    """Save a change to a combatant so that the board can undo it."""
    context, record = fight.context, fighter.record
    if record:
        characters.save(context.db, record, fighter.character, undoable=True)
        context.log(record, [event])
    fight.save("damage", record)
    news = "" if fighter.is_secret else f"{fighter.name}: {report(event, fight.game).title}."
    others = redraws.showing(context, record, but=fight.id) if record else []
    return [board.redrawn(fight, news), *others]


def _foes_form(fight: Roster) -> Form:
    hint = f"{foes.example(fight.game)}\nOr the name of an NPC or character"
    field = Field("foes", "One kind of foe on each line", limits.NOTES, hint=hint, lines=True)
    return Form("foes", "Add foes", [field])


@control("fight.foes")
def add_foes(context: Context, fight_id: int) -> Reply:
    permissions.require_gm(context)
    return [Open(add_foes.id(fight_id), _foes_form(board.required(context, fight_id)))]


@add_foes.submit
def submit_foes(context: Context, fight_id: int) -> Reply:
    permissions.require_gm(context)
    fight, added = board.required(context, fight_id), []
    context.dice = FewDice(context.dice)
    for line in _foes_form(fight).read(context.fields)["foes"].splitlines():
        if unbulleted := line.lstrip("-*• "):
            added += _add_line(fight, unbulleted)
    if not added:
        raise Refusal(f"That names nobody. Write it as: {foes.example(fight.game)}")
    fight.save("adding foes")
    update, redraw = board.changed(fight, f"{_names(added)} joined.")
    numbers = message(fight, "damage", "Only GMs see the foes’ numbers.", "Foes added")
    return [update, Send(numbers), redraw]


def _add_line(fight: Roster, line: str) -> list[Fighter]:
    context, game = fight.context, fight.game
    if foes.is_a_name(game, line) and lookup.suggestions(context, line):
        record = lookup.find(context, line)
        # A foe whose numbers were forgotten must not show the table an NPC kept for later.
        if permissions.is_secret(record) and search_key(record.name) not in search_key(line):
            raise Refusal(
                f"To add the NPC {record.name}, write the whole name. For a new foe, write it as: "
                f"{foes.example(game)}"
            )
        return [_enlist(fight, record)]
    taken = [fighter.name for fighter in fight.fighters]
    return [
        fight.add(Fighter(foe.name, foe, None), damage, bonus)
        for foe, damage, bonus in foes.read(
            game, context.settings.rules_for(game), line, taken, context.dice
        )
    ]
