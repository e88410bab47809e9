"""Night Tripper's characters and drafts."""

from bot.store.migrations.format_2 import Json, events, only

_MONTHS = (
    *("Crane (aloof)", "Bear (stubborn)", "Sword (clever)", "Archon (domineering)"),
    *("Deckhand (practical)", "Sage (wise)", "Merchant (shrewd)", "Boar (loyal)"),
    *("Desert Mouse (flighty)", "Firebird (confident)", "Fox (private)", "Navigator (ambitious)"),
)
_SKILL_TITLES = {
    "Helm": "Pilot",
    "Gunnery": "Gunner",
    "Engineer": "Mechanic",
    "Computer": "Systems Tech",
    "Medic": "Field Medic",
    "Business": "Trader",
    "Drive": "Hauler",
    "Forgery": "Forger",
    "Gambling": "Card Sharp",
    "Weapon (Carbine)": "Trooper",
    "Weapon (Pistol)": "Gunslinger",
    "Weapon (Scattergun)": "Boarder",
    "Weapon (Unarmed)": "Brawler",
}
_PAIR_TITLES = {
    "Drifter Merchant": "Fence",
    "Drifter Soldier": "Mercenary",
    "Drifter Spacer": "Pirate",
    "Merchant Soldier": "Arms Dealer",
    "Merchant Spacer": "Smuggler",
    "Soldier Spacer": "Marine",
}
_STEPS = ["characteristics", "career", "past", "identity", "equip", "goal", "sign_off"]
# The steps of format 1 that are phases of the career.
_PHASES = {
    "group": "group",
    "free_skill": "free_skill",
    "career": "between",
    "switch": "switch",
    "pick_skill": "promotion",
    "weapon": "category",
    "injury": "loss",
}


def character(old: Json) -> Json:
    new = _sheet(old) | only(old, "retired", "notes", "conditions", "earlier_attempts")
    new["trackers"] = only(old, "luck", "credits")
    new["died_in_creation"] = not old["alive"] and old["credits"] is None
    if throw := old["last_throw"]:
        kept = only(throw, "serial", "name", "modifier", "condition", "severity", "disaster")
        new["last_check"] = kept | {"score": throw["rank"], "faces": throw["dice"]}
    return new


def draft(old: Json) -> Json:
    new, step = _sheet(old), "career" if old["step"] in _PHASES else old["step"]
    finished = _STEPS[: _STEPS.index(step)]
    if step == "characteristics":
        del new["scores"]["strength"], new["scores"]["agility"]
    else:
        new["career"] = _career(old, new["scores"])
    if step == "identity":
        new["texts"].setdefault("career_title", _suggested_title(old))
        # Someone who was sent back keeps their gear and the credits that they rolled.
        finished += ["equip"] if old["credits"] is not None else []
    if old["name"]:
        new["work"] = {"identity": {"typed": only(old, "name", "career_title", "detail")}}
    return new | {
        "step": step,
        "finished_steps": finished,
        "trackers": only(old, "credits"),
        "gm_note": old["gm_note"],
        "has_rolled": step != "characteristics",
    }


def _sheet(old: Json) -> Json:
    """What a draft and a finished character both have."""
    texts = only(old, "career_title", "detail", "downfall", "personal_item", "goal")
    if month := old["birth_month"]:
        texts["birth_month"] = f"Month {month}, the {_MONTHS[month - 1]}"
    return only(old, "name", "alive", "house_rules", "skills") | {
        "method": "roll",
        "scores": only(old, "strength", "agility", "career_rank", "max_luck", "terms"),
        "texts": texts,
        "lists": {"gear": old["gear"]},
    }


def _career(old: Json, scores: Json) -> Json:
    career = {
        "phase": _PHASES.get(old["step"], "between"),
        "group": old["group"],
        "entries": old["group_entries"],
        "groups_served": old["groups_served"],
        "switches": int(old["switched"]),
    }
    if term := old["term"]:
        career["term"] = {
            "total": term["total"],
            "details": list(map(events.detail, term["lines"])),
            "skill": "Weapon" if old["step"] == "weapon" else "",
            "skills_before": term["skills_before"],
            # A term's loss comes last, so only a promotion can have changed a score.
            "scores_before": scores | {"career_rank": term["career_rank_before"]},
        }
    return career


def _suggested_title(old: Json) -> str:
    best_skill = max(old["skills"], key=old["skills"].__getitem__)
    pair = " ".join(sorted(old["groups_served"]))
    return _PAIR_TITLES.get(pair) or _SKILL_TITLES.get(best_skill) or str(old["group"])
