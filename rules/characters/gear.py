"""Gear as a box of text."""

from collections.abc import Sequence

from rules import limits
from rules.games.lists import ListRule
from rules.parsing.lists import read_items
from rules.parsing.text import checked, counted
from rules.prompts import Field
from rules.refusal import Refusal


def field(rule: ListRule, items: Sequence[str]) -> Field:
    hint = f"One item a line, up to {counted(rule.most, 'item')}"
    return Field(rule.id, rule.name, limits.FORM_TEXT, "\n".join(items), hint, False, lines=True)


def read(rule: ListRule, text: str, held: Sequence[str]) -> list[str]:
    items = [checked(item, limits.GEAR_ITEM) for item in read_items(text, held)]
    if len(items) > rule.most:
        raise Refusal(f"That is {len(items)} items, and the limit is {rule.most}.")
    if len(items) < rule.fewest:
        raise Refusal(f"A character keeps at least {counted(rule.fewest, 'item')}.")
    return items
