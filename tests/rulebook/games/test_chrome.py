from fractions import Fraction

import pytest

from rulebook.calendar.clocks import Clock
from rulebook.nerve.traits import DISTORTIONS, PANIC_ROWS
from rulebook.refusal import Refusal

YARD = "KM.G................ ...................."


@pytest.fixture
def game(playing):
    game = playing("chrome")
    game.npc("Guard", dr=1, max_dr=1, weapons=("light_pistol",))
    return game


@pytest.fixture
def kits_turn(game):
    game.do("start_encounter", 10, 50)
    return game


@pytest.fixture
def guards_turn(game):
    game.do("start_encounter", 50, 51)
    return game


def test_those_who_pass_a_speed_check_go_before_the_enemies_and_the_rest_after(game):
    game.do("start_encounter", 40, 39)
    assert (game.order, game["Kit"].conviction) == (["Mox", "Guard", "Kit"], 20)
    for _ in range(3):
        game.end_turn()
    assert (game.encounter.round, game.encounter.active) == (2, "Mox")


@pytest.mark.parametrize("dice", [(1, 2), (90, 91)])
def test_among_those_alike_the_fastest_goes_first(game, dice):
    game.given("Mox", speed=41)
    game.do("start_encounter", *dice)
    assert game.order.index("Mox") < game.order.index("Kit")


def test_a_critical_changes_the_major_actions_of_the_first_turn_alone(game):
    game.do("start_encounter", 33, 55)
    turns = []
    for _ in range(6):
        turns.append(game.place(game.encounter.active).ap)
        game.end_turn()
    assert turns == [3, 2, 1, 2, 2, 2]


@pytest.mark.parametrize(("die", "lost", "conviction"), [(35, 3, 20), (33, 7, 20), (41, 0, 19)])
def test_an_attack_is_a_combat_check(kits_turn, die, lost, conviction):
    kits_turn.attack("Kit", "Guard", "smg", die)
    guard = kits_turn["Guard"]
    assert (20 - guard.hp, guard.dr, kits_turn["Kit"].conviction) == (lost, 1, conviction)


def test_at_least_one_gets_through_soak(kits_turn):
    kits_turn.given("Guard", dr=4)
    kits_turn.attack("Kit", "Guard", "light_pistol", 12)
    assert kits_turn["Guard"].hp == 19


def test_a_turn_has_two_attacks_and_cover_is_free(kits_turn):
    for _ in range(2):
        kits_turn.attack("Kit", "Guard", "smg", 35)
    kits_turn.do("take_cover", combatant="Kit")
    with pytest.raises(Refusal, match="takes 1 Major Action, and Kit has 0"):
        kits_turn.attack("Kit", "Guard", "smg", 35)


def test_combat_and_burning_change_the_odds_and_wounds_do_not(kits_turn):
    def to_hit(**more):
        attack = {"attacker": "Kit", "target": "Guard", "weapon": "smg", **more}
        return kits_turn.odds("attack", **attack).chances["hit"]

    kits_turn.given("Kit", combat=27, hp=1)
    assert (to_hit(), to_hit(burn=2)) == (0.27, 0.37)
    kits_turn.given("Kit", combat=80)
    assert to_hit() == 0.8


@pytest.mark.parametrize(("die", "hp"), [(29, 20), (30, 18)])
def test_an_enemys_attack_is_its_targets_save(guards_turn, die, hp):
    guards_turn.attack("Guard", "Kit", "light_pistol", die)
    assert (guards_turn["Kit"].hp, guards_turn["Kit"].conviction) == (hp, 20)


def test_cover_is_advantage_on_that_save_but_not_in_melee(kits_turn):
    kits_turn.do("take_cover", combatant="Kit")
    kits_turn.end_turn()
    odds = kits_turn.odds("attack", attacker="Guard", target="Kit", weapon="light_pistol")
    assert odds.chances["hit"] == float(Fraction(70, 100) ** 2)
    kits_turn.attack("Guard", "Kit", "light_pistol", 90, 29)
    kits_turn.attack("Guard", "Kit", "unarmed", 90)
    assert kits_turn["Kit"].hp == 18


def test_an_attack_can_name_another_save(guards_turn):
    guards_turn.given("Kit", sanity_save=60)
    guards_turn.attack("Guard", "Kit", "light_pistol", 50, save="sanity_save")
    assert guards_turn["Kit"].hp == 20


@pytest.mark.parametrize(("choice", "dice", "hp"), [("1", [5], 20), ("0", [], 18)])
def test_the_damage_waits_for_prophecy_dice(guards_turn, choice, dice, hp):
    guards_turn.given("Kit", prophecy_dice=1)
    guards_turn.attack("Guard", "Kit", "light_pistol", 32)
    assert guards_turn["Kit"].hp == 20
    guards_turn.answer("prophecy", choice, *dice, by="Kit")
    assert guards_turn["Kit"].hp == hp


def test_between_npcs_control_decides(game):
    game.npc("Ally", friendly=True)
    game.do("start_encounter", 50, 51)
    game.attack("Guard", "Ally", "light_pistol")
    game.answer("hit_or_miss", "hit")
    assert game["Ally"].hp == 18


def test_an_enemy_that_plays_its_stance_attacks_twice(guards_turn):
    guards_turn.do("play_stance", 90, 91, combatant="Guard")
    assert guards_turn["Kit"].hp + guards_turn["Mox"].hp == 36


