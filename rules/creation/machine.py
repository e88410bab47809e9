"""Creation as a state machine. The wizard, NPCs, playtests and `muster generate` all run it."""

from dataclasses import replace

from rules import limits
from rules.characters.character import Character
from rules.creation.draft import Draft, Move
from rules.creation.selection import Selection
from rules.creation.steps import Step
from rules.creation.steps.pick import Pick
from rules.creation.steps.review import Review
from rules.creation.summary import so_far
from rules.games.game import Game, HouseRules
from rules.games.lists import NAME
from rules.history.events import Detail, Event
from rules.library import Library
from rules.play import trackers
from rules.prompts import SEND_BACK, Action, Field, Form, Prompt, admit
from rules.refusal import Refusal
from rules.sheet import prose

_RENAME = "rename"


def begin(game: Game, method_id: str, house_rules: HouseRules, move: Move) -> Draft:
    draft = Draft.blank(game, game.rules_from(house_rules), method_id)
    set_later = {score for step in _steps(draft) for score in step.sets(game)}
    draft.scores = {s.id: s.start for s in game.scores.values() if s.id not in set_later}
    _enter_from(0, draft, move)
    draft.has_rolled = move.rolled
    return draft


def prompt(draft: Draft, library: Library) -> Prompt | None:
    """What is asked next, or None once creation is over."""
    return in_full(draft, question(draft, library)) if draft.step else None


def question(draft: Draft, library: Library) -> Prompt:
    """Enough to check an answer against, which is quicker than what it takes to show it."""
    step = draft.game.steps[draft.step]
    aside = [] if step.for_gm or step.gives_name(draft.game) else _rename_form(draft)
    return replace(step.prompt(draft, library), for_gm=step.for_gm, aside=aside)


def in_full(draft: Draft, asked: Prompt) -> Prompt:
    """With its place among the steps, and what the character has so far."""
    steps, step = _steps(draft), draft.game.steps[draft.step]
    place = [other.id for other in steps].index(step.id)
    screens = [other.screens for other in steps]
    unscored = any(other.scores_skills(draft.game) for other in steps[place:])
    return replace(
        asked,
        step=min(sum(screens[:place]) + asked.step, sum(screens)),
        steps=sum(screens),
        sections=[
            prose("The GM’s note", draft.gm_note),
            *asked.sections,
            *(so_far(*step.preview(draft, unscored), asked.recap) if asked.recap != "none" else ()),
        ],
    )


def play(draft: Draft, asked: Prompt, action: Action, move: Move) -> None:
    """Answer a prompt in place. After a refusal, the draft must be thrown away."""
    action = admit([*asked.controls, *asked.aside], action)
    step, move.dice_left = draft.game.steps[draft.step], limits.DICE_IN_A_MOVE
    if action.verb == _RENAME:
        _rename(draft, action.fields[NAME], move)
    elif action.verb == SEND_BACK.verb:
        _send_back(step, draft, action.fields["note"], move)
    elif step.act(draft, action, move):
        draft.gm_note = ""
        _finish_step(step, draft)
        resume_after(step, draft, move)
    draft.has_rolled |= move.rolled


def resume_after(step: Step, draft: Draft, move: Move) -> None:
    _enter_from(_place_of(step, draft) + 1, draft, move)


def go_back(current: Draft, earlier: Draft) -> Draft:
    """The earlier draft, with all that has been typed, picked or spread since."""
    earlier.work |= current.work
    if earlier.name and current.renamed_to != earlier.renamed_to:
        earlier.name = earlier.renamed_to = current.renamed_to
    return earlier


def take_back(draft: Draft, move: Move) -> Prompt:
    """Leave a GM's step for the one that they could send it back to. Every roll stands."""
    step = draft.game.steps[draft.step]
    if isinstance(step, Review) and (target := step.sends_back_to(draft)):
        _enter_from(_place_of(target, draft), draft, move)
    asked = prompt(draft, move.library)
    if asked is None or asked.for_gm:
        raise Refusal(
            "There is no earlier step that you could change, so this can only wait. To give up "
            "the character, run /newchar and press Discard."
        )
    return asked


def replace_name(
    draft: Draft, library: Library, catalogue_id: str, old: str, new: str | None
) -> None:
    """Follow a library entry in every choice. What is settled stays, as on a finished sheet."""
    for step in _steps(draft):
        if isinstance(step, Pick) and step.id in draft.work:
            selection = Selection(step, draft, library)
            if selection.catalogue.id == catalogue_id:
                selection.replace_name(old, new)


def finish(draft: Draft) -> Character:
    character = Character.load(draft.game, draft.stored())
    # Someone who died early never rolled the rest.
    character.scores = {s.id: draft.scores.get(s.id, s.start) for s in draft.game.scores.values()}
    if not character.name:
        character.name = f"Unnamed {draft.career.group if draft.career else ''}".strip()
    character.lists = {key: draft.lists.get(key, []) for key in draft.game.lists}
    trackers.start(character)
    return character


def _steps(draft: Draft) -> list[Step]:
    return list(draft.game.steps_for(draft.method, draft.house_rules))


def _place_of(step: Step, draft: Draft) -> int:
    return [other.id for other in _steps(draft)].index(step.id)


def _enter_from(place: int, draft: Draft, move: Move) -> None:
    """Go on to the first step that has something to ask."""
    for step in _steps(draft)[place:] if draft.alive else ():
        # After a send-back, what was rolled or bought stands.
        if step.id in draft.finished_steps and not step.repeats(draft.game):
            continue
        draft.step = step.id
        if not step.enter(draft, move):
            return
        _finish_step(step, draft)
    draft.step = ""


def _finish_step(step: Step, draft: Draft) -> None:
    if step.id not in draft.finished_steps:
        draft.finished_steps.append(step.id)


def _send_back(step: Step, draft: Draft, note: str, move: Move) -> None:
    target = step.sends_back_to(draft)
    assert target is not None
    move.events.append(Event("sent_back", details=[Detail("note", after=note)]))
    draft.gm_note = note
    _enter_from(_place_of(target, draft), draft, move)


def _rename_form(draft: Draft) -> list[Form]:
    field = Field(NAME, "Name", limits.NAME, draft.name)
    return [Form(_RENAME, "Rename", [field])] if draft.name else []


def _rename(draft: Draft, name: str, move: Move) -> None:
    if name != draft.name:
        move.events.append(Event("renamed", details=[Detail("changed", "Name", draft.name, name)]))
    draft.name = draft.renamed_to = name
    for work in draft.work.values():
        if NAME in work.typed:
            work.typed[NAME] = name
