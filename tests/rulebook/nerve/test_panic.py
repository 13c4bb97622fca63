import pytest

from rulebook.nerve.panic import row_for
from rulebook.nerve.traits import PANIC_ROWS
from rulebook.refusal import Refusal

LASTING = {
    "ultra_sharp": "scene",
    "adrenaline_boost": "mission",
    "grit": "mission",
    "gutless": "mission",
    "on_the_edge": "mission",
    "reality_blur": "mission",
    "crushing_doubt": "mission",
    "trust_no_one": "mission",
    "violent_frenzy": "mission",
    "murderous_rage": "downtime",
    "enemy_within": "downtime",
    "half_life": "downtime",
}


def test_every_face_of_the_d20_has_its_row():
    assert [row_for(face).key for face in range(1, 21)] == [
        *("half_life", "haywire", "enemy_within", "murderous_rage", "violent_frenzy"),
        *("trust_no_one", "crushing_doubt", "crash_and_burn", "reality_blur", "on_the_edge"),
        *("gutless", "nosebleed", "nosebleed", "bad_vibes", "bad_vibes"),
        *("creeping_tension", "creeping_tension", "grit", "adrenaline_boost", "ultra_sharp"),
    ]


def test_under_conviction_nothing_happens(game):
    game.given("Kit", conviction=12, briefing=False)
    before = game.state
    game.do("panic_check", 11, operator="Kit")
    assert game.state == before


def test_at_conviction_the_same_die_picks_the_row(game):
    game.given("Kit", conviction=12, dr=5)
    game.do("panic_check", 12, operator="Kit")
    assert (game["Kit"].conviction, game["Kit"].hp) == (10, 18)


@pytest.mark.parametrize("key", PANIC_ROWS)
def test_each_effect_lasts_as_long_as_its_row_says(game, key):
    dice = {"haywire": [5], "half_life": [5], "violent_frenzy": [1, 2, 9, 8]}
    game.panic("Kit", key, *dice.get(key, []))
    ended_by = "landing" if key not in game.effects("Kit") else None
    for moment, reach in {
        "scene": lambda: game.do("end_scene"),
        "mission": game.end_mission,
        "downtime": lambda: (game.do("start_downtime", seconds=5), game.fire_timer()),
    }.items():
        reach()
        if not ended_by and key not in game.effects("Kit"):
            ended_by = moment
    assert ended_by == LASTING.get(key, "landing")


def test_an_active_effect_does_not_stack(game):
    game.panic("Kit", "grit")
    game.panic("Kit", "grit")
    assert game.effects("Kit") == ["grit"]


def test_ultra_sharp_gives_advantage_on_stat_checks_and_saves_but_not_skills(game):
    game.panic("Kit", "ultra_sharp")
    game.check("Kit", "speed", 90, 10)
    game.check("Kit", "body_save", 90, 10)
    game.do("skill_check", 1, 2, operator="Kit", skill="tech")
    assert (game["Kit"].conviction, game.effects("Kit")) == (20, ["ultra_sharp"])


def test_adrenaline_boost_waits_for_a_stat_check(game):
    game.panic("Kit", "adrenaline_boost")
    game.check("Kit", "body_save", 90)
    game.check("Kit", "speed", 90, 10)
    assert (game["Kit"].conviction, game.effects("Kit")) == (20, [])


def test_grit_waits_for_a_save(game):
    game.panic("Kit", "grit")
    game.check("Kit", "speed", 10)
    game.check("Kit", "body_save", 39)
    assert (game.event("check_rolled").outcome.passed, game.effects("Kit")) == (True, [])


@pytest.mark.parametrize(("key", "conviction"), [("creeping_tension", 19), ("crash_and_burn", 0)])
def test_rows_that_cost_conviction(game, key, conviction):
    game.panic("Kit", key)
    assert game["Kit"].conviction == conviction


def test_bad_vibes_with_one_other_operator_asks_nobody(game):
    game.panic("Kit", "bad_vibes")
    assert (game["Kit"].conviction, game["Mox"].conviction, game.prompts) == (18, 19, [])


