"""Bringing back a character who is dead or retired."""

from rules.characters.character import Character
from rules.creation import machine, premade
from rules.creation.draft import Draft, Move, Plan, Progress
from rules.creation.steps.career.groups import suggested_title
from rules.dice import Dice
from rules.history.events import Detail, Event
from rules.play import trackers


def brought_back(character: Character, dice: Dice) -> tuple[Character, Event]:
    """With the least that the game needs to play on."""
    fate, back = character.fate, character.clone()
    details = trackers.revive(back)
    if back.died_in_creation:
        back, more = _finished(back, dice)
        details += more
    return back, Event("brought_back", details=details, outcome=fate)


def _finished(character: Character, dice: Dice) -> tuple[Character, list[Detail]]:
    """Someone who died in their career goes through the steps that they never lived to see."""
    game, career, plan = character.game, character.game.career, Plan(dice)
    assert career is not None
    draft, details = Draft.load(game, character.stored()), []
    draft.died_in_creation, draft.career = False, Progress(group="Survivor")
    if (life := career.life_score(game)) and career.life_left(draft) < 1:
        details.append(Detail("number", life.id, draft.scores[life.id], 1))
        draft.scores[life.id] = 1
    draft.trackers = {k: n for k, n in draft.trackers.items() if not game.trackers[k].max}
    if (text := game.text_named(career.title_into or "")) and not draft.text(text.id):
        draft.set_text(text.id, suggested_title(career, draft))
    move = Move(dice, plan.library)
    machine.resume_after(career, draft, move)
    premade.play_out(draft, plan, move)
    return machine.finish(draft), details + [d for event in move.events for d in event.details]
