"""Straight lines that get in the way, many at a time.

Points are whole thousandths of a square, so that "touches" is exact and sight is symmetric.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from functools import cached_property
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray
from pydantic_core import core_schema

SQUARE = 1_000
HALF = SQUARE // 2
# Straight steps first, so that of equally short routes the one found is the straightest.
STEPS = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1))
MOST_SEGMENTS = 5_000
_BATCH = 32
_AROUND = np.array([(0, 0), *STEPS])

Segment = tuple[int, int, int, int]
Numbers = NDArray[np.int64]
Mask = NDArray[np.bool_]


def centers(squares: object) -> Numbers:
    return np.asarray(squares, dtype=np.int64) * SQUARE + HALF


def places_in_runs(counts: Numbers) -> tuple[Numbers, Numbers]:
    """For runs of these lengths laid end to end, each item's run and its place in that run."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, np.arange(len(runs)) - np.repeat(np.cumsum(counts) - counts, counts)


def meet(starts: Numbers, ends: Numbers, segments: Numbers) -> Mask:
    """Whether each line from a start to an end crosses or touches its segment. Arrays broadcast."""
    ax, ay, bx, by = starts[..., 0], starts[..., 1], ends[..., 0], ends[..., 1]
    cx, cy, dx, dy = (segments[..., index] for index in range(4))
    side_of_c = np.sign((bx - ax) * (cy - ay) - (by - ay) * (cx - ax))
    side_of_d = np.sign((bx - ax) * (dy - ay) - (by - ay) * (dx - ax))
    side_of_a = np.sign((dx - cx) * (ay - cy) - (dy - cy) * (ax - cx))
    side_of_b = np.sign((dx - cx) * (by - cy) - (dy - cy) * (bx - cx))
    met: Mask = (side_of_c * side_of_d <= 0) & (side_of_a * side_of_b <= 0)
    # Two segments on one line pass the tests above, however far apart they are.
    met &= (np.minimum(ax, bx) <= np.maximum(cx, dx)) & (np.minimum(cx, dx) <= np.maximum(ax, bx))
    met &= (np.minimum(ay, by) <= np.maximum(cy, dy)) & (np.minimum(cy, dy) <= np.maximum(ay, by))
    return met


def _shadows(segments: Numbers) -> tuple[NDArray[np.float64], Mask]:
    """What each segment hides from an eye at 0, 0, and which are edge on and so have no shadow.

    A shadow has three sides, each an `a, b, c` for which `ax + by + c >= 0` inside it. These are
    whole numbers that floats hold exactly, and floats multiply far faster.
    """
    x1, y1, x2, y2 = segments.T
    turn = x1 * y2 - y1 * x2
    zero = np.zeros_like(turn)
    sides = np.array([(-y1, x1, zero), (y2, -x2, zero), (y2 - y1, x1 - x2, -turn)]) * np.sign(turn)
    return sides.transpose(0, 2, 1)[:, turn != 0].astype(np.float64), turn == 0


