"""What a round's report says first of an NPC that is lost from sight in that round."""

import pytest

from tests.rulebook.exploring.conftest import TWO_ROOMS

HIT = (7, 5, 6, 4)


@pytest.fixture
def doorway(game):
    """Kit is at an open door, with a guard in sight beyond it."""
    game.npc("guard-id", hp=10, max_hp=10)
    game.given("guard-id", handle="Guard")
    game.show(6, 3, TWO_ROOMS, **{"Kit": "C2", "guard-id": "F2"})
    game.do("set_door", door=game.door.id, open=True)
    game.do("start_encounter", 9, 1, pace="orders")
    game.do("submit_orders", combatant="guard-id", actions=[])
    return game


def shut_the_door(game, *dice, after=()):
    shutting = {"type": "set_door", "door": game.door.id, "open": False}
    game.do("submit_orders", by="Kit", combatant="Kit", actions=[*after, shutting])
    game.do("run_round", *dice, encounter=game.encounter.id)
    assert game["guard-id"].out_of_sight
    return game.read_by("Kit").splitlines()[0]


@pytest.mark.parametrize("shown", [False, True])
@pytest.mark.parametrize(
    ("hp", "said"),
    [
        (10, "Guard: hurt (Bloodied), now out of sight."),
        (4, "Guard: hurt (Down), now out of sight."),
        (1, "Guard: Dead."),
    ],
)
def test_a_hit_that_was_seen_is_summed_up(doorway, shown, hp, said):
    doorway.given("guard-id", hp=hp, shown=shown)
    shot = {"type": "attack", "target": "guard-id", "weapon": "heavy_pistol"}
    assert shut_the_door(doorway, *HIT, 4, 9, 1, after=[shot]) == f"In short · {said}"


def test_a_death_behind_the_door_is_not(doorway):
    doorway.given("guard-id", hp=-1)
    doorway.house(bleed=20)
    assert shut_the_door(doorway, 9) == "In short · Nobody was hurt."
    assert doorway["guard-id"].dead
