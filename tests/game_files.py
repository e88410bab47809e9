"""Game files for tests, and putting them on a server."""

from pathlib import Path

from bot import trials
from bot.store import game_versions
from bot.store.campaigns import Scope
from rules.games import built_in
from rules.games.loading import load

DOCS = Path(__file__).parents[1] / "docs"
EXAMPLES = sorted((DOCS / "examples").glob("*.toml"))


def delve(game_id="delve", title="Delve", top=18, more="", spells=("Light", "Sleep", "Ward")):
    return f"""
id = "{game_id}"
title = "{title}"
credit = "Delve is by its GM."

[scores.abilities]
names = ["STR", "WIL"]
range = [3, {top}]

[trackers.HP]
max = "STR"
dead_at = 0

[lists.spells]
entries = {list(spells)}

[[steps]]
kind = "roll"
into = "abilities"
dice = "min(3d6, {top})"

[[steps]]
kind = "pick"
list = "spells"
count = 2
{more}
""".encode()


def crowded(number):
    """As many methods and house rules as a file may have, and its longest names."""
    methods = "".join(
        f'[methods.{"m" * 23}{n}]\nname = "{"M" * 39}{n}"\nsummary = "{"*" * 500}"\n'
        f'figures = "{"*" * 100}"\n'
        for n in range(4)
    )
    rules = "".join(
        f'[house_rules.{"r" * 38}{n}]\nname = "Rule {n} {"_" * 30}"\neffect = "{"*" * 100}"\n'
        + ("default = 3\nrange = [1, 9]\n" if n % 2 else "")
        for n in range(20)
    )
    tables = "".join(
        f'[tables.t{n}]\nname = "Omens {number}.{n}"\nrows = ["A", "B"]\n' for n in range(60)
    )
    title = f"Game {number:02} ".ljust(40, "x")
    source = delve(f"{number:02}".ljust(24, "g"), title, more=methods + rules + tables)
    return source.replace(b"spells", b"spells_" + b"s" * 33)


def fantasy():
    """The built-in lifepath, with only its words changed."""
    text = built_in.source("night-tripper").decode()
    for old, new in {
        '"night-tripper"': '"errant"',
        '"Night Tripper"': '"Errant"',
        "Science fiction": "Fantasy",
        "Spacer": "Knight",
        '"Helm"': '"Riding"',
        '"Gunnery"': '"Siegecraft"',
        '"Computer"': '"Letters"',
        "Portable computer console": "Quill and ink",
        '"Credits"': '"Florins"',
        '"Luck"': '"Grace"',
        "Carbine": "Lance",
    }.items():
        assert old in text, old
        text = text.replace(old, new)
    return text.encode()


async def upload(gm, source):
    return await gm.slash("gm games", file=("game.toml", source))


async def offer(gm, source):
    checked = await upload(gm, source)
    assert "is ready to" in checked, checked
    return await gm.press(checked.labels[0])


async def remove(gm, title):
    await gm.slash("gm games")
    await gm.pick("Remove a game", title)
    return await gm.press("Remove it")


async def install(table, source):
    """Without playing it through, for a test that needs many games."""
    (game, document), server_id = load(source), table.guild.id
    game.version = game_versions.version_of(server_id, source)

    def store(db):
        game_versions.add_trial(db, server_id, game, source, document, trials.topics_of(game))
        game_versions.make_current(db, Scope(server_id), game)

    await table.env.bot.database.write(store)
