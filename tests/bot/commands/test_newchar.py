import discord
import pytest

from tests.samples import BLANK_TEXTS
from tests.screens import FLOWS, as_read, forward_button, markup_of
from tests.table import payload_of

FINISHED = "PDF to print"


async def start_career(table, *dice):
    await table.ada.slash("newchar", game="night-tripper")
    table.dice.script(3, 4, 3, 4, *dice)
    for label in ("Roll", "Spacer", "Helm"):
        await table.ada.press(label)


async def ask_for_skills(player, name="Mira", method="roll"):
    await player.slash("newchar", game="d100", method=method)
    return await player.fill("Name and concept", name=name, concept="A fast-talking merchant")


def next_move(table):
    waits_for_gm = "For a GM" in markup_of(table.ada.latest)
    return table.gm if waits_for_gm else table.ada, forward_button(table.ada.latest)["label"]


@pytest.mark.parametrize(("game", "method"), FLOWS)
async def test_each_flow_survives_a_restart_at_every_step_and_inside_every_form(
    table, game, method
):
    outcome = await table.ada.slash("newchar", game=game, method=method)
    while FINISHED not in outcome.labels:
        await table.restart()
        presser, label = next_move(table)
        outcome = await presser.press(label)
        if outcome.result.modal:
            await table.restart()
            outcome = await presser.submit(outcome, name="Dr. Vale")
        assert not outcome.private
    await table.restart()
    sheet = await table.ada.slash("sheet")
    assert "Dr. Vale" in sheet
    assert not sheet.private


@pytest.mark.parametrize(("game", "method"), FLOWS)
async def test_strangers_and_repeated_clicks_change_nothing_at_any_step(table, game, method):
    outcome = await table.ada.slash("newchar", game=game, method=method)
    saved = []

    async def remember():
        saved[:] = table.everything_stored()

    while FINISHED not in outcome.labels:
        presser, label = next_move(table)
        await remember()
        for stranger in {table.ben, table.ada, table.gm} - {presser}:
            assert (await stranger.press(label)).refused
        assert table.everything_stored() == saved
        if label.endswith("…") or label == "Start again":
            outcome = await presser.forward()
            continue
        outcome, repeat = await presser.press_twice(label, between=remember)
        assert repeat.private
        assert "already done" in repeat
        assert table.everything_stored() == saved
        presser.dismiss_private_messages()
        table.ada.dismiss_private_messages()


async def test_a_stale_click_shows_the_roll_and_the_current_step_which_can_be_played_on(table):
    await start_career(table, 5, 5, 1, 5, 5, 1)
    _, repeat = await table.ada.press_twice("Serve term 1")
    assert "5 + 5 = 10" in repeat
    assert "Serve term 2" in repeat.labels
    await table.ada.press("Serve term 2")
    assert any("Term 2 · Spacer" in (e.title or "") for m in table.ben.history() for e in m.embeds)


async def test_a_stale_press_brings_an_older_panel_up_to_date(table):
    await start_career(table, 5, 5, 1)
    older, _ = table.ada.find("Serve term 1")
    await table.ada.slash("newchar")
    await table.ada.press("Serve term 1")
    await table.ada.press("Serve term 1")
    (refreshed,) = [payload_of(m) for m in table.ben.history() if m.id == older.id]
    assert "5 + 5 = **10**" in markup_of(refreshed)
    assert forward_button(refreshed)["label"] == "Serve term 2"


async def test_discard_on_the_old_panel_of_a_finished_character_is_refused_and_taken_away(table):
    await table.ada.slash("newchar", game="d100", method="roll")
    await table.ada.make("d100")
    late = await table.ada.press("Discard")
    assert late.refused
    assert "Discard" not in late.labels


async def refuse_then_mend(person, label, key, bad, good, **others):
    refusal = await person.fill(label, **{key: bad}, **others)
    assert refusal.refused
    await person.table.restart()
    reopened = await person.press("Try again")
    assert reopened.prefilled.items() >= {key: bad, **others}.items()
    outcome = await person.submit(reopened, **{key: good})
    assert not outcome.refused
    person.dismiss_private_messages()
    in_public = [message for message in person.history() if message.components]
    assert len(in_public) == 1, "the public panel should have moved on, and only it"
    return outcome


async def test_every_night_tripper_form_can_be_refused_and_reopens_as_typed(table):
    await table.configure(house_rules={"night-tripper": {"gm_signs_off": True}})
    await start_career(table)
    await table.ada.press("End career")
    await refuse_then_mend(table.ada, "Name your", "name", " ", "Vale", detail="Very tall")
    await refuse_then_mend(table.ada, "Set a goal", "goal", "\u200b", "Get rich")
    await refuse_then_mend(table.gm, "Send back", "note", " ", "Again")
    await table.ada.fill("Name your")
    await table.ada.fill("Set a goal")
    assert "Get rich" in await table.gm.press("Approve")
    assert table.query("SELECT * FROM refused_forms") == []


