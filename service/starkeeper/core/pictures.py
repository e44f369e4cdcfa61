"""Decodes a user's picture and saves it again, as a small upright JPEG with no metadata."""

import io
from hashlib import sha256

from PIL import Image, ImageCms, ImageOps, ImageStat, UnidentifiedImageError

from starkeeper.core.cancellation import stop_if_unwanted
from starkeeper.core.errors import CallError, invalid
from starkeeper.gen.v1.portrait_pb import Portrait

SIDE = 640
"""The most pixels that a portrait has each way."""
MOST_BYTES = 10 * 2**20
MOST_PIXELS = 17_000_000
MOST_JPEG_PIXELS = 65_000_000
"""A JPEG can be decoded at an eighth of its size."""
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")
_LIGHT = 215
"""A picture with a transparent ground gets a dark one if it is lighter than this, because it would be lost on white."""
_NIGHT = "#14213a"


def portrait_from(data: bytes, field: str, *, is_prepared: bool = False) -> Portrait:
    """Make a portrait from a picture's file.

    With `is_prepared`, refuse a picture larger than a portrait, so that this is quick.
    """
    stop_if_unwanted()
    if len(data) > MOST_BYTES:
        message = f"A picture may be at most {MOST_BYTES // 2**20} MiB. Save it smaller, and try again."
        raise invalid("PICTURE_TOO_LARGE", message, field)
    try:
        with Image.open(io.BytesIO(data), formats=_FORMATS) as picture:
            _check_size(picture, field, is_prepared)
            jpeg = _saved_again(picture)
    except CallError:
        raise
    except Image.DecompressionBombError:
        raise _too_many_pixels(field) from None
    except UnidentifiedImageError:
        message = "That is not a JPEG, PNG, WebP, GIF or AVIF picture. Save it as one of those, and try again."
        raise invalid("NOT_A_PICTURE", message, field) from None
    except Exception:  # Pillow's decoders report a damaged file with errors of many types.
        raise invalid("NOT_A_PICTURE", "That picture is damaged or cut short. Try another copy.", field) from None
    return Portrait(digest=sha256(jpeg).hexdigest()[:32], image=jpeg)


def _check_size(picture: Image.Image, field: str, is_prepared: bool) -> None:
    if is_prepared and max(picture.size) > SIDE:
        message = f"A portrait is at most {SIDE} pixels each way. Make one from this picture with portraits:prepare."
        raise invalid("PICTURE_TOO_LARGE", message, field)
    if picture.width * picture.height > (MOST_JPEG_PIXELS if picture.format in ("JPEG", "MPO") else MOST_PIXELS):
        raise _too_many_pixels(field)


def _too_many_pixels(field: str) -> CallError:
    message = (
        f"A picture may have at most {MOST_PIXELS // 10**6} million pixels, or {MOST_JPEG_PIXELS // 10**6} million "
        "if it is a JPEG. Save it smaller, and try again."
    )
    return invalid("PICTURE_TOO_LARGE", message, field)


def _saved_again(picture: Image.Image) -> bytes:
    """Return a picture as a small JPEG. An animation gives its first frame."""
    picture.draft(None, (SIDE, SIDE))
    ImageOps.exif_transpose(picture, in_place=True)
    small = _in_eight_bits(picture)
    small.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    colours = _in_srgb(small, picture.info.get("icc_profile"))
    # A new image has none of the old one's metadata, such as a comment, which Pillow would carry over.
    opacity = small.getchannel("A") if small.mode == "RGBA" else None
    flat = Image.new("RGB", small.size, _ground(colours, opacity))
    flat.paste(colours, mask=opacity)
    jpeg = io.BytesIO()
    flat.save(jpeg, "JPEG", quality=85, optimize=True)
    return jpeg.getvalue()


def _in_eight_bits(picture: Image.Image) -> Image.Image:
    if picture.mode.startswith("I"):  # Converting 16-bit grey would clip it, and not scale it.
        return picture.point(lambda level: level / 257).convert("L")
    if picture.has_transparency_data:
        return picture.convert("RGBA")
    return picture if picture.mode in ("RGB", "L", "CMYK") else picture.convert("RGB")


def _in_srgb(picture: Image.Image, profile: bytes | None) -> Image.Image:
    opaque = picture.convert("RGB") if picture.mode == "RGBA" else picture
    try:
        if profile:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(opaque, io.BytesIO(profile), srgb, outputMode="RGB") or opaque
    except ImageCms.PyCMSError:
        pass  # As in a browser, a profile that does not suit its picture is ignored.
    return opaque.convert("RGB")


def _ground(colours: Image.Image, opacity: Image.Image | None) -> str:
    if opacity is None or opacity.getbbox() is None:
        return "white"
    return _NIGHT if ImageStat.Stat(colours.convert("L"), opacity).mean[0] > _LIGHT else "white"
