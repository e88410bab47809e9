"""How often the suggested skills are the ones that a GM would insist on, and how long they take.

Run `python -m benchmarks.suggestions`, with `--misses` to list what went wrong.
"""

import random
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

import typer

from rules.games.built_in import BUILT_IN_GAMES
from rules.suggestions import (
    Candidate,
    Precedent,
    concepts,
    matching,
    precedents,
    suggest,
    vocabulary,
    words,
)

SETS = Path(__file__).parent / "concepts"
GRANTED = 4


def starter_list(name: str) -> list[Candidate]:
    """The d100 game's own `skills`, `techniques` or `equipment`."""
    entries = BUILT_IN_GAMES["d100"].names_rule(name).entries
    return [Candidate(entry.name, entry.note, tuple(entry.themes)) for entry in entries]


class Case(NamedTuple):
    concept: str
    needs: list[set[str]]  # any one skill of a set meets that need
    forbidden: set[str]

    def granted(self, skills: Sequence[Candidate]) -> list[str]:
        return [suggestion.name for suggestion in suggest(self.concept, skills, GRANTED)]

    def passes(self, skills: Sequence[Candidate]) -> bool:
        granted = set(self.granted(skills))
        return all(need & granted for need in self.needs) and not self.forbidden & granted


def cases(name: str) -> list[Case]:
    lines = (SETS / f"{name}.txt").read_text(encoding="utf-8").splitlines()
    return [_case(*line.split(" | ")) for line in lines if not line.startswith("#")]


def _case(concept: str, needs: str, forbidden: str = "") -> Case:
    alternatives = [set(need.split(" or ")) for need in needs.split(", ")]
    return Case(concept, alternatives, set(forbidden.split(", ")) - {""})


def report_scores(misses: bool) -> None:
    skills = starter_list("skills")
    untagged = [skill._replace(themes=()) for skill in skills]
    for path in sorted(SETS.glob("*.txt")):
        labelled = cases(path.stem)
        failed = [case for case in labelled if not case.passes(skills)]
        passed, total = len(labelled) - len(failed), len(labelled)
        bare = sum(case.passes(untagged) for case in labelled)
        print(
            f"{path.stem}: {passed} of {total} ({passed / total:.0%}); "
            f"by names and notes alone, {bare} ({bare / total:.0%})"
        )
        for case in failed if misses else ():
            print(f"  {case.concept}: {', '.join(case.granted(skills))}")


def forget(*modules: object) -> None:
    for module in modules:
        for value in vars(module).values():
            if hasattr(value, "cache_clear"):
                value.cache_clear()


def report_time(label: str, call: Callable[[str], object], *cold: object) -> None:
    times = []
    for case in cases("tuning")[:150]:
        forget(concepts, *cold)
        start = perf_counter()
        call(case.concept)
        times.append((perf_counter() - start) * 1000)
    print(f"{label}: median {median(times):.2f} ms, worst {max(times):.2f} ms")


def report_times() -> None:
    """The large list is drawn from the vocabulary itself, so that many entries match."""
    skills, draw, terms = starter_list("skills"), random.Random(0), list(vocabulary.TERMS)
    own = [
        Candidate(" ".join(draw.sample(terms, 2)), f"To {' and the '.join(draw.sample(terms, 4))}")
        for _ in range(1000)
    ]
    large = skills + own
    past = [
        Precedent(case.concept, tuple(entry.name for entry in draw.sample(large, GRANTED)))
        for case in draw.choices(cases("tuning"), k=200)
    ]

    def starter(concept: str) -> object:
        return suggest(concept, skills, GRANTED)

    def server(concept: str) -> object:
        return suggest(concept, large, GRANTED, precedents=past)

    report_time("Starter list, words not met before", starter, words, vocabulary)
    report_time("1,000 entries and 200 precedents, warm", server)
    report_time("The same, nothing cached", server, words, vocabulary, matching, precedents)


def main(misses: bool = False) -> None:
    report_scores(misses)
    report_times()


if __name__ == "__main__":
    typer.run(main)
