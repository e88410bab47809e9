"""After an upgrade people see what they saw before, and the buttons on their screens answer."""

import re

import pytest

from rules.creation.draft import Draft
from rules.games.built_in import BUILT_IN_GAMES
from tests.bot.commands.test_privacy import whole_history
from tests.bot.commands.test_text_and_size import read_all_pages
from tests.fixtures.released import FORMATS, SERVER_ID

every_format = pytest.mark.parametrize("version", FORMATS)
format_1 = pytest.mark.parametrize("version", [1])
# Headings that format 1's screens had, and lines that say who is looking or where.
_NOT_FACTS = re.compile(r"(Goal|Look|Stats|Skills)$|Page \d|<t:|Only someone|\u200b")


def here(table, section):
    return [seen for seen in table.seen[section] if seen["server_id"] == SERVER_ID]


def missing(before, now):
    # When it happened is given at the top of each page, wherever that falls.
    lines = re.sub(r", <t:\d+:R>", "", before).splitlines()
    return [line for line in lines if line not in now and not _NOT_FACTS.match(line)]


def facts_in(step):
    """A step's names, numbers and dice, one a line, without what is only a matter of layout."""
    # `test_stored` looks for the past and the concept, and derived values follow from the stats.
    step = re.sub(r"\nPast\n.*\n.*|\n(Concept|From your stats)\n.*", "", step)
    lines = [line for line in step.splitlines() if not line.endswith((".", "?"))]
    facts = re.sub(r"(?:, )?(\d+) credits", r"\nCredits \1", "\n".join(lines))
    # A suggested title stands where the group did.
    return re.sub(r".*, (?=aged)| · |, ", "\n", facts)


async def press_old(person, custom_id):
    """Press a button on a message that the bot posted before the upgrade."""
    table = person.table
    posted = await table.env.bot.get_channel(table.channel.id).send("From before")
    old = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
    table.env.backend.get_message(table.channel.id, posted.id).components = [
        {"type": 1, "components": [old]}
    ]
    return await person.press("Old")


@every_format
async def test_every_draft_resumes_with_its_numbers_dice_and_choices(table):
    for seen in here(table, "drafts"):
        shown = await table.member(seen["owner_id"]).slash("newchar")
        # Not every step shows the numbers kept earlier, so they are also read from the draft.
        ((state,),) = table.query("SELECT state FROM characters WHERE id = ?", seen["character_id"])
        draft = Draft.load(BUILT_IN_GAMES[seen["game"]], state)
        kept = [f"{name} {n}" for name, n in (draft.scores | draft.skills).items()]
        now = "\n".join([shown.text, *kept])
        assert not missing(facts_in(seen["text"]), now), seen["description"]
        for placeholder, chosen in seen["menus"].items():
            options = table.member(seen["owner_id"]).find(placeholder)[1]["options"]
            assert [o["label"] for o in options if o.get("default")] == chosen


@every_format
async def test_every_sheet_and_history_says_all_that_it_did(table):
    for seen in here(table, "characters"):
        which = {"character": f"id:{seen['character_id']}"}
        reader = table.gm if seen["origin"] == "npc" else table.member(seen["owner_id"])
        sheet = await read_all_pages(reader, await reader.slash("sheet", **which))
        if seen["export"]["notes"]:
            sheet += (await reader.press("Notes")).text
        if seen["origin"] == "npc":
            # A kept NPC is headed by all the GMs, rather than by the one who kept it.
            for key in ("sheet", "history"):
                seen[key] = seen[key].replace("Morgan · ", "The GMs · ")
        assert not missing(seen["sheet"], sheet), seen["description"]
        history = await whole_history(table.gm, **which)
        lines = seen["history"].replace("Edited\nNotes ·", "Notes changed\nNotes ·")
        assert not missing(lines, history), seen["description"]


@every_format
async def test_erased_notes_are_not_for_the_table_to_read(table):
    for erased in table.seen["erased_notes"]:
        which, line = {"character": f"id:{erased['character_id']}"}, erased["text"].split("\n")[0]
        assert line in await whole_history(table.gm, **which)
        assert line not in await whole_history(table.ben, **which)


@every_format
async def test_crews_read_as_they_did(table):
    for seen in here(table, "crews"):
        # The starter lists may have grown.
        before = seen["text"].partition("\nNobody has")[0]
        assert not missing(before, (await table.gm.slash("crew", name=seen["name"])).text)


