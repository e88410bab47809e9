from benchmarks import databases
from benchmarks.tour import label_of, tour
from tests.process.bot_process import running
from tests.process.player import Player


async def test_the_benchmarks_tour_can_be_taken_twice_on_one_server(tmp_path):
    databases.build(path := tmp_path / "muster.db", 100, 100)
    async with running(path) as bot:
        await bot.says("Ready:")
        tours = [await tour(Player(bot.stand_in, user_id, name="tour")) for user_id in (50, 51)]
        assert "ERROR" not in bot.output
    assert all("/mydata" in map(label_of, tourist.exchanges) for tourist in tours)
