"""Reading a parsed file into its models, mending each mistake just enough to find the next."""

import copy
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules import limits
from rules.dice import name_key
from rules.games.fields import Model, Path, Problem, RunTogether, as_key
from rules.games.file import GameFile, hyphenated
from rules.games.mistakes import likeliest
from rules.parsing.text import listed

_ROUNDS = 12
_NO_STEP = {"kind": "give"}
_STAND_INS = {"id": "game", "title": "Game", "steps": [_NO_STEP]}
_AT_THE_TOP = ("id", "title", "summary", "credit", "colour", "rest")
_RESULTS = ("roll", "critical", "fumble")
_OTHER_WORDS = {
    **dict.fromkeys(["stats", "attributes", "abilities"], "scores"),
    **dict.fromkeys(["gear", "equipment"], "items"),
    "description": "note",
    "roll": "dice",
    "die": "dice",
    "entries": "rows",
    "rows": "entries",
}
_EXPECTED = {
    "int": "a whole number, without quotes",
    "bool": "true or false, without quotes",
    "string": 'text in quotes, as in "Smith"',
    "list": "a list in square brackets",
    "tuple": "two numbers in square brackets, as in [3, 18]",
    "dict": "keys and values in curly brackets, as in { STR = 1 }",
    "model": "keys and values in curly brackets, or under a [heading]",
}


class Validation:
    def __init__(self, document: dict[str, Any]) -> None:
        self.document = copy.deepcopy(document)
        self.problems: list[Problem] = []
        self.removed: set[Path] = set()
        # The words of all that was taken out, so that a name declared there is not called unknown.
        self.lost_names: set[str] = set()
        # Where a misspelt key's value was moved. It may not suit that key at all.
        self._guessed: set[Path] = set()
        self._models: dict[int, type[Model]] = {}

    def file(self) -> GameFile | None:
        for _ in range(_ROUNDS):
            self._models.clear()
            try:
                return GameFile.model_validate(self.document, context=self._models)
            except ValidationError as error:
                found = [(self._path_of(e), e) for e in error.errors()]
                # A misspelt key may be the one that is missing, so those are mended first.
                found = [(p, e) for p, e in found if e["type"] == "extra_forbidden"] or found
                # From the last, so that taking one entry out of a list does not move the others.
                said = [self._mend(path, e) for path, e in reversed(found)]
                self.problems += filter(None, reversed(said))
        return None

    def _path_of(self, error: ErrorDetails) -> Path:
        """Without the kind of a step or check, which pydantic puts among the keys."""
        parts = [part for part in error["loc"] if part != "[key]"]
        tag = {"steps": 2, "check": 1}.get(str(parts[0])) if parts else None
        return tuple(parts if tag is None else parts[:tag] + parts[tag + 1 :])

    def _holder(self, path: Path) -> tuple[Any, Path]:
        """The innermost table or list that is really there, and the path of its faulty part."""
        holder: Any = self.document
        node, depth = holder, 0
        for part in path:
            is_there = (
                part in node
                if isinstance(node, dict)
                else isinstance(node, list) and isinstance(part, int) and part < len(node)
            )
            if not is_there:
                break
            holder, node, depth = node, node[part], depth + 1
        return holder, path[:depth]

    def _mend(self, path: Path, error: ErrorDetails) -> Problem | None:
        holder, real = self._holder(path)
        kind, written = error["type"], error["input"]
        if kind.startswith("union_tag") and isinstance(written, dict) and _respell_kind(written):
            return None
        if kind == "literal_error" and real == path and hyphenated(str(written)) != written:
            holder[path[-1]] = hyphenated(str(written))
            return None
        if isinstance(cause := error.get("ctx", {}).get("error"), RunTogether) and real == path:
            holder[path[-1]] = cause.entries
            return None if path in self._guessed else Problem(path, str(cause))
        if kind == "extra_forbidden" and real == path:
            return Problem(path[:-1], self._unknown_key(holder, path))
        is_follow_on = path in self._guessed or (
            kind in ("missing", "too_short") and any(m[: len(path)] == path for m in self.removed)
        )
        if kind == "missing" and len(path) == 1:
            self.document[str(path[0])] = copy.deepcopy(_STAND_INS[str(path[0])])
        elif real and (real == path or real not in self.removed):
            self._remove(holder, real)
        where = path[:-1] if kind == "missing" else real
        return None if is_follow_on else Problem(where, _worded(error, path))

    def _remove(self, holder: Any, path: Path) -> None:
        self._lose(path, [path[-1], holder[path[-1]]])
        if path[:-1] == ("steps",):
            holder[path[-1]] = dict(_NO_STEP)
        elif path[-2:-1] == ("rows",) and isinstance(path[-1], int):
            holder[path[-1]] = "?"
        else:
            del holder[path[-1]]

    def _lose(self, path: Path, written: object) -> None:
        self.removed.add(path)
        waiting = [written]
        for part in waiting:
            if isinstance(part, str):
                self.lost_names.add(name_key(part[: limits.NAME]))
            elif isinstance(part, dict | list):
                waiting += [*part, *part.values()] if isinstance(part, dict) else part

    def _unknown_key(self, holder: dict[str, Any], path: Path) -> str:
        key = str(path[-1])
        model, value = self._models[id(holder)], holder.pop(key)
        known = list(model.model_fields)
        if as_key(key) in known:
            return f"“{as_key(key)}” is there twice, spelled differently. Remove one."
        other_word = _OTHER_WORDS.get(as_key(key))
        if as_key(key) in _AT_THE_TOP and as_key(key) not in self.document:
            hint = "It belongs at the top of the file, above the first [heading]."
            self.document.setdefault(as_key(key), value)
        elif meant := other_word if other_word in known else likeliest(key, known):
            hint = f"Did you mean {meant}?"
            self._guessed.add((*path[:-1], meant))
            if holder.setdefault(meant, value) is not value:
                self._lose(path, value)
        else:
            hint = f"Here you can use {listed(known, 'or', most=30)}."
            self._lose(path, value)
        return f"“{key[:40]}” is not a key that Muster knows here. {hint}"


