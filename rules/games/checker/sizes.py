"""Limits on a file as a whole, which keep every click in its game quick."""

from collections.abc import Iterator

from rules import limits
from rules.games.fields import Problem
from rules.games.game import Game
from rules.games.tables import Effects
from rules.games.walking import formulas_in, parts


def problems(game: Game) -> Iterator[Problem]:
    rows = sum(len(table.rows) for table in game.tables.values())
    rows += sum(len(rule.entries) for rule in game.lists.values())
    rows += sum(len(text.examples) for text in game.texts.values())
    effects = sum(part.size for _, part in parts(game.file) if isinstance(part, Effects))
    skills = sum(len(skill.categories) or 1 for skill in game.skills.entries)
    formulas = {formula for _, formula in formulas_in(game.file, game)}
    for count, what, most in (
        (len(game.scores), "scores", limits.SCORES),
        (len(game.texts), "texts", limits.TEXTS),
        (rows, "rows, entries and examples", limits.ROWS_IN_ALL),
        (effects, "effects, such as items and bonuses", limits.EFFECTS_IN_ALL),
        (skills, "skills", limits.SKILLS_LISTED),
        (len(formulas), "different formulas", limits.FORMULAS),
        (sum(map(len, formulas)), "characters of formulas", limits.FORMULA_TEXT),
    ):
        if count > most:
            yield Problem((), f"It has {count:,} {what}, and the limit is {most:,}. Remove some.")
