"""The themes in data/vocabulary, and the words and phrases that point to each."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from pydantic import BaseModel, RootModel

import data
from rules.suggestions.words import stem

STRONG, FAIR, WEAK, AGAINST = 1.0, 0.6, 0.3, -1.0
Weights = Mapping[str, float]
_FAITHFUL_ENDINGS = ("es", "ed", "ing", "er", "ers")  # "-ity" and the like can change the sense
_DOER_ENDINGS = ("er", "or", "ist", "ing")


class Theme(BaseModel, extra="forbid"):
    """Each tier is words with spaces between them. Hyphens join the words of a phrase."""

    strong: str
    fair: str = ""
    weak: str = ""
    against: str = ""
    related: tuple[str, ...] = ()

    @property
    def tiers(self) -> dict[float, str]:
        return {WEAK: self.weak, FAIR: self.fair, STRONG: self.strong, AGAINST: self.against}


class Grammar(BaseModel, extra="forbid"):
    """Words that shape a concept's meaning. grammar.toml says what each kind does."""

    lacking: str
    denying: str
    disliking: str
    belittling: str
    dismissing: str
    distancing: str
    cancelling: str
    breaking: str
    linking: str
    determiners: str
    empty: str
    lookalikes: str
    endings: dict[str, str]


GRAMMAR = data.load("vocabulary/grammar.toml", Grammar)
THEMES = {
    name: theme
    for path in sorted((data.FOLDER / "vocabulary/themes").glob("*.toml"))
    for name, theme in data.load(
        f"vocabulary/themes/{path.name}", RootModel[dict[str, Theme]]
    ).root.items()
}
ROLES = {term: role for role, terms in GRAMMAR if isinstance(terms, str) for term in terms.split()}


def _weights_by_term() -> dict[str, dict[str, float]]:
    terms: dict[str, dict[str, float]] = {}
    for name, theme in THEMES.items():
        for weight, tier in theme.tiers.items():
            # Most terms have one theme, and sharing its mapping saves megabytes.
            alone = {name: weight}
            for term in tier.split():
                terms[term] = terms[term] | alone if term in terms else alone
    return terms


def _phrases_by_opening() -> dict[str, list[str]]:
    phrases: dict[str, list[str]] = {}
    for term in (*TERMS, *ROLES):
        if "-" in term:
            phrases.setdefault(term[:3].partition("-")[0], []).append(term)
    return phrases


def _themes_by_spelling(weight: float) -> dict[str, tuple[str, ...]]:
    """One tier as an entry's text would spell it, with phrases closed up."""
    index: dict[str, tuple[str, ...]] = {}
    for name, theme in THEMES.items():
        alone = (name,)
        for word in theme.tiers[weight].replace("-", "").split():
            index[word] = index[word] + alone if word in index else alone
    return index


TERMS = _weights_by_term()
_THEMES_BY_SPELLING = {weight: _themes_by_spelling(weight) for weight in (STRONG, FAIR)}
_PLACES = {name: place for place, name in enumerate(THEMES)}
_PHRASES = _phrases_by_opening()
_CLOSED_UP = {term.replace("-", ""): term for term in TERMS if "-" in term}
_WORDS = sorted(term for term in TERMS if "-" not in term)


def term_at(words: list[str]) -> tuple[str, int]:
    """The longest phrase that opens the words, or else the first word, and how many it takes."""
    if phrase := _phrase_opening(words):
        return "-".join(phrase), len(phrase)
    # "Picks locks" is also found in "picks any lock".
    kept = [i for i, word in enumerate(words) if not i or ROLES.get(word) != "determiners"]
    if len(kept) < len(words) and (phrase := _phrase_opening([words[i] for i in kept])):
        return "-".join(phrase), kept[len(phrase) - 1] + 1
    compound = "".join(words[:2])  # "black smith"
    if len(compound) >= 7 and compound in TERMS and ROLES.keys().isdisjoint(words[:2]):
        return compound, len(words[:2])
    return words[0], 1


