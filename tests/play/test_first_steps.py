import pytest

from campaigns import membership
from play import demo
from rulebook.seat import Role


@pytest.fixture
def alone(cast):
    """The demo's Control, who is its only member."""
    cast.outsider.campaign = demo.story(cast.outsider.user, players=[])
    return cast.outsider


def test_the_checklist_follows_the_campaign_and_goes_with_the_first_mission(cast):
    control = cast.outsider
    control.campaign = cast.kit.campaign = membership.found("Day Shift", control.user)
    assert "Done:" not in control.get("table").text
    control.post("add_starter")
    membership.admit(control.campaign, cast.kit.user, Role.PLAYER)
    page = control.get("table").text
    assert (page.count("Done:"), "</b> from kits-player" in page) == (2, True)
    assert "first Scene" not in cast.kit.get("table").text
    cast.kit.recruit("Kit")
    assert control.get("table").text.count("Done:") == 3
    control.do("start_mission", name="One")
    control.do("end_mission")
    assert "Four steps" not in control.get("table").text


def test_trying_a_seat_keeps_controls_secrets_until_it_is_given_back(alone):
    assert "Try it as Kit" in alone.get("table").text
    alone.post("take_a_seat")
    assert alone.get("dashboard").status_code == 403
    assert "Thaw" not in alone.everything()
    assert [one["handle"] for one in alone.table()["operators"] if one["mine"]] == ["Kit"]

    alone.post("back_to_control")
    assert alone.get("dashboard").status_code == 200
    assert "Try it as Kit" in alone.get("table").text


def test_the_others_are_played_until_it_is_their_turn_again(alone):
    alone.post("take_a_seat")
    kit = alone.table()["operators"][0]["id"]
    assert "It is your turn" in alone.post("play_the_others").text
    alone.do("end_turn", combatant=kit)
    assert alone.post("play_the_others").status_code == 200
    fight = alone.table()["encounters"][0]
    assert (fight["active"], fight["round"]) == (kit, 2)


def test_a_control_who_has_company_keeps_their_seat(cast, alone):
    membership.admit(alone.campaign, cast.kit.user, Role.SPECTATOR)
    assert "Try it as" not in alone.get("table").text
    alone.post("take_a_seat")
    assert alone.member.role == Role.CONTROL


def test_the_pages_that_a_brief_names_are_revealed_in_one_line_and_undone_together(cast):
    pages = [cast.control.write(title) for title in ("Sable", "Pell")]
    cast.control.do("introduce_pages", pages=pages)
    story = cast.kit.get("table").text
    assert "Sable is revealed to the squad." in story
    assert "Revealed to the squad" not in story
    assert cast.kit.get("page", pages[1]).status_code == 200
    cast.control.do("undo")
    assert cast.kit.get("page", pages[1]).status_code == 404


def test_a_ready_made_who_is_in_the_squad_is_offered_last(cast):
    cast.kit.api("post", "commands", type="take_ready_made", key="anvil")
    page = cast.mox.get("new_operator").text
    assert page.index("Play Hush") < page.index("In the squad") < page.index("Play Anvil")
