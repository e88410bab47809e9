"""The known characters, read as an import would read them."""

from tests.samples import adventurer, imported, tripper


def vale(**changes):
    return imported(tripper(**changes))


def mira(**changes):
    return imported(adventurer(**changes))
