import discord
import pytest

from bot.interactions import routes
from bot.interactions.replies import whisper
from rules.refusal import Refusal

# Old messages keep their ids for good. Add to this freely, but change or remove nothing released.
RELEASED = {
    "act": "int str int str str",
    "again": "int",
    "attack.answer": "int int str",
    "attack.apply": "int str",
    "attack.reroll": "int str",
    "back": "int str",
    "bring-back": "int",
    "cancel": "",
    "card": "int",
    "change!": "int str",
    "change.page": "int int",
    "changes": "int",
    "changes.remove": "int",
    "check": "int int",
    "check.apply": "int str",
    "check.show": "",
    "crew": "int int",
    "crew.disband": "int",
    "crew.disband!": "int",
    "crew.edit": "int str",
    "crew.join": "int",
    "crew.leave": "int",
    "crew.new": "",
    "crews": "int",
    "crews.for": "int",
    "crews.look": "",
    "crews.page": "int",
    "delete!": "int str",
    "discard": "int str",
    "discard!": "int str int",
    "edit": "int str",
    "edit.add": "int str",
    "edit.send": "int str",
    "fight.damage": "int int",
    "fight.declare": "int",
    "fight.end": "int",
    "fight.foes": "int",
    "fight.join": "int",
    "fight.leave": "int",
    "fight.next": "int int",
    "fight.panel": "int str",
    "fight.pick": "int int str",
    "fight.undo": "int int",
    "form": "int str str",
    "games.discard": "int",
    "games.get": "",
    "games.offer": "int int",
    "games.remove": "",
    "games.remove!": "int str",
    "history": "int",
    "history.page": "int int int",
    "import!": "int",
    "import.choices": "int int",
    "import.done": "int",
    "import.page": "int int",
    "import.refuse": "int",
    "import.take": "int int",
    "library": "str int",
    "library.add": "str",
    "library.add!": "str str",
    "library.delete": "str int str",
    "library.edit": "str str",
    "library.entry": "str int",
    "library.game": "",
    "library.hide": "str int str int",
    "library.read": "str str int",
    "library.rename": "str int str",
    "library.shelf": "",
    "list": "int int",
    "list.open": "",
    "move!": "int str",
    "move.page": "int int",
    "mydata.erase": "",
    "mydata.erase!": "",
    "mydata.get": "",
    "new": "int str",
    "new.page": "int int str",
    "notes": "int",
    "npc": "int int int",
    "npc.hand": "int int int int",
    "npc.give": "int int str int int str",
    "npc.tell": "int",
    "switch": "int",
    "switch.pick": "",
    "crew.join!": "int int int",
    "npc.keep": "int int int int",
    "page": "int str int",
    "party": "bool int",
    "party.open": "bool int",
    "party.refresh": "bool int",
    "pdf": "int",
    "portrait": "int bool",
    "portrait.remove": "int str",
    "purse": "int",
    "purse!": "int",
    "purse.pay": "int int",
    "purse.undo": "int int int int",
    "queue": "int",
    "queue.next": "int",
    "queue.oldest": "",
    "queue.open": "int",
    "queue.refresh": "int",
    "refuse": "int",
    "requests": "",
    "requests.pick": "",
    "reroll": "int str",
    "retire!": "int",
    "roll.reveal": "",
    "rules": "str",
    "rules.game": "",
    "rules.page": "int str",
    "setup": "str",
    "setup.archive": "bool",
    "setup.channel": "",
    "setup.channels": "",
    "setup.channels-": "",
    "setup.gear": "bool",
    "setup.here": "",
    "setup.named": "",
    "setup.named!": "",
    "setup.initiative": "str",
    "setup.number": "str str",
    "setup.offers": "",
    "setup.offers.page": "int",
    "setup.other": "",
    "setup.others": "int",
    "setup.rename": "",
    "setup.role": "",
    "setup.role!": "int",
    "setup.rule": "",
    "setup.rules.game": "",
    "setup.rules.page": "str int",
    "setup.threads": "int",
    "sheet": "int int",
    "undo.foes": "int int int int",
    "undo": "int int",
    "undo.all": "int int",
    "use": "int int int",
    "use.cost": "int int str",
    "withdraw": "int",
    "withdraw!": "int",
}


async def test_every_route_keeps_its_name_and_its_arguments(table):
    found = {
        name: " ".join(kind.__name__ for kind in route.argument_types)
        for name, route in routes.ROUTES.items()
    }
    assert found == RELEASED


@pytest.fixture
def switch(monkeypatch):
    monkeypatch.setattr(routes, "ROUTES", {})

    @routes.control("switch")
    def handler(context, number: int, on: bool, text: str):
        return []

    return handler


@pytest.mark.parametrize("on", [True, False])
def test_an_id_gives_its_handler_the_arguments_that_made_it(switch, on):
    for control_id in (switch.id(7, on, "a:b"), switch.id(7, text="a:b", on=on)):
        assert routes.find(control_id, submitted=False)[1] == [7, on, "a:b"]


@pytest.mark.parametrize("control_id", ["gone:1", "switch:7", "switch:x:True:", "switch:7:yes:"])
def test_an_id_that_fits_no_route_is_refused(switch, control_id):
    with pytest.raises(Refusal, match="no longer works"):
        routes.find(control_id, submitted=False)


async def test_a_command_passes_on_its_keyword_arguments(table):
    bot = table.env.bot

    def greet(context, name="nobody"):
        return [whisper(f"Hello, {name}")]

    @bot.tree.command()
    async def hello(interaction: discord.Interaction):
        await bot.dispatcher.command(interaction, greet, name="Ada")

    await bot.tree.sync()
    assert "Hello, Ada" in await table.ada.slash("hello")
