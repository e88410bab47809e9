import discord
import pytest

from bot.interactions import transport
from tests.process.stand_in import TOKEN, StandIn, respond


async def test_a_request_that_times_out_in_a_global_rate_limit_holds_up_no_other(monkeypatch):
    async with StandIn() as stand_in, discord.Client(intents=discord.Intents.none()) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{stand_in.port}/api")
        await client.login(TOKEN)
        channel = client.get_partial_messageable(1)

        async def limit_once(method, path):
            stand_in.interfere = None
            return respond({"retry_after": 60, "global": True}, 429)

        stand_in.interfere = limit_once
        with pytest.raises(transport.Failure) as failed:
            await transport.request(client, channel.send("First"), 0.3)
        assert not failed.value.is_final
        assert (await transport.request(client, channel.send("Second"), 5)).content == "Second"
