"""Creation as a state machine. The wizard, NPCs, playtests and `muster generate` all run it."""

from rules import limits
from rules.characters.character import Character
from rules.creation.draft import Draft, Move
from rules.creation.selection import Selection
from rules.creation.step_list import StepList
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
    draft.scores = dict(_step_list(draft).starting_scores)
    _enter_from(None, draft, move)
    draft.has_rolled = move.rolled
    return draft


def prompt(draft: Draft, library: Library) -> Prompt | None:
    """What is asked next and what the character has so far, or None once creation is over."""
    if not draft.step:
        return None
    step, step_list = draft.game.steps[draft.step], _step_list(draft)
    asked, place = step.prompt(draft, library), step_list.places[step.id]
    sections = [prose("The GM’s note", draft.gm_note), *asked.sections]
    if asked.recap != "none":
        sections += so_far(*step.preview(draft, place.skills_unscored), asked.recap)
    return asked._replace(
        sections=sections,
        step=min(place.screens_before + asked.step, step_list.screens),
        steps=step_list.screens,
        for_gm=step.for_gm,
        aside=_rename_form(draft) if place.may_rename else [],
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
    _enter_from(step, draft, move, skip=1)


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
        _enter_from(target, draft, move)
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
    for step in _step_list(draft).steps:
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


def _step_list(draft: Draft) -> StepList:
    return draft.game.step_list(draft.method, draft.house_rules)


def _enter_from(first: Step | None, draft: Draft, move: Move, skip: int = 0) -> None:
    """Go on to the first step that has something to ask, from that one or from the start."""
    step_list = _step_list(draft)
    start = step_list.places[first.id].number + skip if first else 0
    for step in step_list.steps[start:] if draft.alive else ():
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
    _enter_from(target, draft, move)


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
