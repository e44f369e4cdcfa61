"""Takes the manual's pictures, by following the Gamekeeper's guide on a server of its own: `make pictures`.

The crew and the map are rolled afresh each time, so look at the pictures before you commit them.
"""

import re
import tempfile
from io import BytesIO
from pathlib import Path

import pypdfium2
from PIL import Image, ImageOps
from playwright.sync_api import expect, sync_playwright

from manual import gamekeeper
from page.playing import settle, take_first_choice
from support.browser import FLAGS
from support.node import new_table, program
from support.project import ROOT
from support.server import Server
from support.visitor import Visitor

IMAGES = ROOT / "docs/images"
LAPTOP = {"width": 1280, "height": 720}
PHONE = {"width": 360, "height": 720}
BACKGROUND, OUTLINE, GAP = "#14213a", "#5b6b85", 24
PAGES = ("Gamekeeper's kit", "How to roll", "Damage and stores", "Gamekeeper's edition", "Your pieces")


def screenshot(me):
    for notice in me.page.get_by_role("button", name="Close the notice").all():
        notice.click()
    me.page.mouse.move(0, 0)
    me.page.evaluate("document.activeElement.blur()")
    me.settle()
    return Image.open(BytesIO(me.page.screenshot(animations="disabled"))).convert("RGB")


def row(pictures):
    """Set pictures of one height side by side."""
    framed = [ImageOps.expand(picture, 1, OUTLINE) for picture in pictures]
    width = sum(picture.width + GAP for picture in framed) + GAP
    whole = Image.new("RGB", (width, framed[0].height + 2 * GAP), BACKGROUND)
    left = GAP
    for picture in framed:
        whole.paste(picture, (left, GAP))
        left += picture.width + GAP
    return whole


def stacked(upper, lower):
    whole = Image.new("RGB", (upper.width, upper.height + lower.height - GAP), BACKGROUND)
    whole.paste(upper)
    whole.paste(lower, ((upper.width - lower.width) // 2, upper.height - GAP))
    return whole


def pages_of(kit, marks, width):
    """Draw the first page that has each mark."""
    document = pypdfium2.PdfDocument(kit)
    for mark in marks:
        page = next(page for page in document if mark in page.get_textpage().get_text_bounded())
        large = page.render(scale=2).to_pil().convert("RGB")
        yield ImageOps.contain(large, (width, 2 * width), Image.Resampling.LANCZOS)


def reach_the_players_turn(keeper, player):
    settle(keeper)
    if keeper.page.get_by_role("button", name="Play the NPCs").count():
        keeper.press("Play the NPCs")
    expect(player.page).to_have_title(re.compile("^Your turn"))
    settle(player)


def take(browser, server):
    def visit(seat, viewport):
        return Visitor(browser.new_page(viewport=viewport, locale="en-GB"), server, seat=seat)

    table = new_table(server)
    ada = table.invite("Ada")
    keeper = visit(table, LAPTOP)
    gamekeeper.make_a_crew(keeper)
    gamekeeper.make_a_map(keeper)
    screenshot(keeper).save(IMAGES / "web-prepare.png", optimize=True)
    gamekeeper.prepare_a_fight(keeper)
    kit = gamekeeper.print_the_kit(keeper)
    gamekeeper.copy_to_the_table(keeper)
    for name in gamekeeper.party_at(table):
        gamekeeper.hand_over(keeper, name, "Ada")
    gamekeeper.start_the_fight(keeper)
    player = visit(ada, PHONE)
    settle(player)
    for _ in range(2):
        reach_the_players_turn(keeper, player)
        take_first_choice(player)
    reach_the_players_turn(keeper, player)

    screens = row([screenshot(keeper), screenshot(player)])
    screens.save(IMAGES / "web-play.png", optimize=True)
    width = (screens.width - GAP) // len(PAGES) - GAP - 2
    stacked(screens, row(pages_of(kit, PAGES, width))).save(IMAGES / "starkeeper.png", optimize=True)


def draw_a_cluster(server):
    rolled = server.http.post("/v1/onedice/clusters:generate", json={"dice": {"seed": "manual"}}).json()
    request = {"cluster": rolled["cluster"], "format": "png", "cellSize": 120}
    picture = server.http.post("/v1/onedice/maps:render", json=request).raise_for_status()
    (IMAGES / "cluster.png").write_bytes(picture.content)


def main():
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server, sync_playwright() as playwright:
        draw_a_cluster(server)
        take(playwright.chromium.launch(executable_path=program("chromium"), args=FLAGS), server)


if __name__ == "__main__":
    main()