@format_1
async def test_settings_still_apply(table):
    setup = await table.admin.slash("gm setup")
    assert "1 switched off" in setup
    assert "changed in Night Tripper and d100" in setup
    assert (await table.ada.slash("newchar", game="d100", method="point-buy")).refused
    await table.ben.slash("newchar", game="d100", method="roll")
    rule = "json_extract(state, '$.house_rules.stat_points')"
    assert table.query(f"SELECT {rule} FROM characters ORDER BY id DESC LIMIT 1") == [(500,)]


@every_format
async def test_every_waiting_request_can_be_decided(table):
    for seen in here(table, "requests"):
        await table.gm.slash("gm queue")
        card = await table.gm.pick_values("Open a request", [str(seen["request_id"])])
        if "no longer fits the sheet. That is what the sheet says already" in card:
            await table.gm.fill("Send back", note="Done already")
        else:
            assert "no longer fits" not in card
            await table.gm.forward()
            if "Suggest" in " ".join(card.labels):
                await table.gm.forward()
        assert not table.query("SELECT 1 FROM requests WHERE id = ?", seen["request_id"]), seen


@format_1
async def test_an_old_change_card_shows_its_change_again_and_an_import_card_approves(table):
    redrawn = await press_old(table.gm, "change!:51:00000000")
    assert "SPD" in redrawn
    assert "Muster was updated" in redrawn
    assert not table.query("SELECT title FROM requests WHERE title LIKE 'Change:%'")
    assert "Change approved" in await table.gm.press("Approve")
    assert "Import approved" in await press_old(table.gm, "import!:22")
    assert "Sent back" in await table.gm.submit(await press_old(table.gm, "refuse:58"), note="No")


@every_format
async def test_the_last_throw_can_be_rerolled_and_the_last_change_undone(table):
    for seen in here(table, "characters"):
        # Any of them makes the others stale.
        for custom_id in list(seen["live_buttons"])[-1:]:
            outcome = await press_old(table.member(seen["owner_id"]), custom_id)
            assert ("Undone" if custom_id.startswith("undo") else "Rerolled the") in outcome


@format_1
@pytest.mark.parametrize("route", ["act:46:{}:0:serve:", "back:46:{}", "page:46:{}:1"])
async def test_an_old_wizard_button_changes_nothing_and_brings_up_the_step(table, route):
    ((owner_id, revision),) = table.query("SELECT owner_id, revision FROM characters WHERE id = 46")
    player, before = table.member(owner_id), table.everything_stored()
    assert "Serve term 1" in (await press_old(player, route.format(revision - 1))).labels
    assert table.everything_stored() == before
    assert "Free skill" in await player.press("Back")
    assert "Skill group" in await player.press("Back")


@format_1
@pytest.mark.parametrize(
    "route", ["sheet:33:0", "history:33", "card:33", "crew:1:0", "crew.edit:1:ship"]
)
async def test_the_buttons_of_old_sheets_and_crew_panels_work(table, route):
    ((owner_id,),) = table.query("SELECT owner_id FROM characters WHERE id = 33")
    assert not (await press_old(table.member(owner_id), route)).refused


@format_1
async def test_a_refused_form_reopens_with_what_was_typed(table):
    for refused, command in zip(
        table.seen["refused_forms"], ("newchar", "character edit"), strict=True
    ):
        player = table.member(refused["user_id"])
        await player.slash(command)
        assert (await player.press(refused["form"])).prefilled == refused["typed"]


@format_1
@pytest.mark.parametrize("changes", ["UPDATE library SET name = 'Cooking' WHERE key = 'brewing'"])
async def test_a_servers_own_entries_stand_in_for_starters_added_since(table):
    await table.gm.slash("gm library")
    first = await table.gm.pick("Choose another list", "d100 skills")
    lines = (await read_all_pages(table.gm, first)).splitlines()
    assert [line for line in lines if line.startswith("Cooking")] == ["Cooking · Strong drink"]
    assert [line for line in lines if line.startswith("Herbalism")] == ["Herbalism"]
    before = table.seen["servers"][0]["library"]["d100/skills"].splitlines()
    assert {line for line in before if " · " in line} - {*lines} == {"Distilling · Strong drink"}
