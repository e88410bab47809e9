"""`/help` and `/gm setup` on servers that are not as the bot expects."""

from bot.settings import Host
from tests.bot.commands.test_gm import open_setup


async def test_help_has_a_line_for_those_who_see_no_embeds(table):
    (message,) = (await table.ada.slash("help")).messages
    assert "/newchar" in message["content"]


async def test_help_shows_the_hosts_contact_only_if_there_is_one(table):
    assert "Who runs" not in await table.ada.slash("help")
    table.env.bot.host = Host("_sam_ or https://example.org/a_b", "https://example.org/privacy")
    shown = (await table.ada.slash("help")).markup
    assert r"Contact: \_sam\_ or <https://example.org/a_b>" in shown
    assert "Privacy policy: <https://example.org/privacy>" in shown


async def test_setup_offers_the_invite_link_where_the_bot_user_is_absent(table, monkeypatch):
    monkeypatch.setattr(table.env.bot, "get_guild", lambda server_id: None)
    panel = await table.admin.slash("gm setup")
    assert "[Invite me](https://discord.com/oauth2/authorize?client_id=" in panel
    assert "can’t find the GM role" not in panel


async def test_setup_starts_no_menu_on_a_deleted_role_or_channel(table):
    await open_setup(table.admin, "GMs")
    assert table.admin.find("GM role")[1]["default_values"]
    await table.configure(gm_role_id=404, approval_channel_id=404)
    assert "can’t find the GM role" in await table.admin.slash("gm setup")
    for topic, menu in (("GMs", "GM role"), ("Channels", "Channel for")):
        await open_setup(table.admin, topic)
        assert not table.admin.find(menu)[1].get("default_values")


async def test_setup_never_shows_discords_name_for_a_hidden_channel(table):
    hidden = table.guild.create_text_channel("___hidden___")
    await table.env.settle()
    await table.configure(approval_channel_id=hidden.id)
    panel = await open_setup(table.admin, "Channels")
    assert "Approval cards: a channel that I can’t see" in panel
    assert "hidden" not in panel


async def test_a_house_rules_form_can_be_cancelled_and_opened_again(table):
    await open_setup(table.gm, "House rules")
    await table.gm.pick("Another game", "d100")
    for _ in range(2):
        # Only a menu that is sent afresh can be picked from again.
        assert "Server setup" in await table.gm.pick("Change a house rule", "Point-buy stat")
        assert (await table.gm.press("Set Point-buy stat")).result.modal
    assert "420 (default" in await table.gm.fill("Set Point-buy stat", number="420")
