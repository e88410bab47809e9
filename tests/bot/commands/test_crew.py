from tests.samples import adventurer, tripper
from tests.screens import markup_of
from tests.table import payload_of


async def form_crew(table, name="Night Herons"):
    await table.ada.bring(tripper(goal="Clear my name"))
    await table.ada.press("Join a crew")
    return await table.ada.fill("Form a crew", name=name, goals="Pay off the ship")


async def test_a_crew_shows_goals_bests_and_gaps_for_each_game(table):
    await form_crew(table)
    await table.ben.bring(tripper(name="Rook", skills={"Helm": 3, "Medic": 1}))
    await table.ben.slash("crew")
    await table.ben.pick("Look at a crew", "Night")
    await table.ben.press("Join")
    await table.gm.bring(adventurer())
    await table.restart()
    await table.gm.slash("crew", name="night")
    crew = await table.gm.press("Join")
    for part in (
        "Pay off the ship",
        "Vale · Ada · Clear my name",
        "Helm 3 · Rook",
        "Stealth 70 · Mira",
    ):
        assert part in crew
    gaps = crew.text.split("Nobody has (Night Tripper)\n")[1].splitlines()[0]
    assert "Engineer" in gaps
    assert "Medic" not in gaps
    assert "Rook" not in await table.ben.press("Leave")


async def test_a_ship_has_a_monthly_payment_and_a_shared_debt(table):
    await form_crew(table)
    assert "whole number" in await table.ada.fill("Ship", name="Heron", price="lots")
    ship = await table.ada.fill("Try again", price="100,001", paid="10")
    assert "Monthly payment · 1,501 credits" in ship
    assert "135,090 credits over 90 months" in ship
    assert "Ship\n" not in await table.ada.fill("Ship", name="", price="", paid="")


async def test_only_members_and_gms_change_a_crew(table):
    await form_crew(table)
    for label in ("Name and goals", "Ship", "Disband", "Leave", "Join"):
        assert (await table.ben.press(label)).refused
    assert "Get home" in await table.gm.fill("Name and goals", goals="Get home")
    assert await (await table.elsewhere(table.ada)).suggestions("crew", "name") == {}


async def test_names_are_unique_and_disbanding_keeps_the_characters(table):
    await form_crew(table)
    await table.gm.slash("crew")
    assert "already a crew" in await table.gm.fill("Form a crew", name="NIGHT  herons")
    await table.ada.press("Disband", about="Members")
    await table.ada.press("Disband", about="Disband Night Herons?")
    assert table.query("SELECT name, crew_id FROM characters") == [("Vale", None)]
    assert not any("Members" in markup_of(payload_of(m)) for m in table.ben.history())


def panels_of(table, name):
    shown = [markup_of(payload_of(message)) for message in table.ben.history()]
    return [panel for panel in shown if panel.startswith(name) and "Members" in panel]


async def test_every_panel_of_a_crew_follows_who_joins_and_who_moves_to_another(table):
    await form_crew(table)
    await table.ben.bring(tripper(name="Rook"))
    await table.ben.slash("crew", name="Night")
    await table.ben.press("Join", about="Members")
    assert ["Rook" in panel for panel in panels_of(table, "Night")] == [True, True]
    await table.ben.press("All crews")
    await table.ben.fill("Form a crew", name="Day Owls")
    await table.ben.press("Leave and join")
    assert ["Rook" in panel for panel in panels_of(table, "Night")] == [False, False]


async def test_a_change_edits_the_first_panel_and_the_newest_three(table):
    await form_crew(table)
    for _ in range(5):
        await table.ada.slash("crew")
    await table.ada.press("Leave")
    assert ["Vale" not in panel for panel in panels_of(table, "Night")] == [1, 0, 0, 1, 1, 1]

    assert (await table.ada.press("Leave", about="Vale")).refused
    assert ["Vale" not in panel for panel in panels_of(table, "Night")] == [1, 0, 1, 1, 1, 1]


