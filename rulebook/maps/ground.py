"""A map's squares together with its thin walls: where one can stand, step and see."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rulebook.caches import MEGABYTE, BoundedCache
from rulebook.maps.area import Area
from rulebook.maps.grid import Grid, Square
from rulebook.maps.lines import NO_LINES, SQUARE, STEPS, Lines, Segment

_BIT_OF = {step: 1 << index for index, step in enumerate(STEPS)}

_cuts: BoundedCache[dict[tuple[int, int], int]] = BoundedCache(
    8 * MEGABYTE, lambda cut: 150 * len(cut)
)
_views: BoundedCache[Area] = BoundedCache(8 * MEGABYTE, lambda _: 1_500)
_grounds: BoundedCache["Ground"] = BoundedCache(
    24 * MEGABYTE, lambda ground: 300 * ground.width * ground.height + 200 * len(ground.solid)
)


@dataclass(frozen=True)
class Ground(Grid):
    solid: Lines = NO_LINES
    """Thin walls."""
    glass: Lines = NO_LINES
    shut: Lines = NO_LINES
    """Closed doors. They change often, so what is worked out for the others is kept apart."""
    charted: Area | None = None
    """If not the whole map, the only squares that can be walked on."""

    def shared(self) -> "Ground":
        """An equal one that has already worked out its steps, if there is one."""
        return _grounds.get(self, lambda: self)

    @property
    def shape(self) -> Hashable:
        return self.rows, self.solid.key, self.glass.key, self.shut.key, self.charted

    @cached_property
    def _cut_steps(self) -> list[dict[tuple[int, int], int]]:
        kinds = (self.solid, self.glass, self.shut)
        return [_cuts.get(lines.key, lines.cut_steps) for lines in kinds if len(lines)]

    @cached_property
    def floor(self) -> frozenset[Square]:
        everywhere = super().floor if self.charted is None else frozenset(self.charted) - self.walls
        # A line that cuts every step from a square may run through its center.
        boxed_in = [
            Square(*square)
            for cut in self._cut_steps
            for square, bits in cut.items()
            if bits == 2 ** len(STEPS) - 1
        ]
        in_the_way = self._opaque + self.glass
        return everywhere - {square for square in boxed_in if in_the_way.blocks(square, square)}

    def objection(self, square: Square) -> str:
        if square in self.floor:
            return ""
        if square in self and square not in self.walls:
            if self.charted is not None and square not in self.charted:
                return f"{square} is unexplored."
            return f"A wall, window or door runs through {square}."
        return super().objection(square)

    @cached_property
    def _opaque(self) -> Lines:
        return self.solid + self.shut

    def is_clear(self, start: Square, end: Square) -> bool:
        return super().is_clear(start, end) and not self._opaque.blocks(start, end)

    def can_touch(self, start: Square, end: Square) -> bool:
        return super().can_touch(start, end) and not self.glass.blocks(start, end)

    def _neighbors(self, here: Square) -> Iterator[Square]:
        cut = 0
        for steps in self._cut_steps:
            cut |= steps.get(here, 0)
        for there in super()._neighbors(here):
            if not cut & _BIT_OF[there.x - here.x, there.y - here.y]:
                yield there

    def in_view(self, eye: Square, reach: int) -> Area:
        """The squares within reach to which the line is clear, and always the eye's own."""

        def look() -> Area:
            columns = np.arange(max(0, eye.x - reach), min(self.width, eye.x + reach + 1))
            rows = np.arange(max(0, eye.y - reach), min(self.height, eye.y + reach + 1))
            squares = np.stack(np.meshgrid(columns, rows), axis=-1).reshape(-1, 2)
            return Area.of(self._screens.in_view(eye, squares)) | Area.of([eye])

        return _views.get((self._screens.key, self.width, self.height, eye, reach), look)

    @cached_property
    def _screens(self) -> Lines:
        return self._opaque + Lines(self._wall_squares_as_lines())

    def _wall_squares_as_lines(self) -> Iterator[Segment]:
        """A line enters a square if it meets a diagonal short of its ends."""
        for square in sorted(self.walls):
            left, top = square.x * SQUARE, square.y * SQUARE
            right, bottom = left + SQUARE, top + SQUARE
            yield left + 1, top + 1, right - 1, bottom - 1
            yield left + 1, bottom - 1, right - 1, top + 1
            if (square.x + 1, square.y + 1) in self.walls:
                yield right, bottom, right, bottom
            if (square.x - 1, square.y + 1) in self.walls:
                yield left, bottom, left, bottom
