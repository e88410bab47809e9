"""Where in a file a mistake is."""

import re
from typing import Any

from rules.games.fields import Path, Problem

_HEADING = re.compile(r"\s*\[\[?\s*([^\[\]=,]+?)\s*\]\]?\s*(?:#.*)?")


class Places:
    def __init__(self, text: str, document: dict[str, Any]) -> None:
        self._document = document
        self._headings: dict[Path, int] = {}
        seen: dict[Path, int] = {}
        for number, line in enumerate(text.splitlines(), 1):
            if found := _HEADING.fullmatch(line):
                path: Path = tuple(key.strip(" \"'") for key in found[1].split("."))
                if line.lstrip().startswith("[["):
                    seen[path] = seen.get(path, -1) + 1
                    path = (*path, seen[path])
                self._headings.setdefault(path, number)

    def describe(self, problem: Problem) -> str:
        """As in: Step 2 (“Background”), from line 14, row 3, add: …"""
        words, node = list[str](), self._document
        depth = max(
            (n for n in range(len(problem.path) + 1) if problem.path[:n] in self._headings),
            default=0,
        )
        for count, part in enumerate(problem.path, 1):
            if isinstance(part, str):
                words.append(part[:40])
                node = node.get(part, {}) if isinstance(node, dict) else {}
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


def _called(node: object) -> str:
    if isinstance(node, dict):
        node = next((node[key] for key in ("title", "name", "text", "kind") if node.get(key)), "")
    return f" (“{node[:30]}”)" if node and isinstance(node, str) else ""