def _respell_kind(table: dict[str, Any]) -> bool:
    """Whether `Kind = "Roll Under"` or the like was there to be put right."""
    for key, value in list(table.items()):
        if as_key(key) == "kind" and (key, value) != ("kind", hyphenated(str(value))):
            del table[key]
            table["kind"] = hyphenated(str(value))
            return True
    return False


def _meant(written: str, choices: str) -> str | None:
    """`choices` are in quotes, as pydantic lists them."""
    meant = likeliest(written, choices.split('"')[1::2])
    return meant and f"Did you mean {meant}?"


def _worded(error: ErrorDetails, path: Path) -> str:
    kind, context, written = error["type"], error.get("ctx", {}), error["input"]
    choices = str(context.get("expected_tags") or context.get("expected")).replace("'", '"')
    match kind:
        case "missing":
            what = _EXPECTED["tuple"] if isinstance(path[-1], int) else f"“{path[-1]}”"
            return f"It needs {what}."
        case "union_tag_invalid":
            kind = str(context["tag"])[:40]
            fix = _meant(kind, choices) or f"Use one of {choices}."
            return f"There is no kind called “{kind}”. {fix}"
        case "union_tag_not_found":
            return (
                'Say what kind it is, as in kind = "roll" for a step, or "roll-under" for a check.'
            )
        case "literal_error":
            option = str(written)[:40]
            return (
                f"“{option}” is not an option here. {_meant(option, choices) or f'Use {choices}.'}"
            )
        case "too_long":
            return (
                f"This has {context['actual_length']:,} entries, and the limit is "
                f"{context['max_length']:,}."
            )
        case "too_short":
            return f"This needs at least {context['min_length']}."
        case "greater_than_equal":
            return f"This must be at least {context['ge']:,}."
        case "less_than_equal":
            return f"This can be at most {context['le']:,}."
        case "string_type" if path[-1] in _RESULTS:
            return 'Write results in quotes, as in "2-5", "10+" or "1, 3".'
        case "string_pattern_mismatch":
            return 'Write a colour as six hex digits, as in "#6c5ce7".'
        case "value_error":
            message = str(context["error"])
            return (
                f"{message} Shorten it, to fit Discord."
                if "characters long" in message
                else message
            )
    expected = _EXPECTED.get(kind.split("_")[0])
    return f"This should be {expected}." if expected else f"{error['msg']}."
