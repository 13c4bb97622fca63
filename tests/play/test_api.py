import pytest

from campaigns.engine.models import Entry
from play import api, demo


def test_the_campaign_has_its_fixed_names(cast):
    cast.control.do("distort", operator=cast.kit.operator, faces=[5])
    cast.control.do("distort", operator=cast.kit.operator, faces=[1])
    cast.control.do("apply_panic", operator=cast.kit.operator, row=11)
    cast.fight()
    table = cast.kit.table()
    kit = table["operators"][0]
    expected = {
        "id": cast.kit.operator,
        "handle": "Kit",
        "wound": "healthy",
        "presence": False,
        "strength": 40,
        "speed": 30,
        "intellect": 40,
        "combat": 40,
        "sanity_save": 35,
        "fear_save": 35,
        "body_save": 20,
        "mind": 5,
        "body": 5,
        "soul": 5,
        "hp": 20,
        "max_hp": 20,
        "dr": 0,
        "conviction": 20,
        "max_conviction": 20,
        "luck": 3,
        "prophecy_dice": 0,
    }
    assert {name: kit[name] for name in expected} == expected
    assert [each["key"] for each in kit["effects"] + kit["distortions"]] == [
        "gutless",
        "dissonance",
        "insight",
    ]
    assert (table["phase"], len(table["scenes"])) == ("mission", 1)
    assert (table["encounters"][0]["round"], table["encounters"][0]["active"]) == (1, kit["id"])
    (prompt,) = table["prompts"]
    assert (prompt["kind"], prompt["operator"]) == ("insight", kit["id"])
    assert prompt["choices"] == ["sanity_save", "fear_save"]


def test_each_kind_of_no_has_its_status(cast, client):
    refused = cast.control.send("start_downtime", seconds=5)
    assert (refused.status_code, "End the Mission first" in refused.json()["detail"]) == (422, True)
    assert cast.kit.send("end_mission").status_code == 403
    assert cast.spectator.send("post", text="Hi").status_code == 403
    assert cast.outsider.send("nonsense").status_code == 404
    assert client.get(cast.kit.url("api:campaign")).status_code == 401
    assert cast.kit.browser.post(cast.kit.url("api:commands")).status_code == 401
    assert cast.kit.bot.get("/api/v1/campaigns/not-an-id").status_code == 404


@pytest.mark.parametrize(
    "body",
    [b"", b"{", b"\xff", b"[" * 100_000, b"null", b" " * 3_000_000, b'{"type": "\\ud800"}'],
    ids=range(7),
)
def test_a_body_that_is_no_command_is_refused_with_a_reason(cast, body):
    response = cast.kit.bot.post(
        cast.kit.url("api:commands"), body, content_type="application/json"
    )
    assert (response.status_code, type(response.json()["detail"])) == (422, str)


def test_an_idempotency_key_returns_the_same_reply(cast):
    check = {"operator": cast.kit.operator, "score": "speed"}
    first, again = (cast.kit.send("check", key="once", **check).json() for _ in range(2))
    assert (first, Entry.objects.filter(command="check").count()) == (again, 1)


def test_the_log_is_paged(cast, monkeypatch):
    monkeypatch.setattr(api, "LOG_PAGE", 2)
    pages = [cast.kit.bot.get(cast.kit.url("api:log"), {"after": after}).json() for after in (0, 2)]
    assert [([each["number"] for each in page["entries"]], page["more"]) for page in pages] == [
        *[([1, 2], True), ([3], False)]
    ]
    assert "after" in cast.kit.bot.get(cast.kit.url("api:log"), {"after": "x"}).json()["detail"]


def test_the_story_demo_opens_in_a_fight_on_kits_turn(cast):
    cast.outsider.campaign = demo.story(cast.outsider.user, players=[])
    table = cast.outsider.table()
    kit, mox = table["operators"][:2]
    assert (table["encounters"][0]["active"], mox["distortions"][0]["key"]) == (
        kit["id"],
        "dissonance",
    )
    assert "Your turn, Kit." in cast.outsider.get("table").text
