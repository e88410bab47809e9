"""A d100 roll-under game, rolled or point-buy. Its text names neither itself nor its author."""

from rules.d100 import autopilot, creation, reference, shelves, steps
from rules.d100.character import Adventurer
from rules.d100.draft import Build
from rules.d100.tables import D100Rules
from rules.engine import Game, Method

GAME = Game(
    id="d100",
    title="d100",
    colour=0x1F8A80,
    credit="The starter skills and techniques are Muster’s own.",
    methods=[
        Method(
            "roll",
            "Rolled",
            "Any setting. The GM grants your skills, and the dice decide your numbers.",
            "By default, stats total 544.8 on average and skills 300.",
        ),
        Method(
            "point-buy",
            "Point-buy",
            "The same game with no dice. You share out a fixed number of points.",
            "By default, stats total 490 and skills 240, so weaker than rolled.",
        ),
    ],
    house_rules=D100Rules,
    draft=Build,
    character=Adventurer,
    begin=creation.begin,
    prompt=steps.prompt,
    act=creation.act,
    finish=creation.finish,
    autopilot=autopilot.autopilot,
    shelves=[shelves.SKILLS, shelves.TECHNIQUES],
    topics=reference.topics,
    all_skills=shelves.all_skills,
)
