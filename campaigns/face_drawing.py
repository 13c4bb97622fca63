"""Drawing a face from its seed. Browsers keep these for good, so a seed's drawing never changes."""

from collections.abc import Sequence
from hashlib import sha256
from typing import TypeVar

from campaigns.engine.projection.faces import Face, Kind

T = TypeVar("T")

HUES = (172, 275, 42, 205, 320, 135, 18, 245, 85, 352, 190, 298)
"""The same as the classes `c0` to `c11` in static/css/components.css."""

_SKINS = ("#e3b79a", "#c99470", "#a86f4c", "#7d4f35", "#5c3b2b", "#d9c1b4")
_COATS = (
    "M4 64c1-11 10-15 21-17h14c11 2 20 6 21 17z",
    "M3 64l4-12 14-5-1-9 8 10h8l8-10-1 9 14 5 4 12z",
    "M2 64l2-14h12l8-3h16l8 3h12l2 14z",
)
_HEADS = (
    "M19 27c0-11 5-16 13-16s13 5 13 16c0 12-6 20-13 20s-13-8-13-20z",
    "M19 25c0-9 5-14 13-14s13 5 13 14v11l-7 10H26l-7-10z",
    "M19 26c0-10 5-15 13-15s13 5 13 15c0 9-7 21-13 21s-13-12-13-21z",
)
_HAIR = (
    ("", "M18 26c-2-13 5-18 14-18 10 0 16 6 14 17l-4-8-20 3z"),
    ("M14 50c-3-26 1-43 18-43s21 17 18 43z", "M18 28c0-13 5-19 14-19s14 6 14 19l-5-9H23z"),
    ("", "M28 19l-2-12 4 2 2-8 2 8 4-2-2 12z"),
    (
        "M15 42c-3-22 2-35 17-35s20 13 17 35z",
        "M17 36C15 16 22 8 33 8c8 0 14 6 13 17l-6-9c-5 6-13 6-18 8z",
    ),
    (
        "M32 1c12 0 21 8 21 19 0 8-5 14-11 15H22c-6-1-11-7-11-15C11 9 20 1 32 1z",
        "M19 23c1-9 6-13 13-13s12 4 13 13c-6-6-20-6-26 0z",
    ),
    (
        "M26 6a6 6 0 1 1 12 0 6 6 0 1 1-12 0z",
        "M18 26c-1-11 5-17 14-17s15 6 14 17c-4-4-9-6-14-10-5 4-10 6-14 10z",
    ),
    (
        "M8 56C10 26 18 3 32 3s22 23 24 53L32 48z",
        "M17 30c1-14 7-21 15-21s14 7 15 21c-4-8-9-12-15-12s-11 4-15 12z",
    ),
    ("", "M18 24l-4-10 7 2 1-10 6 6 5-10 4 10 7-5-1 9 7-1-4 9-6-6H24z"),
    ("", "M18 21c0-9 6-13 14-13s14 4 14 12l8 3H18z"),
    ("", ""),
)
"""What lies behind the head, and what lies over it."""
_EYES = (
    "M18 26h28v5l-11 1-3-2-3 2-11-1z",
    "M22 27l8 1v3h-7zM42 27l-8 1v3h7z",
    "M23 28h6v2h-6zM34 29a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0z",
    "M21 29a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0z"
    "M34 29a4.5 4.5 0 1 1 9 0 4.5 4.5 0 1 1-9 0zM30 28h4v1h-4z",
    "M19 28h26v2H19z",
    "M21 25h9v7h-7zM35 28h6v2h-6z",
    "M23 28h6v2h-6zM35 28h6v2h-6z",
)
_MOUTHS = (
    "M28 39h8v1.5h-8z",
    "M27 39l10-1.5v1.5L28 41z",
    "M20 35l12-2 12 2-5 11H25z",
    "M22 37l6 1h8l6-1-4 9-6 3-6-3z",
    "M28 39h8l-2 2.5h-4z",
)
_IMPLANTS = (
    "",
    "M45 27h3v9h-3zM46 15h1v12h-1z",
    "M22 33h1v5h3v1h-4z",
    "M16 30h3v6h-3z",
    "M40 33h2v2h-2zM38 36h2v2h-2z",
)

_HULLS = (
    "M14 18l8-7h20l8 7v20l-9 9H23l-9-9z",
    "M32 10a19 19 0 1 1 0 38 19 19 0 0 1 0-38z",
    "M10 26l12-12h20l12 12-10 18H20z",
)
_RIGS = (
    "M2 12h20v2H13v8h-2v-8H2zM42 12h20v2h-9v8h-2v-8h-9z",
    "M20 1h2v14h-2zM42 5h2v10h-2zM26 46h12v18H26z",
    "M6 60l12-22 4 3zM58 60L46 38l-4 3zM29 46h6v14h-6z",
)
_LENSES = (
    "M25 29a7 7 0 1 1 14 0 7 7 0 1 1-14 0z",
    "M19 26h26v5H19z",
    "M22 24h7v7h-7zM35 24h7v7h-7zM29 34h6v4h-6z",
)

