"""The board as the table sees it, and keeping every copy of it up to date."""

from bot.commands.fight import controls, gm_panel, initiative, roster
from bot.commands.fight.roster import Fighter, Roster
from bot.interactions.context import Context
from bot.interactions.replies import Message, Redraw, Reply, Stale, Update
from bot.store import fights
from bot.store.characters import Record
from bot.ui import fights as drawing
from bot.ui.components import button, menu
from bot.ui.embeds import GREY, notice
from rules.play.fights import harm
from rules.prompts import Option

OVER = Message([notice("This fight is over", "A GM starts another with /fight.")])
_HOW_TO_ACT = "Act with /attack or /check, then press Next turn. /fight brings this board down."


def subject(fight_id: int) -> str:
    return f"fight:{fight_id}"


def required(context: Context, fight_id: int) -> Roster:
    if found := roster.under_way(context, fight_id):
        return found
    ended = roster.load(context, fights.get(context.db, context.scope, fight_id))
    raise Stale("That fight is over.", message(ended) if ended and context.panel_id else OVER)


def lines_of(fight: Roster, *, for_gm: bool) -> list[drawing.BoardLine]:
    return [_line(fight, fighter, for_gm or not fighter.is_secret) for fighter in fight.fighters]


def _line(fight: Roster, fighter: Fighter, in_full: bool) -> drawing.BoardLine:
    character, combatant = fighter.character, fighter.combatant
    assert combatant is not None
    can_act = harm.can_act(character)
    place = combatant.action if can_act else ""
    if in_full:
        place = place if fight.rule.actions else f"🎲\xa0{combatant.initiative}"
        held = drawing.numbers_of(character)
        held = held if fighter.record else drawing.foe_numbers(character, combatant.damage)
        # The numbers show that someone is hurt.
        numbers = " · ".join(filter(None, ["" if can_act else drawing.state_of(character), held]))
    else:
        numbers = drawing.state_of(character)
    is_current = fighter.key == fight.fight.current and not fight.fight.is_over
    return drawing.BoardLine(fighter.name, character.alive, can_act, place, numbers, is_current)


def _heading(fight: Roster) -> tuple[str, str, str]:
    """The title, what to do next, and the label of the button that moves on."""
    state = fight.fight
    if acting := next((f for f in fight.fighters if f.key == state.current), None):
        advice = _HOW_TO_ACT if state.round == 1 else ""
        return f"Round {state.round} · {acting.name}’s turn", advice, "Next turn"
    joining = "" if fight.fighters else "Players press Join, and the GM adds foes. "
    if not state.round:
        return "A fight begins", f"{joining}The GM presses Start when all are in.", "Start"
    if fight.rule.actions and not any(c.has_acted for c in state.combatants):
        keep = ", or keep your last" if state.round > 1 else ""
        advice = f"{joining}Declare your action{keep}. Then the GM starts the round."
        return f"Round {state.round} · Declare actions", advice, "Start the round"
    return f"Round {state.round}", joining, "Next turn"


def message(fight: Roster, news: str = "") -> Message:
    state, lines, rule = fight.fight, lines_of(fight, for_gm=False), fight.rule
    undo = button("Undo", controls.undo.id(fight.id, fight.stored.revision))
    if state.is_over:
        embed = drawing.board("The fight is over", lines, news, colour=GREY)
        return Message([embed], [[undo]], shows=subject(fight.id))
    title, advice, onward = _heading(fight)
    formula = initiative.formula(fight.context, fight.game)
    note = rule.note if formula == rule.initiative else "A house rule."
    footer = note if rule.actions else f"Initiative: {formula}. {note}".strip()
    advice = "\n".join(filter(None, [news, advice]))
    embed = drawing.board(title, lines, advice, colour=fight.game.colour, footer=footer)
    actions = [Option(action, action) for action in rule.actions]
    buttons = [
        menu("Declare an action…", controls.declare.id(fight.id), actions),
        [
            button(onward, controls.next_turn.id(fight.id, state.turns), "forward"),
            button("Join", controls.join.id(fight.id), "approve"),
            button("Leave", controls.leave.id(fight.id)),
        ],
        [
            button("Add foes…", gm_panel.add_foes.id(fight.id)),
            button("Add NPC…", gm_panel.open_panel.id(fight.id, "npc")),
            button("Damage…", gm_panel.open_panel.id(fight.id, "damage")),
        ],
        [
            button("Remove…", gm_panel.open_panel.id(fight.id, "remove")),
            undo,
            button("End", controls.end.id(fight.id), "refuse"),
        ],
    ]
    return Message([embed], buttons, shows=subject(fight.id))


def redrawn(fight: Roster, news: str = "") -> Redraw:
    return Redraw(subject(fight.id), message(fight, news))


def changed(fight: Roster, news: str = "") -> Reply:
    """The answer to a press on the board itself."""
    redraw = redrawn(fight, news)
    return [Update(redraw.message), redraw]


def showing(context: Context, *records: Record, but: int = 0, also: int = 0) -> list[Redraw]:
    """Redraw the boards that those characters are on, once they are saved or deleted."""
    ids = {i for record in records for i in fights.ids_with(context.db, record.id)}
    ids = (ids | {also}) - {but, 0}
    return [redrawn(fight) for i in sorted(ids) if (fight := roster.under_way(context, i))]