def test_a_move_is_half_of_speed_in_meters(game):
    game.fight_on(YARD, 10, 50)
    game.move("Kit", "K2")
    assert game.place("Kit").ap == 1
    game.end_turn()
    game.move("Guard", "J1")
    assert game.place("Guard").ap == 0


@pytest.mark.parametrize(("square", "lost"), [("B2", 5), ("C2", 1)])
def test_a_shotgun_is_deadly_only_at_close_range(game, square, lost):
    game.fight_on(YARD, 10, 50)
    game.do("place", combatant="Guard", to=square)
    game.attack("Kit", "Guard", "shotgun", 12)
    assert 20 - game["Guard"].hp == lost


def test_a_gun_reaches_twenty_meters(game):
    game.fight_on(YARD, 10, 50)
    game.do("place", combatant="Guard", to="L1")
    with pytest.raises(Refusal, match="reaches 10"):
        game.attack("Kit", "Guard", "heavy_pistol")


@pytest.mark.parametrize(("die", "hp"), [(12, [15, 18, 20]), (41, [20, 20, 20])])
def test_a_grenade_is_deadly_to_its_target_and_standard_around_it(game, die, hp):
    game.fight_on(YARD, 10, 50)
    game.do("place", combatant="Guard", to="I1")
    game.do("place", combatant="Mox", to="T1")
    game.attack("Kit", "Guard", "frag", die)
    assert [game[handle].hp for handle in ("Guard", "Kit", "Mox")] == hp


def test_a_round_of_orders(game):
    game.do("start_encounter", 10, 50, pace="orders")
    shot = {"type": "attack", "target": "Guard", "weapon": "smg"}
    with pytest.raises(Refusal, match="take 3 Major Actions, and a round has 2"):
        game.do("submit_orders", combatant="Kit", actions=[shot] * 3)
    game.do("submit_orders", combatant="Kit", actions=[shot, shot, {"type": "take_cover"}])
    game.do("submit_orders", combatant="Guard", actions=[])
    game.do("run_round", 35, 35, 41, 42, encounter=game.encounter.id)
    assert (game["Guard"].hp, game.place("Kit").cover, game["Mox"].conviction) == (14, True, 18)


def test_a_rounds_report_speaks_of_health(game):
    game.do("start_encounter", 50, 50, pace="orders")
    shot = {"type": "attack", "target": "Kit", "weapon": "light_pistol"}
    game.do("submit_orders", combatant="Guard", actions=[shot])
    for operator in ("Kit", "Mox"):
        game.do("submit_orders", combatant=operator, actions=[])
    game.do("run_round", 30, encounter=game.encounter.id)
    [recap] = (told.event for told in game.told if told.event.tag == "recap")
    assert "Health 20 → 18" in str(recap.line())


def test_so_does_the_cause_of_a_panic_check(game):
    game.do("damage", operator="Kit", amount=7)
    assert [each.cause for each in game.questions] == ["losing 7 Health to one hit"]


def test_no_panic_row_or_distortion_speaks_in_another_games_words(game):
    for row in (*PANIC_ROWS.values(), *DISTORTIONS.values()):
        assert game.state.settings.words.say(row.summary) == row.summary


def test_a_compelled_attack_is_a_combat_check_too(kits_turn):
    kits_turn.given("Kit", weapons=("katana",))
    kits_turn.panic("Kit", "violent_frenzy", 12)
    assert kits_turn["Mox"].hp == 16


def test_a_hacking_run_counts_a_critical_twice_and_loses_all_to_a_failure(game):
    game.do("add_clock", name="The vault", segments=4, ticks="hack")
    [run] = game.state.all(Clock)
    filled = []
    for die in (12, 33, 41, 22, 11):
        game.do("hack", die, by="Kit", operator="Kit", run=run.id)
        filled.append(game.state.get(Clock, run.id).filled)
    assert (filled, game.prompts) == ([1, 3, 0, 2, 4], [("clock_filled", None)])


def test_a_secret_run_is_no_run_to_a_player(game):
    game.do("add_clock", name="The vault", segments=4, ticks="hack", secret=True)
    with pytest.raises(Refusal, match="no such run"):
        game.do("hack", by="Kit", operator="Kit", run=game.state.all(Clock)[0].id)


def test_a_skill_that_is_asked_for_rolls_on_the_stat_that_its_player_picks(game):
    game.given("Kit", strength=10, skills={"tech": 2})
    game.do("request_roll", operators=["Kit"], skill="tech")
    game.answer("requested_roll", "strength", 25, by="Kit")
    assert "25 against 20" in game.read_by("Mox")


def test_first_aid_is_a_d100(game):
    game.given("Mox", hp=5)
    game.do("first_aid", 40, combatant="Kit", patient="Mox")
    game.do("first_aid", 39, 6, combatant="Kit", patient="Mox")
    assert (game["Mox"].hp, game["Kit"].conviction) == (11, 19)


def test_a_new_operator_has_twelve_health_and_gear_gives_advantage(game):
    game.do("take_ready_made", key="glitch")
    glitch = next(one for one in game.state.cast(game["Kit"].scene) if one.handle == "Glitch")
    assert (glitch.hp, glitch.programs) == (12, [])
    game.do("check", 90, 10, operator=glitch.id, score="intellect", skill="hacking")
    assert "Advantage from Intrusion jack" in str(game.told)
