"""The names of scores, as a formula matches them."""

import re
from functools import lru_cache

from rules.parsing.text import fold


@lru_cache(maxsize=4096)
def name_key(label: str) -> str:
    """The same for `Max Luck`, `max_luck` and `MAX-LUCK`."""
    return re.sub(r"[\s_-]+", " ", fold(label)).strip()
