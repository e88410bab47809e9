"""Each recorded draft and character, read from the upgraded database by the rules alone."""

import sqlite3
from contextlib import closing

import pytest

from bot.sessions import Undoable
from bot.store import characters, grants, library
from bot.store.campaigns import Scope
from rules.characters.exports import exported
from rules.characters.legality import require_legal
from rules.characters.sheets import summary_of
from rules.creation import machine
from rules.creation.draft import Draft, Move, Plan
from rules.library import Library
from rules.prompts import Action
from tests.dice import ScriptedDice
from tests.fixtures.released import SERVER_ID, recorded, restore
from tests.samples import imported, tripper

every_draft = pytest.mark.parametrize(("version", "seen"), recorded("drafts"))
every_character = pytest.mark.parametrize(("version", "seen"), recorded("characters"))


def stored(db, seen):
    record = characters.get(db, seen["server_id"], seen["character_id"])
    return record, Library(lambda catalogue_id: library.entries(db, record.scope, catalogue_id))


def summary(db, record):
    return db.execute("SELECT summary FROM characters WHERE id = ?", (record.id,)).fetchone()[0]


def play_on(draft, catalogues, until=lambda asked: False):
    """Automatic moves until that prompt or the end. Returns the turn, which knows of any dice."""
    turn, plan = (
        Move(ScriptedDice(seed=1), catalogues),
        Plan(ScriptedDice(seed=2), 0, library=catalogues),
    )
    while (asked := machine.prompt(draft, catalogues)) and not until(asked):
        machine.play(draft, asked, draft.game.steps[draft.step].automatic(draft, asked, plan), turn)
    return turn


@every_draft
def test_a_draft_is_listed_at_its_step_and_ends_legal_from_there_or_after_each_back(
    upgraded, version, seen
):
    record, catalogues = stored(upgraded[version], seen)
    draft = record.draft()
    asked = machine.prompt(draft, catalogues)
    assert asked.for_gm == seen["for_gm"]
    listed_as = f"step {asked.step} of {asked.steps}, {asked.title}"
    assert summary(upgraded[version], record) == listed_as
    choices = record.undo.split("\n") if record.undo else []
    assert bool(choices) == ("Back" in seen["buttons"])
    places = [draft.clone()]
    for choice in reversed(choices):
        draft = machine.go_back(draft, Draft.load(record.game, Undoable.read(choice).state))
        assert draft.place != places[-1].place
        places.append(draft.clone())
    for place in places:
        play_on(place, catalogues)
        require_legal(machine.finish(place))


@pytest.mark.parametrize(
    ("character_id", "texts"),
    [
        (64, {"concept": "A hacker who read one file too many"}),
        (
            50,
            {
                "birth_month": "Month 1, the Crane (aloof)",
                "downfall": "Corruption",
                "personal_item": "Half-full bottle of hot sauce",
            },
        ),
    ],
)
def test_a_draft_keeps_its_concept_or_its_past(upgraded, character_id, texts):
    draft = characters.get(upgraded[1], SERVER_ID, character_id).draft()
    assert draft.texts.items() >= texts.items()


@every_draft
def test_a_send_back_rerolls_and_doubles_nothing(upgraded, version, seen):
    record, catalogues = stored(upgraded[version], seen)
    draft = record.draft()
    play_on(draft, catalogues, until=lambda _: draft.step in ("approval", "sign_off"))
    if not draft.step:
        assert not (draft.alive and draft.house_rules["gm_signs_off"])
        return
    approved = draft.clone()
    play_on(approved, catalogues)
    sending_back = Action("send_back", fields={"note": "Again"})
    machine.play(
        draft, machine.prompt(draft, catalogues), sending_back, Move(ScriptedDice(), catalogues)
    )
    assert not play_on(draft, catalogues).rolled
    for part in ("scores", "skills", "trackers", "lists"):
        assert getattr(draft, part) == getattr(approved, part)


@pytest.mark.parametrize(
    ("character_id", "has_rolled"), [(1, False), (2, True), (18, False), (19, True), (64, False)]
)
def test_discarding_counts_only_where_dice_were_rolled(upgraded, character_id, has_rolled):
    assert characters.get(upgraded[1], SERVER_ID, character_id).draft().has_rolled == has_rolled


@every_character
def test_a_character_is_legal_and_exports_all_that_it_did(upgraded, version, seen):
    record, _ = stored(upgraded[version], seen)
    character = record.character()
    require_legal(character)
    now, then = exported(character), dict(seen["export"])
    assert now.pop("house_rules").items() >= then.pop("house_rules").items()
    assert now.items() >= then.items()
    assert summary(upgraded[version], record) == summary_of(character)


@every_character
def test_an_old_export_imports_as_the_same_character(upgraded, version, seen):
    record, _ = stored(upgraded[version], seen)
    assert exported(imported(seen["export"])) == exported(record.character())


@pytest.mark.parametrize(("version", "seen"), recorded("unlisted"))
def test_a_pending_import_or_unkept_npc_is_still_legal(upgraded, version, seen):
    record, _ = stored(upgraded[version], seen)
    require_legal(record.character())
    assert record.character().name == seen["name"]


def test_skills_that_were_granted_inform_later_suggestions(upgraded):
    granted = dict(grants.latest(upgraded[1], Scope(SERVER_ID), "d100/skills"))
    hacker = granted["A hacker who read one file too many"]
    assert hacker == ("Investigation", "Computers", "Athletics", "Perception")


def test_skills_that_format_1_told_apart_stay_apart():
    skills = {"Rifle": 1, "Weapon (Long Rifle)": 2, "Melee": 1, "Helm": 1, "Helm!": 3}
    assert imported(tripper(skills=skills)).skills == skills


def test_cards_posted_by_the_first_release_can_still_be_found(upgraded, tmp_path):
    with closing(sqlite3.connect(restore(1, tmp_path / "db"))) as released:
        query = "SELECT card_message_id, card_channel_id, 'request:' || id FROM requests"
        cards = released.execute(f"{query} WHERE card_message_id ORDER BY 1").fetchall()
    assert cards
    query = "SELECT message_id, channel_id, subject FROM panels ORDER BY 1"
    assert upgraded[1].execute(query).fetchall() == cards
