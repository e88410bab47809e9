"""What the command line prints for a GM's own game."""

from bot.cli import game, generate
from tests.rules.games.playing import HEAD, Creation

ASK = '[[steps]]\nkind = "ask"\nfields = ["name", "Status"]\n'


def test_a_game_without_numbers_has_no_averages(tmp_path):
    (file := tmp_path / "game.toml").write_text(HEAD + ASK)
    assert game.report(file, 3).endswith("None of 3 died in creation.")


def test_a_section_does_not_hide_another_of_the_same_title():
    creation = Creation(f"{HEAD}{ASK}[texts.Status]\n[trackers.HP]\nmax = 4")
    text = generate.as_text(creation.do("answer", name="Vale", Status="Exile").character)
    assert "HP 4" in text
    assert "Exile" in text
