"""Pictures as phones, scanners and map makers save them."""

import struct
from io import BytesIO

import pillow_heif
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image, ImageCms, ImageDraw, ImageStat

from operators.models import OperatorRow
from tests.cast import saved
from tests.dialogs import error_beside

ORANGE = (230, 120, 20)
ORIENTATION, MAKE = 0x0112, 0x010F


def encoded(image, kind, **options):
    file = BytesIO()
    if kind == "HEIC":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, kind, **options)
    return file.getvalue()


def upload(cast, content):
    file = SimpleUploadedFile("picture", content)
    return cast.kit.post("edit_sheet", cast.kit.operator, "portrait", portrait=file)


def as_served(cast, content):
    assert upload(cast, content).status_code == 200
    name = OperatorRow.objects.get(handle="Kit").portrait
    return Image.open(BytesIO(saved(cast.mox.get("portrait", cast.kit.operator, name))))


def color_of(image):
    return pytest.approx(ImageStat.Stat(image.convert("RGB")).mean, abs=5)


def test_16_bit_grey_keeps_its_shade(cast):
    grey = Image.new("I;16", (600, 600), 0x4000)
    assert color_of(as_served(cast, encoded(grey, "PNG"))) == [64, 64, 64]


@pytest.mark.parametrize("mode", ["P", "1"])
def test_a_large_picture_with_few_colors_keeps_every_line_of_its_grid(cast, mode):
    grid = Image.new("L", (2048, 2048), "white")
    lines = range(61, 2048, 127)
    for x in lines:
        ImageDraw.Draw(grid).line([(x, 0), (x, 2048)], "black")
    served = as_served(cast, encoded(grid.convert(mode), "PNG")).convert("L")
    darkest = [min(served.getpixel((x // 4 + by, 200)) for by in (-1, 0, 1)) for x in lines]
    assert max(darkest) < 235


def profile_with_red_and_blue_swapped():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return srgb.replace(b"rXYZ", b"....").replace(b"bXYZ", b"rXYZ").replace(b"....", b"bXYZ")


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "AVIF", "HEIC"])
def test_colors_are_those_that_the_profile_means(cast, kind):
    stored = Image.new("RGB", (64, 64), ORANGE[::-1])
    content = encoded(stored, kind, icc_profile=profile_with_red_and_blue_swapped())
    assert color_of(as_served(cast, content)) == list(ORANGE)


def test_a_damaged_profile_is_ignored(cast):
    content = encoded(Image.new("RGB", (64, 64), ORANGE), "JPEG", icc_profile=b"no profile")
    assert color_of(as_served(cast, content)) == list(ORANGE)


@pytest.mark.parametrize(
    ("mode", "options"),
    [
        ("RGBA", {"icc_profile": profile_with_red_and_blue_swapped()}),
        ("LA", {}),
        ("P", {"transparency": 0}),
        ("I;16", {"transparency": 0}),
    ],
)
def test_what_is_transparent_stays_so(cast, mode, options):
    served = as_served(cast, encoded(Image.new(mode, (600, 600)), "PNG", **options))
    assert served.getchannel("A").getextrema() == (0, 0)


def exif_with_a_fraction_for_a_name():
    """It says to turn the picture, and cannot be written out again."""
    tags = struct.pack("<HHII", MAKE, 5, 1, 38) + struct.pack("<HHII", ORIENTATION, 3, 1, 6)
    return b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + struct.pack("<III", 0, 1, 3)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize(
    ("exif", "size"),
    [(exif_with_a_fraction_for_a_name(), (40, 80)), (b"Exif\0\0not EXIF at all", (80, 40))],
    ids=["one bad tag", "unreadable"],
)
def test_damaged_exif_does_not_cost_the_picture(cast, kind, exif, size):
    served = as_served(cast, encoded(Image.new("RGB", (80, 40), ORANGE), kind, exif=exif))
    assert (served.size, color_of(served)) == (size, list(ORANGE))


@pytest.mark.parametrize("kind", ["AVIF", "HEIC", "WEBP"])
def test_a_phones_photo_is_turned_once_and_loses_its_metadata(cast, kind):
    photo = Image.new("RGB", (128, 64), "black")
    photo.paste(ORANGE, (0, 0, 64, 64))
    exif = Image.Exif()
    exif[ORIENTATION] = 6
    exif[MAKE] = "Telltale camera"
    served = as_served(cast, encoded(photo, kind, exif=exif.tobytes()))
    assert (served.size, dict(served.getexif())) == ((64, 128), {})
    assert color_of(served.crop((0, 0, 64, 56))) == list(ORANGE)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_picture_of_8000_pixels_square_is_taken(cast, kind):
    served = as_served(cast, encoded(Image.new("RGB", (8000, 8000), ORANGE), kind))
    assert (served.size, color_of(served)) == ((512, 512), list(ORANGE))


@pytest.mark.parametrize("kind", ["AVIF", "HEIC"])
def test_a_photo_that_is_cut_short_is_refused(cast, kind):
    content = encoded(Image.effect_noise((128, 128), 50).convert("RGB"), kind)
    assert "damaged" in error_beside(upload(cast, content[: len(content) // 2]), "portrait")


def test_a_picture_that_takes_too_long_is_given_up(cast, monkeypatch):
    monkeypatch.setattr("campaigns.picture_converter.MOST_SECONDS", 0)
    reply = upload(cast, encoded(Image.new("RGB", (8, 8)), "PNG"))
    assert "too much time or memory" in error_beside(reply, "portrait")
