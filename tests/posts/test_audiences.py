"""Who reads a post never widens by itself, and a pause holds."""

import pytest

from campaigns.engine import timers

DEFEND = {"type": "full_defense"}


@pytest.fixture
def cellar(cast):
    """A Scene for its cast only, with Kit in it."""
    entry = cast.control.do("start_scene", operators=[cast.kit.operator], cast_only=True)
    return str(entry.scene)


def dock_of(cast):
    return cast.figure("Mox").scene


def test_a_post_written_for_a_cast_is_refused_once_its_scene_has_ended(cast, cellar):
    kit = cast.kit.operator
    written = {"speaker": kit, "meant_for[]": ["control", kit]}
    assert cast.kit.say("Still alone.", **written).status_code == 200
    cast.control.do("end_scene", scene=cellar)
    refused = cast.kit.say("I pocket the Pangolin.", **written)
    assert "now everyone would read it" in refused.text
    assert "Pangolin" not in cast.mox.everything()


def test_it_is_refused_too_once_someone_has_joined_the_cast(cast, cellar):
    kit = cast.kit.operator
    cast.control.do("move_operator", operator=cast.mox.operator, scene=cellar)
    refused = cast.kit.send("check", operator=kit, score="speed", says="Psst", meant_for=[kit])
    assert "now Mox would read it" in refused.text


def test_a_post_that_waits_with_orders_is_not_read_by_those_who_join_later(cast, cellar):
    cast.control.do("add_npc", name="Guard", hp=20, scene=cellar)
    cast.control.do("start_encounter", scene=cellar, pace="orders")
    cast.kit.do("add_order", combatant=cast.kit.operator, action=DEFEND, says="Pangolin")
    cast.control.do("move_operator", operator=cast.mox.operator, scene=cellar)
    cast.control.do("run_round", encounter=cast.control.table()["encounters"][0]["id"])
    assert "Pangolin" in cast.kit.get("table").text
    assert "Pangolin" not in cast.mox.everything()


def test_from_a_cast_only_scene_one_is_heard_in_another_only_on_comms(cast, cellar):
    speech = {"thread": dock_of(cast), "speaker": cast.kit.operator}
    refused = cast.kit.say("Pangolin", **speech)
    assert (refused.status_code, "Send it on comms" in refused.text) == (422, True)
    assert "Pangolin" not in cast.mox.everything()
    cast.kit.say("Pangolin", on_comms=True, **speech)
    page = cast.mox.get("table").text
    assert ("Pangolin" in page, "on comms" in page) == (True, True)


def test_controls_view_of_a_players_table_has_no_read_state(cast):
    number = cast.control.do("post", text="Something grim.").number
    cast.mox.read_to(number)
    cast.mox.do("pause_scene")
    for player in (cast.kit, cast.mox):
        page = cast.control.get("as_player", player.member.pk).text
        assert ('data-first-unread="0"' in page, 'class="count"' in page) == (True, False)


def test_a_paused_scene_takes_no_post_roll_or_edit_from_a_player(cast):
    old = cast.kit.do("post", text="Before", speaker=cast.kit.operator).number
    cast.control.do("start_scene", operators=[cast.mox.operator])
    dock = cast.figure("Kit").scene
    cast.kit.do("pause_scene", scene=dock)
    attempts = [
        cast.kit.say("I go on [[1d6]]", thread=dock),
        cast.kit.say("I go on [[1d6]]"),
        cast.kit.post("edit_post", old, text="After"),
    ]
    assert [("paused" in reply.text, reply.status_code) for reply in attempts] == [(True, 422)] * 3
    assert cast.kit.say("Thanks", thread="ooc").status_code == 200
    assert cast.kit.say("/w Control: It was me").status_code == 200
    assert cast.mox.say("Elsewhere", speaker=cast.mox.operator).status_code == 200


def test_the_story_can_be_paused_between_missions(cast):
    cast.control.do("end_mission")
    timers.sweep()
    assert cast.mox.send("pause_scene").status_code == 200
    assert "The story is paused" in cast.kit.say("I go on").text
    cast.control.do("resume")
    assert cast.kit.say("I go on").status_code == 200


def test_control_can_remove_anyones_post_but_not_reword_it(cast):
    number = cast.kit.do("post", text="Pangolin").number
    cast.kit.post("edit_post", number, text="A Pangolin")
    assert cast.control.post("edit_post", number, text="Other words").status_code == 403
    assert cast.mox.post("edit_post", number).status_code == 403
    assert cast.control.post("edit_post", number).status_code == 200
    seen = cast.kit.everything() + cast.kit.get("post_history", number).text
    assert ("Pangolin" in seen, "removed by Control" in seen) == (False, True)


def test_a_post_in_a_rounds_report_is_edited_by_its_writer_alone(cast):
    cast.control.do("start_encounter", pace="orders", faces=[9, 6])
    for player, words in ((cast.kit, "I duck."), (cast.mox, "I duk too.")):
        player.do("submit_orders", combatant=player.operator, actions=[DEFEND], says=words)
    report = next(entry for entry in cast.kit.log() if entry["command"] == "run_round")["number"]
    edit = f"{cast.mox.url('edit_post', report)}?place=1"
    assert edit in cast.mox.get("table").text
    assert cast.kit.browser.post(edit, {"text": "I flee."}).status_code == 403
    cast.mox.browser.post(edit, {"text": "I duck too."})
    page = cast.kit.get("table").text
    assert ["I duck." in page, "I duck too." in page, "I duk too." in page] == [True, True, False]
    assert "I duk too." in cast.kit.get("post_history", report, place=1).text
