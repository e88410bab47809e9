"""The forms of `/character edit`, and what submitting one does."""

from collections.abc import Mapping

from rules import limits
from rules.characters import descriptions, gear, legality, skills
from rules.characters.character import Character, Description
from rules.creation.steps.career.settings import TERMS
from rules.games.fields import in_a_sentence
from rules.games.game import Game
from rules.games.lists import NAME, ListRule
from rules.games.numbers import Score
from rules.parsing.names import matching, resolve, spelled_as
from rules.parsing.numbers import parse_change, parse_number, within
from rules.play import trackers
from rules.prompts import Action, Field, Form, admit
from rules.refusal import Refusal

_BOXES = 5
_DESCRIBING = [
    Field("tier", "Its tier", 10, required=False),
    Field("cost", "What a use costs", 10, required=False),
    Field("text", "Its description", limits.DESCRIPTION_ON_SHEET, required=False),
]


def own_forms(character: Character, *, gear_needs_gm: bool = False) -> list[Form]:
    """Edits that are the player's own business."""
    game = character.game
    texts = [text for text in game.texts.values() if text.id != NAME and not text.fixed]
    details = [Field(NAME, "Name", limits.NAME, character.name)] + [
        Field(t.id, t.name, t.limit, character.text(t.id), t.hint, t.required and character.alive)
        for t in texts
    ]
    free = [rule for rule in game.lists.values() if rule.free and not gear_needs_gm]
    notes = Field("notes", "Notes", limits.NOTES, character.notes, required=False, lines=True)
    boxes = [*(gear.field(rule, character.lists.get(rule.id, [])) for rule in free), notes]
    about = (
        f" and {in_a_sentence(texts[0].name) if len(texts) == 1 else 'details'}" if texts else ""
    )
    return [
        *_split("details", f"Name{about}", details),
        *_split("gear", f"{free[0].name} and notes" if free else "Notes", boxes),
    ]


def _split(verb: str, label: str, fields: list[Field]) -> list[Form]:
    """A form holds five boxes."""
    first, *rest = (fields[start : start + _BOXES] for start in range(0, len(fields), _BOXES))
    more = [
        Form(f"{verb}{n}", f"{boxes[0].label} and more", boxes) for n, boxes in enumerate(rest, 2)
    ]
    return [Form(verb, label, first), *more]


def _changeable(game: Game) -> list[Score]:
    return [score for score in game.scores.values() if not (game.career and score.id == TERMS)]


def change_forms(character: Character, *, gear_needs_gm: bool = False) -> list[Form]:
    """Edits that need a GM."""
    game, forms = character.game, []
    if game.has_skills:
        name = Field(
            "what", game.skills.singular, limits.LABEL, hint="One that you have, or a new one"
        )
        hint = f"{game.skills.range[0]}, or +1. At 0 it is removed"
        forms.append(
            Form("skill", game.skills.singular, [name, Field("value", "New value", 10, hint=hint)])
        )
    if scores := _changeable(game):
        names = ", ".join(score.name for score in scores)
        which = Field("what", "Which one?", limits.LABEL, hint=names if len(names) <= 100 else "")
        value = Field("value", "New value", 10, hint="A number, or a change such as +1")
        forms.append(Form("score", game.file.sheet.score_form, [which, value]))
    for rule in (rule for rule in game.lists.values() if not rule.free):
        noun = rule.singular[:30]
        boxes = [
            Field(key, f"{noun} to {what}", limits.LABEL, required=False)
            for key, what in (("learn", "learn"), ("forget", "give up"))
        ]
        if rule.spends:
            boxes[0] = boxes[0]._replace(hint="Or one already held, to describe it below")
            boxes += _DESCRIBING
        forms.append(Form(f"list.{rule.id}", rule.singular, boxes))
    for rule in (rule for rule in game.lists.values() if rule.free and gear_needs_gm):
        box = gear.field(rule, character.lists.get(rule.id, []))
        forms.append(Form(f"free.{rule.id}", rule.name, [box]))
    return forms


def edited(character: Character, action: Action, *, gear_needs_gm: bool = False) -> Character:
    """A legal copy with the form applied."""
    game, copy = character.game, character.clone()
    forms = [
        *own_forms(character, gear_needs_gm=gear_needs_gm),
        *change_forms(character, gear_needs_gm=True),
    ]
    verb, _, fields = admit(forms, action)
    if verb == "skill":
        _change_skill(copy, fields["what"], fields["value"])
    elif verb == "score":
        _change_score(copy, fields["what"], fields["value"])
    elif verb.startswith("list."):
        _change_list(copy, game.lists[verb.removeprefix("list.")], fields)
    else:
        for key, text in fields.items():
            if key == "notes":
                copy.notes = text
            elif key in game.lists:
                copy.lists[key] = gear.read(game.lists[key], text, copy.lists.get(key, []))
            else:
                copy.set_text(key, text)
    trackers.follow(character, copy)
    legality.require_legal(copy)
    return copy


def gear_of(character: Character) -> list[list[str]]:
    """What is held, in whatever order."""
    free = (rule.id for rule in character.game.lists.values() if rule.free)
    return [sorted(character.lists.get(key, [])) for key in free]


def _change_skill(character: Character, typed: str, typed_change: str) -> None:
    game, rule, held = character.game, character.game.skills, character.skills
    # Where any listed skill can be tried untrained, all are as good as on the sheet.
    known = [*held, *(skill.name for skill in rule.by_name.values() if rule.untrained)]
    if game.listed_skill(typed) or not matching(typed, known):
        skill = spelled_as(skills.held_skill_named(game, typed), held)
    else:
        skill = resolve(typed, list(dict.fromkeys(known)), "skill")
    rank = parse_change(typed_change).applied_to(held.get(skill, 0))
    if rank or skill not in held:
        held[skill] = within(rank, skill, *rule.range)
    elif len(held) <= rule.fewest:
        raise Refusal(f"A character keeps at least {rule.fewest} {rule.noun}. Add another first.")
    else:
        del held[skill]


def _change_score(character: Character, typed: str, typed_change: str) -> None:
    scores = {score.name: score for score in _changeable(character.game)}
    aliases = {score.long: name for name, score in scores.items() if score.long}
    score = scores[resolve(typed, list(scores), "score", aliases)]
    value = parse_change(typed_change).applied_to(character.scores[score.id])
    character.scores[score.id] = within(value, score.name, *score.settings.range)


def _change_list(character: Character, rule: ListRule, typed: Mapping[str, str]) -> None:
    held, learn, forget = character.lists.setdefault(rule.id, []), typed["learn"], typed["forget"]
    numbers = {
        key: parse_number(typed[key], f"The {key}", 0, limits.COST)
        for key in ("tier", "cost")
        if typed.get(key)
    }
    given = Description(text=typed.get("text", ""), **numbers)
    if forget:
        held.remove(resolve(forget, held, in_a_sentence(rule.singular)))
        character.descriptions = descriptions.held(character)
    if learn:
        name = spelled_as(learn, [*held, *(entry.name for entry in rule.entries)])
        if name not in held or given == Description():
            held.append(name)
        descriptions.give(character, rule, name, given)
    elif given != Description():
        raise Refusal(f"Name the {in_a_sentence(rule.singular)} to describe, in the first box.")
    if len(held) < rule.fewest:
        raise Refusal(f"A character keeps at least {rule.fewest} {rule.noun}. Name one to learn.")
