import io
import re
from xml.etree import ElementTree

import pytest
from PIL import Image

from starkeeper_pdf.drawing import render_pdf, render_png, render_svg
from starkeeper_pdf.models import PageSetup
from starkeeper_pdf.shapes import Drawing, Group, Rect, Text
from support import pdf
from support.print_samples import chart

SVG = "{http://www.w3.org/2000/svg}"


def png(drawing, scale=1.0):
    return Image.open(io.BytesIO(render_png(drawing, scale).data)).convert("RGBA")


@pytest.mark.parametrize(("scale", "size"), [(1, (200, 100)), (0.333, (67, 33)), (7.01, (1402, 701))])
def test_png_and_svg_have_the_exact_size(scale, size):
    svg = ElementTree.fromstring(render_svg(chart(), scale).data)
    assert png(chart(), scale).size == (int(svg.get("width")), int(svg.get("height"))) == size


def test_shapes_land_on_their_pixels_over_a_clear_ground():
    image = png(Drawing(50, 40, [Group([Rect(5, 0, 10, 5, fill="#ff0000")], 5, 20)]), 2)
    assert image.getchannel("A").getbbox() == (20, 40, 40, 50)
    assert image.getpixel((25, 45)) == (255, 0, 0, 255)


def test_opacity_blends():
    image = png(Drawing(4, 4, [Rect(0, 0, 4, 4, fill="#000000", opacity=0.5)], "#ffffff"))
    assert image.getpixel((2, 2))[0] in (127, 128)


def test_svg_text_stays_text():
    svg = ElementTree.fromstring(render_svg(chart('</text><script>&"\uffff')).data)
    assert [text.text for text in svg.iter(f"{SVG}text")] == ['</text><script>&"\ufffd']
    assert not list(svg.iter(f"{SVG}script"))


@pytest.mark.parametrize("letter", ["H", "ễ", "星"])
def test_svg_outlines_cover_what_pdfium_draws(letter):
    drawing = Drawing(1400, 1600, [Text(200, 1200, letter, 1000)])
    [path] = ElementTree.fromstring(render_svg(drawing).data).iter(f"{SVG}path")
    numbers = [float(number) for number in re.findall(r"-?[\d.]+", path.get("d"))]
    xs, ys = [200 + x for x in numbers[::2]], [1200 + y for y in numbers[1::2]]
    assert (min(xs), min(ys), max(xs), max(ys)) == pytest.approx(png(drawing).getchannel("A").getbbox(), abs=3)


@pytest.mark.parametrize("render", [render_pdf, render_png, render_svg])
def test_every_format_warns_of_a_missing_glyph(render):
    assert "U+10FFFD" in render(chart("\U0010fffd")).warnings[0]


def test_a_wide_drawing_turns_the_paper():
    data = render_pdf(chart(), PageSetup()).data
    assert (pdf.page_sizes(data), pdf.text(data)) == ([(842, 595)], "Tycho")


def test_bad_drawings_are_refused():
    with pytest.raises(ValueError, match="smaller scale"):
        render_png(chart(), 100)
    with pytest.raises(ValueError, match="#rrggbb"):
        render_svg(Drawing(9, 9, [Rect(0, 0, 1, 1, fill='red"/>')]))


@pytest.mark.parametrize(
    ("other", "fault"),
    [
        (Text(60, 54, "Next"), "overlaps"),
        (Text(190, 90, "Next"), "leaves"),
        (Text(50, 90, "Next", 6.4), "too small"),
        (Group([Text(0, 0, "Next", 12)], 50, 90, scale=0.5, angle=90), "too small"),
    ],
)
def test_the_legibility_check_can_fail(other, fault):
    with pytest.raises(AssertionError, match=fault):
        pdf.assert_legible(render_pdf(Drawing(200, 200, [Text(50, 50, "First"), other])).data)


@pytest.mark.parametrize(
    ("shape", "fault"),
    [
        (Rect(0, 0, 595, 300, fill="#000000"), "is dark"),
        (Rect(50, 50, 20, 20, stroke="#0b5966", stroke_width=0.4), "has colour"),
        (Text(50, 50, "i", 6.5, colour="#14213a"), "has colour"),
    ],
)
def test_the_ink_check_can_fail(shape, fault):
    with pytest.raises(AssertionError, match=fault):
        pdf.assert_light(render_pdf(Drawing(595, 842, [shape])).data, grey=True)


def test_type_stops_shrinking_when_a_drawing_is_fitted_to_the_paper():
    [[piece]] = pdf.pieces(render_pdf(Drawing(5000, 9000, [Text(500, 500, "Tycho")]), PageSetup()).data)
    assert piece.size == pytest.approx(6.5, abs=0.01)
