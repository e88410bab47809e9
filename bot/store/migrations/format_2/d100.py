"""The d100 game's characters and drafts."""

from bot.store.migrations.format_2 import Json, only

_SKILLS_GRANTED = 4
_LOWEST = 50


def character(old: Json) -> Json:
    kept = only(old, "method", "house_rules", "name", "alive", "retired", "skills", "notes")
    return kept | {
        "scores": old["stats"],
        "trackers": only(old, "hp", "tech_points"),
        "texts": only(old, "concept"),
        "lists": only(old, "techniques", "equipment"),
        "earlier_attempts": old["earlier_attempts"],
    }


def draft(old: Json) -> Json:
    steps, step = _steps(old), old["step"]
    if step in ("roll_stats", "assign_stats"):
        step = steps[3]
    finished = steps[: steps.index(step)]
    new: Json = only(old, "method", "house_rules", "name", "gm_note") | {
        "step": step,
        "finished_steps": finished,
        "texts": only(old, "concept"),
        "work": _work(old, step),
        "picked": {},
        "lists": {},
        "has_rolled": "roll_skills" in finished,
    }
    if "grant_skills" in finished:
        new["picked"]["grant_skills"] = old["skill_names"]
        # A spread is work until it is kept, and a skill without a score stands at the lowest.
        scored = {} if step == "buy_skills" else old["skills"]
        new["skills"] = dict.fromkeys(old["skill_names"], _LOWEST) | scored
    if "equip" in finished or step == "buy_skills":
        new["scores"] = old["stats"]
    if "equip" in finished:
        new["lists"]["equipment"] = old["equipment"]
    if "techniques" in finished:
        new["picked"]["techniques"] = new["lists"]["techniques"] = old["proposed_techniques"]
    return new


def granted(new: Json) -> list[str]:
    """The skills that a GM granted, as nearly as a converted character or draft shows them."""
    return list(new.get("skills", ()))[:_SKILLS_GRANTED]


def _steps(old: Json) -> list[str]:
    at_least_50 = old["house_rules"]["low_stat_counts_as_50"]
    rolled = ["roll_skills", "roll_stats_at_least_50" if at_least_50 else "roll_stats"]
    numbers = rolled if old["method"] == "roll" else ["buy_stats", "buy_skills"]
    return ["concept", "grant_skills", *numbers, "equip", "techniques", "approval"]


def _work(old: Json, step: str) -> Json:
    match old["step"]:
        case "grant_skills":
            # Format 1 did not record whose choice these were. As then, a new concept replaces them.
            names = old["skill_names"]
            reasons = dict.fromkeys(names, "chosen earlier")
            return {step: {"names": names, "reasons": reasons, "by_hand": not names}}
        case "assign_stats":
            return {step: {"numbers": old["stats"]}}
        case "buy_stats" | "buy_skills":
            numbers = old["stats" if step == "buy_stats" else "skills"]
            is_uneven = max(numbers.values()) - min(numbers.values()) > 1
            return {step: {"numbers": numbers, "adjusting": old["adjusting"], "by_hand": is_uneven}}
        case "techniques" | "approval":
            return {"techniques": {"names": old["techniques"], "by_hand": True}}
    return {}
