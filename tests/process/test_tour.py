from importlib import import_module

from benchmarks import databases
from benchmarks.tour import tour
from benchmarks.tourist import Tourist, label_of
from bot.app import EXTENSIONS
from bot.interactions import routes
from tests.process.bot_process import running
from tests.process.player import is_bad_news

SUBCOMMAND = 1
# A menu opens these forms, so only "Try again" under a refusal presses their routes.
NOT_TIMED = {"click fight.damage", "click use.cost"}


def everything(commands):
    for command in commands:
        below = [o for o in command.get("options", ()) if o["type"] == SUBCOMMAND]
        for leaf in below or [command]:
            name = f"/{command['name']} {leaf['name']}" if below else f"/{leaf['name']}"
            yield name
            if any(option.get("autocomplete") for option in leaf.get("options", ())):
                yield f"autocomplete {name}"
    for extension in EXTENSIONS:
        import_module(f"cogs.{extension}")
    for name, route in routes.ROUTES.items():
        yield f"click {name}"
        if route.on_submit:
            yield f"submit {name}"


def without_verb(label):
    return label if "/" in label else " ".join(label.split()[:2])


async def test_the_benchmark_times_every_command_and_control_twice_on_one_server(tmp_path):
    databases.build(path := tmp_path / "muster.db", 100, 100)
    async with running(path) as bot:
        await bot.says("Ready:")
        tours = [await tour(Tourist(bot.stand_in, user_id, name="tour")) for user_id in (50, 51)]
        assert "ERROR" not in bot.output
    for tourist in tours:
        refused = [
            (label_of(exchange), shown["embeds"])
            for exchange in tourist.exchanges
            for shown in exchange.shown
            if is_bad_news(shown)
        ]
        assert not refused
        timed = {without_verb(label_of(exchange)) for exchange in tourist.exchanges}
        assert set(everything(bot.stand_in.commands)) - timed == NOT_TIMED
