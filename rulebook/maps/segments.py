"""Cutting, joining and measuring the segments that walls are made of."""

from math import hypot

import numpy as np

from rulebook.maps.lines import HALF, SQUARE, Lines, Numbers, Segment, places_in_runs


def in_squares(segment: Segment) -> list[float]:
    return [number / SQUARE for number in segment]


def gap(point: tuple[int, int], segment: Segment) -> float:
    """How far a point is from the nearest point of a segment."""
    x1, y1, x2, y2 = segment
    dx, dy = x2 - x1, y2 - y1
    along = ((point[0] - x1) * dx + (point[1] - y1) * dy) / (dx * dx + dy * dy or 1)
    along = min(1, max(0, along))
    return hypot(x1 + along * dx - point[0], y1 + along * dy - point[1])


def clipped(segment: Segment, width: int, height: int) -> Segment | None:
    """The part that lies on a map of so many squares, if it has any length."""
    x1, y1, x2, y2 = segment
    dx, dy = x2 - x1, y2 - y1
    first, last = 0.0, 1.0
    for start, span, limit in ((x1, dx, width * SQUARE), (y1, dy, height * SQUARE)):
        if span:
            enters, leaves = sorted((-start / span, (limit - start) / span))
            first, last = max(first, enters), min(last, leaves)
        elif not 0 <= start <= limit:
            return None
    begin = round(x1 + first * dx), round(y1 + first * dy)
    end = round(x1 + last * dx), round(y1 + last * dy)
    return (*begin, *end) if first < last and begin != end else None


def without(segment: Segment, erased: Segment) -> list[Segment]:
    """What is left of a segment once a stretch of the same line is taken out."""
    start, end = sorted((segment[:2], segment[2:]))
    first, last = sorted((erased[:2], erased[2:]))
    dx, dy = end[0] - start[0], end[1] - start[1]
    is_in_line = all(dx * (y - start[1]) == dy * (x - start[0]) for x, y in (first, last))
    if not is_in_line or last <= start or first >= end:
        return [segment]
    return [(*one, *other) for one, other in ((start, first), (last, end)) if one < other]


def _left_to_right(segments: Numbers) -> Numbers:
    x1, y1, x2, y2 = segments.T
    backwards = (x1 > x2) | ((x1 == x2) & (y1 > y2))
    return np.where(backwards[:, None], segments[:, [2, 3, 0, 1]], segments)


def pieces_of(lines: Lines) -> tuple[Numbers, Numbers]:
    """The segments cut at every half square, and for each piece the place of its segment.

    A piece says nothing of how far its wall runs on.
    """
    segments = _left_to_right(lines.segments)
    starts, ends = segments[:, :2], segments[:, 2:]
    every = np.arange(len(segments))
    owners = [every, every]
    fractions = [np.zeros(len(segments)), np.ones(len(segments))]
    for axis in (0, 1):
        first = np.minimum(starts, ends)[:, axis] // HALF + 1
        last = (np.maximum(starts, ends)[:, axis] - 1) // HALF
        owner, place = places_in_runs(np.maximum(0, last - first + 1))
        owners.append(owner)
        crossing = (first[owner] + place) * HALF
        fractions.append((crossing - starts[owner, axis]) / (ends - starts)[owner, axis])
    owner, fraction = np.concatenate(owners), np.concatenate(fractions)
    order = np.lexsort((fraction, owner))
    owner, fraction = owner[order], fraction[order]
    points = np.rint(starts[owner] + (ends - starts)[owner] * fraction[:, None]).astype(np.int64)
    is_a_piece = (owner[:-1] == owner[1:]) & (points[:-1] != points[1:]).any(axis=1)
    return np.hstack([points[:-1], points[1:]])[is_a_piece], owner[:-1][is_a_piece]


def joined(pieces: Numbers) -> Lines:
    """Pieces that continue one another as one segment, in an order that depends on place alone."""
    if not len(pieces):
        return Lines()
    pieces = _left_to_right(pieces)
    spans = pieces[:, 2:] - pieces[:, :2]
    dx, dy = (spans // np.gcd(spans[:, 0], spans[:, 1])[:, None]).T
    line = np.stack([dx, dy, dx * pieces[:, 1] - dy * pieces[:, 0]], axis=1)
    begins = np.where(dx > 0, pieces[:, 0], pieces[:, 1])
    ends = np.where(dx > 0, pieces[:, 2], pieces[:, 3])
    order = np.lexsort((begins, *line.T))
    pieces, line, begins, ends = pieces[order], line[order], begins[order], ends[order]
    # Each line gets a stretch of numbers to itself, so one running maximum serves them all.
    shift = np.cumsum(np.r_[0, (line[1:] != line[:-1]).any(axis=1)]) * (ends.max() + 1)
    reached = np.maximum.accumulate(ends + shift)
    firsts = np.flatnonzero(np.r_[True, (begins + shift)[1:] > reached[:-1]])
    furthest = np.searchsorted(reached, reached[np.r_[firsts[1:] - 1, -1]])
    return Lines(np.hstack([pieces[firsts, :2], pieces[furthest, 2:]]))
