"""Night Tripper, by Chris P Wolf: a science-fiction lifepath that you may not survive."""

from rules.engine import Game, Method
from rules.night_tripper import autopilot, creation, reference, skills, steps
from rules.night_tripper.character import Tripper
from rules.night_tripper.draft import Lifepath
from rules.night_tripper.tables import NightTripperRules

GAME = Game(
    id="night-tripper",
    title="Night Tripper",
    colour=0x6C5CE7,
    credit="Night Tripper is by Chris P Wolf (night-tripper.fun). Muster is unofficial.",
    methods=[
        Method("roll", "Lifepath", "Science fiction. Roll through a career, if you can survive it.")
    ],
    house_rules=NightTripperRules,
    draft=Lifepath,
    character=Tripper,
    begin=creation.begin,
    prompt=steps.prompt,
    act=creation.act,
    finish=creation.finish,
    autopilot=autopilot.autopilot,
    shelves=[skills.GROUPS],
    topics=reference.topics,
    all_skills=skills.all_skills,
)