_MASSES = (
    "M6 64c6-10 10-14 9-26C13 18 20 5 33 6s19 14 16 30c-2 12 4 18 10 28z",
    "M3 64l12-20L8 8l14 10 10-12 10 12L56 6l-6 38 11 20z",
    "M2 64c14-8 4-18 12-28C12 16 22 8 32 8s20 8 18 28c8 10-2 20 12 28H48l-4-12-4 12H24l-4-12-4 12z",
)
_MAWS = (
    "M20 38l3 9 3-7 3 10 3-9 3 9 3-10 3 7 3-9-12 2z",
    "M32 30l5 5-4 2 5 4-5 2 4 5-5 8-5-8 4-5-5-2 5-4-4-2z",
    "M19 39l5 3 3-3 3 4 3-4 3 4 3-4 6-1-6 12-3-4-3 5-3-5-4 4z",
)


class _Choices:
    """Each choice takes the next byte of the seed's hash."""

    def __init__(self, seed: int) -> None:
        self._bytes = iter(sha256(str(seed).encode()).digest())

    def of(self, options: Sequence[T]) -> T:
        return options[next(self._bytes) % len(options)]


def _shape(outline: str, fill: str) -> str:
    return f'<path d="{outline}" fill="{fill}"/>' if outline else ""


def _person(choose: _Choices, hue: int) -> list[str]:
    skin = choose.of(_SKINS)
    head = choose.of(_HEADS)
    behind, over = choose.of(_HAIR)
    hair = choose.of((f"hsl({hue},65%,52%)", f"hsl({hue},45%,36%)", "#14161f", "#d5dbe6"))
    eyes = choose.of(_EYES)
    glow = f"hsl({hue},100%,72%)"
    return [
        _shape(behind, hair),
        _shape("M26 40h12v12H26z", skin),
        _shape("M26 40h12v9H26z", "#0005"),
        _shape(choose.of(_COATS), f"hsl({hue},38%,38%)"),
        _shape("M25 47l7 9 7-9-7 17z", "#0006"),
        _shape(head, skin),
        _shape(head, f"hsla({hue},70%,25%,.3)"),
        _shape(choose.of(_MOUTHS), f"hsl({hue},30%,14%)"),
        f'<path d="{eyes}" fill="{glow}" stroke="#0b0e14" stroke-width="2" paint-order="stroke"/>',
        _shape(choose.of(_IMPLANTS), glow),
        _shape(over, hair),
    ]


def _machine(choose: _Choices, hue: int) -> list[str]:
    return [
        _shape(choose.of(_RIGS), f"hsl({hue},15%,42%)"),
        _shape(choose.of(_HULLS), f"hsl({hue},16%,58%)"),
        _shape("M17 21h30v15l-7 5H24l-7-5z", "#0b0e14"),
        _shape(choose.of(_LENSES), f"hsl({hue},100%,68%)"),
    ]


def _horror(choose: _Choices, hue: int) -> list[str]:
    places = [(23, 22), (41, 20), (32, 15), (26, 31), (39, 30), (32, 24)]
    eyes = [
        f'<circle cx="{x}" cy="{y}" r="{choose.of((1.5, 2, 3.2))}" fill="hsl({hue},100%,74%)"/>'
        for x, y in places[: choose.of((3, 4, 5, 6))]
    ]
    return [
        f'<path d="{choose.of(_MASSES)}" fill="#08060d" stroke="hsl({hue},55%,45%)"/>',
        _shape(choose.of(_MAWS), "#e8e0d2"),
        *eyes,
    ]


_PAINTERS = {Kind.PERSON: _person, Kind.MACHINE: _machine, Kind.HORROR: _horror}


def drawing_of(seed: int) -> str:
    face = Face(seed)
    hue = HUES[face.color]
    choose = _Choices(seed)
    backdrop = choose.of(("M0 44L64 8v22L0 64z", "M40 0h24v64H28z", "M0 0h18l14 64H0z"))
    shapes = [
        _shape("M0 0h64v64H0z", f"hsl({hue},48%,19%)"),
        _shape(backdrop, f"hsl({hue},55%,26%)"),
        *_PAINTERS[face.kind](choose, hue),
    ]
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{"".join(shapes)}</svg>'
