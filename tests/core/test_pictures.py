"""Whatever is uploaded becomes a small upright JPEG with nothing else in it, or is refused with the reason."""

import struct
import zlib

import pytest
from PIL import Image, ImageCms

from starkeeper.core.errors import CallError
from starkeeper.core.pictures import portrait_from
from support.pictures import BLUE, RED, colour_of, opened, saved

WHITE = (260, 260, 260)


def prepared(data):
    return opened(portrait_from(data, "image").image)


def refusal(data, **details):
    with pytest.raises(CallError) as caught:
        portrait_from(data, "image", **details)
    return caught.value


def red_corner(size):
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1] // 2))
    return picture


# Where the stored top left corner belongs, for each of Exif's orientations.
@pytest.mark.parametrize(
    ("orientation", "corner"),
    list(enumerate([(0, 0), (1, 0), (1, 1), (0, 1), (0, 0), (1, 0), (1, 1), (0, 1)], 1)),
)
def test_a_photo_is_turned_the_right_way_up(orientation, corner):
    exif = Image.Exif()
    exif[0x0112] = orientation
    picture = prepared(saved(red_corner((96, 64)), "JPEG", exif=exif, quality=95))
    assert picture.size == ((96, 64) if orientation < 5 else (64, 96))
    assert colour_of(picture, [0.25 + half / 2 for half in corner]) == RED


def test_a_phones_photo_is_made_small_and_loses_all_but_its_pixels():
    exif = Image.Exif()
    exif[0x0110] = "SECRET phone"
    exif.get_ifd(0x8825)[1] = "SECRET place"
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    photo = saved(red_corner((2000, 1500)), "JPEG", exif=exif, comment="SECRET", xmp=b"SECRET", icc_profile=profile)
    portrait = portrait_from(photo + b"SECRET trailer", "image")
    picture = opened(portrait.image)
    assert (picture.format, picture.size) == ("JPEG", (640, 480))
    assert [marker for marker, _ in picture.applist] == ["APP0"]
    assert b"SECRET" not in portrait.image
    assert portrait == portrait_from(photo, "image")


def palette_with_a_hole():
    picture = Image.new("P", (32, 32), 0)
    picture.putpalette([0, 0, 0])
    return saved(picture, "GIF", transparency=0)


def animated(kind):
    first, second = (Image.new("RGB", (32, 32), colour) for colour in (RED, BLUE))
    return saved(first, kind, save_all=True, append_images=[second], lossless=True, quality=100)


@pytest.mark.parametrize(
    ("make", "colour"),
    [
        pytest.param(lambda: saved(Image.new("RGBA", (32, 32), (0, 0, 0, 0))), WHITE, id="clear"),
        pytest.param(lambda: saved(Image.new("LA", (32, 32), (0, 155))), (100, 100, 100), id="half clear"),
        pytest.param(palette_with_a_hole, WHITE, id="clear palette"),
        pytest.param(lambda: saved(Image.new("I;16", (32, 32), 25700)), (100, 100, 100), id="16-bit"),
        pytest.param(lambda: saved(Image.new("1", (32, 32), 0)), (0, 0, 0), id="1-bit"),
        pytest.param(lambda: saved(Image.new("CMYK", (32, 32), (55, 225, 225, 0)), "JPEG"), RED, id="CMYK"),
        pytest.param(lambda: saved(Image.new("RGB", (32, 32), RED), icc_profile=b"none"), RED, id="bad profile"),
        *(
            pytest.param(lambda kind=kind: animated(kind), RED, id=kind)
            for kind in ("GIF", "PNG", "WEBP", "AVIF", "MPO")
        ),
    ],
)
def test_every_kind_of_picture_keeps_its_colours(make, colour):
    assert colour_of(prepared(make())) == colour


def test_a_white_cut_out_is_put_on_a_dark_ground():
    picture = Image.new("RGBA", (64, 64), (0, 0, 0, 0))
    picture.paste((255, 255, 255, 255), (16, 16, 48, 48))
    flat = prepared(saved(picture))
    assert min(colour_of(flat)) >= 250
    assert max(colour_of(flat, (0.05, 0.05))) <= 60


def png_that_claims(width, height):
    """It has the pixels of a tiny one, so decoding it would be refused for another reason."""
    png = saved(Image.new("RGB", (1, 1)))
    header = b"IHDR" + struct.pack(">II", width, height) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("side", [4200, 60_000])
def test_too_many_pixels_are_refused_before_any_is_decoded(side):
    error = refusal(png_that_claims(side, side))
    assert (error.reason, "17 million pixels" in error.message) == ("PICTURE_TOO_LARGE", True)


def test_what_cannot_be_a_portrait_is_refused_with_the_cause():
    photo = saved(red_corner((700, 100)), "JPEG")
    assert "10 MiB" in refusal(photo + bytes(10 * 2**20)).message
    assert "portraits:prepare" in refusal(photo, is_prepared=True).message
    assert "cut short" in refusal(photo[:-400]).message
    for other in (b"<svg xmlns='http://www.w3.org/2000/svg'/>", b"\0\0\0\x18ftypheic\0\0\0\0heicmif1", b"%!PS-Adobe"):
        assert refusal(other).reason == "NOT_A_PICTURE"
