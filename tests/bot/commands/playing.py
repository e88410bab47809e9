"""What the tests of play share."""

from tests.screens import as_read, markup_of
from tests.table import payload_of


async def keep_npc(table, game):
    """The name of a new NPC that the GM has kept."""
    await table.gm.slash("gm npc", game=game)
    await table.gm.press("Keep")
    return table.query("SELECT name FROM characters WHERE origin = 'npc' ORDER BY id")[-1][0]


def seen_by(person):
    return as_read("\n".join(markup_of(payload_of(message)) for message in person.history()))


def board(table):
    """As a bystander sees it now."""
    message, _ = table.admin.find("Add foes")
    return as_read(markup_of(payload_of(message)))


def order(table):
    lines = board(table).split("\n\n")[0].splitlines()[1:]
    return [
        line.split(" · ")[0] for line in lines if not line.startswith(("Initiative", "Talking"))
    ]
