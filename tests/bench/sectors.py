"""Sectors and atlases against their baselines, in CPU time: `python tests/bench/sectors.py`.

A sector should take no longer than 100,000 calls of `random.randint`. An atlas should take at most twice as long as
making the same marks with reportlab's canvas calls, and under 300 MB.
"""

import io
import itertools
import random
import subprocess
import sys
from unittest.mock import patch

from pairs import by_turns, call, show
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfgen.canvas import Canvas

from starkeeper.core.messages import copy_of
from starkeeper_pdf import report
from starkeeper_pdf import shapes as s
from starkeeper_pdf.text import shape


def sector(seed, grid="square"):
    return call("onedice/sectors:generate", {"dice": {"seed": str(seed)}, "grid": grid}).sector


def randints():
    for _ in range(100_000):
        random.randint(1, 6)


def canvas_calls(shapes):
    """Yield the name and arguments of the calls that draw these shapes."""
    for item in shapes:
        if isinstance(item, s.Group):
            yield "saveState", ()
            yield "transform", (item.scale, 0, 0, item.scale, item.x, item.y)
            yield from canvas_calls(item.shapes)
            yield "restoreState", ()
        elif isinstance(item, s.Text):
            for font, text in shape(item.text, item.font).runs:
                pdfmetrics.registerFont(font)
                yield "setFillColorRGB", [part / 255 for part in s.rgb(item.colour)]
                yield "setFont", (font.fontName, item.size)
                yield "drawString", (item.x, item.y, text)
        elif isinstance(item, s.Painted):
            yield from painting_calls(item)


def painting_calls(item):
    paint = (bool(item.stroke), bool(item.fill))
    if item.fill:
        yield "setFillColorRGB", [part / 255 for part in s.rgb(item.fill)]
    if item.stroke:
        yield "setStrokeColorRGB", [part / 255 for part in s.rgb(item.stroke)]
        yield "setLineWidth", (item.stroke_width,)
    if isinstance(item, s.Rect):
        yield "rect", (item.x, item.y, item.width, item.height, *paint)
    elif isinstance(item, s.Circle):
        yield "circle", (item.x, item.y, item.radius, *paint)
    elif isinstance(item, s.Ellipse):
        yield (
            "ellipse",
            (item.x - item.radius_x, item.y - item.radius_y, item.x + item.radius_x, item.y + item.radius_y),
        )
    else:
        yield "lines", ([(*item.points[step - 1], *item.points[step]) for step in range(1, len(item.points))],)


def recorded_atlas(seed):
    with patch.object(report, "write_pdf", wraps=report.write_pdf) as write:
        call("onedice/sirs:print", {}, sector=sector(seed))
    return [called for page in write.call_args.args[0] for called in (*canvas_calls(page.shapes), ("showPage", ()))]


def replay(calls):
    canvas = Canvas(io.BytesIO(), pageCompression=1)
    for name, arguments in calls:
        getattr(canvas, name)(*arguments)
    canvas.save()


def print_peak_memory():
    import resource  # Windows has no such module.

    call("onedice/sirs:print", {}, sector=sector(0))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    print(f"Peak memory of a process that rolls and prints an atlas: {peak / 1e6:.0f} MB (under 300)")


def main():
    if sys.platform != "win32":
        subprocess.run([sys.executable, __file__, "memory"], check=True)
    seeds = itertools.count()
    show("A sector over 100,000 randint calls", by_turns(lambda: sector(next(seeds)), randints, 31), at_most=1)
    show("A hex sector, with 36% more cells", by_turns(lambda: sector(next(seeds), "hex"), randints, 31), at_most=1)
    calls, chart = recorded_atlas(0), sector(0)
    pair = by_turns(lambda: call("onedice/sirs:print", {}, sector=copy_of(chart)), lambda: replay(calls), 3)
    show(f"An atlas over a replay of {len(calls):,} canvas calls", pair, at_most=2)


if __name__ == "__main__":
    print_peak_memory() if sys.argv[1:] == ["memory"] else main()
