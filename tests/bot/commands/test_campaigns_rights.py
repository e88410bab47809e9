"""Every command and control, tried by the GM of the other campaign.

The lists come from the command tree and the routes. A new one has to refuse the other GM while it
lets in whoever has the right, or else be listed here as open to any member.
"""

import json
import re
from contextlib import closing
from copy import copy
from inspect import signature
from itertools import product
from random import Random
from typing import NamedTuple

import pytest
from discord import AppCommandOptionType, ChannelType, app_commands

from bot.interactions import routes
from bot.interactions.context import Context
from bot.interactions.replies import Message
from bot.store import campaigns, files
from rules.dice import Dice
from rules.games.built_in import BUILT_IN_GAMES
from rules.refusal import Refusal
from tests.game_files import delve, offer, upload
from tests.samples import adventurer, tripper
from tests.screens import controls_of, markup_of

# In every private text of the campaign that is being tried.
SECRET = "Zzsecret"

# What any member may do. The other GM must get from these just what they would as no GM at all.
OPEN_ROUTES = {
    *("cancel", "roll.reveal", "rules", "rules.game", "rules.page"),
    *("mydata.get", "mydata.erase", "mydata.erase!"),
    *("sheet", "card", "pdf", "history", "history.page", "list", "list.open"),
    *("party", "party.refresh", "party.open"),
    *("crew", "crews", "crews.for", "crews.page", "crews.look", "crew.new", "crew.join"),
    *("fight.join", "fight.panel"),
    # These reach only the member's own upload or requests.
    *("requests", "import.choices", "import.take", "import.done"),
}
OPEN_COMMANDS = {
    *("help", "rules", "mydata", "roll", "newchar", "crew", "campaign show", "campaign move"),
    *("sheet", "character list", "character history", "character export", "character import"),
    # It brings the board down. Starting one is for a GM.
    "fight",
}


class Trial(NamedTuple):
    """A campaign with one of everything, and the GM of the other."""

    table: object
    campaign: object
    rivals_campaign: object
    gm: object
    owner: object
    rival: object
    known: dict


def as_file(sheet):
    return "c.json", json.dumps(sheet).encode()


async def furnish(gm, owner, maker, elsewhere, side):
    await offer(gm, delve())
    await upload(gm, delve(top=17))
    await owner.at(elsewhere.channel).bring(adventurer(name="Rover"), elsewhere)
    await owner.slash("campaign move", character="Rover")
    await owner.slash("character import", file=as_file(tripper(name="Waiting")))
    await owner.bring(tripper(name="Elder", retired=True), gm)
    await owner.bring(tripper(conditions={"Tired": 1}), gm)
    await owner.slash("attack", target="a drone", range="30 m")
    await owner.bring(adventurer(notes=SECRET), gm)
    await owner.slash("character edit")
    await owner.fill("Stat", what="CON", value="+5")
    await owner.slash("crew")
    await owner.fill("Form a crew", name="Herons")
    await gm.slash("gm npc", game="d100")
    await gm.press("Keep")
    await gm.slash("gm npc", game="d100", count=2)
    await gm.at(side).slash("fight", game="night-tripper")
    await gm.slash("fight", game="d100")
    await owner.press("Join", "fight")
    await gm.fill("Add foes", foes="2 bandits, skill 55, hp 9")
    await gm.slash("attack", character="Bandit 1", target="Mira", damage="1d4", modifier=100)
    await gm.slash("track", what="XP", change="+1", character="Mira, Vale")
    await owner.slash("newchar", game="night-tripper")
    await owner.press("Roll")
    await maker.slash("newchar", game="d100", method="roll")
    await maker.forward(name="Juno")


def arguments_for(table, scope, people):
    """For each name that a route's argument can have, the values that mean something here."""

    def column(sql):
        return [row[0] for row in table.query(sql)]

    here = f"WHERE campaign = {scope.campaign}"
    return {
        "character_id": column(f"SELECT id FROM characters {here}"),
        "request_id": column(f"SELECT id FROM requests {here}"),
        "crew_id": column(f"SELECT id FROM crews {here}"),
        "fight_id": column(f"SELECT id FROM fights {here}"),
        "attack_id": column("SELECT id FROM attacks"),
        "group_id": column("SELECT DISTINCT group_id FROM group_changes"),
        "version": column("SELECT version FROM games"),
        "at": column(f"SELECT revision || '.0' FROM characters {here} AND status = 'creating'"),
        "owner_id": [people.owner.id],
        "gm_id": [people.gm.id],
        "last": [10**12],
        "key": [1, 2],
        "npcs": [False, True],
        "mode": ["damage", "npc", "remove"],
        "game_id": ["delve"],
        "offer_id": ["d100/roll"],
        "catalogue_handle": ["d100/skills"],
        "choice": ["take"],
    }


