from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import count

import httpx

from tests.sites import eventually

FULL = 999


def test_kill_9_in_a_burst_loses_nothing_acknowledged_and_halves_nothing(site):
    site.start()
    demo, sent, acknowledged = site.demo("--plain"), [], []
    squad = [each.operator for each in demo.players]
    for operator in squad:
        demo.control.do("adjust", operator=operator, set={"max_hp": FULL, "hp": FULL})

    def blow(key):
        """One command that changes four rows."""
        return demo.control.send(key, "damage", operators=squad, amount=1, cause=key)

    def burst(name):
        with suppress(httpx.TransportError):
            for number in count():
                sent.append(key := f"{name}-{number}.")
                assert blow(key).is_success
                acknowledged.append(key)

    def blows_in_the_log():
        blows = [str(each) for each in demo.control.log() if each["command"] == "damage"]
        assert {each["hp"] for each in demo.control.table()["operators"]} == {FULL - len(blows)}
        return [key for key in sent for each in blows if key in each]

    for crash in range(1, 4):
        with ThreadPoolExecutor() as pool:
            bursts = [pool.submit(burst, f"{crash}{name}") for name in "abcd"]
            try:
                eventually(lambda crash=crash: len(acknowledged) >= 15 * crash)
            finally:
                site.kill()
            assert [each.exception() for each in bursts] == [None] * 4
        site.start()
        assert set(acknowledged) <= set(blows_in_the_log())

    for key in set(sent) - set(acknowledged):
        blow(key)
    assert blows_in_the_log() == sent
