"""A career term: the roll, the skill, the loss, and five more years if you live."""

from rules.dice import Dice
from rules.engine import Turn
from rules.events import Event, Line, Mood
from rules.night_tripper.draft import Lifepath, Term
from rules.night_tripper.past import end_career
from rules.night_tripper.skills import ANY_WEAPON, WEAPON_SKILLS
from rules.night_tripper.tables import TABLES, TermResult, term_result
from rules.parsing.text import counted, spelled_as


def serve_term(life: Lifepath, turn: Turn) -> None:
    roll = turn.roll(2, sides=6)
    result = term_result(roll.total)
    life.term = term = Term(
        total=roll.total,
        lines=[Line("Term roll", result.value, roll)],
        skills_before=life.skills,
        career_rank_before=life.career_rank,
    )
    if life.group not in life.groups_served:
        life.groups_served.append(life.group)
    if result is TermResult.DEATH:
        epitaph = TABLES.suggestions.epitaphs.get(life.group, "The work caught up with you")
        _die(life, term, turn, epitaph)
        return

    roll = turn.roll(1, sides=6)
    if roll.total < 6:
        entry = life.group_entries[roll.total - 1]
        term.lines.append(Line("Skill roll", entry, roll))
        gain_entry(life, term, entry, turn)
        return
    life.career_rank += 1
    term.lines.append(Line("Skill roll", f"Promoted: Career {life.career_rank}", roll))
    if len(life.distinct_entries) == 1:
        gain_entry(life, term, life.group_entries[0], turn)
    else:
        life.step = "pick_skill"


def gain_entry(life: Lifepath, term: Term, entry: str, turn: Turn) -> None:
    held = life.weapons_held
    if entry in held or (entry == ANY_WEAPON and held):
        life.step = "weapon"
    else:
        gain_skill(life, term, entry, turn)


def gain_skill(life: Lifepath, term: Term, skill: str, turn: Turn) -> None:
    term.lines.append(learn(life, skill, turn))
    _suffer_loss(life, term, turn)


def learn(life: Lifepath, skill: str, dice: Dice) -> Line:
    """Gain a skill at rank 1, or raise it by 1."""
    roll = None
    if skill == ANY_WEAPON:
        roll = dice.roll_until(6, lambda face: WEAPON_SKILLS[face - 1] not in life.skills)
        skill = WEAPON_SKILLS[roll.total - 1]
    # Two of a server's own groups may spell one skill differently.
    skill = spelled_as(skill, life.skills)
    rank = life.skills[skill] = life.skills.get(skill, 0) + 1
    return Line("Learned" if rank == 1 else "Improved", f"{skill} {rank}", roll)


def _suffer_loss(life: Lifepath, term: Term, turn: Turn) -> None:
    match term_result(term.total):
        case TermResult.INJURY if life.ranks:
            life.step = "injury"
        case TermResult.INJURY:
            take_injury(life, term, "luck", turn)
        case TermResult.CLOSE_CALL:
            _lose_luck(life, term, 1, turn)
        case _:
            _survive(life, term, turn, "good")


def take_injury(life: Lifepath, term: Term, loss: str, turn: Turn) -> None:
    """Lose a rank of `strength` or `agility`, or 1d3 maximum `luck`."""
    if loss == "luck":
        roll = turn.d3()
        term.lines.append(Line("Luck lost", "Half a die, rounded up", roll))
        _lose_luck(life, term, roll.total, turn)
        return
    rank = getattr(life, loss)
    setattr(life, loss, rank - 1)
    term.lines.append(Line(loss.title(), f"{rank} → {rank - 1}"))
    _survive(life, term, turn, "bad")


def _lose_luck(life: Lifepath, term: Term, lost: int, turn: Turn) -> None:
    left = max(life.max_luck - lost, 0)
    if left or not life.house_rules.survive_creation:
        term.lines.append(Line("Maximum Luck", f"{life.max_luck} → {left}"))
        life.max_luck = left
    if left:
        _survive(
            life, term, turn, "bad" if term_result(term.total) is TermResult.INJURY else "neutral"
        )
    else:
        _die(life, term, turn, "Your luck ran out")


def _survive(life: Lifepath, term: Term, turn: Turn, mood: Mood) -> None:
    life.terms += 1
    life.term = None
    life.step = "career"
    title = f"Term {life.terms} · {life.group} · age {life.age}"
    turn.events.append(Event("term", title, term.lines, mood))


def _die(life: Lifepath, term: Term, turn: Turn, cause: str) -> None:
    life.term = None
    title = f"Term {life.terms + 1} · {life.group}"
    if life.house_rules.survive_creation:
        life.skills, life.career_rank = term.skills_before, term.career_rank_before
        escape = Line("House rule", "You barely got out. The term gives and costs nothing.")
        turn.events.append(Event("term", f"{title} · career over", [*term.lines, escape], "bad"))
        end_career(life, turn)
        return
    life.alive = False
    life.step = "done"
    epitaph = Line(
        "", f"{cause}. Dead at {life.age}, with {counted(life.terms, 'term')} behind you."
    )
    turn.events.append(Event("death", f"{title} · killed", [*term.lines, epitaph], "fatal"))
