"""Driving the demo's page the way a person does."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
IDLE = "() => { const s = window.simcordPreview; return s && s.ready && !s.pendingAction }"


class DemoPage:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_timeout(120)
        self.page.wait_for_function(IDLE)
        if (jump := self.page.locator("#new-messages")).is_visible():
            jump.click()

    def view_as(self, name):
        self.page.select_option("#viewer-picker", label=name)
        self.settle()

    def command(self, name, *required):
        self.page.fill("#channel-composer-input", f"/{name}")
        self.page.get_by_role("option", name=f"/{name}").first.click()
        for value in required:
            self.settle()
            self.page.keyboard.type(value)
            self.settle()
            self.page.keyboard.press("Tab")
        self.settle()
        self.send_arrow = self.page.locator("#send-message").bounding_box()
        self.page.click("#send-message")
        self.settle()

    @property
    def messages(self):
        return self.page.locator("#channel-message-list article.channel-message")

    def press(self, label):
        self.messages.get_by_role("button", name=label).last.click()
        self.settle()

    def press_forward(self):
        self.messages.last.locator(".button-style-1, .button-style-3").first.click()
        self.settle()

    def form_is_open(self):
        return self.page.locator(".modal-dialog").is_visible()

    def submit(self, **fields):
        for key, value in fields.items():
            self.page.fill(f".modal-dialog [name={key}]", value)
        self.page.get_by_role("button", name="Submit").click()
        self.settle()

    def text(self):
        return self.page.inner_text("#channel-message-list")


@contextmanager
def open_demo(url, width, height):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(20_000)
        page.goto(url)
        demo = DemoPage(page)
        demo.settle()
        yield demo
        browser.close()
