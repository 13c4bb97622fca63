import gc
import tracemalloc
from dataclasses import replace

from campaigns.engine.live.cards import render_card
from campaigns.engine.projection.log import project_entry
from campaigns.engine.projection.viewer import Viewer

MEGABYTE = 2**20


def test_large_cards_do_not_grow_their_cache_past_its_limit_in_bytes(cast):
    entry = cast.kit.do("post", text="🌧 rain " * 7_000)
    member = cast.kit.member
    viewer = Viewer(member.campaign.game, member.seat)
    card = project_entry(entry, viewer)
    tracemalloc.start()
    try:
        rendered = sum(
            4 * len(render_card(replace(card, sight=(number,)), viewer)) for number in range(200)
        )
        gc.collect()
        held, _ = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert rendered > 35 * MEGABYTE
    assert held < 20 * MEGABYTE