def test_bad_vibes_asks_control_who_is_nearest_and_defaults_to_the_earliest(game):
    game.add("Juno")
    game.panic("Kit", "bad_vibes")
    game.answer("nearest", "Juno")
    assert (game["Mox"].conviction, game["Juno"].conviction) == (20, 19)
    game.panic("Kit", "bad_vibes")
    game.fire_timer()
    assert (game["Mox"].conviction, game["Juno"].conviction) == (19, 19)


def test_crushing_doubt_stops_every_gain(game):
    game.given("Kit", conviction=7)
    game.panic("Kit", "crushing_doubt")
    game.check("Kit", "fear_save", 11)
    assert game["Kit"].conviction == 7


def test_on_the_edge_forces_a_panic_check_when_an_ally_fails_a_prime_save(game):
    game.panic("Kit", "on_the_edge")
    game.check("Mox", "body_save", 80)
    game.check("Mox", "fear_save", 80, 3)
    assert game.event("panic_checked").subject == "Kit"
    assert "On the Edge" in game.read_by("Kit")
    assert "On the Edge" not in game.read_by("Mox")


def test_haywire_costs_maximum_conviction_and_inflicts_one_distortion(game):
    game.given("Kit", conviction=2)
    game.do("panic_check", 2, 5, operator="Kit")
    assert (game["Kit"].max_conviction, game.distortions("Kit")) == (19, ["dissonance"])


def test_half_life_leaves_hp_alone_and_any_damage_then_kills(game):
    game.panic("Kit", "half_life", 5)
    kit = game["Kit"]
    assert (kit.hp, kit.conscious, kit.presence, len(kit.distortions)) == (20, False, True, 1)
    game.do("damage", operator="Kit", amount=1)
    assert (game["Kit"].wound, game.effects("Kit")) == ("dead", [])


def test_a_death_presence_makes_checks_but_takes_no_stress_and_cannot_burn(game):
    game.do("damage", operator="Kit", amount=40)
    game.check("Kit", "speed", 99)
    assert (game["Kit"].presence, game["Kit"].conviction) == (True, 20)
    with pytest.raises(Refusal, match="cannot spend Conviction"):
        game.check("Kit", "speed", burn=1)
    game.end_mission()
    assert not game["Kit"].presence


@pytest.mark.parametrize("face", [3, 4, 6, 7, 9, 10])
def test_a_private_row_is_kept_from_other_players(game, face):
    game.given("Kit", conviction=1)
    game.do("panic_check", face, operator="Kit")
    assert row_for(face).name in game.read_by("Kit")
    assert game.read_by("Mox") == "Kit Panics · Only they and Control know how."


def test_a_campaign_can_make_every_row_public(game):
    game.house(private_panic=False)
    game.panic("Kit", "enemy_within")
    assert "Enemy Within" in game.read_by("Mox")


def test_the_down_make_no_panic_checks(game):
    game.given("Kit", hp=0)
    with pytest.raises(Refusal, match="makes no Panic Checks"):
        game.do("panic_check", operator="Kit")


@pytest.mark.parametrize(("amount", "offered"), [(5, False), (6, True), (20, False)])
def test_losing_six_hp_to_one_hit_is_a_trigger_for_the_conscious(game, amount, offered):
    game.do("damage", operator="Kit", amount=amount)
    assert game.prompts == [("panic_trigger", "Kit")] * offered


def test_triggers_can_roll_by_themselves_or_be_off(game):
    game.house(panic_triggers="auto")
    game.do("damage", 20, operator="Kit", amount=6)
    game.house(panic_triggers="off")
    game.do("damage", operator="Mox", amount=6)
    assert (game.effects("Kit"), game.prompts) == (["ultra_sharp"], [])


def test_the_second_panic_in_a_scene_is_a_trigger_for_the_rest_once(game):
    game.add("Juno")
    game.panic("Kit", "grit")
    game.panic("Mox", "grit")
    assert game.prompts == [("panic_trigger", "Juno")]
    game.answer("panic_trigger", "dismiss")
    game.panic("Kit", "gutless")
    assert game.prompts == []


def test_an_offered_trigger_is_dropped_when_the_scene_ends(game):
    game.do("damage", operator="Kit", amount=6)
    game.do("end_scene")
    assert game.prompts == []
