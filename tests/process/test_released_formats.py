"""The real process upgrades every released format, and its open sessions can be played on."""

import pytest

from tests.fixtures.released import FORMATS, SERVER_ID, restore, seen_by_users
from tests.process import payloads
from tests.process.bot_process import running
from tests.process.player import GM_ID, Player, is_finished
from tests.screens import markup_of

every_format = pytest.mark.parametrize("version", FORMATS)


@pytest.fixture
async def bot(tmp_path, version):
    async with running(restore(version, tmp_path / "muster.db"), guild_ids=[SERVER_ID]) as process:
        yield process
        assert "ERROR" not in process.output


@every_format
async def test_every_open_session_plays_on_from_the_button_left_on_screen(bot, version):
    waiting = dict(
        bot.query(
            "SELECT owner_id, channel_id FROM requests JOIN characters c ON c.id = character_id"
        )
    )
    for user_id, custom_id in seen_by_users(version)["buttons"].items():
        player = Player(bot.stand_in, int(user_id), SERVER_ID, channel_id=waiting.get(int(user_id)))
        buttons = [{"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}]
        if player.id in waiting:
            buttons.append({"type": 2, "style": 4, "label": "Send back", "custom_id": "-"})
        screen = payloads.message(player.id, {"components": [{"type": 1, "components": buttons}]})
        # The button may be stale, and then only brings up the step.
        gm_id = GM_ID if player.id in waiting else None
        screen = await player.screen_after(player.click(screen, buttons[0], gm_id=gm_id))
        if getattr(screen, "modal", None):
            screen = await player.screen_after(player.submit(screen))
        while not is_finished(screen):
            screen = await player.forward(screen)
            assert not screen["flags"] & payloads.EPHEMERAL, markup_of(screen)
    assert bot.query("SELECT id FROM characters WHERE status = 'creating'") == []
