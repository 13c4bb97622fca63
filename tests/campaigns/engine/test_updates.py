"""What is shared between the viewers of an update must not show in any one of them."""

import json
from random import Random

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext
from hypothesis import given
from hypothesis.strategies import lists, sampled_from

from campaigns.engine import playing
from campaigns.engine.live import panels
from campaigns.engine.live.fragments import render_fragment
from campaigns.engine.live.patches import edits_between, patched
from campaigns.engine.live.updates import Watcher, updates_for
from campaigns.templatetags import table as table_tags
from campaigns.watchers import seats_of_sessions
from tests.campaigns.engine.moves import play_any
from tests.markup import parts_of

PANELS = ["bell", "tabs:story", "notes:story", "board", "squad", "roster", "glance"]


def updates(cast, *people):
    sessions = [each.browser.session.session_key for each in people]
    watchers = [Watcher(each, PANELS, wants_log=False, revision=0) for each in sessions]
    with CaptureQueriesContext(connection) as queries:
        return updates_for(cast.campaign.pk, watchers, seats_of_sessions), len(queries)


def test_each_of_a_room_gets_what_they_would_get_alone(cast):
    people = (cast.control, cast.kit, cast.mox, cast.spectator)
    cast.fight(hp=987)
    cast.control.do("apply_panic", operator=cast.kit.operator, row=3)
    cast.mox.read_to(cast.control.do("post", text="For all").number)
    cast.control.say("/w Kit: For one")
    together, _ = updates(cast, *people)
    for person, update in zip(people, together, strict=True):
        render_fragment.cache_clear()
        assert updates(cast, person)[0] == [update]
    assert len({str(each) for each in together}) == len(people)


def test_more_players_cost_no_more_queries(cast):
    cast.fight()
    players = [cast.kit, cast.mox, cast.seat("Vex"), cast.seat("Juno")]
    assert updates(cast, *players)[1] == updates(cast, cast.kit)[1]


def test_a_fragment_sees_only_what_it_is_given():
    outside = Context({"campaign_id": "any", "unread": 7})
    assert "7" in Template('{% fragment "notices/bell.html" unread=unread %}').render(outside)
    assert "7" not in Template('{% fragment "notices/bell.html" %}').render(outside)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.long
def test_through_any_play_kept_fragments_equal_fresh_ones(cast, seed, monkeypatch):
    monkeypatch.setattr(playing, "chance", chance := Random(seed))
    for _ in range(60):
        tag, _ = play_any(cast, cast.state, chance)
        kept = updates(cast, cast.control, cast.kit)[0]
        with monkeypatch.context() as patch:
            patch.setattr(table_tags, "render_fragment", render_fragment.__wrapped__)
            assert updates(cast, cast.control, cast.kit)[0] == kept, tag


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.long
def test_through_any_play_patched_panels_equal_fresh_ones(cast, seed, monkeypatch):
    """It fails if a panel reads more of the table than it says that it `shows`."""
    monkeypatch.setattr(playing, "chance", chance := Random(seed))
    specs = [*panels.names(), f"sheet:{cast.mox.operator}"]
    sessions = [each.browser.session.session_key for each in (cast.control, cast.kit)]

    def opened():
        watchers = [Watcher(each, specs, wants_log=False, revision=0) for each in sessions]
        sent = updates_for(cast.campaign.pk, watchers, seats_of_sessions)
        return watchers, [dict(zip(specs, each["panels"], strict=True)) for each in sent]

    watchers, pages = opened()
    for _ in range(60):
        tag, _ = play_any(cast, cast.state, chance)
        sent = updates_for(cast.campaign.pk, watchers, seats_of_sessions)
        for page, update in zip(pages, sent, strict=True):
            for spec, edits in update.get("patches", {}).items():
                page[spec] = patched(page[spec], edits)
        for page, fresh in zip(pages, opened()[1], strict=True):
            assert [spec for spec in specs if page[spec] != fresh[spec]] == [], tag


PIECES = ["<p>", "</p>", '<b id="a">', '<b id="b">x', '<i id="c">', "</b>", "words", " ", "影"]
html = lists(sampled_from(PIECES), max_size=20).map(lambda pieces: "<div>" + "".join(pieces))


@given(html, html)
def test_edits_turn_any_html_into_any_other(old, new):
    assert patched(old, edits_between(old, new)) == new


@pytest.mark.parametrize("guards", [4, 40])
def test_a_move_and_an_attack_send_each_screen_a_few_kilobytes(cast, guards):
    for _ in range(guards // 4):
        cast.control.do("add_npc", name="Guard", hp=99, count=4)
    kit, guard = cast.kit.operator, cast.control.table()["npcs"][0]["id"]
    places = {kit: "A1", guard: "D1"}
    cast.control.do(
        "start_encounter", map=["." * 20] * 14, places=places, faces=[10] + [1] * (guards + 1)
    )
    watchers = []
    for person in (cast.control, cast.kit, cast.mox):
        specs = [panel["data-panel"] for panel in parts_of(person.get("table"), "[data-panel]")]
        watchers.append(Watcher(person.browser.session.session_key, specs, True, revision=0))

    def most_bytes():
        sent = updates_for(cast.campaign.pk, watchers, seats_of_sessions)
        return max(len(json.dumps(each, separators=(",", ":"))) for each in sent)

    most_bytes()
    cast.kit.do("move", combatant=kit, to="B1")
    assert most_bytes() <= 2000
    cast.kit.do("attack", attacker=kit, target=guard, weapon="smg")
    assert most_bytes() <= 6000