async def test_the_monthly_payment_comes_out_of_the_purse_once(table):
    await form_crew(table)
    await table.ada.fill("Ship", name="Heron", price="1000")
    assert "The purse holds 0" in await table.ada.press("Pay the month (15)")
    assert "Purse · 0 → 40" in await table.ada.slash("track", what="purse", change="+40 salvage")
    assert (await table.ben.press("Pay the month")).refused
    paid, repeat = await table.ada.press_twice("Pay the month")
    assert "Purse · 40 → 25\nHeron · 99 payments to go" in paid
    assert repeat.refused
    assert (await table.ada.press("Undo", about="salvage")).refused
    assert "over 100 months" in await table.ada.press("Undo", about="Paid")
    assert "Purse\n35" in await table.ada.fill("Purse", change="-5")


async def test_a_gm_changes_a_crew_by_its_name(table):
    await form_crew(table)
    await table.ben.bring(tripper(name="Rook"))
    paid = await table.gm.slash("track", what="credits", change="+3", character="night herons")
    assert "7 → 10" in paid
    assert (await table.ben.exported())["credits"] == 7


async def test_the_list_of_crews_says_who_would_join_and_a_long_list_of_gaps_is_cut(table):
    await form_crew(table)
    await table.ben.bring(adventurer())
    assert "You would join as Mira" in await table.ben.slash("crew")
    await table.ben.pick("Look at a crew", "Night")
    gaps = (await table.ben.press("Join")).text.split("Nobody has (d100)\n")[1].splitlines()[0]
    assert gaps.count(",") == 7
    assert gaps.endswith(" more")


async def test_an_old_sheet_offers_the_crews_of_the_campaign_that_it_has_moved_to(table, club):
    await table.ada.bring(tripper())
    for gm, name in ((club.morgan, "Southerners"), (club.robin, "Northerners")):
        await gm.slash("crew")
        await gm.fill("Form a crew", name=name)
    await club.ada_north.slash("campaign move", character="Vale")
    await club.robin.press("Approve")
    await table.ada.press("Join a crew")
    assert table.ada.options("Look at a crew") == ["Northerners"]
    await table.ada.pick("Look at a crew", "Northerners")
    assert "Vale · Ada" in await table.ada.press("Join", about="Northerners")


def crew_panel(table):
    panels = (markup_of(payload_of(message)) for message in table.ada.history())
    return next(markup for markup in panels if "Members" in markup)


async def test_a_crews_panel_follows_a_rename_a_retirement_and_a_deletion(table):
    await form_crew(table)
    await table.ada.slash("character edit")
    await table.ada.fill("Name and", name="Rook")
    assert "Rook" in crew_panel(table)
    await table.ada.slash("character retire", character="Rook")
    await table.ada.press("Retire")
    assert "Rook (retired)" in crew_panel(table)
    await table.ada.slash("character delete", character="Rook")
    await table.ada.press("Delete")
    assert "Nobody yet" in crew_panel(table)


async def test_a_change_that_a_crews_panel_does_not_show_costs_no_edit(table):
    await form_crew(table)
    tracked = await table.ada.slash("track", what="Luck", change="-1")
    assert len(tracked.requests) == 1


async def test_a_counter_with_purse_in_its_name_does_not_take_the_crews_money(table):
    await form_crew(table)
    await table.ada.slash("track", what="Coin purse", change="+3")
    assert "Night Herons\nPurse +4" in await table.ada.slash("track", what="Purse", change="+4")


async def test_a_rolled_loss_empties_the_purse(table):
    await form_crew(table)
    await table.ada.slash("track", what="Purse", change="+3")
    assert "Purse · 3 → 0" in await table.ada.slash("track", what="Purse", change="-10d6 thieves")
    assert "Purse · 0 → 3" in await table.ada.press("Undo")


async def test_a_payment_is_never_more_than_its_button_says(table):
    await form_crew(table)
    await table.ada.fill("Ship", name="Heron", price="1000")
    await table.ada.slash("track", what="purse", change="+500")

    async def raise_the_price():
        await table.gm.press("Undo", about="Paid")
        await table.gm.fill("Ship", name="Heron", price="20000")

    _, late = await table.ada.press_twice("Pay the month (15)", raise_the_price)
    assert "Nothing was paid" in late
    assert "Purse · 500 → 200" in await table.ada.press("Pay the month (300)")
