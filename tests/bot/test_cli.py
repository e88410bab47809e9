import io
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import jsonschema
import pytest

from bot import settings
from bot.cli import doctor
from bot.cli.main import main
from bot.errors import HostError
from bot.store import files
from rules.games import built_in
from tests.game_files import DOCS, EXAMPLES, delve
from tests.process.bot_process import MUSTER
from tests.samples import adventurer, tripper


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("DISCORD_TOKEN", "MUSTER_DATABASE", "XDG_DATA_HOME"):
        monkeypatch.delenv(name, raising=False)


def installed(arguments):
    return subprocess.run([MUSTER, *arguments.split()], capture_output=True, text=True)


def muster(arguments, **variables):
    """The same in this process, since a new one spends most of a second on its imports."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        patch.multiple(sys, argv=["muster", *arguments.split()], stdout=out, stderr=err),
        patch.dict(os.environ, variables),
        pytest.raises(SystemExit) as exited,
    ):
        main()
    printed = (stream.buffer.getvalue().decode() for stream in (out, err))
    return subprocess.CompletedProcess(arguments, exited.value.code, *printed)


def generated(arguments, run=muster):
    return [json.loads(line) for line in run(f"generate {arguments} --json").stdout.splitlines()]


def test_generate_prints_the_agreed_keys_and_repeats_with_a_seed():
    made = generated("night-tripper --count 20 --terms 6 --seed 4")
    assert made == generated("Night_Tripper --count 20 --terms 6 --seed 4", installed)
    assert [(c["alive"], c["terms"]) for c in made] == [(True, 6)] * 20
    assert made[0].keys() >= tripper().keys()


def test_a_built_in_game_can_be_printed_checked_and_played_as_a_file(tmp_path):
    printed = muster("game show Night_Tripper").stdout.encode()
    assert printed == built_in.source("night-tripper")
    (tmp_path / "mine.toml").write_bytes(printed)
    report = muster("game check mine.toml --count 50")
    assert report.returncode == 0
    assert re.search(r"\d+% of 50 died in creation.*\n +Strength +\d\.\d", report.stdout)
    assert generated("mine.toml --seed 2") == generated("night-tripper --seed 2")


@pytest.mark.parametrize("command", ["game check", "generate", "demo --no-browser --game"])
def test_a_files_mistakes_are_all_listed(tmp_path, command):
    (tmp_path / "bad.toml").write_bytes(delve().replace(b'"STR"\n', b'"STRR"\nzzz = 1\n'))
    result = muster(f"{command} bad.toml")
    assert (result.returncode, result.stdout) == (1, "")
    assert "2 mistakes" in result.stderr


def test_a_missing_game_file_is_named():
    assert installed("generate gone.toml").stderr.startswith("muster: Can't read gone.toml")


def test_the_published_schema_is_current_and_accepts_all_four_games():
    published = (DOCS / "game.schema.json").read_text()
    assert muster("game schema").stdout == published, "muster game schema > docs/game.schema.json"
    validator = jsonschema.Draft202012Validator(json.loads(published))
    validator.check_schema(validator.schema)
    for source in [*map(built_in.source, built_in.BUILT_IN_GAMES), *map(Path.read_bytes, EXAMPLES)]:
        validator.validate(tomllib.loads(source.decode()))
    assert not validator.is_valid(tomllib.loads(delve(more="cuont = 1").decode()))


def test_generate_differs_without_a_seed():
    assert generated("d100 --count 3", installed) != generated("d100 --count 3", installed)


def test_generate_lines_up_its_text_after_the_longest_heading():
    lines = muster("generate night-tripper --seed 1").stdout.splitlines()
    headed = [re.match(r"  \S.*?  +", line) for line in lines if re.match(r"  \S", line)]
    assert {found.end() for found in headed} == {len("  Personal goal  ")}


def test_generate_can_count_the_dead():
    made = generated("night-tripper --count 50 --terms 8 --seed 1 --include-dead")
    assert len(made) == 50
    assert {c["alive"] for c in made} == {True, False}


def test_generate_point_buy_spends_every_point_in_different_ways():
    made = generated("d100 --method point-buy --count 20 --seed 1")
    assert made[0].keys() >= adventurer().keys() | {"max_hp", "dodge", "max_tech_points"}
    assert {(sum(c["stats"].values()), sum(c["skills"].values())) for c in made} == {(490, 240)}
    assert len({str(c["stats"]) for c in made}) > 10


def test_generate_writes_cards_without_overwriting(tmp_path):
    for _ in range(2):
        assert "Stats" in muster("generate d100 --seed 1 --png out --pdf out").stdout
    starts = sorted(file.read_bytes()[:4] for file in (tmp_path / "out").iterdir())
    assert starts == [b"%PDF", b"%PDF", b"\x89PNG", b"\x89PNG"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("generate chess", "night-tripper or d100"),
        ("generate d100 --terms 2", "no career terms"),
        ("generate night-tripper --method point-buy", "Try roll"),
        ("generate night-tripper --terms 40", "Almost nobody survives"),
        ("backup copy.db", "There is no database"),
        ("doctor --channel 5", "needs --online"),
        ("prune", "There is no database"),
    ],
)
def test_a_mistake_is_one_clear_line(arguments, cause):
    done = muster(arguments)
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert cause in done.stderr


def test_doctor_reports_each_fault_and_never_the_token(tmp_path):
    assert "FAIL token" in muster("doctor").stdout
    healthy = muster("doctor", DISCORD_TOKEN="hush.hush")
    assert healthy.returncode == 0
    assert "hush" not in healthy.stdout
    (tmp_path / "bad.db").write_text("x" * 4096)
    sick = muster("doctor", DISCORD_TOKEN="x", MUSTER_DATABASE="bad.db")
    assert (sick.returncode, "FAIL database" in sick.stdout) == (1, True)


@pytest.mark.parametrize(
    "saved",
    [
        "DISCORD_TOKEN=abc.def\nMUSTER_DATABASE=~/my data/m.db\n",
        "\ufeffDISCORD_TOKEN=abc.def\r\nMUSTER_DATABASE=my data/m.db\r\n",
        "discord_token = 'abc.def' \nexport MUSTER_DATABASE=\"my data/m.db\"\nOTHER=1",
        "DISCORD_TOKEN=abc.def\nMUSTER_DATABASE=$HOME/my data/m.db\nanother program's line",
        "DISCORD_TOKEN=abc.def\nMUSTER_DATABASE='${HOME}/my data/m.db' # the usual place",
        "DISCORD_TOKEN=“Bot abc.def”\nMUSTER_DATABASE=“my data/m.db”",
    ],
)
def test_an_env_file_reads_the_same_however_it_was_saved(tmp_path, saved):
    (tmp_path / ".env").write_bytes(saved.encode())
    loaded = settings.load()
    assert (loaded.token(), loaded.muster_database) == ("abc.def", tmp_path / "my data" / "m.db")


def test_an_impossible_path_is_named_as_the_cause(monkeypatch):
    monkeypatch.setenv("MUSTER_DATABASE", "~no-such-user/m.db")
    with pytest.raises(HostError, match="MUSTER_DATABASE"):
        settings.load()


def test_an_env_file_in_another_encoding_is_named_as_the_cause(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=abc", encoding="utf-16")
    with pytest.raises(HostError, match="not UTF-8"):
        settings.load()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("MUSTER_DATABASE=$NOWHERE/m.db", "$NOWHERE, which is not set"),
        ("MUSTER_DATABASE=${NOWHERE}/m.db", "${NOWHERE}, which is not set"),
        ("MUSTER_DATABASE=%APPDATA%/m.db", "%APPDATA%, which is not set"),
        (r'MUSTER_DATABASE="C:\temp\new.db"', r"Windows path (C:\temp\new.db)"),
        ('MUSTER_DATABASE="m.db', "Can't read MUSTER_DATABASE"),
        ("MUSTER_DATABASE: m.db", "Can't read MUSTER_DATABASE"),
        ("set MUSTER_DATABASE=m.db", "Can't read MUSTER_DATABASE"),
        ("$env:MUSTER_DATABASE='m.db'", "Can't read MUSTER_DATABASE"),
        ("MUSTER_DATABASE=${LATER}/m.db\nLATER=/srv", "${LATER}, which is not set"),
        ("MUSTER_DATABASE=C:/muster/m.db", "Windows path"),
        ("MUSTER_DATABASE=~/not made yet/", "is a folder"),
        ("MUSTER_DATABASE=~", "is a folder"),
        ("MUSTER-DATABASE=m.db", "MUSTER-DATABASE in .env is not a setting"),
        ("MUSTER_DB=m.db", "MUSTER_DB in .env is not a setting"),
        ("MUSTER_PRIVACY_URL=see my site", "one web address"),
    ],
)
def test_a_setting_that_would_be_misread_is_named(tmp_path, line, cause):
    (tmp_path / ".env").write_text(line)
    with pytest.raises(HostError) as raised:
        settings.load().host()
    assert cause in str(raised.value)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("“Ask in Bob’s channel”", "Ask in Bob’s channel"),
        ('Ask for "Bob"', 'Ask for "Bob"'),
        ("“Bob” or “Al”", "“Bob” or “Al”"),
    ],
)
def test_a_contact_loses_only_the_quotes_around_all_of_it(tmp_path, typed, shown):
    (tmp_path / ".env").write_bytes(f"MUSTER_CONTACT={typed}".encode())
    assert settings.load().host().contact == shown


def test_output_sent_to_a_file_on_windows_can_be_in_any_script(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    monkeypatch.setenv("MUSTER_CONTACT", "Борис 🎲")
    done = subprocess.run([MUSTER, "doctor"], capture_output=True)
    assert "/help shows Борис 🎲" in done.stdout.decode()


def test_doctor_needs_the_folder_for_the_log_as_well_as_the_database(tmp_path, monkeypatch):
    files.prepare(tmp_path / "m.db")
    # Root may write anywhere, whatever the folder's mode.
    monkeypatch.setattr(os, "access", lambda path, mode: path != tmp_path)
    report = muster("doctor", MUSTER_DATABASE="m.db").stdout
    assert f"FAIL database: Can't write to {tmp_path}." in report


def test_a_database_already_in_a_folder_called_home_is_still_found(tmp_path, monkeypatch):
    files.prepare(tmp_path / "$HOME" / "m.db")
    monkeypatch.setenv("MUSTER_DATABASE", "$HOME/m.db")
    assert settings.load().muster_database == tmp_path / "$HOME" / "m.db"


@pytest.mark.parametrize(
    ("state", "verdict"), [("closed", "ok"), ("killed", "ok"), ("empty", "FAIL"), ("cut", "FAIL")]
)
def test_doctor_changes_nothing(tmp_path, monkeypatch, state, verdict):
    files.prepare(source := tmp_path / "source" / "m.db")
    with closing(sqlite3.connect(source, isolation_level=None)) as db:
        if state == "killed":
            db.execute("INSERT INTO meta VALUES ('only in', 'the log')")
        elif state == "cut":
            db.executescript("PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN")
            db.execute("INSERT INTO meta VALUES ('half written', zeroblob(1000000))")
        folder = shutil.copytree(source.parent, tmp_path / "copy")
    if state == "empty":
        (folder / "m.db").write_bytes(b"")

    def contents():
        # The -shm file is only an index of the log, which every reader rebuilds.
        return {f.name: f.name.endswith("-shm") or f.read_bytes() for f in folder.iterdir()}

    before = contents()
    monkeypatch.setenv("MUSTER_DATABASE", str(folder / "m.db"))
    assert {f.subject: f.verdict for f in doctor.examine()}["database"] == verdict
    assert contents() == before
