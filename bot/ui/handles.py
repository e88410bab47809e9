"""Names from a game file, made fit for a control's id."""

import hashlib
import re

_PLAIN = re.compile(r"[\w -]{1,20}")


def digest(text: str) -> str:
    return hashlib.blake2s(text.encode(), digest_size=8).hexdigest()


def handle(name: str) -> str:
    """At most 20 characters and no separator: the name itself, or else a digest of it."""
    return name if _PLAIN.fullmatch(name) else digest(name)
