"""Submitted forms that are kept: requests for a change, and text that was refused."""

import json
from sqlite3 import Connection

_EDIT_VERBS = {"rank": "score", "stat": "score", "technique": "list.techniques"}
_WIZARD_VERBS = {
    "concept": "answer",
    "identity": "answer",
    "goal": "answer",
    "type_skills": "type",
    "type_techniques": "type",
}
_APPROVAL_VERBS = {"type_techniques": "type0", "equip": "gear1"}


def convert_requests(db: Connection) -> None:
    query = "SELECT id, action FROM requests WHERE kind = 'change'"
    for request_id, action in db.execute(query).fetchall():
        verb, fields = json.loads(action)
        words = _in_words(fields)
        change = {"verb": _EDIT_VERBS.get(verb, verb), "fields": fields, "words": words}
        row = (json.dumps({"changes": [change]}), words, request_id)
        db.execute("UPDATE requests SET action = ?, title = ? WHERE id = ?", row)


def _in_words(fields: dict[str, str]) -> str:
    if "value" in fields:
        is_relative = fields["value"].startswith(("+", "-", "−"))
        return f"{fields['what']} {'' if is_relative else 'to '}{fields['value'].lstrip('= ')}"
    signs = (("+", fields["learn"]), ("−", fields["forget"]))
    return "Technique: " + ", ".join(sign + name for sign, name in signs if name)


def convert_refused(db: Connection) -> None:
    """File the text under the id that its form has from here on. Drafts are already converted."""
    query = "SELECT user_id, server_id, form FROM refused_forms"
    for user_id, server_id, form in db.execute(query).fetchall():
        match form.split(":"):
            case ["edit", character_id, verb]:
                form = f"edit:{character_id}:{_EDIT_VERBS.get(verb, verb)}"
            case ["form", character_id, _, verb]:
                form = _wizard_form(db, int(character_id), verb) or form
        db.execute(
            "UPDATE refused_forms SET form = ? WHERE user_id = ? AND server_id = ?",
            (form, user_id, server_id),
        )


def _wizard_form(db: Connection, character_id: int, verb: str) -> str | None:
    row = db.execute(
        "SELECT revision, summary, state,"
        " (SELECT coalesce(max(number), 0) + 1 FROM events WHERE character_id = id)"
        " FROM characters WHERE id = ? AND status = 'creating'",
        (character_id,),
    ).fetchone()
    if row is None:
        return None
    revision, summary, state, next_event = row
    # A summary reads “step 3 of 7, Buy stats”.
    step, number = json.loads(state)["step"], summary.split()[1]
    verb = (_APPROVAL_VERBS if step == "approval" else _WIZARD_VERBS).get(verb, verb)
    first_shown = 0 if step in ("grant_skills", "approval", "sign_off") else next_event
    return f"form:{character_id}:{revision}.{first_shown}:{number}.{verb}"
