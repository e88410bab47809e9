"""The `muster` command. Each subcommand imports what it needs, so that the others start fast."""

import gc
import io
import json
import signal
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.errors import HostError
from rules.refusal import Refusal

app = typer.Typer(
    help="Muster: tabletop character creation for Discord.",
    no_args_is_help=True,
    add_completion=False,
    # Typer's own tracebacks can print local variables, the token among them.
    pretty_exceptions_enable=False,
)
game_app = typer.Typer(help="Print and check game files.", no_args_is_help=True)
app.add_typer(game_app, name="game")


@app.command()
def run() -> None:
    """Connect to Discord, using DISCORD_TOKEN from the environment or .env."""
    from bot import settings

    loaded = settings.load()
    token, host = loaded.token(), loaded.host()
    from bot.cli import process

    process.run(token, loaded.muster_database, host)


@app.command()
def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="By default, any free one.")] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
    game: Annotated[Path | None, typer.Option(metavar="FILE", help="Offer this game too.")] = None,
) -> None:
    """Try the bot in a simulated Discord in your browser. Needs no token."""
    if find_spec("simcord") is None:
        raise HostError(
            'The demo needs its extra. Install Muster again as ".[demo]", or run `make demo`.'
        )
    from bot.cli import demo

    demo.run(port, browser, game)


@app.command()
def generate(
    game: Annotated[str, typer.Argument(help="night-tripper, d100, or a game file.")],
    count: Annotated[int, typer.Option(min=1, max=1_000_000)] = 1,
    seed: Annotated[str | None, typer.Option(help="The same seed gives the same result.")] = None,
    terms: Annotated[
        int | None, typer.Option(min=0, max=99, help="Career terms; by default 1d6.")
    ] = None,
    method: Annotated[str | None, typer.Option(help="By default, the game's first.")] = None,
    include_dead: Annotated[
        bool, typer.Option("--include-dead", help="Count every attempt.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")] = False,
    png: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write cards here.")] = None,
    pdf: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Write PDFs here.")] = None,
) -> None:
    """Make characters with automatic choices."""
    from bot.cli import generate

    for character in generate.characters(game, count, seed, terms, method, include_dead):
        print(generate.as_json(character) if as_json else generate.as_text(character))
        if png:
            generate.write_card(character, "png", png)
        if pdf:
            generate.write_card(character, "pdf", pdf)


@game_app.command()
def show(game_id: Annotated[str, typer.Argument(metavar="ID", help="Such as d100.")]) -> None:
    """Print a built-in game's file, to start your own from."""
    from bot.cli import game

    sys.stdout.buffer.write(game.source(game_id))


@game_app.command()
def check(
    file: Path,
    count: Annotated[int, typer.Option(min=1, max=100_000, help="For each method.")] = 500,
) -> None:
    """List a game file's mistakes, or else say what its characters are like."""
    from bot.cli import game

    print(game.report(file, count))


@game_app.command()
def schema() -> None:
    """Print the JSON Schema of a game file, for editors."""
    from rules.games.schema import json_schema

    print(json.dumps(json_schema(), indent=1))


@app.command()
def backup(file: Path) -> None:
    """Copy the database to a new FILE. Safe while the bot runs."""
    from bot import settings
    from bot.store import files

    database = settings.load().muster_database
    with files.opened(database) as db:
        if files.format_of(db, database) == 0:
            raise HostError(f"{database} is empty, so there is nothing to back up.")
        files.back_up(db, file.expanduser())
    print(f"Backed up to {file}")


@app.command()
def doctor(
    online: Annotated[bool, typer.Option("--online", help="Also check with Discord.")] = False,
    channel: Annotated[
        int | None,
        typer.Option(metavar="ID", min=1, help="With --online: post and remove test messages."),
    ] = None,
) -> None:
    """Check the settings, the database and the fonts. It connects only with --online."""
    if channel and not online:
        raise HostError("--channel posts on Discord, so it needs --online too.")
    from bot.cli import doctor

    findings = doctor.examine(online, channel)
    for finding in findings:
        print(f"{finding.verdict:<4} {finding.subject}: {finding.detail}")
    raise typer.Exit(any(finding.verdict == "FAIL" for finding in findings))


@app.command()
def prune(
    delete: Annotated[bool, typer.Option("--delete", help="Remove their data for good.")] = False,
) -> None:
    """List the servers that the bot has left."""
    from bot import settings
    from bot.cli import prune

    prune.run(settings.load().muster_database, delete)


def main() -> None:
    # Starting up and each click make thousands of objects, and the default collects every 700.
    gc.set_threshold(20_000)
    # Like Ctrl-C, so that an unfinished backup or upgrade is cleared away.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows writes to a file or pipe in a code page that lacks most scripts.
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        app()
    except (HostError, Refusal) as error:
        print(f"muster: {error}", file=sys.stderr)
        sys.exit(1)
