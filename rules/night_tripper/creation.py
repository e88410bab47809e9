"""What each action does to a Night Tripper character in the making."""

from rules.engine import Turn
from rules.events import Event, Line, chose
from rules.night_tripper import career, past
from rules.night_tripper.character import Tripper
from rules.night_tripper.draft import Lifepath
from rules.night_tripper.skills import GROUPS, group_entries
from rules.night_tripper.tables import NightTripperRules, characteristic_rank
from rules.prompts import Action


def begin(method: str, house_rules: NightTripperRules) -> Lifepath:
    return Lifepath(house_rules=house_rules)


def act(life: Lifepath, action: Action, turn: Turn) -> None:
    match action.verb:
        case "roll":
            _roll_characteristics(life, turn)
        case "group":
            _join_group(life, action.value, turn)
        case "free_skill":
            _take_free_skill(life, action.value, turn)
        case "serve":
            career.serve_term(life, turn)
        case "pick_skill" if life.term:
            career.gain_entry(life, life.term, action.value, turn)
        case "weapon" if life.term:
            career.gain_skill(life, life.term, action.value, turn)
        case "injury" if life.term:
            career.take_injury(life, life.term, action.value, turn)
        case "switch":
            life.step = "switch"
        case "stay":
            life.step = "career"
        case "end":
            past.end_career(life, turn)
        case "identity":
            _take_identity(life, action, turn)
        case "goal" | "no_goal":
            life.goal = action.fields.get("goal", "")
            life.gm_note = ""
            life.step = "sign_off" if life.house_rules.gm_signs_off else "done"
            turn.events.append(chose("goal", "Personal goal", Line("", life.goal or "None yet")))
        case "approve":
            life.step = "done"
            turn.events.append(Event("sign_off", "Signed off", mood="good"))
        case "send_back":
            life.gm_note = action.fields["note"]
            life.step = "identity"
            turn.events.append(Event("sent_back", "Sent back", [Line("Note", life.gm_note)], "bad"))


def _roll_characteristics(life: Lifepath, turn: Turn) -> None:
    strength, agility = turn.roll(2, sides=6), turn.roll(2, sides=6)
    life.strength = characteristic_rank(strength.total, life.house_rules)
    life.agility = characteristic_rank(agility.total, life.house_rules)
    life.step = "group"
    lines = [
        Line("Strength", f"Rank {life.strength}", strength),
        Line("Agility", f"Rank {life.agility}", agility),
        Line("Maximum Luck", str(life.max_luck)),
    ]
    turn.events.append(Event("characteristics", "Strength, Agility and Luck", lines))
    if len(groups := turn.library.offered(GROUPS)) == 1:
        _join_group(life, groups[0].name, turn)


def _join_group(life: Lifepath, name: str, turn: Turn) -> None:
    group = next(group for group in turn.library.offered(GROUPS) if group.name == name)
    life.group, life.group_entries = name, group_entries(group)
    if life.step == "switch":
        life.switched = True
        life.step = "career"
        turn.events.append(chose("switch", f"Switched to {name}"))
        return
    life.step = "free_skill"
    turn.events.append(chose("group", f"Skill group: {name}"))
    if len(life.distinct_entries) == 1:
        _take_free_skill(life, life.group_entries[0], turn)


def _take_free_skill(life: Lifepath, entry: str, turn: Turn) -> None:
    learned = career.learn(life, entry, turn)
    life.step = "career"
    turn.events.append(Event("free_skill", "Free skill", [learned], posted=bool(learned.roll)))


def _take_identity(life: Lifepath, action: Action, turn: Turn) -> None:
    life.name, life.detail = action.fields["name"], action.fields["detail"]
    life.career_title = action.fields["career_title"]
    life.step = "goal"
    lines = Line("Name", life.name), Line("Career", life.career_title), Line("Look", life.detail)
    turn.events.append(chose("identity", "Name and title", *lines))
    # Someone who was sent back keeps the credits that they rolled.
    if life.credits is None:
        past.equip(life, turn)


def finish(life: Lifepath) -> Tripper:
    known = life.model_dump() | {"age": life.age, "name": life.name or f"Unnamed {life.group}"}
    return Tripper.model_validate(known)
