import pytest

from rulebook.refusal import Refusal


def test_a_tie_misses_and_costs_no_stress(fight):
    fight.attack("Kit", "Mox", "light_pistol", 6, 5, 7, 4)
    assert (fight.event("attacked").blow, fight["Mox"].hp, fight["Kit"].conviction) == (
        "miss",
        20,
        20,
    )


def test_a_critical_hit_adds_a_die_and_then_wears_the_armor(fight):
    fight.given("Mox", dr=3)
    fight.attack("Kit", "Mox", "light_pistol", 9, 7, 7, 4, 4, 2, 6)
    assert (fight["Mox"].hp, fight["Mox"].wound, fight["Mox"].dr) == (11, "bloodied", 1)
    assert fight.prompts == [("panic_trigger", "Mox")]


def test_a_hit_by_four_is_not_critical(fight):
    fight.given("Mox", dr=3)
    fight.attack("Kit", "Mox", "light_pistol", 8, 7, 7, 4, 4, 2)
    assert (fight["Mox"].hp, fight["Mox"].dr) == (17, 3)


def test_damage_at_dr_is_absorbed(fight):
    fight.given("Mox", dr=4)
    fight.attack("Kit", "Mox", "light_melee", 7, 5, 6, 4, 3)
    assert fight["Mox"].hp == 20
    assert "Absorbed" in fight.read_by("Kit")


@pytest.mark.parametrize(
    ("weapon", "top_faces", "damage"),
    [
        ("unarmed", [6], 6),
        ("light_melee", [6], 7),
        ("katana", [12], 14),
        ("light_pistol", [6, 6], 12),
        ("heavy_pistol", [12], 12),
        ("smg", [6, 6, 6], 18),
        ("shotgun", [12, 12], 24),
        ("frag", [6, 6, 6, 6], 24),
    ],
)
def test_each_weapon_rolls_its_own_damage(fight, weapon, top_faces, damage):
    fight.attack("Kit", "Guard", weapon, 7, 5, 6, 4, *top_faces)
    assert fight["Guard"].hp == 20 - damage


@pytest.mark.parametrize(("weapon", "totals"), [("katana", (5, 9)), ("smg", (6, 8))])
def test_each_side_adds_body_and_the_skill_for_the_weapon(fight, weapon, totals):
    fight.given("Kit", body=7, skills={"melee": 1, "ranged": 2})
    fight.given("Guard", body=9, skills={"melee": 4, "athletics": 3})
    fight.attack("Kit", "Guard", weapon, 1, 2, 1, 2)
    attacked = fight.event("attacked")
    assert (attacked.attack.total, attacked.defense.total) == totals


def test_wounds_come_off_both_totals(fight):
    fight.given("Kit", hp=4)
    fight.given("Guard", hp=9)
    fight.attack("Kit", "Guard", "smg", 6, 5, 6, 5)
    attacked = fight.event("attacked")
    assert (attacked.attack.total, attacked.defense.total) == (8, 10)


@pytest.mark.parametrize(("weapon", "defense"), [("smg", 13), ("frag", 13), ("katana", 11)])
def test_cover_helps_against_ranged_and_area_attacks_only(fight, weapon, defense):
    fight.do("take_cover", combatant="Kit")
    fight.end_turn()
    fight.attack("Mox", "Kit", weapon, 1, 2, 6, 5)
    assert fight.event("attacked").defense.total == defense


def test_an_unconscious_target_rolls_nothing_and_takes_a_critical_hit(fight):
    fight.given("Guard", hp=0)
    fight.attack("Kit", "Guard", "unarmed", 1, 2, 3, 4)
    assert (fight.event("attacked").blow, fight["Guard"].hp) == ("critical_hit", -7)


def test_an_attack_stands_in_for_a_combat_stat_check(fight):
    fight.panic("Kit", "adrenaline_boost")
    fight.attack("Kit", "Guard", "unarmed", 1, 2, 3, 4, 9, 8)
    assert (fight.event("attacked").attack.total, fight.effects("Kit")) == (7, [])


def test_players_read_an_npcs_wound_state_but_not_its_numbers(fight):
    fight.given("Guard", hp=77, max_hp=88, dr=3)
    fight.attack("Kit", "Guard", "katana", 9, 7, 7, 4, 12, 12)
    assert fight.read_by("Kit").splitlines()[1:] == ["Guard is hit, and Bloodied."]


def test_a_weapon_must_be_carried_but_bare_hands_always_are(fight):
    fight.given("Kit", weapons=("smg",))
    with pytest.raises(Refusal, match="They have: SMG, Unarmed"):
        fight.attack("Kit", "Guard", "katana")
    fight.attack("Kit", "Guard", "unarmed", 1, 2, 3, 4)


@pytest.mark.parametrize(
    ("hp", "wound"),
    [
        *[(15, "healthy"), (14, "bloodied"), (10, "bloodied"), (9, "wounded"), (5, "wounded")],
        *[(4, "critical"), (1, "critical"), (0, "down"), (-19, "down"), (-20, "dead")],
    ],
)
def test_wound_states_go_by_exact_fractions(game, hp, wound):
    game.do("damage", operator="Kit", amount=20 - hp)
    assert game["Kit"].wound == wound


def miss_with_doubles(fight, mishap, attacker="Kit"):
    fight.attack(attacker, "Mox", "smg", 2, 2, 9, 9, mishap)


def test_doubles_roll_one_d6_after_damage_for_whoever_lost(fight):
    fight.given("Mox", dr=2)
    fight.attack("Kit", "Mox", "unarmed", 6, 6, 5, 4, 5, 5)
    assert (fight["Mox"].hp, fight["Mox"].dr) == (17, 1)


def test_off_balance_is_a_bother_on_one_roll(fight):
    miss_with_doubles(fight, 1)
    for total in (9, 11):
        fight.do("skill_check", 6, 5, operator="Kit", skill="tech")
        assert fight.event("skill_rolled").roll.total == total


def test_knocked_down_costs_an_ap_next_turn(fight):
    fight.attack("Kit", "Mox", "unarmed", 6, 6, 5, 4, 1, 2)
    fight.end_turn()
    assert fight.place("Mox").ap == 2


def test_exposed_ends_cover(fight):
    fight.do("take_cover", combatant="Kit")
    miss_with_doubles(fight, 3)
    assert not fight.place("Kit").cover


def test_jammed_makes_the_next_attack_cost_three(fight):
    miss_with_doubles(fight, 4)
    fight.end_turn()
    fight.end_turn()
    fight.end_turn(9, 6, 3)
    fight.attack("Kit", "Mox", "smg", 1, 2, 9, 8)
    assert (fight.place("Kit").ap, fight.place("Kit").jammed) == (0, False)


def test_rattled_is_stress_for_an_operator_and_disadvantage_for_an_npc(fight):
    miss_with_doubles(fight, 6)
    fight.end_turn()
    fight.attack("Mox", "Guard", "unarmed", 6, 6, 5, 4, 1, 6)
    fight.end_turn()
    fight.attack("Guard", "Kit", "smg", 9, 8, 1, 2, 5, 4)
    assert (fight["Kit"].conviction, fight.event("attacked").attack.total) == (19, 3)
