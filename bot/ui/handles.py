"""Names from a game file, made fit for a control's id."""

import hashlib
import re

_PLAIN = re.compile(r"[\w -]+")


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=8).hexdigest()


def handle(name: str, longest: int = 20) -> str:
    """Short, and with no separator: the name itself, or else a digest of it."""
    return name if len(name) <= longest and _PLAIN.fullmatch(name) else digest(name)[:longest]
