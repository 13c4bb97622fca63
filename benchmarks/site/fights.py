"""An attack in a fight of four against four on a map, and the page that shows it."""

import queue
import re
import statistics
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

import httpx

from benchmarks.site.rig import Browser, Server, Table, medians, milliseconds, p95, report
from rulebook.board.encounter import Encounter
from rulebook.figures import Npc, Operator

ATTACKS = 60
_MAP = ["." * 20] * 4 + ["..@@@@..++..##......"] + ["." * 20] * 9


class Fight(Table):
    def __init__(self, server: Server) -> None:
        super().__init__(server)
        self.do("add_npc", name="Guard", hp=999, count=4)
        self.guards = [npc.id for npc in self.state.all(Npc)]
        self.do(
            "start_encounter",
            map=_MAP,
            places={id_: f"{'CDEF'[n]}8" for n, id_ in enumerate(self.guards)},
        )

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


def screens(server: Server) -> None:
    fight = Fight(server)
    seen: queue.Queue[float] = queue.Queue()

    def watch(browser: Browser, path: str) -> None:
        url = f"http://127.0.0.1:{server.stream_port}{path}"
        with suppress(httpx.HTTPError), browser.stream("GET", url) as stream:
            for line in stream.iter_lines():
                if "attacks Guard" in line.partition('"entries"')[2]:
                    seen.put(time.perf_counter())

    pages = [
        (fight.control, "dashboard/"),
        *((browser, "") for browser in (fight.control, *fight.players)),
    ]
    for browser, page in pages:
        threading.Thread(
            target=watch, args=(browser, browser.stream_path(page)), daemon=True
        ).start()
    times = []
    floors = []
    for player, attack in fight.turns(ATTACKS):
        time.sleep(0.25)  # The screens settle from the turn before.
        floors.append(milliseconds(player.floor))
        start = time.perf_counter()
        if attack().is_success:
            times.append((max(seen.get(timeout=30) for _ in pages) - start) * 1000)
    slow = p95(times)
    report(
        "That attack on all 6 screens, p95",
        f"{slow:.0f} ms, {slow / statistics.median(floors):.1f} x the floor; "
        f"the median is {statistics.median(times):.0f} ms",
    )


def table_page(server: Server) -> None:
    fight = Fight(server)
    for _, attack in fight.turns(25):
        attack()
    player = fight.players[0]
    page, floor = medians(partial(player.get, player.path), player.floor)
    wanted = [player.path]
    size = 0
    for url in wanted:
        reply = player.get(url).raise_for_status()
        size += reply.num_bytes_downloaded
        linked = re.findall(r'"(/static/[^"]+)"', reply.text)
        linked += [f"/static/js/{name}" for name in re.findall(r'"\./([\w.]+\.js)"', reply.text)]
        wanted += sorted(set(linked) - set(wanted))
    report(
        "Table page",
        f"{page:.1f} ms, {page / floor:.1f} x the floor; "
        f"{size / 1000:.0f} KB in {len(wanted)} files",
    )
