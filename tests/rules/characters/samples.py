"""The known characters, read as an import would read them."""

from rules.history.wording import report
from rules.play import tracking
from tests.dice import ScriptedDice
from tests.samples import adventurer, imported, tripper


def vale(**changes):
    return imported(tripper(**changes))


def mira(**changes):
    return imported(adventurer(**changes))


def track(character, what, change, *faces):
    """What `/track` does to the character, in words."""
    return report(tracking.track(character, what, change, ScriptedDice(*faces)), character.game)
