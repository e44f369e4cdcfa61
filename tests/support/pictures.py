"""Pictures for tests, and the pictures in a PDF."""

import base64
import io

from PIL import Image
from pypdf import PdfReader

RED, GREEN, BLUE = (200, 30, 30), (30, 160, 60), (30, 60, 200)


def saved(picture, kind="PNG", **details):
    file = io.BytesIO()
    picture.save(file, kind, **details)
    return file.getvalue()


def plain(colour, size=(48, 64)):
    """Return a PNG of one colour, in base64."""
    return base64.b64encode(saved(Image.new("RGB", size, colour))).decode()


def opened(data):
    return Image.open(io.BytesIO(base64.b64decode(data) if isinstance(data, str) else data))


def colour_of(picture, at=(0.5, 0.5)):
    """Return the colour at a share of its width and height, to the nearest 10, which JPEG keeps."""
    place = int(picture.width * at[0]), int(picture.height * at[1])
    return tuple(round(level, -1) for level in picture.convert("RGB").getpixel(place))


def colours_in(pdf):
    """Return the colour of each picture in a PDF."""
    return {colour_of(file.image) for page in PdfReader(io.BytesIO(pdf)).pages for file in page.images}
