"""What each action does to a d100 character in the making."""

from dataclasses import replace

from rules.d100 import allocation, shelves
from rules.d100.character import Adventurer
from rules.d100.draft import ORDER, Build
from rules.d100.shelves import SKILLS, TECHNIQUES
from rules.d100.tables import HIGHEST, LOWEST, STAT_ALIASES, STATS, D100Rules, derived_values
from rules.dice import Dice, Roll
from rules.engine import Turn
from rules.events import Event, Line
from rules.library import Entry, Shelf
from rules.parsing.text import fold, require_distinct, split_gear
from rules.prompts import Action


def begin(method: str, house_rules: D100Rules) -> Build:
    return Build.model_validate({"method": method, "house_rules": house_rules})


def act(build: Build, action: Action, turn: Turn) -> None:
    match action.verb:
        case "concept":
            _state_concept(build, action, turn)
        case "pick_skills":
            require_distinct(action.values)
            build.skill_names = list(action.values)
        case "type_skills":
            names = shelves.typed_names(SKILLS, action.fields["names"], turn.library)
            build.skill_names = [shelves.skill_name(name) for name in names]
        case "fill_skills":
            _fill(build.skill_names, SKILLS, build, turn)
        case "grant":
            _grant_skills(build, turn)
        case "roll_skills":
            _roll_skills(build, turn)
        case "roll_stats":
            _roll_stats(build, turn)
        case "adjusting":
            build.adjusting = action.value
        case "keep":
            _keep_scores(build, turn)
        case "pick_techniques":
            require_distinct(action.values)
            build.techniques = list(action.values)
        case "type_techniques":
            build.techniques = shelves.typed_names(TECHNIQUES, action.fields["names"], turn.library)
        case "fill_techniques":
            _fill(build.techniques, TECHNIQUES, build, turn)
        case "propose":
            build.proposed_techniques = build.techniques
            lines = [Line("", ", ".join(build.techniques))]
            _advance(build, turn, Event("techniques", "Techniques proposed", lines))
        case "equip":
            build.equipment = split_gear(action.fields["equipment"], build.equipment)
        case "approve":
            _approve(build, turn)
        case "send_back":
            build.gm_note = action.fields["note"]
            build.step = "concept" if build.step == "grant_skills" else "techniques"
            turn.events.append(
                Event("sent_back", "Sent back", [Line("Note", build.gm_note)], "bad")
            )
        case _:
            build.scores.update(_adjusted(build, action))


def _advance(build: Build, turn: Turn, event: Event) -> None:
    turn.events.append(event)
    order = ORDER[build.method]
    build.step = order[order.index(build.step) + 1]
    build.gm_note = ""
    match build.step:
        case "grant_skills":
            build.skill_names = shelves.suggest(SKILLS, build.concept, turn.library)
        case "buy_stats" | "buy_skills":
            names = STATS if build.step == "buy_stats" else build.skill_names
            build.scores.update(allocation.even(names, build.budget))
            build.adjusting = names[0]
            # A budget at either extreme leaves nothing to choose.
            if build.budget in (len(names) * LOWEST, len(names) * HIGHEST):
                _keep_scores(build, turn)
        case "assign_stats" if len(set(build.stats.values())) == 1:
            _keep_scores(build, turn)
        case "techniques":
            build.techniques = shelves.suggest(TECHNIQUES, build.concept, turn.library)
            build.equipment = shelves.suggested_equipment(build.skill_names)


def _state_concept(build: Build, action: Action, turn: Turn) -> None:
    build.name, build.concept = action.fields["name"], action.fields["concept"]
    _advance(build, turn, Event("concept", "Concept", [Line(build.name, build.concept)]))


def _fill(names: list[str], shelf: Shelf, build: Build, turn: Turn) -> None:
    held = set(map(fold, names))
    spare = [n for n in shelves.suggest(shelf, build.concept, turn.library) if fold(n) not in held]
    names += spare[: shelf.fewest - len(names)]