@pytest.mark.parametrize("method", ["roll", "point-buy"])
async def test_every_d100_form_can_be_refused_and_reopens_as_typed(table, method):
    ada, gm = table.ada, table.gm
    await ada.slash("newchar", game="d100", method=method)
    await refuse_then_mend(ada, "Name and", "concept", " ", "A scout", name="Mira")
    await refuse_then_mend(gm, "Send back", "note", " ", "Say more")
    await ada.fill("Name and")
    await refuse_then_mend(gm, "Type skills", "names", "A, B", "A, B, C, D")
    await gm.press("Grant")
    if method == "roll":
        table.dice.script(*[60] * 4, 50, 55, 60, 65, 70, 75, 80, 85)
        await ada.press("Roll skills")
        await ada.press("Roll stats")
    await refuse_then_mend(ada, "Type numbers", "numbers", "1 2", "85 80 75 70 65 60 55")
    assert "HP 80" in as_read(markup_of(ada.latest))
    await ada.press("Keep these stats")
    if method == "point-buy":
        await refuse_then_mend(ada, "Type numbers", "numbers", "a 99", "a 70, b 50")
        await ada.press("Keep these skills")
    await refuse_then_mend(ada, "Type techniques", "names", "X, X, X", "X, Y, Z")
    await ada.press("Send to the GM")
    await refuse_then_mend(gm, "Equipment", "equipment", "x" * 91, "Rope; Lamp")
    await gm.press("Approve")
    character = await ada.exported()
    assert list(character["skills"]) == ["A", "B", "C", "D"]
    assert (character["techniques"], character["equipment"]) == (["X", "Y", "Z"], ["Rope", "Lamp"])


@pytest.mark.parametrize("blank", BLANK_TEXTS)
async def test_a_blank_name_is_refused(table, blank):
    assert "Name: This can’t be blank" in await ask_for_skills(table.ada, blank)


async def test_what_is_left_out_is_asked_by_buttons(table):
    everything = await table.ada.slash("newchar")
    assert everything.labels == ["Night Tripper", "d100, rolled", "d100, point-buy"]
    assert (await table.ben.press("Night Tripper")).refused
    assert (await table.ada.slash("newchar", game="d100")).labels == everything.labels[1:]
    assert "no point-buy method" in await table.ada.slash(
        "newchar", game="night-tripper", method="point-buy"
    )
    assert "Concept" in await table.ada.slash("newchar", method="point-buy")


async def test_newchar_resumes_after_a_month_and_discarding_takes_a_confirmation(table):
    await start_career(table)
    await table.env.advance_time(31 * 24 * 3600)
    assert "Serve term 1" in (await table.ada.slash("newchar", game="d100")).labels
    assert (await table.ben.press("Discard")).refused
    await table.ada.press("Discard")
    await table.ada.press("Cancel")
    assert len(table.query("SELECT * FROM characters")) == 1
    await table.ada.press("Discard")
    await table.ada.press("Discard it")
    assert table.query("SELECT * FROM characters") == []
    assert "was discarded" in await table.ada.press("Serve term 1")


async def test_back_undoes_choices_but_never_a_roll(table):
    await start_career(table, 5, 5, 1)
    assert "Free skill" in await table.ada.press("Back")
    assert "Back" not in (await table.ada.press("Back")).labels
    await table.ada.press("Merchant")
    await table.ada.press("Drive")
    after_roll = await table.ada.press("Serve term 1")
    assert "Business 1" in after_roll
    assert "Helm" not in after_roll
    assert "Back" not in after_roll.labels


async def test_a_death_is_kept_and_counted_and_one_click_starts_again(table):
    await start_career(table, 1, 1)
    death = await table.ada.press("Serve term 1")
    assert "killed" in death
    assert death.labels == ["Start again"]
    assert "Unnamed Spacer (dead)" in await table.ada.slash("sheet")
    assert (await table.ben.press("Start again")).refused
    assert "Strength and Agility" in await table.ada.press("Start again")
    await table.ada.press("Roll")
    await table.ada.press("Discard")
    await table.ada.press("Discard it")
    await table.configure(house_rules={"night-tripper": {"survive_creation": True}})
    assert "Attempt 3 (1 died, 1 discarded)" in await table.ada.make("night-tripper")
    assert "Attempt 1" in await table.ada.make("night-tripper", "Second")


async def test_the_card_says_who_can_act_and_records_who_did(table):
    card = await ask_for_skills(table.ada)
    assert "Barter" in card
    assert "Only someone with the Referee role or Manage Server" in card
    assert card.pinged == [table.gm_role.id]
    decision = await table.admin.press("Grant")
    assert "By Sam" in decision
    assert decision.pinged == [table.ada.id]


async def test_a_gm_who_approves_their_own_character_is_named(table):
    await ask_for_skills(table.gm)
    assert "By Morgan, on their own character" in await table.gm.press("Grant")


