"""Walking through fog, and the first sight of a pictured map."""

import statistics
from functools import partial
from io import BytesIO
from itertools import product
from random import Random

import numpy as np
from PIL import Image

from benchmarks.site.fights import Screens, first_load
from benchmarks.site.rig import Server, Table, report
from rulebook.board.positions import in_the_way, routes_of, square_of
from rulebook.board.scene_maps import Situation
from rulebook.combat.prepared import Prepared
from rulebook.figures import Operator
from rulebook.maps.grid import Square
from rulebook.tagged import Json

MOVES = 60
STRIDE = 4
ROOM = 5


def _rooms(width: int, height: int, count: int) -> list[Json]:
    """Rooms of five squares by five. Each side is two walls with a gap between."""
    walls: list[Json] = []
    for x, y in product(range(0, width - ROOM + 1, ROOM), range(0, height - ROOM + 1, ROOM)):
        for first, last in ((0, 2), (3, ROOM)):
            walls.append({"from": [x + first, y], "to": [x + last, y]})
            walls.append({"from": [x, y + first], "to": [x, y + last]})
    return Random(1).sample(walls, count)


def _on_a_map(server: Server, width: int, height: int, walls: int, *, fog: bool) -> Table:
    table = Table(server)
    plan = _rooms(width, height, walls)
    table.do("import_map", name="Rooms", width=width, height=height, walls=plan, fog=fog)
    prepared = table.state.all(Prepared)[0].id
    for square in ("C3", "AR3", "C23", "AR23"):
        table.do("prepare_npc", prepared=prepared, template="guard", square=square)
    middle = (Square(width // 2 + place, height // 2) for place in range(4))
    places = {one.id: str(at) for one, at in zip(table.state.all(Operator), middle, strict=True)}
    table.do("show_map", prepared=prepared, places=places)
    return table


def _next_step(table: Table, number: int, trodden: set[Square]) -> Square:
    """A Move away, and as far as can be from where anyone has been, so that it explores."""
    state = table.state
    operator = state.all(Operator)[number]
    free = routes_of(state, operator, most=STRIDE).steps.keys() - in_the_way(state, operator).keys()
    return max(sorted(free), key=lambda square: min(map(square.distance, trodden)))


def _move(table: Table, screens: Screens, number: int, square: Square) -> tuple[float, int]:
    operator = table.state.all(Operator)[number]
    player = table.players[[user.pk for user in table.users[1:]].index(operator.player or 0)]
    screens.settle()
    fields = {"type": "move", "combatant": operator.id, "to": str(square)}
    (result,) = screens.after(partial(player.submit, "commands/", **fields))
    return result


def _compare(server: Server, width: int, height: int, walls: int) -> None:
    foggy, clear = (_on_a_map(server, width, height, walls, fog=fog) for fog in (True, False))
    foggy_screens, clear_screens = Screens(foggy), Screens(clear)
    trodden = {Square(width // 2, height // 2)}
    with_fog, without = [], []
    for turn in range(MOVES):
        number = turn % 4
        with_fog.append(_move(foggy, foggy_screens, number, _next_step(foggy, number, trodden)))
        reached = square_of(foggy.state, foggy.state.all(Operator)[number].id)
        assert reached
        without.append(_move(clear, clear_screens, number, reached))
        trodden.add(reached)
    (slow, size), (quick, _) = (
        [statistics.median(series) for series in zip(*results, strict=True)]
        for results in (with_fog, without)
    )
    explored = len(foggy.state.all(Situation)[0].chart.explored)
    report(
        f"A move with fog on all 6 screens, {width} by {height} with {walls:,} walls",
        f"{slow:.0f} ms, {slow / quick:.2f} x one without ({quick:.0f} ms); "
        f"{size / 1000:.1f} KB to a screen; {explored:,} squares explored",
    )


def fog(server: Server) -> None:
    _compare(server, 48, 27, 170)
    _compare(server, 100, 100, 1_600)


def _rough_ground(width: int, height: int) -> bytes:
    """Noise at three sizes, which packs worse than a drawn map does."""
    chance = np.random.default_rng(1)
    total = np.zeros((height, width, 3), dtype=np.uint8)
    for grain, strength in ((128, 130), (16, 70), (4, 50)):
        noise = chance.integers(strength, size=(height // grain, width // grain, 3), dtype=np.uint8)
        total += np.asarray(
            Image.fromarray(noise).resize((width, height), Image.Resampling.BILINEAR)
        )
    encoded = BytesIO()
    Image.fromarray(total).save(encoded, "JPEG", quality=90)
    return encoded.getvalue()


def first_view(server: Server) -> None:
    """A phone shows 12 squares by 15 at 64 pixels each, and they lie on 9 tiles at worst."""
    table = Table(server)
    file = {"file": ("ground_48x27.jpg", _rough_ground(6_144, 3_456))}
    table.control.post(f"{table.control.path}do/import_map/", files=file)
    table.do("show_map", prepared=table.state.all(Prepared)[0].id)
    player = table.players[0]
    page, _ = first_load(player, "map/")
    tiles = sum(
        len(
            player.get(f"{player.path}maps/{table.state.first_scene}/64/{x}/{y}/")
            .raise_for_status()
            .content
        )
        for x, y in product(range(3), repeat=2)
    )
    report(
        "First view of a pictured map on a phone",
        f"{(page + tiles) / 1000:.0f} KB, of which the tiles are {tiles / 1000:.0f} KB",
    )
