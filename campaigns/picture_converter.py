"""A program that turns the picture on its standard input into WebP on its standard output.

It runs apart from the site, so that a picture can take neither its memory nor its interpreter.
It imports no Django, and so starts quickly.
"""

import os
import sys
from contextlib import suppress
from enum import IntEnum, StrEnum
from io import BytesIO

import pillow_heif
from PIL import AvifImagePlugin, ExifTags, Image, ImageCms

MOST_PIXELS = 70_000_000
MOST_MEMORY = 2 * 2**30
MOST_SECONDS = 45
MOST_BYTES = 10 * 1024 * 1024
MOST_BYTES_KEPT_AS_THEY_ARE = 600 * 1024
MOST_MAP_PIXELS = 150_000_000
MOST_LOSSLESS_PIXELS = 4_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")
_TURN_FOR_ORIENTATION = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


class Outcome(IntEnum):
    """Its exit status. Python itself uses 1 and 2."""

    CONVERTED = 0
    NO_PICTURE = 3
    TOO_MANY_PIXELS = 4
    TOO_HEAVY = 5


class Job(StrEnum):
    PICTURE = "picture"
    MAP = "map"
    """It can be far larger, and has twice the memory and time."""
    PIXELS = "pixels"
    """A stored map comes out as PPM, from which any part can be read at once."""

    @property
    def allowance(self) -> int:
        return 1 if self is Job.PICTURE else 2


def convert(original: bytes, longest_side: int, job: Job = Job.PICTURE) -> bytes:
    """The picture comes out upright, scaled down, in sRGB, and with none of its metadata."""
    image: Image.Image = Image.open(BytesIO(original), formats=_FORMATS)
    if image.width * image.height > (MOST_MAP_PIXELS if job is Job.MAP else MOST_PIXELS):
        raise Image.DecompressionBombError
    if image.format in ("JPEG", "MPO"):
        image.draft(None, (2 * longest_side, 2 * longest_side))
    image.load()
    if job is Job.PIXELS:
        return _as_pixels(image)
    most_kept = MOST_BYTES if job is Job.MAP else MOST_BYTES_KEPT_AS_THEY_ARE
    if len(original) <= most_kept and _is_converted(image, longest_side):
        return original
    turn = _turn_of(image)
    profile = image.info.get("icc_profile")
    image = _scalable(image)
    image.thumbnail((longest_side, longest_side), Image.Resampling.LANCZOS)
    image = _in_srgb(image, profile)
    if turn is not None:
        image = image.transpose(turn)
    image.info.clear()
    return _as_a_map(image) if job is Job.MAP else _encoded(image, "WEBP", quality=85)


def _encoded(image: Image.Image, kind: str, **options: int) -> bytes:
    encoded = BytesIO()
    image.save(encoded, kind, **options)
    return encoded.getvalue()


def _as_a_map(image: Image.Image) -> bytes:
    """As sharp as an archive has room for."""
    if image.width * image.height <= MOST_LOSSLESS_PIXELS:
        encoded = _encoded(image, "WEBP", lossless=True, quality=20, method=1)
        if len(encoded) <= MOST_BYTES:
            return encoded
    while len(encoded := _encoded(image, "WEBP", quality=85, method=2)) > MOST_BYTES:
        side = int(max(image.size) * 0.95 * (MOST_BYTES / len(encoded)) ** 0.5)
        image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return encoded


def _as_pixels(image: Image.Image) -> bytes:
    flat = Image.new("RGB", image.size)
    flat.paste(image, mask=image.getchannel("A") if image.mode == "RGBA" else None)
    return _encoded(flat, "PPM")


def _is_converted(image: Image.Image, longest_side: int) -> bool:
    """A portrait that travels in sheet files would lose a little with each encoding."""
    return (
        image.format == "WEBP"
        and max(image.size) <= longest_side
        and not getattr(image, "is_animated", False)
        and image.info.keys().isdisjoint({"exif", "xmp", "icc_profile"})
    )


def _turn_of(image: Image.Image) -> Image.Transpose | None:
    try:
        return _TURN_FOR_ORIENTATION.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged EXIF fails in many ways, and the picture is still good.
        return None


def _scalable(image: Image.Image) -> Image.Image:
    """With 8 bits a channel and no palette. Pillow scales a palette by dropping whole lines."""
    if image.mode.startswith("I"):
        return _from_16_bit_grey(image)
    if image.mode == "CMYK":
        return image
    mode = "L" if image.mode in ("1", "L", "LA") else "RGB"
    if image.has_transparency_data:
        mode += "A"
    return image if image.mode == mode else image.convert(mode)


def _from_16_bit_grey(image: Image.Image) -> Image.Image:
    """Pillow's own conversion cuts every level above 255 down to white."""
    levels = range(2**16)
    wide = image.convert("I")
    grey = wide.point([level >> 8 for level in levels], "L")
    if (clear := image.info.get("transparency")) is not None:
        grey.putalpha(wide.point([0 if level == clear else 255 for level in levels], "L"))
    return grey


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    colors = image.convert(image.mode.removesuffix("A"))
    if profile:
        with suppress(ImageCms.PyCMSError):  # Browsers, too, ignore a profile that is damaged.
            srgb = ImageCms.createProfile("sRGB")
            colors = (
                ImageCms.profileToProfile(colors, BytesIO(profile), srgb, outputMode="RGB")
                or colors
            )
    colors = colors.convert("RGB")
    if image.mode.endswith("A"):
        colors.putalpha(image.getchannel("A"))
    return colors


def _hold_back(allowance: int) -> None:
    """Leave the machine to the site. Windows has no such limits, and macOS refuses one."""
    pillow_heif.options.DECODE_THREADS = 1
    AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    if sys.platform != "win32":
        import resource

        os.nice(10)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_CPU, (allowance * MOST_SECONDS,) * 2)
            resource.setrlimit(resource.RLIMIT_AS, (allowance * MOST_MEMORY,) * 2)


def main(longest_side: int, job: Job) -> Outcome:
    _hold_back(job.allowance)
    pillow_heif.register_heif_opener()
    try:
        converted = convert(sys.stdin.buffer.read(), longest_side, job)
    except Image.DecompressionBombError:
        return Outcome.TOO_MANY_PIXELS
    except MemoryError:
        return Outcome.TOO_HEAVY
    except Exception:  # Each of six decoders has its own ways to fail on a damaged file.
        return Outcome.NO_PICTURE
    sys.stdout.buffer.write(converted)
    return Outcome.CONVERTED


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), Job(sys.argv[2])))
