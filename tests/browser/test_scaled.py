from playwright.sync_api import expect

from tests.browser.pages import (
    act_on,
    operator_card,
    submit_dialog,
)
from tests.clusters import Cluster, needs_postgresql


@needs_postgresql
def test_an_action_on_one_web_process_reaches_a_browser_on_the_other(site, page_of):
    with Cluster(site) as cluster:
        here = site.demo("--plain")
        there = here.through(cluster.webs[1])
        control, kit = page_of(here.control, "dashboard/"), page_of(there.kit)
        with cluster.redis.pubsub(ignore_subscribe_messages=True) as bell:
            bell.subscribe(f"{site.name}:changed")
            act_on(control, "Kit", "Damage")
            submit_dialog(control, amount=3)
            expect(operator_card(kit, "Kit")).to_contain_text("17/20")
            assert here.campaign.encode() in next(bell.listen())["data"]
