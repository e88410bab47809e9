"""What a legal character is. Imports, edits and new versions of a game are all held to it."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from rules import limits
from rules.characters import descriptions, exports
from rules.characters.character import Attempts, Character, Counter, Description
from rules.characters.skills import held_skill_named
from rules.dice import name_key
from rules.games.file import hyphenated
from rules.games.game import Game
from rules.games.lists import NAME, ListRule, SkillsRule, TextRule
from rules.games.numbers import Score
from rules.parsing.names import require_distinct, spelled_as
from rules.parsing.text import checked, listed, tidy
from rules.play import trackers, wounds
from rules.play.names import require_legal_names
from rules.refusal import Refusal

T = TypeVar("T")
_WHOLE, _SWITCH, _TEXT = TypeAdapter(int), TypeAdapter(bool), TypeAdapter(str)
_NAMES, _MAPPING = TypeAdapter(list[str]), TypeAdapter(dict[str, Any])
_ATTEMPTS = TypeAdapter(Attempts)
# Far more than any list may hold, and few enough to check in a few milliseconds.
_LONGEST_LIST = 200


def require_legal(character: Character) -> None:
    from_document(exports.exported(character), character.game)


def from_document(document: Mapping[str, Any], game: Game) -> Character:
    """The character that an export describes, or a refusal that names the key at fault."""
    return _Reader(document, game).character()


@contextmanager
def _field(key: str) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise Refusal(f"{key[:81]}: {error.errors()[0]['msg']}.") from None
    except Refusal as refusal:
        raise Refusal(f"{key[:81]}: {refusal}") from None


def _whole(written: object, bounds: tuple[int, int]) -> int:
    if not bounds[0] <= (value := _WHOLE.validate_python(written)) <= bounds[1]:
        raise Refusal(f"This must be from {bounds[0]:,} to {bounds[1]:,}.")
    return value


def _count(held: int, rule: ListRule | SkillsRule, is_complete: bool) -> None:
    if held > rule.most:
        raise Refusal(f"There are {held}, and the limit is {rule.most}.")
    if held < rule.fewest and is_complete:
        raise Refusal(f"A character keeps at least {rule.fewest} {rule.noun}.")


class _Reader:
    def __init__(self, document: Mapping[str, Any], game: Game) -> None:
        self.document, self.game = document, game
        self.made = Character.blank(game, {})

    def read(self, key: str, parse: Callable[[Any], T], default: T | None = None) -> T:
        """A key's value. Only a key with a default may be left out."""
        with _field(key):
            if key not in self.document and default is not None:
                return default
            if (written := self.document.get(key)) is None:
                raise Refusal("This is missing.")
            if isinstance(written, list | dict) and len(written) > _LONGEST_LIST:
                raise Refusal(f"This has {len(written):,} entries, far more than are allowed.")
            return parse(written)

    def _mapping(self, key: str) -> dict[str, Any]:
        return self.read(key, _MAPPING.validate_python, dict[str, Any]())

    def character(self) -> Character:
        game, made = self.game, self.made
        self._require_exact_keys()
        made.name = self.read(NAME, lambda v: checked(_TEXT.validate_python(v), limits.NAME))
        made.alive = self.read("alive", _SWITCH.validate_python, True)
        made.retired = self.read("retired", _SWITCH.validate_python, False)
        made.notes = self.read("notes", _notes, "")
        made.earlier_attempts = self.read("earlier_attempts", _ATTEMPTS.validate_python, Attempts())
        made.method = self.read(
            "method", self._method, made.method if len(game.methods) == 1 else None
        )
        made.died_in_creation = self._died_in_creation()
        self._house_rules()
        self._scores()
        self._skills()
        for text in (text for text in game.texts.values() if text.id != NAME):
            self._text(text)
        for rule in game.lists.values():
            self._list(rule)
        self._descriptions()
        self._trackers()
        self._conditions(game.file.conditions.worst)
        self._counters()
        self._require_consistent()
        return made

    def _require_exact_keys(self) -> None:
        """Unknown keys are for later releases, but a miscased one would silently lose its value."""
        game = self.game
        known = [*exports.RESERVED, *game.score_sets, *game.trackers, *game.texts, *game.lists]
        spellings = {name_key(key): key for key in known}
        for key in self.document:
            if key not in known and (meant := spellings.get(name_key(key[: limits.LABEL]))):
                raise Refusal(f"{key[: limits.LABEL]}: This field must be spelled “{meant}”.")

    def _method(self, written: object) -> str:
        known = [method.id for method in self.game.methods]
        if (method := hyphenated(str(written)[: limits.LABEL])) not in known:
            raise Refusal(f"This must be {listed(known, 'or')}.")
        return method

    def _died_in_creation(self) -> bool:
        """Format 1 may not say, but leaves null what the character never lived to roll."""
        if self.made.alive or self.game.career is None:
            return False
        counters = (key for key, rule in self.game.trackers.items() if not rule.max)
        is_unrolled = any(self.document.get(key) is None for key in counters)
        return self.read("died_in_creation", _SWITCH.validate_python, is_unrolled)

    def _house_rules(self) -> None:
        written, rules = self._mapping("house_rules"), {}
        for key, rule in self.game.house_rules.items():
            with _field(f"house_rules.{key}"):
                value = written.get(key, rule.default)
                rules[key] = (
                    _SWITCH.validate_python(value) if rule.is_switch else _whole(value, rule.bounds)
                )
        self.made.house_rules = self.game.rules_from(rules)

    def _scores(self) -> None:
        for key, scores in self.game.score_sets.items():
            members = list(scores.members())
            written = self.read(key, partial(_by_member, members=members)) if scores.names else None
            for score in members:
                if written is None:
                    value = self.read(key, partial(_whole, bounds=scores.range))
                else:
                    with _field(f"{key}.{score.id}"):
                        value = _whole(written[score.id], scores.range)
                self.made.scores[score.id] = value

    def _skills(self) -> None:
        written, rule = self.read("skills", _MAPPING.validate_python), self.game.skills
        with _field("skills"):
            _count(len(written), rule, not self.made.died_in_creation)
            names = [held_skill_named(self.game, name) for name in written]
            # Format 1 let a character hold both “First Aid” and “First-Aid”.
            names = [
                checked(own, limits.LABEL) if names.count(name) > 1 and "(" not in name else name
                for name, own in zip(names, written, strict=True)
            ]
            require_distinct(names)
        for name, rank in zip(names, written.values(), strict=True):
            with _field(f"skills.{name}"):
                self.made.skills[name] = _whole(rank, rule.range)

    def _text(self, rule: TextRule) -> None:
        written, rows = self.document.get(rule.id), self.game.rows_of(rule)
        with _field(rule.id):
            if written in (None, ""):
                text = ""
            elif rule.numbered and rows:
                text = rows[_whole(written, (1, len(rows))) - 1]
            else:
                text = checked(_TEXT.validate_python(written), rule.limit, required=False)
            if text and rows and text not in rows and (text := spelled_as(text, rows)) not in rows:
                raise Refusal("This is not on the game’s table.")
            if not text and rule.required and self.made.alive:
                raise Refusal("A living character needs one.")
        self.made.set_text(rule.id, text)

    def _list(self, rule: ListRule) -> None:
        written = self.read(rule.id, _NAMES.validate_python)
        with _field(rule.id):
            _count(len(written), rule, not self.made.died_in_creation)
            names = self.made.lists[rule.id] = [checked(n, rule.entry_limit) for n in written]
            require_distinct([] if rule.free else names)

    def _descriptions(self) -> None:
        for key, written in self._mapping("descriptions").items():
            with _field(f"descriptions.{key}"):
                by_name, held = _MAPPING.validate_python(written), self.made.lists.get(key, [])
                named = (checked(name, limits.LABEL) for name in by_name)
                if len(by_name) > len(held) or not set(held).issuperset(named):
                    raise Refusal("This describes something that the character does not have.")
                for name, fields in by_name.items():
                    given = Description.model_validate(fields)
                    text = checked(given.text, limits.DESCRIPTION_ON_SHEET, required=False)
                    given = given.model_copy(update={"text": text})
                    descriptions.give(self.made, self.game.lists[key], tidy(name), given)

    def _trackers(self) -> None:
        made = self.made
        for key, rule in self.game.trackers.items():
            if not rule.max and not made.alive and self.document.get(key) is None:
                continue
            bounds = rule.lowest, rule.highest(made.values)
            default = rule.first_value(made.values) if rule.max else None
            made.trackers[key] = self.read(key, partial(_whole, bounds=bounds), default)

    def _conditions(self, worst: int) -> None:
        written = self._mapping("conditions")
        with _field("conditions"):
            names = [checked(name, limits.LABEL) for name in written]
            require_distinct(names)
            held = {n: _whole(v, (1, worst)) for n, v in zip(names, written.values(), strict=True)}
            require_legal_names(self.made, held, ())
        self.made.conditions = held

    def _counters(self) -> None:
        written = self._mapping("counters")
        with _field("counters"):
            names = [checked(name, limits.LABEL) for name in written]
            require_legal_names(self.made, self.made.conditions, names)
        for name, fields in zip(names, written.values(), strict=True):
            with _field(f"counters.{name}"):
                counter = self.made.counters[name] = Counter.model_validate(fields)
                _whole(counter.value, (0, counter.maximum or limits.NUMBER))

    def _require_consistent(self) -> None:
        made = self.made
        can_die = any(rule.dead_at for rule in self.game.trackers.values())
        died_otherwise = made.died_in_creation or (not made.alive and wounds.are_fatal(made))
        if can_die and not died_otherwise and made.alive == trackers.is_dead(made):
            state = "dead" if made.alive else "alive"
            raise Refusal(f"alive: By its trackers, this character is {state}.")
        if made.fate == "ready" and (rule := trackers.must_retire(made)):
            raise Refusal(f"max_{rule.id}: At 0, a character is dead or retired.")
        for key, value in exports.derived(made).items():
            if self.read(key, _WHOLE.validate_python, value) != value:
                raise Refusal(f"{key}: By the rules, this character’s is {value}.")


def _notes(written: object) -> str:
    return checked(_TEXT.validate_python(written), limits.NOTES, required=False, lines=True)


def _by_member(written: object, members: list[Score]) -> dict[str, object]:
    ids = {name_key(spelling): score.id for score in members for spelling in (score.name, score.id)}
    values = _MAPPING.validate_python(written)
    by_id = {ids.get(name_key(key[: limits.LABEL]), key): value for key, value in values.items()}
    if len(values) != len(members) or by_id.keys() != {score.id for score in members}:
        raise Refusal(
            f"These must be exactly {listed([s.id for s in members], most=limits.SCORES)}."
        )
    return by_id
