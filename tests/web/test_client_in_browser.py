"""The example page, on a second origin and plain HTTP, against a real server."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from support.browser import LAN_HOST
from support.node import copy_example, new_table
from support.server import Server

PATIENCE = 60_000


@pytest.fixture
def page(server, new_page, tmp_path):
    files = partial(SimpleHTTPRequestHandler, directory=copy_example("page", server, tmp_path))
    with ThreadingHTTPServer(("127.0.0.1", 0), files) as origin:
        threading.Thread(target=origin.serve_forever, args=[0.05], daemon=True).start()
        page = new_page()
        page.goto(f"http://{LAN_HOST}:{origin.server_port}/")
        page.get_by_label("Server").fill(server.url)
        yield page
        origin.shutdown()


def roll(page, expression):
    page.get_by_label("Dice").fill(expression)
    page.get_by_role("button", name="Roll").click()


def shows(page, selector, text):
    expect(page.locator(selector)).to_contain_text(text, timeout=PATIENCE)


def test_the_example_page_shows_a_roll_and_an_error_and_saves_a_pdf(page, tmp_path):
    roll(page, "3d1+4")
    shows(page, "#result", "Total 7")

    roll(page, "two dice")
    shows(page, "#result", "BAD_EXPRESSION: ")

    page.get_by_role("button", name="Print").click()
    with page.expect_download(timeout=PATIENCE) as download:
        page.get_by_role("link").click(timeout=PATIENCE)
    assert download.value.suggested_filename.endswith(".pdf")
    assert "zoë asher" in PdfReader(download.value.path()).pages[0].extract_text().lower()


def test_physical_dice_are_asked_for_one_by_one(page):
    answers, questions = ["5", "9", " 8 "], []

    def answer(dialog):
        questions.append(dialog.message)
        dialog.accept(answers.pop(0)) if answers else dialog.dismiss()

    page.on("dialog", answer)
    page.get_by_label("Use my own").check()
    roll(page, "d6+d8+1")
    shows(page, "#result", "Total 14")
    assert [question[:10] for question in questions] == ["Roll a d6 ", "Roll a d8 ", "A d8 shows"]

    roll(page, "d6")
    shows(page, "#result", "DICE_NEEDED")


def test_the_log_and_a_roll_survive_a_restart(page, tmp_path):
    assert page.evaluate("typeof crypto.randomUUID") == "undefined"
    with Server(tmp_path / "club") as first:
        gamekeeper = new_table(first)
        page.get_by_label("Server").fill(first.url)
        page.get_by_label("Invitation").fill(gamekeeper.do("POST", "/invitations", {"role": "player"})["code"])
        page.get_by_role("button", name="Join").click()
        shows(page, "#connection", "Tuesday: live")
        gamekeeper.play("dice:roll", {"expression": "d6", "label": "<b>Before</b>"})
        shows(page, "#log", "<b>Before</b>")
    shows(page, "#connection", "reconnecting")

    # What happens while the page cannot connect must reach it too.
    page.context.set_offline(True)
    with Server(tmp_path / "club", "--http-port", str(urlsplit(first.url).port)) as second:
        gamekeeper = gamekeeper.through(second.http)
        gamekeeper.play("dice:roll", {"expression": "d6", "label": "Missed"})
        with page.expect_event("requestfailed", lambda request: request.method == "POST"):
            roll(page, "d1+100")
        page.context.set_offline(False)
        shows(page, "#result", "Total 101")
        shows(page, "#log", "101")
        shows(page, "#connection", "live")
        gamekeeper.play("dice:roll", {"expression": "d6", "label": "After"})
        shows(page, "#log", "After")
        shows(page, "#log", "Missed")
        events = gamekeeper.events()
    assert page.locator("#log li").evaluate_all("items => items.map(item => item.value)") == [
        event["number"] for event in events
    ]
    assert [event["memberName"] for event in events if event["kind"] == "EVENT_KIND_PLAY"].count("Guest") == 1


def test_loaded_from_a_server_the_client_knows_its_address(server, page):
    script = "async url => new (await import(url + '/client/starkeeper.js')).Starkeeper().get('systems')"
    assert page.evaluate(script, server.url)["systems"][0]["id"] == "onedice"
