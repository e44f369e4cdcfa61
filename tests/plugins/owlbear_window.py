"""One person's browser on the stand-in room, used by the words on its buttons."""

import json
import os
from pathlib import Path

from playwright.sync_api import expect

from plugins.owlbear_room import CELL

PATIENCE = int(os.environ.get("PATIENCE", "60000"))
# By default Playwright polls at every frame, which keeps the browser drawing.
_POLL = 50
_TAKE_SEAT = """(seat) => {
    localStorage.clear();
    localStorage[`starkeeper.owlbear/${new URLSearchParams(location.search).get("obrref")}/seat`] = seat;
    dispatchEvent(new StorageEvent("storage"));
}"""
_WORDS_ON = "(id) => host.local.filter((one) => one.attachedTo === id && one.text).map((one) => one.text.plainText)"


class Window:
    def __init__(self, page, address):
        self.page, self.faults = page, []
        expect.set_options(timeout=PATIENCE)
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        # A breach of the content security policy is reported on the console.
        page.on("console", lambda said: said.type == "error" and self._complain(said.text))
        page.goto(address, wait_until="commit")
        self.popover = page.frame_locator("iframe[name=popover]")
        self.notices = page.locator("#notices")
        self.badge = page.locator("#badge")
        self.commands = self.popover.get_by_role("region", name="Your commands").get_by_role("button")

    def _complain(self, text):
        if not text.startswith("Failed to load resource"):
            self.faults.append(text)

    def wait_for_frames(self):
        self.page.wait_for_function("globalThis.host?.menu", polling=_POLL)
        self.popover.locator(".plugin").wait_for(state="attached")

    def take_seat(self, url, person):
        """Store a seat as joining would, but without the form."""
        seat = json.dumps({"url": url, "key": person.key, "table": person.table_id})
        self.page.evaluate("document.querySelector('#notices').replaceChildren(); host.refuses = undefined")
        self.page.evaluate("document.querySelector('iframe').hidden = false")
        self.page.frame("popover").evaluate(_TAKE_SEAT, seat)

    def leave_seat(self):
        self.page.frame("popover").evaluate(_TAKE_SEAT, "")

    def button(self, name, *, exact=True):
        return self.popover.get_by_role("button", name=name, exact=exact)

    def press(self, name, *, exact=True):
        """The keyboard is used, since the kit takes two quick clicks in one spot for a double tap."""
        self.button(name, exact=exact).last.press("Enter")

    def sees(self, text):
        expect(self.popover.locator("body")).to_contain_text(text, use_inner_text=True)

    def catch_up(self, event):
        expect(self.popover.locator("main")).to_have_attribute("data-event", str(event))

    def take_first_command(self):
        self._run(self.commands.first)

    def play_automatically(self, how_far):
        commands = self.popover.get_by_role("region", name="The Gamekeeper's commands")
        commands.locator("details").evaluate_all("(groups) => groups.forEach((group) => { group.open = true })")
        self._run(commands.get_by_role("button", name="Play automatically"), how_far)

    def _run(self, button, choice=None):
        expect(button).to_have_attribute("aria-disabled", "false")
        opens_a_form = "…" in button.inner_text()
        with self.page.expect_response("**/commands:run") as answer:
            button.press("Enter")
            if choice:
                self.popover.get_by_role("radio", name=choice).press("Space")
            if opens_a_form:
                self.popover.locator("dialog [type=submit]").press("Enter")
        assert answer.value.ok, answer.value.text()

    def toggle_popover(self):
        self.page.locator("#action").press("Enter")

    def select(self, token_id):
        self.page.mouse.click(*self._on_screen(token_id))

    def drag(self, token_id, columns, rows):
        x, y = self._on_screen(token_id)
        step = CELL * self.page.evaluate("document.querySelector('svg').getScreenCTM().a")
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + columns * step, y + rows * step)
        self.page.mouse.up()

    def _on_screen(self, token_id):
        find = "(id) => document.querySelector(`[data-token='${id}']`)?.getBoundingClientRect().toJSON()"
        box = self.page.wait_for_function(find, arg=token_id, polling=_POLL).json_value()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def sees_token_at(self, token_id, position):
        is_there = """([id, { x, y }]) => host.room.items.some(
            (one) => one.id === id && Math.hypot(one.position.x - x, one.position.y - y) < 1)"""
        self.page.wait_for_function(is_there, arg=[token_id, position], polling=_POLL)

    def words_on(self, token_id):
        return self.page.evaluate(_WORDS_ON, token_id)

    def sees_on(self, token_id, words):
        self.page.wait_for_function(
            f"([id, words]) => ({_WORDS_ON})(id).includes(words)", arg=[token_id, words], polling=_POLL
        )

    def look(self, name):
        """With SCREENSHOTS set to a folder, save there what it sees."""
        if folder := os.environ.get("SCREENSHOTS"):
            self.page.wait_for_timeout(500)
            self.page.screenshot(path=Path(folder) / f"owlbear-{name}.png")
