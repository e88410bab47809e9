"""Where in a file a mistake is."""

import re
from collections.abc import Iterable
from typing import Any

from rules.games.fields import Path, Problem, as_key
from rules.parsing.text import counted

_REPEATS = 3
_HEADING = re.compile(r"\s*+\[\[?([^\[\]=,]++)\]\]?\s*+(?:#.*)?")


class Locations:
    def __init__(self, text: str, document: dict[str, Any]) -> None:
        self._document = document
        self._headings: dict[Path, int] = {}
        seen: dict[Path, int] = {}
        for number, line in enumerate(text.split("\n"), 1):
            if found := _HEADING.fullmatch(line):
                first, *others = (key.strip(" \"'") for key in found[1].split("."))
                path: Path = (as_key(first), *others)
                if line.lstrip().startswith("[["):
                    seen[path] = seen.get(path, -1) + 1
                    path = (*path, seen[path])
                self._headings.setdefault(path, number)

    def describe_all(self, problems: Iterable[Problem]) -> list[str]:
        """A mistake that is repeated many times is given once."""
        paths: dict[str, list[Path]] = {}
        for path, message in dict.fromkeys(problems):
            paths.setdefault(message, []).append(path)
        described = []
        for message, found in paths.items():
            described += [self._describe(Problem(path, message)) for path in found[:_REPEATS]]
            if more := len(found[_REPEATS:]):
                described[-1] += f" The same goes for {counted(more, 'more place')}."
        return described

    def _describe(self, problem: Problem) -> str:
        """As in: Step 2 (“Background”) at line 14 › row 3 › add: …"""
        words, node = list[str](), self._document
        depth = max(
            (n for n in range(len(problem.path) + 1) if problem.path[:n] in self._headings),
            default=0,
        )
        for count, part in enumerate(problem.path, 1):
            if isinstance(part, str):
                words.append(part[:40])
                node = _under(part, node)
            elif isinstance(node, list):
                node = node[part] if part < len(node) else {}
                words[-1] = (
                    f"{words[-1].removesuffix('s').replace('entrie', 'entry')} "
                    f"{part + 1}{_called(node)}"
                )
            if count == depth:
                words[-1] += f" at line {self._headings[problem.path[:depth]]}"
        place = " › ".join(words) or "the file"
        return f"{place[0].upper()}{place[1:]}: {problem.message}"


def _under(key: str, node: object) -> Any:
    if not isinstance(node, dict):
        return {}
    return node.get(key) or next((v for typed, v in node.items() if as_key(typed) == key), {})


def _called(node: object) -> str:
    if isinstance(node, dict):
        node = next((node[key] for key in ("title", "name", "text", "kind") if node.get(key)), "")
    return f" (“{node[:30]}”)" if node and isinstance(node, str) else ""