class Lines:
    """Segments, equal to any other Lines with the same ones in the same order."""

    def __init__(self, segments: Iterable[Segment] | Numbers = ()) -> None:
        listed = segments if isinstance(segments, np.ndarray) else list(segments)
        self.segments: Numbers = np.array(listed, dtype=np.int64).reshape(-1, 4)
        self.key = blake2b(self.segments.tobytes(), digest_size=16).digest()

    def __len__(self) -> int:
        return len(self.segments)

    def __hash__(self) -> int:
        return hash(self.key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lines) and self.key == other.key

    def __add__(self, other: "Lines") -> "Lines":
        return Lines(np.concatenate([self.segments, other.segments]))

    def __iter__(self) -> Iterator[Segment]:
        return ((x1, y1, x2, y2) for x1, y1, x2, y2 in self.segments.tolist())

    def __str__(self) -> str:
        return b64encode(zlib.compress(self.segments.astype("<i4").tobytes())).decode()

    @classmethod
    def parsed(cls, text: object) -> "Lines":
        if isinstance(text, cls):
            return text
        try:
            packed = zlib.decompressobj().decompress(b64decode(str(text)), 16 * MOST_SEGMENTS)
        except zlib.error as error:
            raise ValueError("This is not a set of walls") from error
        return cls(np.frombuffer(packed, dtype="<i4").astype(np.int64))

    @classmethod
    def __get_pydantic_core_schema__(cls, *_: object) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parsed,
            json_schema_input_schema=core_schema.str_schema(),
            serialization=core_schema.to_string_ser_schema(),
        )

    @cached_property
    def _boxes(self) -> tuple[Numbers, ...]:
        x1, y1, x2, y2 = self.segments.T
        return np.minimum(x1, x2), np.minimum(y1, y2), np.maximum(x1, x2), np.maximum(y1, y2)

    def within(self, left: int, top: int, right: int, bottom: int) -> Numbers:
        """The places of the segments that may have a point in a box."""
        lefts, tops, rights, bottoms = self._boxes
        overlap = (lefts <= right) & (rights >= left) & (tops <= bottom) & (bottoms >= top)
        return np.flatnonzero(overlap)

    def blocks(self, start: tuple[int, int], end: tuple[int, int]) -> bool:
        """Whether any lies between the centers of two squares."""
        if not len(self):
            return False
        ends = centers([start, end])
        near = self.segments[self.within(*ends.min(axis=0), *ends.max(axis=0))]
        return bool(len(near) and meet(ends[0], ends[1], near).any())

    def in_view(self, start: tuple[int, int], squares: Numbers) -> Numbers:
        """Those of the squares to which the line is clear.

        The nearest segments hide the most, so they go first and leave few squares for the rest.
        """
        eye = centers(start)
        ends = centers(squares)
        spanned = np.vstack([eye, ends])
        near = self.within(*spanned.min(axis=0), *spanned.max(axis=0))
        lefts, tops, rights, bottoms = (side[near] for side in self._boxes)
        gaps = np.maximum.reduce([lefts - eye[0], eye[0] - rights, tops - eye[1], eye[1] - bottoms])
        nearest_first = self.segments[near[np.argsort(gaps)]]
        shadows, edge_on = _shadows(nearest_first - np.tile(eye, 2))
        points = np.vstack([(ends - eye).T, np.ones(len(ends))])
        for first in range(0, shadows.shape[1], _BATCH):
            depths = (shadows[:, first : first + _BATCH] @ points).min(axis=0)
            points = points[:, depths.max(axis=0) < 0]
        ends = points[:2].T.astype(np.int64) + eye
        return ends[~meet(eye, ends[:, None], nearest_first[edge_on]).any(axis=1)] // SQUARE

    def cut_steps(self) -> dict[tuple[int, int], int]:
        """For each square with a step in the way of a line, a bit for each such one of `STEPS`."""
        cut: dict[tuple[int, int], int] = {}
        for squares, segments in self._beside():
            here = centers(squares)
            bits = np.zeros(len(squares), dtype=np.int64)
            for index, step in enumerate(STEPS):
                bits |= meet(here, here + np.array(step) * SQUARE, segments) << index
            for (x, y), more in zip(
                squares[bits > 0].tolist(), bits[bits > 0].tolist(), strict=True
            ):
                cut[x, y] = cut.get((x, y), 0) | more
        return cut

    def _beside(self) -> Iterator[tuple[Numbers, Numbers]]:
        """Each segment, paired with every square from which one step could reach it."""
        for first in range(0, len(self), 8 * _BATCH):
            batch = self.segments[first : first + 8 * _BATCH]
            starts, spans = batch[:, :2], batch[:, 2:] - batch[:, :2]
            # With points less than a square apart, none of the segment is half a square from one.
            hops = np.abs(spans).max(axis=1) // SQUARE + 1
            owner, hop = places_in_runs(hops + 1)
            points = starts[owner] + spans[owner] * hop[:, None] // hops[owner, None]
            squares = np.concatenate([points // SQUARE + step for step in _AROUND])
            yield squares, batch[np.tile(owner, len(_AROUND))]


NO_LINES = Lines()
