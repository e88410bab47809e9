"""Driving the demo's page the way a person does. It waits on what the page reports, not on time."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
_IDLE = "() => window.simcordPreview?.ready && !window.simcordPreview.pendingQuery"
_REVISION = "window.simcordPreview.publishedRevision"


class DemoPage:
    def __init__(self, page):
        self.page = page

    def settle(self):
        self.page.wait_for_function(_IDLE)

    @contextmanager
    def _answered(self):
        """The page is also idle before it has noticed an action, so wait for it to change."""
        self.settle()
        before = self.page.evaluate(_REVISION)
        yield
        self.page.wait_for_function(f"before => {_REVISION} > before", arg=before)
        self.settle()

    def view_as(self, name):
        with self._answered():
            self.page.select_option("#viewer-picker", label=name)

    def command(self, name, *required):
        self.settle()
        self.page.fill("#channel-composer-input", f"/{name}")
        self.page.get_by_role("option", name=f"/{name}").first.click()
        self.page.wait_for_selector(".command-chip")
        for place, value in enumerate(required):
            self.page.locator(".command-option-input").nth(place).fill(value)
        self.send_arrow = self.page.locator("#send-message").bounding_box()
        self.settle()
        self.page.click("#send-message")
        # Suggestions change the revision too, so the sign here is that the command is cleared.
        self.page.wait_for_selector(".command-chip", state="hidden")
        self.settle()

    @property
    def messages(self):
        return self.page.locator("#channel-message-list article.channel-message")

    def press(self, label):
        with self._answered():
            self.messages.get_by_role("button", name=label).last.click()

    def press_forward(self):
        with self._answered():
            self.messages.last.locator(".button-style-1, .button-style-3").first.click()

    def submit(self, **fields):
        for key, value in fields.items():
            self.page.fill(f".modal-dialog [name={key}]", value)
        with self._answered():
            self.page.get_by_role("button", name="Submit").click()

    def text(self):
        return self.page.inner_text("#channel-message-list")


@contextmanager
def open_demo(url, width, height):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": width, "height": height})
        page.set_default_timeout(60_000)
        page.goto(url)
        demo = DemoPage(page)
        demo.settle()
        yield demo
        browser.close()
