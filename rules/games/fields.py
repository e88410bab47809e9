"""The kinds of value that a game file is written in.

Formulas and references are kept as text, and each has a type of its own, so that the checker can
find them all and report every mistake at once.
"""

import json
import re
from functools import partial
from typing import Annotated, Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetJsonSchemaHandler,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)
from pydantic.json_schema import JsonSchemaValue, SkipJsonSchema
from pydantic_core import CoreSchema, core_schema

from rules import limits
from rules.parsing.markup import COMMAS, SEMICOLONS
from rules.parsing.shielding import revealed, shield_bracketed
from rules.parsing.text import checked, fold, tidy
from rules.refusal import Refusal

T = TypeVar("T")
Path = tuple[str | int, ...]


class Problem(NamedTuple):
    """A mistake in a file, and the keys that lead to it."""

    path: Path
    message: str


class Model(BaseModel):
    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _as_keys_are_spelled(cls, written: object, info: ValidationInfo) -> object:
        """While a GM's file is first read, forgive `Dead At`, and note which model read what."""
        if info.context is not None and isinstance(written, dict):
            info.context[id(written)] = cls
            for key in [key for key in written if as_key(key) not in written]:
                if as_key(key) in cls.model_fields:
                    written[as_key(key)] = written.pop(key)
        return written


def as_key(typed: str) -> str:
    key = "_".join(fold(typed).replace("-", " ").split())
    return "colour" if key == "color" else key


class Shorthand(Model):
    """A table that may be written as just the text of its main key."""

    main_key: ClassVar[str] = "name"

    @model_validator(mode="before")
    @classmethod
    def _expand(cls, written: object) -> object:
        return written if isinstance(written, dict) else {cls.main_key: written}

    @classmethod
    def __get_pydantic_json_schema__(
        cls, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        written = handler(schema)
        handler.resolve_ref_schema(written)["type"] = ["object", "string", "integer"]
        return written


class _OrJustOne:
    def __get_pydantic_json_schema__(
        self, schema: CoreSchema, handler: GetJsonSchemaHandler
    ) -> JsonSchemaValue:
        several = handler(schema)
        return {"anyOf": [several, several["items"]]}


def _as_list(written: object) -> object:
    return written if isinstance(written, list) else [written]


class RunTogether(Refusal):
    """“Needle, Crumb” is two entries and “Rope, 50 ft” is one, and only its writer can tell."""

    def __init__(self, text: str, entries: list[str]) -> None:
        as_several, as_one = (json.dumps(e, ensure_ascii=False) for e in (entries, [text]))
        super().__init__(
            f"Give each entry its own quotes, as in {as_several}. For just one, write {as_one}."
        )
        self.entries = entries


def _not_run_together(written: object) -> object:
    if isinstance(written, str):
        text = tidy(written[: limits.SENTENCE])
        parts = re.split(f"[{COMMAS}{SEMICOLONS}]", shield_bracketed(text))
        if len(entries := [revealed(part.strip()) for part in parts if part.strip()]) > 1:
            raise RunTogether(text, entries)
    return written


# Lists whose brackets may be left off around a single entry: of names, and of running text.
Several = Annotated[
    list[T], BeforeValidator(_as_list), BeforeValidator(_not_run_together), _OrJustOne()
]
Phrases = Annotated[list[T], BeforeValidator(_as_list), _OrJustOne()]


def _text_up_to(limit: int, *, lines: bool = False) -> AfterValidator:
    return AfterValidator(partial(checked, limit=limit, required=False, lines=lines))


def _schema_up_to(limit: int) -> WithJsonSchema:
    return WithJsonSchema({"type": "string", "maxLength": limit})


def _in_order(bounds: tuple[int, int]) -> tuple[int, int]:
    if bounds[0] > bounds[1]:
        raise Refusal(f"Put the lower number first, as in [{bounds[1]}, {bounds[0]}].")
    return bounds


Label = Annotated[str, _text_up_to(limits.LABEL), _schema_up_to(limits.LABEL)]
Note = Annotated[str, _text_up_to(limits.DESCRIPTION), _schema_up_to(limits.DESCRIPTION)]
Item = Annotated[str, _text_up_to(limits.GEAR_ITEM), _schema_up_to(limits.GEAR_ITEM)]
Sentence = Annotated[str, _text_up_to(limits.SENTENCE), _schema_up_to(limits.SENTENCE)]
Number = Annotated[int, Field(ge=-limits.NUMBER, le=limits.NUMBER)]
Range = Annotated[tuple[Number, Number], AfterValidator(_in_order)]


class Named(Model):
    """Something declared under a key, which is its id."""

    id: SkipJsonSchema[Label] = ""
    name: Label = ""
    """What people read. By default, the key."""

    def under(self, key: str) -> Self:
        return self.model_copy(update={"id": key, "name": self.name or label_for(key)})


def label_for(key: str) -> str:
    words = key.replace("_", " ")
    return words.capitalize() if words.islower() else words


def in_a_sentence(label: str) -> str:
    """“Stats” loses its capital, and “STR” keeps its own."""
    return label.lower() if label.istitle() or label[1:].islower() else label


class Written(str):
    """Text whose type says what it means."""

    limit: ClassVar[int] = limits.LABEL
    json_types: ClassVar[list[str]] = ["string"]

    @classmethod
    def read(cls, text: str) -> Self:
        return cls(checked(text, cls.limit))

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: Any) -> CoreSchema:
        text = core_schema.str_schema(coerce_numbers_to_str=True)
        return core_schema.no_info_after_validator_function(cls.read, text)

    @classmethod
    def __get_pydantic_json_schema__(cls, schema: Any, handler: Any) -> JsonSchemaValue:
        return {"type": cls.json_types, "maxLength": cls.limit}


class Key(Written):
    """Declares an id."""


class ScoreName(Written):
    """Refers to a score."""


class NumberName(Written):
    """Refers to anything that a formula can name."""


class ListName(Written):
    """Refers to a list, or to the skills."""


class TableName(Written):
    """Refers to a table."""


class SwitchName(Written):
    """Refers to a yes-or-no house rule."""


class Conditional(Model):
    when: SwitchName | None = None
    """Counts only while this yes-or-no house rule is on."""
    unless: SwitchName | None = None
    """Counts only while this yes-or-no house rule is off."""
