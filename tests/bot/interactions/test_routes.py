import discord
import pytest

from bot.interactions import routes
from bot.interactions.replies import whisper
from rules.refusal import Refusal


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
