"""Star maps stay legible at every size that they are printed at."""

import io
import re

import pytest
from PIL import Image

from support import pdf
from support.calls import call, call_message, refusal
from support.every_print import longest

NAMES = [longest("Tarn"), "W" * 100, "Saint Bartholomew's Landing", "Ỹgjpqy Ễgjpqy Ễgjpqy", "Io"]
KINDS = ["nebula", "deep space station", "black hole", "space storm", "nova", "alien artefact"]
CORNERS = {"clusters": [{"number": 1}, {"number": 36}]}


def crowded_cluster(number, cells):
    systems = [
        {"sir": f"{cell} - {NAMES[cell % 5]} - M-I / B-II / G-VII 665E-6-A866 Scout Base"}
        | ({"secrecy": {"revealedFields": ["cell"]}} if cell % 2 else {})
        for cell in range(1, cells - 3)
    ]
    places = [{"cell": cells - step // 3, "kind": KINDS[step % 6], "name": NAMES[step % 5]} for step in range(14)]
    return {"number": number, "name": NAMES[number % 5], "systems": systems, "specialLocations": places}


def fleet(cells):
    """Ships in neighbouring cells and at the map's edges, with two in one cell."""
    return [
        {"name": NAMES[cell % 5], "model": "Frigate", "position": {"cluster": 1, "cell": cell}}
        for cell in (1, 1, 2, 3, 8, 9, 10, 15, 16, cells)
    ]


def rendered(**request):
    return call_message("onedice/maps:render", request)


@pytest.mark.parametrize(("grid", "cells"), [("square", 36), ("hex", 49)])
@pytest.mark.parametrize("page", [{"inkSaver": True}, {"paper": "letter", "booklet": True}], ids=["A4", "booklet"])
def test_an_atlas_of_crowded_clusters_and_ships_is_legible(grid, cells, page):
    clusters = [crowded_cluster(1, cells), {"number": 2, "name": NAMES[1]}, {"number": 36, "name": NAMES[0]}]
    request = {"sector": {"grid": grid, "clusters": clusters}, "ships": fleet(cells), "form": "maps", "page": page}
    data = call_message("onedice/sirs:print", request).data
    pdf.assert_legible(data)
    pdf.assert_light(data, grey="inkSaver" in page)
    assert "supergiant" in pdf.text(data)


def test_a_booklets_atlas_keeps_names_on_its_map_and_codes_whole_in_its_table():
    systems = [{"sir": "008 - Tintagel - G-V / M-VII / K-III 665E-6-A866", "orbits": ["planet"] * 26, "mainOrbit": 14}]
    data = call_message("onedice/sirs:print", {"cluster": {"systems": systems}, "page": {"booklet": True}}).data
    pdf.assert_legible(data)
    assert pdf.text(data).count("Tintagel") == 3
    assert "G-V M-VII K-III 665E-6-A866" in pdf.text(data).replace(" / ", " ").split("Remarks")[1]


@pytest.mark.parametrize("size", [10, 47, 48, 80])
def test_a_poster_is_legible_whatever_its_cells_size(size):
    sector = {"grid": "hex", "name": NAMES[0], "clusters": [crowded_cluster(1, 49), {"number": 2, "name": NAMES[1]}]}
    data = rendered(sector=sector, ships=fleet(49), format="pdf", cellSize=size).data
    pdf.assert_legible(data, margin=0)
    pdf.assert_light(data)
    assert ("Io" in pdf.text(rendered(sector=sector, format="pdf", cellSize=size).data).split()) == (size >= 48)


def test_a_poster_stops_at_the_largest_page_that_a_pdf_may_have():
    poster = rendered(sector=CORNERS, format="pdf", cellSize=1000, gridLines=False)
    # 36 cells and 4 of margins across, and 36 and 7 down.
    assert pdf.page_sizes(poster.data) == [(round(14_400 * 40 / 43), 14_400)]
    assert "scaled down" in poster.warnings[0]


def test_a_picture_for_a_screen_is_dark_unless_it_saves_ink_and_then_has_no_colour():
    request = {"cluster": crowded_cluster(1, 36), "ships": fleet(36), "format": "png", "cellSize": 50}
    dark, grey = (
        Image.open(io.BytesIO(rendered(**request, inkSaver=one).data)).convert("RGB") for one in (False, True)
    )
    assert (max(dark.getpixel((0, 0))) < 50, grey.getpixel((0, 0))) == (True, (255, 255, 255))
    assert grey.tobytes() == grey.convert("L").convert("RGB").tobytes()


def test_a_tiled_map_has_cells_of_the_size_asked_for():
    data = rendered(cluster={"name": "Rim"}, format="tiled pdf", cellSize=144, page={"paper": "letter"}).data
    numbers = {piece.text: piece for piece in pdf.pieces(data)[0]}
    assert pdf.page_sizes(data) == [(612, 792)] * 4
    assert numbers["002"].left - numbers["001"].left == pytest.approx(144, abs=0.01)
    assert set(re.findall(r"\b0\d\d\b", pdf.text(data))) == {f"{cell:03}" for cell in range(1, 37)}


def test_too_many_sheets_are_refused_with_a_size_that_would_do():
    request = {"sector": CORNERS, "format": "tiled pdf"}
    error = refusal("onedice/maps:render", {**request, "cellSize": 1000})
    most = int(re.search(r"cellSize up to (\d+)", error.message)[1])
    assert call("onedice/maps:layout", {**request, "cellSize": most})["cellSize"] == most
    assert "the limit is 100" in refusal("onedice/maps:layout", {**request, "cellSize": most + 1}).message


def test_the_index_is_in_the_order_that_people_expect():
    systems = [
        {"sir": f"00{cell} - {name} - K-V Station"} for cell, name in enumerate(["Zenith", "Tarn 10", "Tarn 2"], 2)
    ]
    clusters = [{"number": 1, "systems": systems}, {"number": 2, "systems": [{"sir": "005 - Éloi - K-V Station"}]}]
    index = pdf.pages(call_message("onedice/sirs:print", {"sector": {"clusters": clusters}}).data)[-1]
    assert re.findall(r"Éloi|Tarn \d+|Zenith", index) == ["Éloi", "Tarn 2", "Tarn 10", "Zenith"]
