import asyncio
import re
import signal
import subprocess

import pytest

from tests.browser import CHROMIUM, open_demo
from tests.process.bot_process import MUSTER


def play_to_the_sheet(url):
    with open_demo(url, width=390, height=844) as demo:
        assert "Welcome to Muster" in demo.text()
        assert demo.messages.first.bounding_box()["height"] < 600, "the welcome is over a screen"
        demo.command("newchar")
        assert demo.send_arrow["x"] + demo.send_arrow["width"] <= 390, "it is off the screen"
        demo.press("d100, point-buy")
        demo.press_forward()
        demo.submit(name="Mira O’Neil", concept="A mechanic who talks to machines")
        for _ in range(5):
            demo.press_forward()
        demo.command("sheet")
        sheet = demo.messages.last.inner_text()
        return sheet, move_to_a_second_campaign(demo), demo.text()


def move_to_a_second_campaign(demo):
    demo.command("campaign create", "Frostmarch")
    demo.command("campaign move", "Mira")
    demo.press("Approve")
    demo.view_as("Ada")
    demo.command("campaign show")
    return demo.messages.last.inner_text()


@pytest.mark.skipif(CHROMIUM is None, reason="needs chromium on the PATH")
async def test_the_demo_plays_to_a_sheet_at_phone_width_and_stops_on_ctrl_c():
    process = await asyncio.create_subprocess_exec(
        MUSTER, "demo", "--no-browser", stdout=subprocess.PIPE
    )
    try:
        url = re.search(r"http://127\.0\.0\.1:\S+", (await process.stdout.readline()).decode())[0]
        sheet, party, channel = await asyncio.to_thread(play_to_the_sheet, url)
    finally:
        process.send_signal(signal.SIGINT)
    assert await asyncio.wait_for(process.wait(), 30) == 0
    assert "Mira O’Neil" in sheet
    assert "HP 70/70" in sheet
    assert re.search(r"Frostmarch\s+Mira O’Neil · Morgan", party)
    assert not re.search(r"\d{15}", channel), "an internal id is on show"
