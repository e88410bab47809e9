"""What surrounds the items of a pasted list: separators, bullets, numbering and Markdown."""

import re

COMMAS = ",，、،"
SEMICOLONS = ";；؛"
COLONS = ":："
# Word pastes its bullets as the private-use characters at the end.
BULLETS = "•◦‣⁃∙·・●○■□▪▫◆◇♦►▶▸➢➤→⇒✓✔✅☐☑★☆❖🔹🔸\uf0b7\uf0a7\uf0d8\uf0fc\uf076"

# A sign before a digit belongs to the item, as in “+1 sword”, and so does a decimal point.
_BULLET = (
    rf"[{BULLETS}]\ufe0f?|-#(?= )|\\?[-–—−+](?![\d-])|--(?!-)|\\?\*(?=\s|[^*\n]*+$)|>{{1,3}}"
    r"|\[[ xX]\]|[o§](?=\t)|:[a-z][a-z_]++:(?= )"
)
_NUMBERING = (
    r"\d{1,3}(?:\.\)|\\?[.．](?!\d)|[)）、]|\ufe0f?\u20e3)|[①-⑳]"
    r"|(?:\(?[a-z]\)|[a-z]\.|\(?[ivx]{2,4}[.)])(?=\s)"
)
LEADING_MARKERS = rf"(?:(?:{_BULLET}|{_NUMBERING})[ \t]*+(?=\S)){{0,4}}"
MARKERS = re.compile(LEADING_MARKERS)
# These could be a quantity, an initial or part of a name, unless they count up line by line.
COUNTER = re.compile(
    r"(?:[(\[（](\d{1,3})[)\]）]|#(\d{1,3})[.:]?(?=\s)|(\d{1,3})(?: ?[-–—:] | [-–—]|[:\t])(?!\d)"
    r"|(?P<letter>[A-Z])[.)] |(?P<bare>\d{1,3})(?: |[-–](?=[A-Z])))\s*+(?=\S)"
)

_EMPHASIS = re.compile(r"(\*{2,3}|__|\|\||~~)(?=\S)((?:(?!\1).){1,500}+)\1")
_WRAPPED = re.compile(r"([*_`])((?:(?!\1).)++)\1|\[([^\[\]]++)\]\(\S?http[^()]*+\)")
_CONJUNCTION = re.compile(r"(?:and|or|&)(?: |$)")
_ABBREVIATION = re.compile(r"(?i)(?:\.\w*|(?<![a-z])(?:[js]r|ft|in|lbs?|oz|etc|inc|ltd|co))\.$")
_ESCAPE = re.compile(r"\\(?=[*_~`#.()\[\]-])")
_OPENING_FENCE = re.compile(rb"(?:\xef\xbb\xbf)?(\s*+)```\w*")
_SPACING = " \u200e\u200f"


def unfenced(file: bytes) -> bytes:
    """A file copied with the backticks around it, less those. Its lines keep their numbers."""
    opening = _OPENING_FENCE.match(file)
    if opening and (body := file[opening.end() :].rstrip()).endswith(b"```"):
        return opening[1] + body.removesuffix(b"```")
    return file


def without_emphasis(text: str) -> str:
    """Drop paired bold, underline and spoiler marks, two deep."""
    return _EMPHASIS.sub(lambda found: _EMPHASIS.sub(r"\2", found[2]), text)


def unwrapped(text: str) -> str:
    """The words of something that is wholly in italics, in code or a link."""
    text = _ESCAPE.sub("", text.strip(_SPACING))
    found = _WRAPPED.fullmatch(text)
    return (found[2] or found[3]).strip() if found else text


def bare(item: str) -> str:
    """An item without the “and” before it or the punctuation after it."""
    item = item.strip(_SPACING)
    if joined := _CONJUNCTION.match(item):
        item = item[joined.end() :]
    item = item.rstrip(f"{COMMAS}{SEMICOLONS}{COLONS}。 ")
    if item.endswith(".") and not _ABBREVIATION.search(item[-8:]):
        item = item[:-1]
    return unwrapped(item)
