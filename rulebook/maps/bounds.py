"""Which pieces of wall bound each square. Whoever has explored a square knows those, and no more.

A piece bounds a square if it lies in it or on its edge. So does a piece in the near half of a
neighbor that cannot be stepped to, unless another piece hides it from the square's center.
"""

from dataclasses import dataclass

import numpy as np

from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.maps.area import Area
from rulebook.maps.grid import LONGEST_SIDE
from rulebook.maps.lines import (
    HALF,
    SQUARE,
    STEPS,
    Lines,
    Mask,
    Numbers,
    centers,
    meet,
    places_in_runs,
)
from rulebook.maps.segments import pieces_of

_BATCH = 2_000
_THICKET = 80
"""With more pieces around it, a square has only its own. Comparing them all would take too long."""
_BIT_OF = np.zeros((3, 3), dtype=np.int64)
"""By a step's x and y. Standing still has no bit, so it is never cut."""
_BIT_OF[tuple(np.array(STEPS).T)] = 1 << np.arange(len(STEPS))


@dataclass(frozen=True)
class Bounds:
    pieces: Numbers
    """A row for each piece and each square that it bounds, as in the next two."""
    sources: Numbers
    """The place of the segment that the piece was cut from."""
    squares: Numbers
    cut: Numbers
    """By row and column, a bit for each of `STEPS` that a line is in the way of."""

    def of(self, area: Area) -> Mask:
        """Which rows belong to these squares."""
        return area.mask[self.squares[:, 1], self.squares[:, 0]]

    def a_step_from(self, area: Area) -> Area:
        """The squares that touch these, with no line between."""
        reached = np.zeros((LONGEST_SIDE + 2, LONGEST_SIDE + 2), dtype=np.bool_)
        for index, (dx, dy) in enumerate(STEPS):
            is_open = area.mask & (self.cut & (1 << index) == 0)
            reached[1 + dy :, 1 + dx :][:LONGEST_SIDE, :LONGEST_SIDE] |= is_open
        return Area.masked(reached[1:-1, 1:-1])


_bounds: BoundedCache[Bounds] = BoundedCache(
    96 * MEGABYTE, lambda bounds: 56 * len(bounds.pieces) + bounds.cut.nbytes
)


def bounds_of(lines: Lines) -> Bounds:
    return _bounds.get(lines.key, lambda: _work_out(lines))


def _work_out(lines: Lines) -> Bounds:
    cut = np.zeros((LONGEST_SIDE, LONGEST_SIDE), dtype=np.int64)
    for (x, y), bits in lines.cut_steps().items():
        if 0 <= x < LONGEST_SIDE and 0 <= y < LONGEST_SIDE:
            cut[y, x] = bits
    pieces, sources = pieces_of(lines)
    middles = (pieces[:, :2] + pieces[:, 2:]) // 2
    piece, squares = _within_a_square(middles)
    offsets = middles[piece] - centers(squares)
    bounding = np.abs(offsets).max(axis=1, initial=0) <= HALF
    # A piece on the line between two neighbors counts only if neither can be stepped to.
    beyond = ~bounding
    for leaning_x, leaning_y in ((0, 0), (0, 1), (1, 0), (1, 1)):
        steps = (offsets + HALF - (leaning_x, leaning_y)) // SQUARE
        beyond &= cut[squares[:, 1], squares[:, 0]] & _BIT_OF[steps[:, 0], steps[:, 1]] > 0
    keys = squares[:, 1] * LONGEST_SIDE + squares[:, 0]
    asked = np.flatnonzero(beyond & (np.bincount(keys, minlength=1)[keys] <= _THICKET))
    for first in range(0, len(asked), _BATCH):
        rows = asked[first : first + _BATCH]
        bounding[rows] = ~_hidden(rows, pieces, piece, squares, offsets, keys)
    return Bounds(pieces[piece[bounding]], sources[piece[bounding]], squares[bounding], cut)


def _within_a_square(points: Numbers) -> tuple[Numbers, Numbers]:
    """Each point's place, paired with each square whose center is that near, in reading order."""
    places, squares = [], []
    for step in ((0, 0), *STEPS):
        around = points // SQUARE + step
        is_near = (np.abs(points - centers(around)) <= SQUARE) & (around >= 0)
        near = np.flatnonzero((is_near & (around < LONGEST_SIDE)).all(axis=1))
        places.append(near)
        squares.append(around[near])
    place, square = np.concatenate(places), np.concatenate(squares)
    order = np.lexsort(square.T)
    return place[order], square[order]


def _hidden(
    rows: Numbers,
    pieces: Numbers,
    piece: Numbers,
    squares: Numbers,
    offsets: Numbers,
    keys: Numbers,
) -> Mask:
    """For some rows, whether a piece near the same square lies in front of the row's own."""
    firsts = np.searchsorted(keys, keys[rows])
    run, place = places_in_runs(np.searchsorted(keys, keys[rows], side="right") - firsts)
    eyes = centers(squares[rows])
    short_of_it = eyes + offsets[rows] * 98 // 100
    in_front = meet(eyes[run], short_of_it[run], pieces[piece[firsts[run] + place]])
    return np.bincount(run[in_front], minlength=len(rows)) > 0