def _phrase_opening(words: list[str]) -> list[str]:
    if len(words) < 2:
        return []
    second = f"-{words[1][:3]}"
    likely = [term.split("-") for term in _PHRASES.get(words[0][:3], ()) if second in term]
    found = [p for p in likely if len(p) <= len(words) and all(map(_is_form_of, words, p))]
    return max(found, key=lambda phrase: (len(phrase), phrase == words[: len(phrase)]), default=[])


def _is_form_of(word: str, listed: str) -> bool:
    return word == listed or (word[:3] == listed[:3] and stem(word) == stem(listed))


@lru_cache(maxsize=4096)
def weights(term: str) -> Weights:
    """How strongly a word or phrase points to each theme."""
    for form in (term, term.removesuffix("s")):
        if listed := TERMS.get(_CLOSED_UP.get(form, form)):
            return listed
    # A shared stem is not enough: "friend" must not find "friendly", nor "animals" "anime".
    base = max(_sharing_stem(term, lambda w: term.startswith(w.rstrip("ey"))), key=len, default="")
    if base and term.endswith(_FAITHFUL_ENDINGS):
        return TERMS[base]
    if relative := base or next(_sharing_stem(term, lambda w: w.endswith(_DOER_ENDINGS)), ""):
        return {theme: weight * FAIR for theme, weight in TERMS[relative].items()}
    return next(filter(None, map(TERMS.get, _slips(term))), None) or _compound_weights(term)


def _sharing_stem(word: str, wanted: Callable[[str], bool]) -> Iterator[str]:
    """Stemming every listed word at start would be slow, so this tries only a few.

    All but the last letter of a stem opens each of its forms, which are neighbours when sorted.
    """
    root = stem(word)
    opening = root[:-1] if len(root) > 3 and root[-1] in "eil" else root
    if len(opening) >= 3:
        neighbours = _WORDS[bisect_left(_WORDS, opening) : bisect_left(_WORDS, f"{opening}~")]
        yield from (other for other in filter(wanted, neighbours) if stem(other) == root)


def _slips(word: str) -> Iterator[str]:
    """What a long word may be a typo for: two letters swapped, or a doubling missed or added."""
    if len(word) < 7:
        return
    for i in range(1, len(word) - 1):
        yield word[:i] + word[i + 1] + word[i] + word[i + 2 :]
        yield word[:i] + word[i] + word[i:]
        if word[i] == word[i + 1]:
            yield word[:i] + word[i + 1 :]


def _compound_weights(word: str) -> Weights:
    """A coinage means what its halves do (swordmage), or what its ending does (cheesemancer)."""
    word = word.removesuffix("s")
    for cut in range(4, len(word) - 3):
        first, last = word[:cut], word[cut:]
        if first in TERMS and last in TERMS and last != "ship":
            return {**TERMS[first], **TERMS[last]}
    for ending, theme in GRAMMAR.endings.items():
        if word.endswith(ending) and len(word) > len(ending) + 2:
            return {**TERMS.get(word.removesuffix(ending), {}), theme: STRONG}
    return {}


def themes_spelled(words: Iterable[str], weight: float) -> list[str]:
    """The themes that have an entry's words in that tier, as they are or as plural or -ing forms.

    Looking for just those forms saves stemming a whole list.
    """
    index = _THEMES_BY_SPELLING[weight]
    found: list[str] = []
    for word in words:
        if word[-1:] == "s":
            inflected = index.get(word[:-1], ())
        elif word[-3:] == "ing":
            root = word[:-3]
            inflected = index.get(f"{root}e", ()) + (
                () if root[-1:] == "e" else index.get(root, ())
            )
        else:
            inflected = ()
        if inflected:
            found += sorted(index.get(word, ()) + inflected, key=_PLACES.__getitem__)
        elif word in index:
            found += index[word]
    return found