@pytest.fixture(params=["Main", "Frostmarch"])
async def trial(request, table, club):
    gm, rival = (club.morgan, club.robin) if request.param == "Main" else (club.robin, club.morgan)
    owner = club.ada.at(gm.channel)
    await table.env.bot.get_channel(gm.channel.id).create_thread(
        name="Side", type=ChannelType.public_thread
    )
    await furnish(gm, owner, club.ben.at(gm.channel), rival, *gm.channel.threads)
    other = "Frostmarch" if request.param == "Main" else "Main"
    made = Trial(table, club.campaign(request.param), club.campaign(other), gm, owner, rival, {})
    await table.env.bot.database.write(
        lambda db: db.execute(
            "UPDATE characters SET name = :name, name_key = lower(:name),"
            " state = json_set(state, '$.name', :name) WHERE origin = 'npc'",
            {"name": SECRET},
        )
    )
    return made._replace(known=arguments_for(table, made.campaign.scope, made))


async def test_the_other_gm_is_refused_everything(trial):
    await try_every_command(trial)
    await try_every_control(trial)


def stored(table):
    names = [name for (name,) in table.query("SELECT name FROM sqlite_master WHERE type = 'table'")]
    kept = [name for name in names if name not in ("outbox", "panels", "sqlite_sequence")]
    with closing(files.connect(table.path)) as db:
        return [db.execute(f"SELECT * FROM {name}").fetchall() for name in kept]


# Commands

_TYPED = {"game": "d100", "skill": "STR", "what": "HP", "change": "-1", "dice": "1d6"}


def required_options(command):
    return {
        option.display_name: as_file(tripper())
        if option.type is AppCommandOptionType.attachment
        else _TYPED.get(option.name, "Anything")
        for option in command.parameters
        if option.required
    }


async def try_every_command(trial):
    table, at_home = trial.table, trial.rival
    visiting = at_home.at(trial.gm.channel)
    tree = table.env.bot.tree.walk_commands()
    commands = {c.qualified_name: c for c in tree if isinstance(c, app_commands.Command)}
    assert commands.keys() >= OPEN_COMMANDS
    ((mira,),) = table.query("SELECT id FROM characters WHERE name = 'Mira'")
    ((npc,),) = table.query("SELECT id FROM characters WHERE origin = 'npc' AND status = 'ready'")
    before = stored(table)
    for name, command in commands.items():
        options, is_open = required_options(command), name in OPEN_COMMANDS
        if command.get_parameter("character"):
            attempts = [(visiting, f"id:{npc}"), (at_home, f"id:{npc}"), (at_home, f"id:{mira}")]
            for person, typed in attempts + ([] if is_open else [(visiting, "Mira")]):
                outcome = await person.slash(name, **options | {"character": typed})
                assert outcome.refused, (name, typed, outcome)
                assert SECRET not in outcome, name
            assert SECRET not in str(await visiting.suggestions(name, "character", "z")), name
        elif not is_open:
            assert "Only a GM of" in await visiting.slash(name, **options), name
    for name, options in {
        "gm games": {"file": ("game.toml", delve("other", "Other"))},
        "fight": {"initiative": "1d4"},
        "track": {"what": "HP", "change": "-1", "character": "party"},
        "attack": {"target": "Mira", "character": "Bandit 1"},
    }.items():
        assert (await visiting.slash(name, **options)).refused, name
    assert stored(table) == before

    for name in sorted(OPEN_COMMANDS):
        options = required_options(commands[name])
        options |= {"character": "Mira"} if commands[name].get_parameter("character") else {}
        outcome = await visiting.slash(name, **options)
        assert SECRET not in outcome, name
        if name == "character export":
            assert SECRET.encode() not in (await outcome.file())[1]


# Controls


