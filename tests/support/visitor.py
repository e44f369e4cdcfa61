"""Using the web page as a person does: by the words on its links, buttons and fields.

With SCREENSHOTS set to a folder, `look` saves there what it sees, on a phone and on a laptop, in both themes.
"""

import json
import os
import re
from pathlib import Path

from playwright.sync_api import expect

from support.accessibility import contrast_faults, markup_faults
from support.browser import LAN_HOST

PHONE = {"width": 360, "height": 720}
LAPTOP = {"width": 1366, "height": 800}
MARKUP = '<img src=x onerror="alert(1)"><b>Zed</b>'
_PATIENCE = int(os.environ.get("PATIENCE", "60000"))
_JARGON = re.compile(
    r'[A-Z]+_[A-Z_]{3,}|\{"|\[object|undefined|NaN|\b[a-z]+[A-Z]\w+|/v1/|\b[0-9a-f]{12,32}\b|\w:[a-z]{3}'
)
_READY = ":not([aria-disabled=true], [aria-busy=true])"


def page_url(server):
    """Return the address that a phone on the club's network uses. There a browser has no secure-context features."""
    return f"{server.url.replace('127.0.0.1', LAN_HOST)}/"


class Visitor:
    """Someone with a browser of their own. Given a `club.Person` as `seat`, they have joined that person's table."""

    def __init__(self, page, server, address="#/", seat=None):
        self.page, self.faults, self.url = page, [], page_url(server)
        expect.set_options(timeout=_PATIENCE)
        page.set_default_timeout(_PATIENCE)
        # With no graphics card, a screen that pulses while it waits takes the processor from the server.
        page.emulate_media(reduced_motion="reduce")
        # A breach of the content security policy is reported on the console, as is a failure of the page's own.
        page.on("console", lambda said: said.type == "error" and self._complain(said.text))
        origin = re.match(r"https?://[^/]+", self.url)[0]
        page.on("request", lambda sent: sent.url.removeprefix("blob:").startswith(origin) or self._complain(sent.url))
        if seat:
            seats = [{"tableId": seat.table_id, "memberId": seat.id, "key": seat.key, "tableName": "", "name": ""}]
            seats[0]["role"] = "ROLE_PLAYER"
            page.add_init_script(f"localStorage['starkeeper.seats'] ??= JSON.stringify({json.dumps(seats)})")
            address = f"#/play/{seat.id}/{address.removeprefix('#/')}"
        page.goto(self.url + address)

    def _complain(self, text):
        if not text.startswith("Failed to load resource"):
            self.faults.append(text)

    @property
    def here(self):
        """The topmost dialog, or else the page."""
        dialogs = self.page.locator("dialog[open]")
        return dialogs.last if dialogs.count() else self.page

    def settle(self):
        self.page.locator("main").wait_for()
        expect(self.here.locator("[aria-busy=true]:visible")).to_have_count(0)

    def follow(self, name):
        self.here.get_by_role("link", name=name, exact=True).first.click()

    def go(self, section):
        """Go to a section of the game or table, by way of More if the screen is too narrow for it."""
        sections = self.page.get_by_role("navigation", name="Sections")
        sections.or_(self.page.get_by_role("link", name="All scenes")).first.wait_for()
        if not sections.count():
            self.follow("All scenes")
            sections.wait_for()
        if not sections.get_by_role("link", name=section, exact=True).count():
            self.follow("More")
        self.follow(section)

    def jump(self, *parts):
        """Go straight to an address within the game or table that is open."""
        script = "parts => { location.hash = [...location.hash.split('/').slice(0, 3), ...parts].join('/') }"
        self.page.evaluate(script, parts)

    def press(self, name):
        """Press a button by its name, or by a pattern. The keyboard does it, so that it is never a double tap."""
        button = self.here.get_by_role("button", name=name, exact=True).last
        button.and_(self.page.locator(_READY)).press("Enter")

    def open(self, name):
        before = self.page.locator("dialog[open]").count()
        self.press(name)
        expect(self.page.locator("dialog[open]")).to_have_count(before + 1)

    def choose(self, name):
        """Choose a radio button whose words begin with these."""
        self.here.get_by_role("radio", name=re.compile(f"^{re.escape(name)}")).first.check()

    def set(self, fields):
        for label, value in fields.items():
            if isinstance(value, bool):
                self.here.get_by_role("checkbox", name=re.compile(f"^{re.escape(label)}")).first.set_checked(value)
                continue
            field = self.here.get_by_label(label, exact=True).locator("visible=true").first
            if field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))

    def finish(self, verb):
        """Send the dialog, and fail with its own words if it refuses."""
        dialog = self.here.element_handle()
        self.press(verb)
        refusal = "dialog.querySelector('.dialog-foot .problem')"
        self.page.wait_for_function(f"dialog => !dialog.isConnected || {refusal}", arg=dialog)
        assert not dialog.evaluate(f"dialog => dialog.isConnected && {refusal}.textContent")

    def answer(self, button, fields, verb=None):
        self.open(button)
        self.set(fields)
        self.finish(verb or button)

    def sees(self, text):
        expect(self.here.get_by_text(text).locator("visible=true").first).to_be_visible()

    def sees_no(self, text):
        expect(self.here.get_by_text(text).locator("visible=true")).to_have_count(0)

    def card(self, name):
        return self.page.get_by_role("article", name=name, exact=True)

    def download(self, button):
        with self.page.expect_download() as saved:
            self.press(button)
        return Path(saved.value.path()).read_bytes()

    def upload(self, button, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": content})

    def start_game(self, rules="OneDice Space", name="Tonight"):
        self.open("Start a game")
        self.set({"Its name": name})
        self.choose(rules)
        self.finish("Start")
        self.page.get_by_role("navigation", name="Sections").wait_for()

    def look(self, name, *, allowing=""):
        """Check that the screen fits a phone and a laptop, passes axe in both themes, and shows no code or markup.

        `allowing` is a pattern for text that only looks like code.
        """
        self.settle()
        size, folder = self.page.viewport_size, os.environ.get("SCREENSHOTS")
        for device, viewport, theme in [("phone", PHONE, "light"), ("laptop", LAPTOP, "dark")]:
            self.page.set_viewport_size(viewport)
            self.page.emulate_media(color_scheme=theme)
            if folder:
                self.page.screenshot(path=f"{folder}/{name}-{device}.png", full_page=self.here is self.page)
            assert self.page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]
            assert contrast_faults(self.page) == []
            if viewport is PHONE:
                assert markup_faults(self.page) == []
        self.page.set_viewport_size(size)
        text = self.page.locator("body").inner_text().replace(MARKUP, "")
        assert _JARGON.findall(re.sub(allowing, "", text)) == []
        assert self.page.locator("img[src=x]").count() == 0
        assert self.faults == []