async def test_a_gm_who_loses_the_role_while_a_form_is_open_is_refused(table):
    await ask_for_skills(table.ada)
    opened = await table.gm.press("Send back")
    await table.configure(gm_role_id=None)
    assert (await table.gm.submit(opened)).refused


async def test_text_is_kept_when_another_gm_changes_the_card_under_an_open_form(table):
    await ask_for_skills(table.ada)
    opened = await table.gm.press("Type skills")
    await table.admin.pick("Pick 4 skills", "Lore")
    assert "changed while your form was open" in await table.gm.submit(opened, names="A, B, C, D")
    await table.gm.fill("Try again")
    assert "A, B, C, D" in await table.gm.press("Grant")


async def test_point_buy_by_controls(table):
    await ask_for_skills(table.ada, method="point-buy")
    await table.gm.press("Grant")
    assert "Points left: 10" in await table.ada.press("-10")
    await table.ada.pick("Choose what", "CON")
    raised = await table.ada.press("+10")
    assert "Points left: 0" in raised
    assert "HP 80" in raised
    assert "STR 60 · CON 80" in await table.ada.press("Keep these stats")


async def test_click_counts_stay_within_their_targets(table):
    for method in ("roll", "point-buy"):
        table.ada.clicks = table.gm.clicks = 0
        await table.ada.make("d100", method=method)
        assert (table.ada.clicks, table.gm.clicks) == ({"roll": 6, "point-buy": 5}[method], 2)
    await table.configure(house_rules={"night-tripper": {"survive_creation": True}})
    counts = []
    while len(counts) < 5:
        table.ada.clicks = 0
        if "4 terms" in await table.ada.make("night-tripper"):
            counts.append(table.ada.clicks)
    # One more for choosing the game by button.
    assert sum(counts) / len(counts) + 1 <= 20


async def test_it_works_in_threads_and_forum_posts(table):
    forum = table.guild.create_forum_channel("posts")
    await table.env.settle()
    await table.env.bot.get_channel(forum.id).create_thread(name="Post", content="Hello")
    await table.env.bot.get_channel(table.channel.id).create_thread(
        name="Side", type=discord.ChannelType.public_thread
    )
    await table.configure(threads=True)
    for place in (forum.threads[0], table.channel.threads[0]):
        assert "Vale" in await table.ada.at(place).make("d100")


async def test_a_dm_gets_a_clear_answer_and_help_works_there(table):
    user = table.ada.actor.user
    for command in ("newchar", "sheet", "gm queue"):
        assert "doesn’t work in a DM" in (await user.slash(command)).response.embeds[0].description
    for command, title in (("help", "Muster"), ("rules", "Rules"), ("mydata", "Your data")):
        assert (await user.slash(command)).response.embeds[0].title == title


async def test_a_gms_press_on_a_players_old_panel_leaves_its_dice(table):
    await table.configure(house_rules={"night-tripper": {"gm_signs_off": True}})
    await start_career(table, 5, 5, 1)
    await table.ada.press("Serve term 1")
    older, _ = table.ada.find("Serve term 2")
    await table.ada.slash("newchar")
    await table.ada.press("End career")
    await table.ada.fill("Name your")
    await table.ada.press("Skip")
    await table.gm.press("Serve term 2")
    (refreshed,) = [payload_of(m) for m in table.ben.history() if m.id == older.id]
    assert "5 + 5 = **10**" in markup_of(refreshed)
    assert not forward_button(refreshed)


async def test_a_gms_private_card_of_their_own_character_stays_a_card_when_stale(table):
    await ask_for_skills(table.gm)
    await table.gm.slash("gm queue")
    await table.gm.press("Open the oldest")
    await table.admin.fill("Type skills", names="Beekeeping, Lore, Stealth, Barter")
    late = await table.gm.press("Grant")
    assert "Beekeeping" in late
    assert "Grant these skills" in late.labels


async def test_start_again_stays_in_its_campaign_after_the_dead_have_moved(club):
    await club.ada_north.slash("newchar", game="night-tripper")
    club.table.dice.script(3, 4, 3, 4, 1, 1)
    for label in ("Roll", "Spacer", "Helm", "Serve term 1"):
        await club.ada_north.press(label)
    await club.ada.slash("campaign move", character="Unnamed Spacer")
    await club.morgan.press("Approve")
    await club.ada_north.press("Start again")
    assert "where you left off" in await club.ada_north.slash("newchar")


async def test_a_card_from_the_queue_tells_a_gm_that_its_character_was_discarded(table):
    await ask_for_skills(table.ada)
    await table.gm.slash("gm queue")
    await table.gm.press("Open the oldest")
    await table.ada.slash("newchar")
    await table.ada.press("Discard")
    await table.ada.press("Discard it")
    late = await table.gm.press("Grant")
    assert "no longer needs a GM" in late
    assert "/newchar" not in late
