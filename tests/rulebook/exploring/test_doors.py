import pytest

from rulebook.refusal import NotYours, Refusal
from tests.rulebook.exploring.conftest import TWO_ROOMS, line


def open_it(game, by="Kit", **fields):
    game.do("set_door", by=by, combatant="Kit", door=game.door.id, **fields)


def test_a_door_is_opened_from_within_one_square(rooms):
    with pytest.raises(Refusal, match="within one square"):
        open_it(rooms)
    rooms.walk("Kit", "C1")
    open_it(rooms)
    assert rooms.door.open
    assert "Kit opens the door at C2." in rooms.read_by("Kit")


def test_a_player_must_say_who_opens_it(rooms):
    with pytest.raises(NotYours):
        rooms.do("set_door", by="Kit", door=rooms.door.id)


def test_in_a_fight_a_door_costs_one_ap_and_a_lock_two(rooms):
    rooms.edit("edit_door", door=rooms.door.id, skill="tech", tn=14)
    rooms.walk("Kit", "C2")
    rooms.do("start_encounter", 9, 1)
    with pytest.raises(Refusal, match="locked: Tech, TN 14"):
        open_it(rooms)
    rooms.do("pick_lock", 7, 7, by="Kit", combatant="Kit", door=rooms.door.id)
    assert (rooms.door.lock, rooms.place("Kit").ap) == (None, 1)
    open_it(rooms)
    assert rooms.place("Kit").ap == 0


def test_a_failed_attempt_leaves_the_lock(rooms):
    rooms.edit("edit_door", door=rooms.door.id, skill="tech", tn=14)
    rooms.walk("Kit", "C2")
    rooms.do("pick_lock", 7, 6, by="Kit", combatant="Kit", door=rooms.door.id)
    assert rooms.door.lock


def test_an_npc_opens_an_unlocked_door_on_its_way_for_one_ap(rooms):
    rooms.do("start_encounter", 1, 9)
    rooms.move("Guard", "C1")
    assert (rooms.door.open, rooms.at("Guard"), rooms.place("Guard").ap) == (True, "C1", 1)
    assert "The door at C2 opens." in rooms.read_by("Kit")
    assert "F2" not in rooms.read_by("Kit")


def test_a_locked_door_keeps_an_npc_out(rooms):
    rooms.edit("edit_door", door=rooms.door.id, skill="tech", tn=14)
    with pytest.raises(Refusal, match="block every way"):
        rooms.move("Guard", "C1")


def test_a_door_does_not_close_on_someone(game):
    game.show(6, 3, [line(2.5, 1, 2.5, 2, "door")], fog=False, Kit="B2")
    open_it(game)
    game.walk("Kit", "C2")
    with pytest.raises(Refusal, match="Kit is in the doorway"):
        open_it(game, open=False)


def test_a_window_stops_steps_and_not_shots(game):
    game.show(6, 3, [line(3, 0, 3, 3, "window")], Kit="B2", Guard="F2")
    with pytest.raises(Refusal, match="block every way"):
        game.walk("Kit", "E2")
    assert game.odds("attack", attacker="Kit", target="Guard", weapon="smg").chances


def test_a_frozen_map_holds_players_and_not_control(rooms):
    rooms.do("freeze_map")
    with pytest.raises(Refusal, match="frozen"):
        rooms.walk("Kit", "C2")
    rooms.move("Kit", "C2")
    with pytest.raises(Refusal, match="frozen"):
        open_it(rooms)


def test_a_fight_uses_the_scenes_map_and_leaves_everyone_where_they_stand(rooms):
    rooms.do("start_encounter", 9, 1)
    assert (rooms.at("Kit"), rooms.at("Guard")) == ("B2", "F2")
    rooms.walk("Kit", "A3")
    rooms.do("end_encounter")
    assert (rooms.at("Kit"), rooms.at("Guard")) == ("A3", "F2")


def test_a_fights_own_grid_becomes_the_scenes_map_when_it_gets_a_wall(game):
    game.fight_on("K... ....", 5)
    game.do("draw_walls", map=game.encounter.id, walls=[line(2, 0, 2, 2)])
    game.do("end_encounter")
    assert (game.at("Kit"), game.known_walls) == ("A1", [[2, 0, 2, 2]])


def test_a_map_ends_with_its_scene(rooms):
    rooms.do("end_mission")
    assert {type(each).__name__ for each in rooms.state.entities.values()}.isdisjoint(
        {"SceneMap", "Situation"}
    )


def test_orders_go_to_a_door_open_it_and_go_on(game):
    game.show(20, 3, TWO_ROOMS, fog=False, Kit="A2")
    game.do("start_encounter", 5, pace="orders")
    orders = [{"type": "open_door", "door": game.door.id}, {"type": "go_to", "to": "T2"}]
    game.do("submit_orders", by="Kit", combatant="Kit", actions=orders)
    assert "Go and open the door at C2; Go toward T2." in game.read_by("Kit")
    game.do("run_round", 5, encounter=game.encounter.id)
    assert (game.door.open, game.at("Kit")[0]) == (True, "G")


def test_an_order_can_go_through_a_door_that_an_earlier_one_opens(game):
    game.show(6, 3, TWO_ROOMS, fog=False, Kit="C2")
    game.do("start_encounter", 5, pace="orders")
    orders = [{"type": "set_door", "door": game.door.id}, {"type": "move", "to": "F2"}]
    game.do("submit_orders", by="Kit", combatant="Kit", actions=orders)
    game.do("run_round", 5, encounter=game.encounter.id)
    assert game.at("Kit") == "F2"


def test_an_order_can_head_for_an_unexplored_square(game):
    game.show(20, 3, sight=3, Kit="A2")
    game.do("start_encounter", 5, pace="orders")
    game.do("submit_orders", by="Kit", combatant="Kit", actions=[{"type": "go_to", "to": "T2"}])
    game.do("run_round", 5, encounter=game.encounter.id)
    assert game.at("Kit") == "D2"