class Pressing:
    """Runs handlers on a person's real interaction, and takes back what each one saves."""

    def __init__(self, table, db):
        self.table, self.db, self.interactions = table, db, {}

    async def meet(self, person):
        """Keep the interaction of a real click of theirs, on a private message."""
        await person.slash("mydata")

        def keep(interaction):
            # As it arrives, since it loses its message once it has been answered.
            self.interactions[person] = copy(interaction)
            return True

        seen = self.table.env.bot.wait_for("interaction", check=keep)
        await person.press("Delete everything")
        await seen

    def press(self, person, handler, control_id, arguments, value, *, as_nobody=None):
        interaction = copy(self.interactions[person])
        boxes = [{"component": {"custom_id": key, "value": text}} for key, text in _TYPED.items()]
        interaction.data = {"custom_id": control_id, "values": [value], "components": boxes}
        db = self.db
        db.execute("BEGIN IMMEDIATE")
        try:
            if as_nobody:
                campaigns.save(db, as_nobody._replace(settings=campaigns.CampaignSettings()))
                campaigns.name_gms(db, as_nobody.scope, {})
            context = Context(interaction, self.table.env.bot.database, db, Dice(Random(1)))
            if hasattr(handler, "prepare"):
                arguments = [*arguments, None]
            return "answered", [_as_seen(step) for step in handler(context, *arguments)]
        except Refusal as refusal:
            return "refused", str(refusal), _as_seen([getattr(refusal, "current", None)])
        except Exception as error:
            # Past the check of rights, a handler may choke on made-up arguments.
            return "failed", repr(error)
        finally:
            db.execute("ROLLBACK")


def _as_seen(operation):
    seen = []
    for part in operation:
        if isinstance(part, Message):
            embeds, rows = (
                [e.to_dict() for e in part.embeds],
                [{"components": r} for r in part.rows],
            )
            drawn = {"content": part.content, "embeds": embeds, "components": rows}
            controls = [(c.get("label"), c.get("options")) for c in controls_of(drawn)]
            seen.append((markup_of(drawn), controls, part.private))
        elif part is not None:
            seen.append(re.sub(r"\d{11,}", "", repr(part)))
    return seen


_MENUS_OF_RECORDS = {
    **dict.fromkeys(("list.open", "switch.pick"), "character_id"),
    **dict.fromkeys(("queue.open", "requests.pick"), "request_id"),
}


def menu_values(trial, name):
    known = trial.known
    if name in _MENUS_OF_RECORDS:
        return known[_MENUS_OF_RECORDS[name]]
    return {
        "setup.other": [trial.campaign.scope.campaign],
        "setup.rule": ["d100/rule/1"],
        "setup.channel": [trial.rival.channel.id],
        "import.take": [0],
        "fight.pick": [1, 2],
        "fight.declare": BUILT_IN_GAMES["night-tripper"].file.fight.actions[:1],
        "party.open": known["character_id"],
        "crews.look": known["crew_id"],
        "rules.game": ["d100"],
    }.get(name, ["delve"])


def presses(trial, route):
    """Each way of filling the route's id and menu. An argument with no known values is blank."""
    names = list(signature(route.on_click).parameters)[1:]
    choices = [
        [kind(value) for value in trial.known[name]] if name in trial.known else [kind()]
        for name, kind in zip(names, route.argument_types, strict=True)
    ]
    return product(product(*choices), map(str, menu_values(trial, route.name)))


async def try_every_control(trial):
    assert routes.ROUTES.keys() >= OPEN_ROUTES
    rival, faults = trial.rival.at(trial.gm.channel), set()
    with closing(files.connect(trial.table.path)) as db:
        pressing = Pressing(trial.table, db)
        for person in (rival, trial.gm, trial.owner):
            await pressing.meet(person)
        for route in routes.ROUTES.values():
            for handler in filter(None, (route.on_click, route.on_submit)):
                faults |= {(route.name, f) for f in _faults(trial, pressing, rival, route, handler)}
    assert not faults, "\n".join(map(str, sorted(faults)))


def _faults(trial, pressing, rival, route, handler):
    is_open, has_let_in = route.name in OPEN_ROUTES, False
    # An old message of a character that has moved carries the mark of the campaign that it left.
    names = {*signature(handler).parameters, _MENUS_OF_RECORDS.get(route.name)}
    follows_record = names & {"character_id", "request_id"}
    marks = [trial.campaign, *([trial.rivals_campaign] if follows_record else [])]
    for (arguments, value), mark in product(presses(trial, route), marks):
        press = handler, f"@{mark.scope.campaign:x}~{route.id(*arguments)}", arguments, value
        got = pressing.press(rival, *press)
        if SECRET in str(got):
            yield "shows a secret"
        if is_open:
            if got != pressing.press(rival, *press, as_nobody=trial.rivals_campaign):
                yield "gives more than to any member"
            has_let_in |= got[0] != "failed"
        elif got[0] != "refused":
            yield f"is not refused: {str(got)[:150]}"
        elif not has_let_in:
            has_let_in = any(pressing.press(p, *press) != got for p in (trial.gm, trial.owner))
    if not has_let_in:
        yield "lets nobody in with these arguments, so its refusal proves nothing"
