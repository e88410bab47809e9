"""What the step from format 1 to format 2 is made of.

It works on plain dicts and has its own constants, so that later changes to the models and the game
files leave it as it is.
"""

import json
from typing import Any

Json = dict[str, Any]

dumped = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def only(old: Json, *keys: str) -> Json:
    """Those of the keys that have a value."""
    return {key: old[key] for key in keys if old[key] not in (None, "")}
