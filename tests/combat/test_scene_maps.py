"""A Scene's map on the page, in the story and in an archive."""

import json

import pytest
from bs4 import BeautifulSoup

from campaigns.engine.live import bell
from tests.archive import files as archives
from tests.map_files import imported, map_file, picture_of, points, portal


@pytest.fixture
def cast(cast):
    """Kit is beside a closed door, and an unaware guard is behind it."""
    walls = [points((3, 0), (3, 1)), points((3, 2), (3, 3))]
    content = map_file(
        picture=picture_of(6, 3), line_of_sight=walls, portals=[portal((3, 1), (3, 2))]
    )
    prepared = imported(cast.control, content).json()["prepared"]
    cast.control.do("prepare_npc", prepared=prepared, template="guard", square="F2", unaware=True)
    places = {cast.kit.operator: "C2", cast.mox.operator: "A1"}
    cast.control.do("show_map", prepared=prepared, places=places)
    cast.door = shown_to(cast.kit)["doors"][0]["id"]
    return cast


def shown_to(person):
    return person.table()["scenes"][0]["map"]


def test_the_api_gives_each_viewer_the_map_as_they_know_it(cast):
    mine, controls = shown_to(cast.kit), shown_to(cast.control)
    assert mine["visible"] == mine["explored"] == [f"{x}{y}" for y in "123" for x in "ABC"]
    assert (mine["walls"], mine["doors"][0]["open"]) == ([[3, 0, 3, 1], [3, 2, 3, 3]], False)
    assert [token["square"] for token in mine["tokens"]] == ["C2", "A1"]
    assert [token["square"] for token in controls["tokens"]] == ["C2", "A1", "F2"]


def test_with_no_enemy_in_sight_nobody_is_aimed_at(cast):
    cast.control.do("start_encounter", faces=[9, 5, 1])
    assert "No enemy is in sight" in cast.kit.get("aim", cast.kit.operator).text
    assert (
        "Mox is on your side"
        in cast.kit.get("aim", cast.kit.operator, target=cast.mox.operator).text
    )


def test_a_walks_plan_warns_of_a_watcher_in_sight(cast):
    assert "Stealth" not in cast.kit.get("aim", cast.kit.operator, square="B2").text
    cast.control.do("set_door", door=cast.door)
    assert "to get past Guard" in cast.kit.get("aim", cast.kit.operator, square="B2").text


def test_a_report_says_what_was_found_and_its_replay_opens_the_door_in_its_turn(cast):
    cast.control.do("start_encounter", pace="orders")
    orders = [{"type": "set_door", "door": cast.door}]
    cast.kit.do("submit_orders", combatant=cast.kit.operator, actions=orders)
    report = cast.run_round().number
    page = BeautifulSoup(cast.kit.get("table").text, "html.parser")
    assert any("In sight: Guard on F2" in summary.text for summary in page.select("#log summary"))
    steps = BeautifulSoup(cast.kit.get("replay", report).text, "html.parser").select("[data-step]")
    doors = (json.loads(step["data-step"])["doors"] for step in steps)
    assert list(filter(None, doors)) == [{cast.door: False}, {cast.door: True}]


def test_a_ping_in_a_private_scene_is_for_its_cast_alone(cast, monkeypatch):
    signals = []
    monkeypatch.setattr(bell, "signal_listeners", [lambda game, message: signals.append(message)])
    cast.control.do("start_scene", operators=[cast.kit.operator], cast_only=True)
    scene = cast.figure("Kit").scene
    cast.control.do("resize_map", map=scene, width=4, height=4)
    assert cast.mox.post("ping", scene, square="B2").status_code == 404
    cast.kit.post("ping", scene, square="B2")
    assert [set(signal["to"]) for signal in signals] == [{"control", cast.kit.operator}]


def test_a_map_in_play_survives_export_and_import(cast):
    cast.kit.do("set_door", combatant=cast.kit.operator, door=cast.door)
    cast.control.do("set_door", door=cast.door, open=False)
    cast.control.do("paint_map", map=shown_to(cast.kit)["id"], terrain="cover", squares=["E2"])
    files = archives.exported(cast.campaign)
    host = cast.outsider
    host.campaign = archives.imported(files, host)
    before, after = shown_to(cast.control), shown_to(host)
    for name in ("visible", "explored", "rows", "walls", "marks"):
        assert after[name] == before[name] != []
    assert [token["square"] for token in after["tokens"]] == ["C2", "A1", "F2"]
    tiles = [one.get("tile", shown_to(one)["scene"], 16, 0, 0) for one in (host, cast.control)]
    assert tiles[0].content == tiles[1].content
