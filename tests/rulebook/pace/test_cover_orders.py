"""Orders that seek cover say so when they would fall short, and the report says why they did."""

import pytest

from rulebook.board.encounter import combatant_of
from rulebook.pace.orders import as_planned

COVER, SHOT = {"type": "get_to_cover"}, {"type": "attack", "target": "Guard", "weapon": "smg"}
MISS, NEXT_ROUND = (1, 2, 3, 4), (9, 6, 3)
TWO_SQUARES_AWAY = "K.+......... ...........G M..........."
SHORT = "Reaching cover and taking it needs 2 AP, and there is 1 AP for it."


def order(game, drawing, *actions):
    game.npc("Guard")
    game.fight_on(drawing, 9, 6, 3, pace="orders")
    for handle in ("Guard", "Mox"):
        game.do("submit_orders", combatant=handle, actions=[])
    game.do("submit_orders", combatant="Kit", actions=actions, by="Kit")


def run(game, *dice):
    game.do("run_round", *dice, *NEXT_ROUND, encounter=game.encounter.id)


def test_an_attack_that_leaves_too_little_for_cover_is_warned_of_and_reported(game):
    order(game, TWO_SQUARES_AWAY, COVER, SHOT)
    assert f"Kit will not end in cover. {SHORT}" in game.read_by("Kit")
    assert "cover" not in game.read_by("Mox")
    run(game, *MISS)
    assert f"Kit is not in cover · {SHORT}" in game.read_by("Kit")
    assert (str(game.place("Kit").square), game.place("Kit").cover) == ("B1", False)


def test_the_next_action_is_planned_from_where_the_walk_to_cover_ends(game):
    order(game, TWO_SQUARES_AWAY, COVER)
    planned = combatant_of(as_planned(game.state, "Kit"), "Kit")
    assert (str(planned.square), planned.cover, planned.ap) == ("B1", False, 2)


@pytest.mark.parametrize(
    ("drawing", "actions", "in_cover"),
    [
        (TWO_SQUARES_AWAY, [COVER], True),
        (TWO_SQUARES_AWAY, [COVER, {"type": "take_cover"}], True),
        (TWO_SQUARES_AWAY, [{"type": "move", "to": "B2"}, COVER], True),
        (TWO_SQUARES_AWAY, [SHOT, COVER], False),
        (TWO_SQUARES_AWAY, [{**COVER, "ap": 1}], False),
        (TWO_SQUARES_AWAY, [COVER, {"type": "move", "to": "A2"}], False),
        (TWO_SQUARES_AWAY, [{"type": "close_on", "target": "Guard"}, COVER], False),
        (TWO_SQUARES_AWAY, [{"type": "take_cover"}], False),
        ("K+.G M...", [COVER, SHOT], True),
        ("K..G M...", [COVER], False),
        ("K.#+G M.#..", [COVER], False),
        ("K........+ M........G", [COVER], True),
        ("K.........+ M.........G", [COVER], False),
    ],
)
def test_there_is_a_warning_exactly_when_they_end_out_of_cover(game, drawing, actions, in_cover):
    order(game, drawing, *actions)
    warned = "will not end in cover" in game.read_by("Kit")
    run(game, *(MISS if SHOT in actions else ()))
    assert (game.place("Kit").cover, warned) == (in_cover, not in_cover)


def test_falling_short_on_a_live_turn_says_why(game):
    game.npc("Guard")
    game.fight_on(TWO_SQUARES_AWAY, 9, 6, 3)
    game.do("get_to_cover", combatant="Kit", ap=1)
    assert SHORT in game.read_by("Kit")


def test_why_an_npc_fell_short_is_for_control(game):
    game.npc("Guard")
    game.fight_on("G.+. K..M", 3, 6, 9)
    game.do("get_to_cover", combatant="Guard", ap=1)
    assert SHORT in game.read_by("Control")
    assert "cover" not in game.read_by("Kit")
