"""Pictures that members upload: checked, re-encoded, and kept in a folder for each campaign."""

import re
import secrets
import shutil
from io import BytesIO
from pathlib import Path
from uuid import UUID

from django import forms
from django.conf import settings
from django.http import FileResponse, Http404
from PIL import Image, ImageOps

from rulebook.refusal import Refusal

MOST_BYTES = 10 * 1024 * 1024
MOST_PIXELS = 50_000_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
_TOO_MANY_PIXELS = f"A picture can have {MOST_PIXELS // 10**6} megapixels at most."


class PictureField(forms.FileField):
    """Cleans to WebP bytes: upright, scaled down, and with none of the file's metadata."""

    def __init__(self, *, longest_side: int, required: bool = True) -> None:
        self._box = (longest_side, longest_side)
        super().__init__(
            required=required,
            help_text=f"JPEG, PNG, WebP or GIF, up to {MOST_BYTES >> 20} MB.",
            widget=forms.FileInput({"accept": "image/*", "data-most-bytes": MOST_BYTES}),
        )

    def clean(self, data: object, initial: object = None) -> bytes | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        if upload.size > MOST_BYTES:
            raise forms.ValidationError(f"A picture can be {MOST_BYTES >> 20} MB at most.")
        encoded = BytesIO()
        try:
            with Image.open(upload, formats=_FORMATS) as image:
                if image.width * image.height > MOST_PIXELS:
                    raise forms.ValidationError(_TOO_MANY_PIXELS)
                image.thumbnail(self._box)
                upright = ImageOps.exif_transpose(image).convert("RGBA")
            upright.info.clear()
            upright.save(encoded, "WEBP", quality=85)
        except Image.DecompressionBombError:
            raise forms.ValidationError(_TOO_MANY_PIXELS) from None
        except (OSError, ValueError, SyntaxError):
            raise forms.ValidationError("That is not a JPEG, PNG, WebP or GIF picture.") from None
        return encoded.getvalue()


def _folder(game_id: UUID) -> Path:
    return Path(settings.MEDIA_ROOT) / str(game_id)


def is_a_name(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{1,32}", text))


def restore(game_id: UUID, name: str, picture: bytes) -> None:
    """From an archive. It was re-encoded when it was first uploaded, and is only checked now."""
    try:
        with Image.open(BytesIO(picture), formats=["WEBP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(f"{name}.webp: {_TOO_MANY_PIXELS}")
            image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refusal(f"{name}.webp is not a WebP picture.") from None
    _folder(game_id).mkdir(parents=True, exist_ok=True)
    path_of(game_id, name).write_bytes(picture)


def path_of(game_id: UUID, name: str) -> Path:
    return _folder(game_id) / f"{name}.webp"


def keep(game_id: UUID, picture: bytes) -> str:
    name = secrets.token_hex(12)
    _folder(game_id).mkdir(parents=True, exist_ok=True)
    path_of(game_id, name).write_bytes(picture)
    return name


def response(game_id: UUID, name: str) -> FileResponse:
    """The caller has checked that the reader may see it. No name is used twice, so it caches."""
    path = path_of(game_id, name)
    if not path.exists():
        raise Http404
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}
    return FileResponse(path.open("rb"), content_type="image/webp", headers=headers)


def delete_all(game_id: UUID) -> None:
    shutil.rmtree(_folder(game_id), ignore_errors=True)
