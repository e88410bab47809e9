"""The one escaper, and text cut to fit."""

import re
import unicodedata
from functools import lru_cache

# Headings, quotes, list markers and underlines only mean something at the start of a line.
_OPENERS = r"^(?=[#>]|[-+](?:[\s#]|$)|[-=]+$)"
_OPENING_NUMBER = re.compile(r"^(\d+)(?=[.)](?:\s|$))", re.MULTILINE)
_OPENER = re.compile(_OPENERS, re.MULTILINE)
# A colon starts a link or an emoji's name, and an ampersand an HTML entity.
_INLINE = re.compile(r"[\\*_~`|\[\]<@]|:(?=\S)|&(?=#?\w+;)")


@lru_cache(maxsize=2048)
def escape(text: str) -> str:
    """Make any text show as itself, wherever markdown is rendered. Most of it recurs."""
    return _escape_line_starts(_INLINE.sub(r"\\\g<0>", text))


def _escape_line_starts(text: str) -> str:
    return _OPENING_NUMBER.sub(r"\1\\", _OPENER.sub(r"\\", text))


def clip(text: str, limit: int) -> str:
    """For labels and other plain places, where the full text is on show elsewhere."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def chunks(markdown: str, limit: int) -> list[str]:
    """Split at the best break available, and never between a backslash and what it escapes."""
    pieces = []
    while len(markdown) > limit:
        head = markdown[:limit]
        cut = next((at for gap in ("\n", " · ", " ") if (at := head.rfind(gap)) > 0), None)
        if cut is None:
            cut = limit - (len(head) - len(head.rstrip("\\"))) % 2
        pieces.append(markdown[:cut])
        markdown = _escape_line_starts(markdown[cut:].removeprefix(" · ").lstrip())
    return [*pieces, markdown]


def file_stem(name: str) -> str:
    """Letters and digits of any script, with hyphens for everything else."""
    kept = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in name.lower())
    return "-".join(kept.split())[:50] or "character"


def user(user_id: int) -> str:
    return f"<@{user_id}>"


def role(role_id: int) -> str:
    return f"<@&{role_id}>"


def channel(channel_id: int) -> str:
    return f"<#{channel_id}>"


def ago(timestamp: int) -> str:
    return f"<t:{timestamp}:R>"
