"""Rulings that a GM can change. A game declares each as a field, with a title and an effect."""

from typing import NamedTuple, Self

from pydantic import BaseModel, ConfigDict

from rules.parsing.numbers import parse_number


class HouseRule(NamedTuple):
    key: str
    title: str
    effect: str
    value: int
    default: int

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    def shown(self, value: int) -> str:
        return ("on" if value else "off") if self.is_switch else str(value)


class HouseRules(BaseModel):
    """Fields are switches (`bool`) or numbers (`int`, with `ge` and `le`)."""

    model_config = ConfigDict(frozen=True)

    def listed(self) -> list[HouseRule]:
        return [
            HouseRule(
                key, info.title or key, info.description or "", getattr(self, key), info.default
            )
            for key, info in type(self).model_fields.items()
        ]

    def changed(self) -> list[str]:
        """The rules that differ from their defaults, as a sheet names them."""
        return [
            rule.title if rule.value is True else f"{rule.title}: {rule.shown(rule.value)}"
            for rule in self.listed()
            if rule.value != rule.default
        ]

    def switched(self, key: str, on: bool) -> Self:
        return self.model_validate(self.model_dump() | {key: on})

    def with_number(self, key: str, typed: str) -> Self:
        schema = self.model_json_schema()["properties"][key]
        value = parse_number(typed, schema["title"], schema["minimum"], schema["maximum"])
        return self.model_validate(self.model_dump() | {key: value})
