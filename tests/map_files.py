"""Small map files, with the quirks of real ones."""

import json
from base64 import b64encode
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

SQUARE = 20


def picture_of(width, height, colors=None, kind="PNG"):
    """So many squares, all grey but those in `colors`, which is by column and row."""
    image = Image.new("RGB", (width, height), (128, 128, 128))
    for square, color in (colors or {}).items():
        image.putpixel(square, color)
    encoded = BytesIO()
    image.resize((width * SQUARE, height * SQUARE), Image.Resampling.NEAREST).save(encoded, kind)
    return encoded.getvalue()


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def portal(start, end, closed=True):
    return {"position": points(start)[0], "bounds": points(start, end), "closed": closed}


def map_file(width=6, height=3, *, origin=(0, 0), picture=b"", **fields):
    resolution = {
        "map_origin": points(origin)[0],
        "map_size": points((width, height))[0],
        "pixels_per_grid": SQUARE,
    }
    image = b64encode(picture).decode()
    return json.dumps({"format": 0.3, "resolution": resolution, "image": image, **fields}).encode()


def upload(name, content):
    return SimpleUploadedFile(name, content)


def imported(person, content, name="vault.dd2vtt", **fields):
    return person.bot.post(person.url("api:maps"), {"file": upload(name, content), **fields})
