"""Bringing back a character who is dead or retired."""

from rules.characters import legality
from rules.characters.character import Character
from rules.creation import machine, premade
from rules.creation.draft import Draft, Move, Plan, Progress
from rules.creation.steps.career.groups import suggested_title
from rules.dice import Dice
from rules.games.lists import NAME
from rules.history.events import Detail, Event
from rules.play import trackers
from rules.refusal import Refusal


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
    game, career = character.game, character.game.career
    plan = Plan(dice, texts={NAME: character.name})
    assert career is not None
    draft, details = Draft.load(game, character.stored()), []
    draft.died_in_creation, draft.career = False, Progress(group="Survivor")
    if promised := draft.promised:
        draft.bonuses, draft.offered, draft.promised = promised.bonuses, promised.offered, None
    if draft.name.startswith("Unnamed"):
        # Or a name from a table would be added to it.
        draft.name = ""
    if (life := career.life_score(game)) and career.life_left(draft) < 1:
        details.append(Detail("number", life.id, draft.scores[life.id], 1))
        draft.scores[life.id] = 1
    draft.trackers = {k: n for k, n in draft.trackers.items() if not game.trackers[k].max}
    if (text := game.text_named(career.title_into or "")) and not draft.text(text.id):
        draft.set_text(text.id, suggested_title(career, draft))
    move = Move(dice, plan.library)
    machine.resume_after(career, draft, move)
    premade.play_out(draft, plan, move)
    draft.name = draft.name or character.name
    finished = machine.finish(draft)
    try:
        # A file does not say what was promised, so an import may be left with nothing to pick.
        legality.require_legal(finished)
    except Refusal as refusal:
        raise Refusal(f"{refusal} Change that first, and then bring them back.") from None
    return finished, details + [d for event in move.events for d in event.details]
