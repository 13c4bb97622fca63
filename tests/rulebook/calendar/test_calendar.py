from datetime import timedelta

import pytest

from rulebook.board.encounter import Encounter
from rulebook.figures import Npc
from rulebook.refusal import NotYours, Refusal
from rulebook.state import Scene
from tests.rulebook.scenario import NOW


def scenes(game):
    return {
        each.title: [one.id for one in game.state.cast(each.id)] for each in game.state.all(Scene)
    }


def test_a_mission_opens_its_first_scene_and_refills_luck(game):
    game.given("Kit", luck=0)
    game.end_mission()
    game.do("start_mission", name="Thaw", scene_name="Lobby")
    assert (scenes(game), game["Kit"].luck) == ({"Scene 1: Lobby": ["Kit", "Mox"]}, 3)


def test_ending_the_only_scene_begins_the_next(game):
    game.npc("Guard")
    game.do("end_scene", next_name="Vault")
    assert (scenes(game), game.state.all(Npc)) == ({"Scene 2: Vault": ["Kit", "Mox"]}, [])


def test_a_split_squad_plays_in_parallel_scenes_and_rejoins(game):
    game.do("start_scene", name="Roof", operators=["Mox"])
    assert scenes(game) == {"Scene 1": ["Kit"], "Scene 2: Roof": ["Mox"]}
    with pytest.raises(Refusal, match="Say which"):
        game.do("end_scene")
    game.do("end_scene", scene=game["Mox"].scene)
    assert scenes(game) == {"Scene 1": ["Kit", "Mox"]}


def test_a_scene_limited_to_its_cast_is_told_to_them_alone(game):
    game.do("start_scene", name="Roof", operators=["Mox"], cast_only=True)
    game.check("Mox", "speed", 60)
    assert (bool(game.read_by("Mox")), game.read_by("Kit")) == (True, "")
    with pytest.raises(NotYours):
        game.do("post", text="Hello?", scene=game["Mox"].scene, by="Kit")


def test_ending_a_mission_leaves_the_clearing_to_a_timer_that_is_due_now(game):
    game.panic("Kit", "gutless")
    game.panic("Kit", "murderous_rage")
    game.distort("Kit", "dissonance")
    game.do("start_encounter", 5, 4, 10)
    game.do("end_mission")
    assert (game.state.phase, scenes(game), game.state.all(Encounter)) == ("between", {}, [])
    assert (game.effects("Kit"), game.timers[0].due) == (["gutless", "murderous_rage"], NOW)
    game.fire_timer()
    assert (game.effects("Kit"), game.distortions("Kit")) == (["murderous_rage"], ["dissonance"])


@pytest.fixture
def downtime(game):
    game.panic("Kit", "murderous_rage")
    game.given("Kit", hp=-3, conviction=1)
    game.do("damage", operator="Mox", amount=40)
    game.end_mission()
    game.do("start_downtime", seconds=60)
    return game


def test_completed_downtime_restores_the_living(downtime):
    assert (downtime.state.phase, downtime.timers[0].due) == (
        "downtime",
        NOW + timedelta(minutes=1),
    )
    downtime.fire_timer()
    kit = downtime["Kit"]
    assert (kit.hp, kit.conviction, kit.effects, downtime["Mox"].wound) == (20, 20, (), "dead")
    assert (downtime.state.phase, downtime.timers) == ("between", [])


def test_downtime_cut_short_does_not_count(downtime):
    downtime.do("cut_downtime")
    assert (downtime["Kit"].hp, downtime.effects("Kit"), downtime.timers) == (
        -3,
        ["murderous_rage"],
        [],
    )


def test_downtime_can_be_extended(downtime):
    downtime.do("extend_downtime", seconds=30)
    assert downtime.timers[0].due == NOW + timedelta(seconds=90)


def test_no_mission_starts_during_downtime(downtime):
    with pytest.raises(Refusal, match="cut it short first"):
        downtime.do("start_mission", name="Thaw")


@pytest.mark.parametrize(
    ("tag", "fields"), [("start_downtime", {"seconds": 5}), ("start_mission", {"name": "B"})]
)
def test_nothing_else_starts_during_a_mission(game, tag, fields):
    with pytest.raises(Refusal, match="Cold Storage is still running"):
        game.do(tag, **fields)


def test_only_control_moves_the_calendar(game):
    with pytest.raises(NotYours):
        game.do("new_day", by="Kit")
    game.do("new_day")
    assert game.state.calendar.day == 2
