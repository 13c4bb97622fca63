"""Sight and steps among thin walls, on seeded random maps."""

import math
import random
from itertools import pairwise, product

import pytest
from shapely import LineString, Point, Polygon

from rulebook.maps.area import Area
from rulebook.maps.grid import Square, column_name
from rulebook.maps.ground import Ground
from rulebook.maps.lines import SQUARE, STEPS, Lines

WIDTH, HEIGHT = 11, 9
SQUARES = [Square(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
BARE = ("." * WIDTH,) * HEIGHT


def random_segments(dice, count):
    """Many end on corners and centers, where a line is most often just touched."""

    def point(near=None):
        snap = dice.choice([SQUARE, SQUARE // 2, 1])
        x, y = near or (dice.randrange(WIDTH * SQUARE), dice.randrange(HEIGHT * SQUARE))
        return [max(0, part + dice.randint(-2500, 2500)) // snap * snap for part in (x, y)]

    starts = [point() for _ in range(count)]
    return [(*start, *point(start)) for start in starts]


def shape_of(x1, y1, x2, y2):
    return Point(x1, y1) if (x1, y1) == (x2, y2) else LineString([(x1, y1), (x2, y2)])


def between(one, other):
    return shape_of(*(part * SQUARE + SQUARE // 2 for part in (*one, *other)))


@pytest.mark.parametrize("seed", range(8))
def test_sight_and_steps_agree_with_shapely(seed):
    dice = random.Random(seed)
    walls, windows = random_segments(dice, 6 + 6 * seed), random_segments(dice, 5)
    ground = Ground(BARE, solid=Lines(walls), glass=Lines(windows))
    opaque = [shape_of(*segment) for segment in walls]
    fences = opaque + [shape_of(*segment) for segment in windows]

    for eye in dice.sample(SQUARES, 8):
        clear = {at for at in SQUARES if not between(eye, at).intersects(opaque).any()}
        assert set(ground.in_view(eye, 30)) == clear | {eye}
        assert {at for at in SQUARES if ground.is_clear(eye, at)} == clear
    assert ground.floor == {at for at in SQUARES if not between(at, at).intersects(fences).any()}
    for here in ground.floor:
        around = {Square(here.x + dx, here.y + dy) for dx, dy in STEPS} & set(SQUARES)
        free = {at for at in around if not between(here, at).intersects(fences).any()}
        assert set(ground.routes([here], most=1).steps) == free | {here}


@pytest.mark.parametrize("seed", range(8))
def test_sight_is_symmetric_and_is_the_line_of_fire(seed):
    dice = random.Random(seed)
    rows = tuple("".join(dice.choices(".#", [6, 1], k=WIDTH)) for _ in range(HEIGHT))
    ground = Ground(rows, solid=Lines(random_segments(dice, 6)))
    views = {eye: ground.in_view(eye, 30) for eye in ground.floor}

    for one, other in product(views, repeat=2):
        assert (other in views[one]) == (one in views[other])
    for eye in dice.sample(sorted(views), 10):
        assert set(views[eye]) == {at for at in SQUARES if ground.is_clear(eye, at)}


@pytest.mark.parametrize("seed", range(12))
def test_no_step_or_shot_passes_the_wall_of_a_closed_room(seed):
    dice = random.Random(seed)
    snap = dice.choice([SQUARE, SQUARE // 2, 1])
    corners = []
    for turn in range(7):
        angle, reach = math.tau * turn / 7, dice.randint(2000, 4000)
        x, y = 5500 + reach * math.cos(angle), 4500 + reach * math.sin(angle)
        corners.append((int(x) // snap * snap, int(y) // snap * snap))
    ground = Ground(BARE, solid=Lines((*a, *b) for a, b in pairwise([*corners, corners[0]])))
    room = Polygon(corners)
    inside = {at for at in ground.floor if room.contains(between(at, at))}

    assert inside
    assert set(ground.routes(inside).steps) == inside
    for eye in inside:
        assert set(ground.in_view(eye, 30)) <= inside
        assert set(ground.around(eye, 3)) <= inside


def test_sight_ends_where_the_map_is_dark():
    assert set(Ground(BARE).in_view(Square(0, 0), 1)) == {(0, 0), (1, 0), (0, 1), (1, 1)}


def test_every_square_of_the_largest_map_has_a_name_that_reads_back():
    assert [column_name(x) for x in (0, 25, 26, 51, 52, 99)] == ["A", "Z", "AA", "AZ", "BA", "CV"]
    assert all(Square.named(str(Square(n, 99 - n))) == (n, 99 - n) for n in range(100))


def test_an_area_is_stored_in_a_few_bytes_and_reads_back():
    area = Area.box(100, 100) - Area.of([(3, 4), (99, 99)])
    assert len(str(area)) < 100
    assert Area.parsed(str(area)) == area
    assert (len(area), Square(3, 4) in area, Square(4, 3) in area) == (9_998, False, True)
