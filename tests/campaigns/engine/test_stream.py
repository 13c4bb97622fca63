"""The stream itself, against a running server."""

import json

import httpx
import pytest

from campaigns.engine.live.patches import patched


def updates(response):
    return (json.loads(line[6:]) for line in response.iter_lines() if line.startswith("data: "))


def next_with(stream, key):
    return next(update for update in stream if key in update)


def test_a_stream_sends_only_what_changed(demo):
    query = {"panel": ["squad", "where"], "log": 1, "after": 0}
    with (
        demo.kit.session() as kit,
        kit.stream("GET", f"{demo.path}/stream", params=query) as response,
    ):
        stream = updates(response)
        squad, _ = next(stream)["panels"]
        demo.control.do("damage", operator=demo.kit.operator, amount=3)
        update = next_with(stream, "entries")
        assert list(update["patches"]) == ["squad"]
        assert "17/20" in patched(squad, update["patches"]["squad"])
        assert len(str(update["patches"])) < len(squad) / 10
        assert ["3 damage" in each for each in update["entries"]] == [True]


def test_logging_out_ends_the_stream(demo):
    with demo.kit.session() as kit, kit.stream("GET", f"{demo.path}/stream") as response:
        stream = updates(response)
        next(stream)
        kit.post("/accounts/logout/")
        assert next_with(stream, "gone")
        assert list(stream) == []


def test_leaving_the_campaign_ends_the_stream_and_it_cannot_be_opened_again(demo):
    with demo.kit.session() as kit:
        with kit.stream("GET", f"{demo.path}/stream") as response:
            stream = updates(response)
            next(stream)
            kit.post(f"{demo.path}/leave/")
            assert next_with(stream, "gone")
        assert kit.get(f"{demo.path}/stream").status_code == 404
    assert httpx.get(f"{demo.url}stream").status_code == 404


@pytest.mark.parametrize("query", ["panel=nonsense", "after=x", "after=" + "9" * 30])
def test_a_malformed_stream_request_is_refused(demo, query):
    with demo.kit.session() as kit:
        assert kit.get(f"{demo.path}/stream?{query}").status_code == 400
