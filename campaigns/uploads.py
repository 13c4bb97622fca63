"""Pictures that members upload: checked, re-encoded, and kept in a folder for each campaign."""

import logging
import re
import secrets
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from uuid import UUID

from django import forms
from django.conf import settings
from django.http import FileResponse, Http404
from PIL import Image

from campaigns import picture_converter
from campaigns.picture_converter import MOST_MAP_PIXELS, MOST_PIXELS, Job, Outcome
from rulebook.refusal import Refusal

logger = logging.getLogger(__name__)

PORTRAIT_PIXELS = 512
SCENE_PIXELS = 1_200
MOST_BYTES = picture_converter.MOST_BYTES
_KINDS = "JPEG, PNG, WebP, GIF, AVIF or HEIC"
_TOO_MANY_PIXELS = f"A picture can have {MOST_PIXELS // 10**6} megapixels at most."
_TOO_HEAVY = "That picture takes too much time or memory to read. Save it smaller, or as a JPEG."
_REFUSALS: dict[int, str] = {
    Outcome.NO_PICTURE: f"That is not a {_KINDS} picture, or it is damaged.",
    Outcome.TOO_MANY_PIXELS: _TOO_MANY_PIXELS,
}


def as_webp(picture: bytes, longest_side: int) -> bytes:
    return converted(picture, longest_side, Job.PICTURE)


def converted(picture: bytes, longest_side: int, job: Job) -> bytes:
    """The picture is converted in a process of its own, which is ended if it takes too long."""
    # With -P, the modules beside the program do not hide those of Python's own library.
    program = [sys.executable, "-P", picture_converter.__file__, str(longest_side), job]
    seconds = job.allowance * picture_converter.MOST_SECONDS
    try:
        finished = subprocess.run(program, input=picture, capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise Refusal(_TOO_HEAVY) from None
    if finished.returncode == Outcome.CONVERTED:
        return finished.stdout
    if finished.returncode == Outcome.TOO_MANY_PIXELS and job is Job.MAP:
        raise Refusal(f"A map’s picture can have {MOST_MAP_PIXELS // 10**6} megapixels at most.")
    if finished.returncode not in set(Outcome):
        logger.error(
            "The picture converter ended with %s: %s", finished.returncode, finished.stderr
        )
    raise Refusal(_REFUSALS.get(finished.returncode, _TOO_HEAVY))


class PictureField(forms.FileField):
    """Cleans to WebP bytes: upright, scaled down, and with none of the file's metadata."""

    def __init__(
        self, *, longest_side: int, required: bool = True, label: str | None = None
    ) -> None:
        self._longest_side = longest_side
        super().__init__(
            label=label,
            required=required,
            help_text=f"{_KINDS}, up to {MOST_BYTES >> 20} MB.",
            widget=forms.FileInput(
                {"accept": "image/*,.heic,.heif", "data-most-bytes": MOST_BYTES}
            ),
        )

    def clean(self, data: object, initial: object = None) -> bytes | None:
        upload = super().clean(data, initial)
        if not upload:
            return None
        if upload.size > MOST_BYTES:
            raise forms.ValidationError(f"A picture can be {MOST_BYTES >> 20} MB at most.")
        try:
            return as_webp(upload.read(), self._longest_side)
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from None


def _folder(game_id: UUID) -> Path:
    return Path(settings.MEDIA_ROOT) / str(game_id)


def is_a_name(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{1,32}", text))


def restore(game_id: UUID, name: str, picture: bytes, *, called: str = "") -> None:
    """From an archive, where it may be `called` otherwise. It is checked, and not re-encoded."""
    called = f"{called or name}.webp"
    try:
        with Image.open(BytesIO(picture), formats=["WEBP"]) as image:
            if image.width * image.height > MOST_PIXELS:
                raise Refusal(f"{called}: {_TOO_MANY_PIXELS}")
            image.load()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise Refusal(f"{called} is not a WebP picture.") from None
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


def unpacked_path_of(game_id: UUID, name: str) -> Path:
    """A map's picture as plain pixels. It can be deleted at any time, and is not backed up."""
    return Path(settings.MEDIA_ROOT) / "unpacked" / str(game_id) / f"{name}.ppm"


def delete_all(game_id: UUID) -> None:
    shutil.rmtree(unpacked_path_of(game_id, "").parent, ignore_errors=True)
    shutil.rmtree(_folder(game_id), ignore_errors=True)
