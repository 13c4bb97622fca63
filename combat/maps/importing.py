"""Turning an uploaded file into a prepared map. All the slow work comes before the game's lock."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BytesIO
from pathlib import PurePath
from typing import Literal
from uuid import UUID

from django.core.files.uploadedfile import UploadedFile
from PIL import Image

from campaigns import uploads
from campaigns.engine.commands import execute
from campaigns.picture_converter import Job
from combat.maps import uvtt
from combat.maps.pixels import pixels_of
from combat.models import PreparedRow
from rulebook.limits import NAME_LENGTH
from rulebook.maps.grid import LONGEST_SIDE, SHORTEST_SIDE
from rulebook.maps.lines import Segment
from rulebook.maps.segments import in_squares
from rulebook.parsing import parse_command
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Seat
from rulebook.tagged import Json

MOST_BYTES = 60 * 2**20
TOO_LARGE = f"A map file can be {MOST_BYTES >> 20} MB at most."
LONGEST_PICTURE = 8_192
USUAL_SQUARE = 70
"""In pixels, for a picture whose name does not say."""
_SIZE_IN_A_NAME = re.compile(r"(?<!\d)(\d{1,3}) ?[x×] ?(\d{1,3})(?!\d)", re.IGNORECASE)
_JSON_ENDINGS = (".dd2vtt", ".uvtt", ".df2vtt", ".json")

Openings = Literal["doors", "windows"]


@dataclass(frozen=True)
class Imported:
    prepared: str
    width: int
    height: int


@dataclass(frozen=True)
class Picture:
    webp: bytes
    width: int
    height: int

    @classmethod
    def of(cls, original: bytes) -> "Picture":
        webp = uploads.converted(original, LONGEST_PICTURE, Job.MAP)
        with Image.open(BytesIO(webp)) as image:
            return cls(webp, *image.size)


@contextmanager
def kept(game_id: UUID, picture: Picture | None) -> Iterator[str]:
    """Yields the name under which it is stored. If anything then fails, it is deleted again."""
    if picture is None:
        yield ""
        return
    name = uploads.keep(game_id, picture.webp)
    try:
        pixels_of(game_id, name)
        yield name
    except Exception:
        uploads.path_of(game_id, name).unlink()
        uploads.unpacked_path_of(game_id, name).unlink(missing_ok=True)
        raise


def contents(file: "UploadedFile[bytes]") -> bytes:
    if (file.size or 0) > MOST_BYTES:
        raise Refusal(TOO_LARGE, field="file")
    raw: bytes = file.read()
    return raw


def squares_spanned(pixels: float, square: float) -> int:
    """A sliver of a square at the edge does not count."""
    return max(SHORTEST_SIDE, int(pixels / square + 0.8))


def _squares_across(picture: Picture, file_name: str) -> float:
    """Names give the two sides in either order."""
    for sides in _SIZE_IN_A_NAME.findall(file_name):
        short, long = sorted(map(int, sides))
        if short >= SHORTEST_SIDE and long <= LONGEST_SIDE:
            return long if picture.width >= picture.height else short
    square = max(USUAL_SQUARE, max(picture.width, picture.height) / LONGEST_SIDE)
    return max(SHORTEST_SIDE, picture.width / square)


def _name_of(file_name: str) -> str:
    words = re.sub(r"[\W_]+", " ", _SIZE_IN_A_NAME.sub("", PurePath(file_name).stem)).strip()
    return (words[:1].upper() + words[1:])[:NAME_LENGTH] or "Map"


def _stretches(segments: list[Segment], **more: bool) -> list[Json]:
    return [{"from": ends[:2], "to": ends[2:], **more} for ends in map(in_squares, segments)]


def _from_a_plan(plan: uvtt.Plan, openings: Openings) -> Json:
    open_doors = _stretches(plan.openings, open=True) if openings == "doors" else []
    return {
        "width": plan.width,
        "height": plan.height,
        "walls": _stretches(plan.walls),
        "windows": _stretches(plan.openings) if openings == "windows" else [],
        "doors": _stretches(plan.doors) + open_doors,
    }


def _from_a_picture(picture: Picture, across: float) -> Json:
    """It has no walls yet, so fog would hide nothing."""
    square = picture.width / across
    width, height = (squares_spanned(side, square) for side in (picture.width, picture.height))
    if max(width, height) > LONGEST_SIDE:
        raise Refusal(
            f"That makes it {width} by {height} squares, and a side can have {LONGEST_SIDE}.",
            field="across",
        )
    return {"width": width, "height": height, "fog": False}


def import_map(
    game_id: UUID,
    seat: Seat,
    file: "UploadedFile[bytes]",
    *,
    name: str = "",
    openings: Openings = "doors",
    across: float | None = None,
    report: Callable[[int], object] = lambda percent: None,
) -> Imported:
    """`across` is for a plain picture: how many squares wide it is."""
    if not seat.is_control:
        raise NotYours("Only Control can do that.")
    raw = contents(file)
    file_name = file.name or ""
    report(5)
    if file_name.lower().endswith(_JSON_ENDINGS) or raw[:64].lstrip().startswith(b"{"):
        plan = uvtt.read(raw)
        report(20)
        picture = Picture.of(plan.picture) if plan.picture else None
        fields = _from_a_plan(plan, openings)
        across = plan.across
    else:
        report(20)
        picture = Picture.of(raw)
        across = across or _squares_across(picture, file_name)
        fields = _from_a_picture(picture, across)
    report(70)
    with kept(game_id, picture) as stored:
        report(90)
        fields |= {"picture": stored, "square": picture.width / across if picture else None}
        command = parse_command(
            {"type": "import_map", "name": name or _name_of(file_name), **fields}
        )
        entry = execute(game_id, seat, command)
    prepared = PreparedRow.objects.values_list("pk", flat=True).get(began=entry)
    return Imported(str(prepared), fields["width"], fields["height"])
