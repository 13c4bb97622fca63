"""What is shared between the viewers of an update must not show in any one of them."""

from random import Random

import pytest
from django.db import connection
from django.template import Context, Template
from django.test.utils import CaptureQueriesContext

from campaigns.engine import playing
from campaigns.engine.live.fragments import render_fragment
from campaigns.engine.live.updates import Watcher, updates_for
from campaigns.templatetags import table as table_tags
from campaigns.watchers import seats_of_sessions
from tests.campaigns.engine.moves import play_any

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
def test_through_any_play_kept_fragments_equal_fresh_ones(cast, seed, monkeypatch):
    monkeypatch.setattr(playing, "chance", chance := Random(seed))
    for _ in range(60):
        tag, _ = play_any(cast, cast.state, chance)
        kept = updates(cast, cast.control, cast.kit)[0]
        with monkeypatch.context() as patch:
            patch.setattr(table_tags, "render_fragment", render_fragment.__wrapped__)
            assert updates(cast, cast.control, cast.kit)[0] == kept, tag
