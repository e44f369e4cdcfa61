"""People at a stand-in Foundry world, each in a browser of their own."""

import json
from urllib.parse import urljoin

from playwright.sync_api import expect

PATIENCE = 60_000
VIEWPORT = {"width": 1000, "height": 720}


class User:
    def __init__(self, page, name):
        self.page, self.name = page, name
        self.faults = []
        self.window = page.locator("#starkeeper-table")
        self.form = page.get_by_role("dialog")
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))

    def enter(self, world):
        self.page.goto(f"{world.url}/?user={self.name}")
        self.window.wait_for()

    def leave(self):
        """Leave the world, and return every error and refusal that this browser had."""
        faults, self.faults = self.faults + self.read("globalThis.refusals ?? []"), []
        if "?user=" in self.page.url:
            self.page.goto(urljoin(self.page.url, "/world.json"))
        return faults

    def join(self, link):
        self.window.get_by_label("Invitation link").fill(link)
        self.press("Next")
        self.press("Join")
        self.is_connected()

    def keep_seat(self, seat):
        """Store a seat, as if this browser had joined before."""
        self.page.evaluate(
            """(seat) => {
                localStorage.setItem(`starkeeper.seat.${game.world.id}.${game.user.id}`, seat);
                dispatchEvent(new StorageEvent("storage"));
            }""",
            json.dumps(seat),
        )
        self.is_connected()

    def is_connected(self):
        self.window.locator("[data-status=live]").wait_for()

    def read(self, expression):
        return self.page.evaluate(expression)

    def comes_to(self, expression, expected):
        """Wait until an expression in this browser has this value."""
        test = f"(expected) => JSON.stringify({expression}) === JSON.stringify(expected)"
        try:
            self.page.wait_for_function(test, arg=expected, polling=50)
        except Exception as error:
            error.add_note(f"{expression} is {self.read(expression)}, not {expected}. Faults: {self.faults}")
            raise

    def sees(self, text, within=None):
        expect((within or self.page).get_by_text(text).first).to_be_visible(timeout=PATIENCE)

    def press(self, label, within=None):
        """Press by keyboard, which the guard against double taps leaves alone."""
        button = (within or self.window).get_by_role("button", name=label, disabled=False)
        button.first.press("Enter")

    def send_form(self):
        self.form.locator("button[type=submit]").press("Enter")
        self.form.wait_for(state="detached")

    def token(self, name):
        return self.page.locator("#board").get_by_role("img", name=name, exact=True)

    def drag(self, name, across, down=0):
        """Drag a token by so many squares, even from under a window."""
        square = self.read("canvas.scene.grid.size * canvas.scale")
        self.token(name).dispatch_event("pointerdown", {"clientX": 0, "clientY": 0})
        self.page.dispatch_event("body", "pointerup", {"clientX": across * square, "clientY": down * square})

    def target(self, name):
        self.token(name).dispatch_event("contextmenu")

    def open_sheet(self, name):
        self.press(name, self.page.locator("#actors"))
        return self.page.locator("form.application").filter(has=self.page.get_by_role("heading", name=name))
