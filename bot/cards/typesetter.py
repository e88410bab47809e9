"""Typst. The bot calls this in a worker, since typst never gives back the memory that it takes."""

import unicodedata
from collections import defaultdict
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    import typst

Format = Literal["png", "pdf"]

_PIXELS_PER_INCH = 200
# Unicode's names for these are not what their readers call them.
_LANGUAGES = {
    "Cjk": "Chinese or Japanese",
    "Hiragana": "Japanese",
    "Katakana": "Japanese",
    "Katakana-Hiragana": "Japanese",
    "Hangul": "Korean",
}


class TypesetError(Exception):
    pass


class Typeset(NamedTuple):
    content: bytes
    # The scripts that came out as empty boxes.
    undrawn: list[str]


@cache
def _compiler(template: Path | None) -> "typst.Compiler":
    import typst

    return typst.Compiler(template, font_paths=_fonts())


@cache
def _fonts() -> "typst.Fonts":
    import typst

    return typst.Fonts()


def typeset(
    template: Path, inputs: dict[str, str], file_format: Format, portrait: bytes | None = None
) -> Typeset:
    import typst

    # Typst's inputs are text, so the picture goes as a list of numbers.
    picture = {"portrait": str(list(portrait))} if portrait else {}
    try:
        content = _compiler(template).compile(
            format=file_format, ppi=_PIXELS_PER_INCH, sys_inputs=inputs | picture
        )
    except typst.TypstError as error:
        raise TypesetError(error.message) from None
    finally:
        _forget_earlier_cards()
    assert isinstance(content, bytes)
    return Typeset(content, without_fonts("".join(inputs.values())))


def _forget_earlier_cards() -> None:
    """Typst keeps the layouts of its last ten documents, with no setting. Empty ones are small."""
    for _ in range(9):
        _compiler(None).compile(b"", format="svg")


def without_fonts(text: str) -> list[str]:
    """The scripts in which this text has characters that no font here can draw."""
    by_script = defaultdict(list)
    for character in sorted(set(text)):
        if not character.isascii():
            by_script[_script(character)].append(character)
    return [script for script, used in by_script.items() if not _can_draw(" ".join(used))]


def _script(character: str) -> str:
    if unicodedata.category(character)[0] not in "LM":
        return "emoji or symbols"
    first_word = unicodedata.name(character, "rare").split()[0].title()
    return _LANGUAGES.get(first_word, first_word)


@lru_cache(maxsize=64)
def _can_draw(text: str) -> bool:
    """Typst draws a box without a word, except in an archival PDF, where it is an error."""
    import typst

    try:
        _compiler(None).compile(
            b"#sys.inputs.text", format="pdf", pdf_standards=["a-2b"], sys_inputs={"text": text}
        )
    except typst.TypstError as error:
        return "could not be displayed" not in str(error)
    return True
