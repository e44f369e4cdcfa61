import copy
import io
import json
from functools import cache
from xml.etree import ElementTree

import pytest
from PIL import Image

from starkeeper.gen.onedice.v1.sector_pb import StarSector
from starkeeper.secrecy.views import player_view
from starkeeper.wire.json_input import read_message
from support import pdf
from support.calls import call, call_message, refusal

SEED = "swordfish"
LONG = "The Most Serene and Everlasting Republic of Wolfgang Amadeus Mozart, His Heirs and All Their Friends"


@cache
def _sector(grid):
    return call("onedice/sectors:generate", {"dice": {"seed": SEED}, "grid": grid, "clusters": [1, 2, 8]})["sector"]


def sector(grid="square"):
    return copy.deepcopy(_sector(grid))


def printed(**request):
    return call_message("onedice/sirs:print", request).data


def test_a_cluster_is_a_map_then_its_table_then_its_entries():
    cluster = sector()["clusters"][0]
    first, *later = pdf.pages(printed(cluster=cluster))
    table, entries = " ".join(later).split(" Systems ")
    assert "supergiant" in first
    for system in cluster["systems"]:
        assert system["name"] in first
        assert system["sir"].split(", ")[0].replace(" - ", " ").split(" Government")[0] in table
        assert system["name"] in entries


@pytest.mark.parametrize("grid", ["square", "hex"])
def test_an_atlas_has_contents_bookmarks_and_an_index_that_lead_to_the_right_pages(grid):
    whole = sector(grid)
    data = printed(sector=whole, page={"paper": "letter" if grid == "hex" else "A4"})
    pages, marks = pdf.pages(data), {title: page for level, title, page in pdf.bookmarks(data) if level == 0}
    pdf.assert_legible(data)
    index = " ".join(pages[marks["Index of names"] - 1 :])
    assert f"{len(pages)} / {len(pages)}" in pages[-1]
    for cluster in whole["clusters"]:
        start = next(page for title, page in marks.items() if cluster["name"] in title)
        assert cluster["name"] in pages[0]
        assert f"{cluster['name']} {start}" in pages[1]
        for system in cluster["systems"]:
            page = int(index.split(f"{system['name']} {system['id']} ")[1].split()[0])
            assert f"{system['name']} {system['id']}" in pages[page - 1]


