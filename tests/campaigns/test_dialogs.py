import re

import pytest

from campaigns.engine.projection.log import PAGE
from tests.dialogs import error_beside


def test_bad_input_gets_a_message_beside_its_field_and_is_kept(cast):
    response = cast.control.post(
        "do", "damage", operator=cast.kit.operator, amount="0", cause="Acid"
    )
    assert "greater than or equal to 1" in error_beside(response, "amount")
    assert 'value="Acid"' in response.text


def test_a_refusal_by_the_rules_sits_beside_its_field_too(cast):
    response = cast.kit.post("do", "check", operator=cast.kit.operator, score="speed", burn=21)
    assert "has 20 Conviction" in error_beside(response, "burn")
    assert "Override" not in response.text


@pytest.mark.parametrize(
    ("faces", "reason"), [("x", "not a face"), ("21", "has no 21"), ("3, 4", "left over")]
)
def test_physical_dice_are_checked(cast, faces, reason):
    response = cast.control.post("do", "panic_check", operator=cast.kit.operator, faces=faces)
    assert reason in error_beside(response, "faces")


def test_control_is_offered_an_override_for_a_button_and_for_a_dialog(cast):
    cast.control.do("damage", operator=cast.kit.operator, amount=20)
    check = {"operator": cast.kit.operator, "score": "speed"}
    for route, fields in ((("command",), {"type": "check", **check}), (("do", "check"), check)):
        assert "Override the rule" in cast.control.post(*route, **fields).text
        assert cast.control.post(*route, **fields, override="true").status_code == 200


def test_house_rules_that_changed_while_their_form_was_open_stand(cast):
    form = cast.control.get("do", "change_settings").context["form"]
    shown = {each.name: each.value() for each in form if each.value() is not None}
    cast.control.do("change_settings", set={"bleed": 7, "private_panic": False})
    cast.control.post("do", "change_settings", **shown | {"cover_bonus": 4})
    settings = cast.state.settings
    assert (settings.bleed, settings.private_panic, settings.cover_bonus) == (7, False, 4)


def test_house_rules_are_saved_from_their_form(cast):
    form = cast.control.get("do", "change_settings").context["form"]
    current = {each.name: each.value() for each in form if each.value() is not None}
    changes = {"bleed": 5, "private_panic": False, "name_2": "Pratfall", "soul": "Street Cooking"}
    cast.control.post("do", "change_settings", **current | changes)
    settings = cast.state.settings
    assert (settings.bleed, settings.private_panic) == (5, False)
    assert (settings.doubles[1].name, settings.extra_skills) == (
        "Pratfall",
        {"street_cooking": "soul"},
    )


def test_downtime_past_a_year_is_refused(cast):
    response = cast.control.post("do", "start_downtime", length=366, unit="day")
    assert "365 days at most" in error_beside(response, "length")


def test_the_log_pages_backwards_by_cursor(cast):
    for number in range(PAGE + 1):
        cast.kit.do("post", text=f"Post {number}.")
    page = cast.mox.get("table").text
    earlier = cast.mox.browser.get(re.search(r'hx-get="([^"]*before[^"]*)"', page)[1]).text
    assert ("Post 0." in page, "Post 1." in page) == (False, True)
    assert ("Post 0." in earlier, "Post 1." in earlier) == (True, False)
