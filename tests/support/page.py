"""Using the web page as a person does: by the words on its buttons and fields.

With SCREENSHOTS set to a folder, `look` saves there what it sees.
"""

import os
import re
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.browser import LAN_HOST

DESKTOP = {"viewport": {"width": 1280, "height": 860}, "locale": "en-GB"}
PHONE = {"viewport": {"width": 375, "height": 740}, "locale": "en-GB", "is_mobile": True, "has_touch": True}
MARKUP = '<img src=x onerror="alert(1)"><b>Zed</b>'
# A password with letters missing looks like an enum's name, but is meant to be seen.
_FIREWALL = re.compile(r"\b[A-Z_]{8}\b")
_PATIENCE = int(os.environ.get("PATIENCE", "90000"))
expect.set_options(timeout=_PATIENCE)


def lan_url(server):
    """The server as a phone on the club's network sees it, where the browser withholds its secure-context features."""
    return server.url.replace("127.0.0.1", LAN_HOST)


class Person:
    def __init__(self, page, url):
        self.page, self.faults = page, []
        page.set_default_timeout(_PATIENCE)
        # A breach of the content security policy is reported on the console, as is a failure of the page's own.
        page.on("console", lambda said: said.type == "error" and self._complain(said.text))
        page.on(
            "request", lambda sent: sent.url.removeprefix("blob:").startswith(self.origin) or self._complain(sent.url)
        )
        self.origin = re.match(r"https?://[^/]+", url)[0]
        page.goto(url)

    def _complain(self, text):
        if not text.startswith("Failed to load resource"):
            self.faults.append(text)

    @property
    def here(self):
        """The topmost dialog, or else the page."""
        dialogs = self.page.locator("dialog[open]")
        return dialogs.last if dialogs.count() else self.page

    def go(self, name):
        link = self.page.get_by_role("navigation").get_by_role("link", name=name, exact=True)
        link.click()
        expect(link).to_have_attribute("aria-current", "page")
        expect(self.page.locator("main")).not_to_have_attribute("aria-busy", "true")

    def press(self, name):
        self.here.get_by_role("button", name=name, exact=True).first.click()

    def open(self, name):
        self.press(name)
        expect(self.page.locator("dialog[open]")).to_be_visible()

    def set(self, fields):
        for label, value in fields.items():
            field = self.here.get_by_label(label, exact=True).locator("visible=true").first
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def finish(self, verb):
        """Submit the dialog, and fail with its own words if it refuses."""
        dialog = self.here.element_handle()
        self.press(verb)
        dialog.evaluate(_SETTLED)
        refusal = dialog.evaluate("dialog => dialog.open && dialog.querySelector('form > div > .problem').textContent")
        assert not refusal, refusal

    def answer(self, button, fields, verb):
        self.open(button)
        self.set(fields)
        self.finish(verb)

    def sees(self, text):
        expect(self.here.get_by_text(text).locator("visible=true").first).to_be_visible()

    def card(self, name):
        return self.page.get_by_role("article").filter(has=self.page.get_by_role("heading", name=name, exact=True))

    def forecast(self, button, runs=20):
        """Press a button, and have its forecast played so many times in place of the usual thousand."""

        def send(route):
            route.continue_(post_data={**route.request.post_data_json, "runs": runs})

        self.page.route("**/*:forecast", send, times=1)
        with self.page.expect_request("**/*:forecast"):
            self.press(button)

    def download(self, button):
        with self.page.expect_download() as saved:
            self.press(button)
        return Path(saved.value.path()).read_bytes()

    def look(self, name, *, axe=True):
        """Hold what is showing to axe, to the width of the screen, and to having no code or markup in it."""
        expect(self.page.locator("[aria-busy=true]")).to_have_count(0)
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{name}.png", full_page=self.here is self.page)
        assert self.page.evaluate("document.documentElement.scrollWidth") <= self.page.viewport_size["width"]
        text = _FIREWALL.sub("", self.page.locator("body").inner_text())
        assert not re.findall(r'[A-Z]+_[A-Z_]+|\{"|\[object|undefined|NaN', text)
        assert self.page.locator("img[src=x]").count() == 0
        found = Axe().run(self.page).response["violations"] if axe else []
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        assert [
            (fault["id"], fault["nodes"][0]["html"], fault["nodes"][0]["failureSummary"]) for fault in serious
        ] == []
        assert self.faults == []


_SETTLED = f"""dialog => new Promise((resolve, reject) => {{
  const timer = setInterval(() => {{
    if (dialog.open && !dialog.querySelector("form > div > .problem")) return;
    clearInterval(timer);
    resolve();
  }}, 30);
  setTimeout(() => reject(new Error("The dialog neither closed nor refused.")), {_PATIENCE});
}})"""