@pytest.mark.parametrize(("grid", "cells"), [("square", 36), ("hex", 49)])
def test_labels_never_collide_even_in_a_full_cluster_of_long_names(grid, cells):
    names = [LONG, "W" * 100, "Saint Bartholomew's Landing", "Щщщщщ Ỹỹỹ gjpqy", "Io"]
    stars = " / ".join(["M-VII"] * 3)
    systems = [
        {"sir": f"{cell} - {names[cell % 5]} - {stars} 665E-6-A866 Scout Base", "secrecy": {"revealedFields": ["cell"]}}
        for cell in range(1, cells - 3)
    ]
    places = [{"cell": cells - step // 3, "kind": "nebula", "name": names[step % 5]} for step in range(14)]
    data = printed(cluster={"name": LONG, "grid": grid, "systems": systems, "specialLocations": places})
    pdf.assert_legible(data)
    assert LONG in pdf.text(data)


def test_the_shorter_forms_leave_out_what_they_should():
    whole = sector()
    name = whole["clusters"][2]["systems"][0]["name"]
    listing, maps, blank = (pdf.text(printed(sector=whole, form=form)) for form in ("listing", "maps", "blank"))
    assert (name in listing, "subdwarf" in listing) == (True, False)
    assert (name in maps, "Remarks" in maps) == (True, False)
    assert (name in blank, "036" in blank) == (False, True)
    assert "049" in pdf.pages(printed(grid="hex"))[0]


def test_loose_systems_print_even_if_they_share_a_cell():
    systems = [call("onedice/systems:generate", {"dice": {"seed": seed}})["system"] for seed in "ab"]
    text = pdf.text(printed(systems=systems))
    assert [text.count(system["name"]) for system in systems] == [2, 2]


def with_secrets(variant):
    """Two sectors that differ in every secret, and in nothing that players know."""
    whole = sector("hex")
    cluster = whole["clusters"][0]
    # A few systems and an empty neighbour make a whole atlas, in far fewer pages.
    del cluster["systems"][6:]
    whole["clusters"][1:] = [{"number": 2, "name": "Far Reach"}]
    hidden, sighted, known, *_ = cluster["systems"]
    hidden["secrecy"] = cluster["specialLocations"][0]["secrecy"] = {"hidden": True}
    sighted["secrecy"] = cluster["specialLocations"][1]["secrecy"] = {"revealedFields": ["cluster", "cell"]}
    whole["notes"] = cluster["notes"] = known["notes"] = f"Secret {variant}"
    if variant:
        whole["seed"] = "another"
        sighted.update(name="Elsewhere", stars=[{"type": "B", "size": "I"}], orbits=["gas giant"] * 26)
        cluster["specialLocations"][1]["kind"] = "nova"
        del cluster["systems"][0], cluster["specialLocations"][0]
    return whole


SHIP = {"origin": "01-001", "jump": 3, "avoidHazards": True, "needsFuel": True, "fuelExtractor": True}


@pytest.mark.parametrize(
    ("route", "more"),
    [
        ("sirs:print", {}),
        ("sirs:print", {"form": "listing"}),
        ("maps:render", {}),
        ("maps:render", {"format": "png", "cellSize": 20}),
        ("maps:layout", {}),
        ("sectors:export", {"format": "sir"}),
        ("sectors:export", {"format": "csv"}),
        ("sectors:export", {"format": "json"}),
        ("systems:reach", {**SHIP, "jumps": 2}),
        ("routes:plan", {**SHIP, "destination": "01-007", "avoidHazards": False, "needsFuel": False, "jump": 2}),
    ],
)
def test_a_players_edition_does_not_depend_on_any_secret(route, more):
    def reply(whole, edition):
        return call_message(f"onedice/{route}", {"sector": whole, "edition": edition, **more})

    one, other = with_secrets(0), with_secrets(1)
    view = json.loads(player_view(read_message(StarSector, one)).to_json())
    assert reply(one, "player") == reply(other, "player") == reply(view, "player")
    if route != "routes:plan":
        assert reply(one, "gamekeeper") != reply(other, "gamekeeper")
    # At a table, a player's call runs on the view whatever edition it asks for.
    assert b"Gamekeeper" not in reply(view, "gamekeeper").to_binary()


def test_only_the_gamekeepers_edition_has_the_seed_the_notes_and_what_is_withheld():
    whole = with_secrets(0)
    secrets = [SEED, "Secret 0", "hidden", *(system["name"] for system in whole["clusters"][0]["systems"][:2])]
    full, players = (pdf.text(printed(sector=whole, edition=edition)) for edition in ("gamekeeper", "player"))
    assert [secret for secret in secrets if secret in full] == secrets
    assert [secret for secret in secrets if secret in players] == []


@pytest.mark.parametrize("route", ["sirs:print", "maps:render", "maps:layout", "sectors:export"])
@pytest.mark.parametrize("field", ["sector", "cluster"])
def test_the_players_edition_of_a_hidden_map_says_how_to_reveal_it(route, field):
    error = refusal(f"onedice/{route}", {field: {"secrecy": {"hidden": True}}, "edition": "player"})
    assert (error.reason, "sectors:reveal" in error.message) == ("CONCEALED", True)


@pytest.mark.parametrize(
    ("asked", "hidden"),
    [
        ({"map": True}, [False, True, True]),
        ({"map": True, "clusters": [1]}, [True, False, False]),
        ({"map": True, "everything": True}, [False, False, False]),
        ({"everything": True}, [True, True, False]),
    ],
)
def test_the_map_itself_is_revealed_only_when_asked(asked, hidden):
    secret = {"secrecy": {"hidden": True}}
    whole = {**secret, "clusters": [{"number": 1, **secret, "systems": [{"cell": 1, **secret}]}]}
    shown = call("onedice/sectors:reveal", {"sector": whole, "knowledge": "known", **asked})["sector"]
    cluster = shown["clusters"][0]
    assert ["secrecy" in part for part in (shown, cluster, cluster["systems"][0])] == hidden


def test_a_map_can_be_hidden_again_but_not_by_a_scan():
    request = {"cluster": {"name": "Rim"}, "map": True, "knowledge": "hidden"}
    assert call("onedice/sectors:reveal", request)["cluster"]["secrecy"]["hidden"]
    assert "secrecy" not in call("onedice/sectors:reveal", {**request, "keepKnown": True})["cluster"]


def test_a_sector_that_players_know_only_by_name_is_an_empty_grid():
    text = pdf.text(printed(sector={**sector(), "secrecy": {"revealedFields": ["name"]}}, edition="player"))
    assert "036" in text
    assert not any(cluster["name"] in text for cluster in sector()["clusters"])


@pytest.mark.parametrize(
    ("grid", "margins", "numbers"),
    [("square", True, [2]), ("square", False, [1, 8]), ("hex", False, [2]), ("hex", True, [1, 8]), ("hex", True, [2])],
)
def test_the_layout_gives_the_pictures_size_and_the_cell_of_each_star(grid, margins, numbers):
    systems = [{"cell": cell, "stars": [{"type": "M", "size": "I"}]} for cell in (1, 2, 17, 36)]
    whole = {"grid": grid, "clusters": [{"number": number, "systems": systems} for number in numbers]}
    request = {"sector": whole, "cellSize": 50, "margins": margins, "gridLines": margins}
    layout = call("onedice/maps:layout", request)
    image = Image.open(io.BytesIO(call_message("onedice/maps:render", {**request, "format": "png"}).data)).convert(
        "RGB"
    )
    svg = ElementTree.fromstring(call_message("onedice/maps:render", request).data)
    assert image.size == (layout["width"], layout["height"]) == (int(svg.get("width")), int(svg.get("height")))
    assert (layout["offsetY"] % 50, layout["offsetY"] > 0, len(layout["systems"])) == (0, margins, 4 * len(numbers))
    # A hex is 50 high, so it is 57.735 wide, and its columns are three quarters of that apart.
    step, half = (43.3013, 28.8675) if grid == "hex" else (50, 25)
    low = {"HEX_OFFSET_ODD_Q": 1, "HEX_OFFSET_EVEN_Q": 0}.get(layout["hexOffset"])
    assert low == (None if grid == "square" else 0 if numbers == [2] else 1)
    for pin in layout["systems"]:
        assert pin["x"] == pytest.approx(layout["offsetX"] + pin["column"] * step + half, abs=0.01)
        assert pin["y"] == layout["offsetY"] + pin["row"] * 50 + (50 if pin["column"] % 2 == low else 25)
        red, _, blue = image.getpixel((int(pin["x"]), int(pin["y"]) - 4))
        assert red > 200 > blue


def test_a_name_stays_text_in_svg():
    name = '</text><script>alert("x")</script>'
    svg = ElementTree.fromstring(call_message("onedice/maps:render", {"cluster": {"name": name}}).data)
    assert name in "".join(svg.itertext())
    assert not [element for element in svg.iter() if element.tag.endswith("script")]


def test_too_large_a_png_is_refused_with_a_size_that_would_do():
    error = refusal("onedice/maps:render", {"sector": sector(), "format": "png", "cellSize": 1000, "margins": False})
    assert "cellSize up to 666" in error.message


def test_a_map_of_loose_systems_that_share_a_cell_shows_the_first():
    systems = [{"sir": f"001 - {name} - G-V Station"} for name in ("Avalon", "Camlann")]
    picture = call_message("onedice/maps:render", {"systems": systems, "specialLocations": [{"cell": 1}]})
    assert b"Avalon" in picture.data