def _grant_skills(build: Build, turn: Turn) -> None:
    turn.invented += [(SKILLS, Entry.named(name)) for name in build.skill_names]
    lines = [Line("", ", ".join(build.skill_names))]
    _advance(build, turn, Event("grant", "Skills granted", lines, "good"))


def roll_score(dice: Dice) -> Roll:
    """1d100, rolled again while it is under 50."""
    return dice.roll_until(HIGHEST, lambda face: face >= LOWEST)


def roll_stat(house_rules: D100Rules, dice: Dice) -> Roll:
    if not house_rules.low_stat_counts_as_50:
        return roll_score(dice)
    roll = dice.roll(1, HIGHEST)
    return replace(roll, total=max(roll.total, LOWEST))


def _roll_skills(build: Build, turn: Turn) -> None:
    rolls = {name: roll_score(turn) for name in build.skill_names}
    build.skills = {name: roll.total for name, roll in rolls.items()}
    lines = [Line(name, roll=roll) for name, roll in rolls.items()]
    _advance(build, turn, Event("skill_rolls", "Skill rolls", lines))


def _roll_stats(build: Build, turn: Turn) -> None:
    """Roll eight times, and drop exactly one lowest."""
    rolls = [roll_stat(build.house_rules, turn) for _ in range(len(STATS) + 1)]
    dropped = min(rolls, key=lambda roll: roll.total)
    kept = dict(zip(STATS, (roll.total for roll in rolls if roll is not dropped), strict=True))
    build.stats = allocation.best_first(kept, shelves.stats_by_importance(build.skill_names))
    lines = [
        Line(f"Roll {number}", "Lowest, dropped" if roll is dropped else "", roll)
        for number, roll in enumerate(rolls, 1)
    ]
    _advance(build, turn, Event("stat_rolls", "Stat rolls", lines))


def _adjusted(build: Build, action: Action) -> allocation.Scores:
    scores, names = build.scores, list(build.scores)
    is_stats = build.step != "buy_skills"
    favoured = shelves.stats_by_importance(build.skill_names) if is_stats else names
    match action.verb:
        case "swap":
            return allocation.swap(scores, *action.values)
        case "arrange":
            first = action.value.split("+") if action.value != "skills" else []
            return allocation.best_first(scores, list(dict.fromkeys([*first, *favoured])))
        case "even":
            return allocation.even(names, build.budget)
        case "specialist":
            return allocation.specialist(names, favoured, build.budget)
        case "spend_rest":
            return allocation.spend_evenly(scores, build.budget)
        case "nudge":
            return allocation.nudge(scores, build.adjusting, int(action.value), build.budget)
    typed = allocation.read_numbers(
        action.fields["numbers"], names, STAT_ALIASES if is_stats else {}
    )
    if build.step == "assign_stats":
        return allocation.place(scores, typed)
    return allocation.buy(scores, typed, build.budget)


def _scores_line(label: str, scores: dict[str, int]) -> Line:
    return Line(label, " · ".join(f"{name}\xa0{value}" for name, value in scores.items()))


def _keep_scores(build: Build, turn: Turn) -> None:
    if build.step == "buy_skills":
        event = Event("skills_bought", "Skills bought", [_scores_line("", build.skills)])
    else:
        title = "Stats assigned" if build.step == "assign_stats" else "Stats bought"
        lines = [_scores_line("", build.stats), _scores_line("", derived_values(build.stats))]
        event = Event("stats_set", title, lines)
    _advance(build, turn, event)


def _approve(build: Build, turn: Turn) -> None:
    by_the_gm = [name for name in build.techniques if name not in build.proposed_techniques]
    turn.invented += [(TECHNIQUES, Entry.named(name)) for name in by_the_gm]
    lines = [
        Line("Techniques", ", ".join(build.techniques)),
        Line("Equipment", ", ".join(build.equipment) or "None"),
    ]
    _advance(build, turn, Event("approval", "Techniques and equipment approved", lines, "good"))


def finish(build: Build) -> Adventurer:
    return Adventurer.model_validate(build.model_dump())
