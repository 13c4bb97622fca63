import pytest
from bs4 import BeautifulSoup

from campaigns import membership
from campaigns.engine import timers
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
    assert "2 pages" in story
    assert "Revealed to the squad" not in story
    assert cast.kit.get("page", pages[1]).status_code == 200
    cast.control.do("undo")
    assert cast.kit.get("page", pages[1]).status_code == 404


def test_a_ready_made_who_is_in_the_squad_is_offered_last(cast):
    cast.kit.api("post", "commands", type="take_ready_made", key="anvil")
    page = cast.mox.get("new_operator").text
    assert page.index("Play Hush") < page.index("In the squad") < page.index("Play Anvil")


def test_a_waiting_plan_is_offered_wherever_a_mission_starts_or_says_why_not(cast):
    control = cast.control
    control.do("end_mission")
    timers.sweep()
    control.post("add_starter")
    assert "Start “Cold Storage”, as planned" in control.get("do", "start_mission").text
    control.do("start_downtime", seconds=86_400)
    assert "Can start after Downtime" in control.get("dashboard").text


def test_a_pin_is_reached_through_whoever_stands_on_it_and_its_loot_from_the_map(cast):
    control, kit = cast.control, cast.kit
    control.do("prepare_encounter", name="Lockers", map=["@...", "@..."])
    control.do("show_map", prepared=control.table()["prepared"][0]["id"])
    scene = control.table()["scenes"][0]
    square = next(one["square"] for one in scene["map"]["tokens"] if one["id"] == kit.operator)
    control.do("set_pin", map=scene["id"], square=square, text="Lockers")
    pin = control.table()["scenes"][0]["map"]["pins"][0]["id"]
    control.do("grant_item", to=pin, item="Trauma patch")
    assert f"The pin on {square}…" in control.get("figure", kit.operator).text
    assert "Trauma patch" in control.get("do", "set_pin", map=scene["id"], pin=pin).text
    assert "The pin on" not in kit.get("figure", kit.operator).text + kit.get("table").text
    control.do("set_pin", map=scene["id"], pin=pin, square=square, text="Lockers", revealed=True)
    dock = BeautifulSoup(kit.get("table").text, "html.parser").select_one("#dock")
    assert "Take loot" in dock.text


def test_a_fallen_enemy_is_announced_and_is_nobodys_target_by_default(cast):
    cast.control.do("add_npc", name="Guard", hp=5)
    cast.control.do("start_encounter", operators=[cast.kit.operator], faces=[9, 1])
    cast.control.do("damage", operator=cast.figure("Guard").id, amount=6)
    page = BeautifulSoup(cast.kit.get("table").text, "html.parser")
    assert "Guard is Down" in page.select_one("#log").text
    assert page.select_one("[name=target] option").text == "Nobody"
