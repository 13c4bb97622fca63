"""Moves and attacks in a fight on a map, the screens that watch it, and the page that shows it."""

import queue
import re
import statistics
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle, islice
from random import Random
from urllib.parse import urljoin

import httpx

from benchmarks.site.rig import Browser, Server, Table, medians, milliseconds, p95, report
from rulebook.board.encounter import Encounter
from rulebook.figures import Npc, Operator
from rulebook.maps.grid import Square

ATTACKS = 60
REPORTS = 40
_MAP = ["." * 20] * 4 + ["..@@@@..++..##......"] + ["." * 20] * 9


class Fight(Table):
    def __init__(self, server: Server, guards: int = 4) -> None:
        super().__init__(server)
        for _ in range(guards // 4):
            self.do("add_npc", name="Guard", hp=999, count=4)
        self.guards = [npc.id for npc in self.state.all(Npc)]
        places = {id_: str(Square(2 + n % 16, 7 + n // 16)) for n, id_ in enumerate(self.guards)}
        self.do("start_encounter", map=_MAP, places=places)

    def step_aside(self) -> dict[str, object]:
        """The fields of a Move for whoever's turn it is: one square north, or back again."""
        fight = self.state.all(Encounter)[0]
        here = next(place.square for place in fight.combatants if place.id == fight.active)
        assert here
        return {"combatant": fight.active, "to": str(Square(here.x, 7 - here.y))}

    def turns(self, count: int) -> Iterator[tuple[Browser, partial[httpx.Response]]]:
        """Each is a player whose turn it is, with their attack. The rest of play is not timed."""
        while count:
            state = self.state
            active = state.all(Encounter)[0].active
            if operator := state.find(Operator, active):
                player = self.players[
                    [user.pk for user in self.users[1:]].index(operator.player or 0)
                ]
                fields = {"attacker": active, "target": self.guards[count % 4], "weapon": "smg"}
                count -= 1
                yield player, partial(player.submit, "commands/", type="attack", **fields)
            self.control.submit("commands/", type="end_turn", combatant=active).raise_for_status()

    def attack_and_floor(self) -> tuple[float, float]:
        times = [
            (milliseconds(attack), milliseconds(player.floor))
            for player, attack in self.turns(ATTACKS)
        ]
        attack_ms, floor_ms = (statistics.median(series) for series in zip(*times, strict=True))
        return attack_ms, floor_ms


def attacks(server: Server) -> None:
    attack, floor = Fight(server).attack_and_floor()
    report("The floor", f"{floor:.1f} ms")
    report("An attack, request to reply", f"{attack:.1f} ms, {attack / floor:.1f} x the floor")


class Screens:
    """Control's two pages and four players', each with its stream open."""

    def __init__(self, fight: Table) -> None:
        self._arrivals: queue.Queue[tuple[float, str]] = queue.Queue()
        self._pages = [
            (fight.control, "dashboard/"),
            *((browser, "") for browser in (fight.control, *fight.players)),
        ]
        for browser, page in self._pages:
            url = f"http://127.0.0.1:{fight.server.stream_port}{browser.stream_path(page)}"
            threading.Thread(target=self._watch, args=(browser, url), daemon=True).start()

    def _watch(self, browser: Browser, url: str) -> None:
        with suppress(httpx.HTTPError), browser.stream("GET", url) as stream:
            for line in stream.iter_lines():
                if '"entries"' in line:
                    self._arrivals.put((time.perf_counter(), line))

    def settle(self) -> None:
        with suppress(queue.Empty):
            while True:
                self._arrivals.get(timeout=0.25)

    def after(self, act: Callable[[], httpx.Response]) -> list[tuple[float, int]]:
        """The milliseconds until every screen has it and the most bytes to one, unless refused."""
        start = time.perf_counter()
        if not act().is_success:
            return []
        times, lines = zip(*(self._arrivals.get(timeout=30) for _ in self._pages), strict=True)
        return [((max(times) - start) * 1000, max(len(line.encode()) for line in lines))]


def _watched(fight: Fight, turns: int) -> None:
    watching = Screens(fight)
    moves: list[tuple[float, int]] = []
    strikes: list[tuple[float, int]] = []
    floors = []
    for player, attack in fight.turns(turns):
        move = partial(player.submit, "commands/", type="move", **fight.step_aside())
        for act, results in ((move, moves), (attack, strikes)):
            watching.settle()
            floors.append(milliseconds(player.floor))
            results += watching.after(act)
    floor = statistics.median(floors)
    for work, results in (("A move", moves), ("An attack", strikes)):
        times, sizes = (list(series) for series in zip(*results, strict=True))
        middle = statistics.median(times)
        report(
            f"{work} on all 6 screens, {len(fight.guards) + 4} combatants",
            f"median {middle:.0f} ms, {middle / floor:.1f} x the floor; "
            f"p95 {p95(times):.0f} ms, {p95(times) / floor:.1f} x; "
            f"to the screen that is sent most, median {statistics.median(sizes) / 1000:.1f} KB, "
            f"at most {max(sizes) / 1000:.1f} KB",
        )


def screens(server: Server) -> None:
    _watched(Fight(server), ATTACKS)


def crowded_screens(server: Server) -> None:
    _watched(Fight(server, guards=40), ATTACKS // 3)


def _by_orders(server: Server, guards: int, rows: list[str], weapons: list[str]) -> Table:
    """A fight in which nobody falls. Each ten guards have the next of the weapons."""
    table = Table(server)
    for operator in table.state.all(Operator):
        table.do("adjust", operator=operator.id, set={"max_hp": 999, "hp": 999})
    table.do("change_settings", set={"panic_triggers": "off"})
    for weapon in islice(cycle(weapons), guards // 10):
        table.do("add_npc", name="Guard", hp=999, count=10, weapons=[weapon])
    table.do("start_encounter", pace="orders", map=rows)
    return table


def _run_round(table: Table) -> None:
    fight = table.state.all(Encounter)[0]
    table.do("run_round", encounter=fight.id, round=fight.round)


def rounds(server: Server) -> None:
    chance = Random(2)
    rows = ["".join(chance.choices(".#+", (89, 8, 3), k=40)) for _ in range(40)]
    means = []
    for guards in (40, 100):
        table = _by_orders(server, guards, rows, ["katana", "light_pistol"])
        means.append(statistics.mean(milliseconds(partial(_run_round, table)) for _ in range(5)))
    report(
        "A round of orders on 40 by 40",
        f"{means[0]:.0f} ms for 44 combatants, and {means[1] / means[0]:.1f} x that for 104",
    )


def reports_page(server: Server) -> None:
    table = _by_orders(server, 40, _MAP, ["unarmed"])
    for _ in range(REPORTS):
        _run_round(table)
    sizes = [
        len(browser.get(browser.path).content) for browser in (table.players[0], table.control)
    ]
    report(
        f"Table page after {REPORTS} reports of 44",
        f"{sizes[0] / 1000:.0f} KB for a player and {sizes[1] / 1000:.0f} KB for Control",
    )


def first_load(player: Browser, page: str = "") -> tuple[int, int]:
    """The bytes and the number of files of a page, with all that it links to."""
    wanted = [player.path + page]
    size = 0
    for url in wanted:
        reply = player.get(url).raise_for_status()
        size += reply.num_bytes_downloaded
        linked = re.findall(r'"(/(?:static|faces)/[^"]+)"', reply.text)
        linked += [urljoin(url, name) for name in re.findall(r'"(\.\.?/[\w./]+\.js)"', reply.text)]
        wanted += sorted(set(linked) - set(wanted))
    return size, len(wanted)


def table_page(server: Server) -> None:
    fight = Fight(server)
    for _, attack in fight.turns(25):
        attack()
    player = fight.players[0]
    page, floor = medians(partial(player.get, player.path), player.floor)
    size, files = first_load(player)
    report(
        "Table page",
        f"{page:.1f} ms, {page / floor:.1f} x the floor; {size / 1000:.0f} KB in {files} files",
    )
