import pytest

from rulebook.board.scene_maps import SceneMap
from rulebook.combat.prepared import Prepared
from rulebook.refusal import NotYours, Refusal


@pytest.fixture
def fight(game):
    """Kit's turn. Mox is beside Kit, and the guard is far off."""
    game.npc("Guard")
    game.given("Kit", weapons=())
    game.fight_on("KM..........G .............", 10, 5, 1)
    return game


def give(game, to, item, quantity=1, **fields):
    game.do("grant_item", to=to, item=item, quantity=quantity, **fields)


def test_a_drug_is_spent_and_does_what_it_says(game):
    game.given("Kit", hp=5, conviction=2)
    give(game, "Kit", "Soldier’s breakfast", 2)
    game.do("use_item", 4, by="Kit", combatant="Kit", item="Soldier’s breakfast")
    assert (game["Kit"].hp, game["Kit"].conviction) == (9, 3)
    assert [edge.source for edge in game["Kit"].next_roll] == ["Soldier’s breakfast"]
    assert game.goods("Kit") == {"Soldier’s breakfast": 1}


def test_a_patch_is_not_wasted_on_someone_unhurt(game):
    give(game, "Kit", "Trauma patch")
    with pytest.raises(Refusal, match="unhurt"):
        game.do("use_item", by="Kit", combatant="Kit", item="Trauma patch")


def test_in_a_fight_using_and_handing_over_cost_one_ap_each(fight):
    give(fight, "Kit", "Trauma patch", 2)
    fight.given("Mox", hp=3)
    before = fight.place("Kit").ap
    fight.do("use_item", 6, by="Kit", combatant="Kit", item="Trauma patch", target="Mox")
    fight.do("hand_over", by="Kit", combatant="Kit", item="Trauma patch", to="Mox")
    assert (fight["Mox"].hp, fight.goods("Mox"), fight.goods("Kit")) == (9, {"Trauma patch": 1}, {})
    assert fight.place("Kit").ap == before - 2


@pytest.mark.parametrize(("to", "cause"), [("Guard", "squares away"), ("squad", "out of reach")])
def test_handing_over_takes_being_nearby(fight, to, cause):
    give(fight, "Kit", "Edge")
    with pytest.raises(Refusal, match=cause):
        fight.do("hand_over", by="Kit", combatant="Kit", item="Edge", to=to)


def test_the_stash_is_everyones(game):
    give(game, "Kit", "Edge", 3)
    game.do("hand_over", by="Kit", combatant="Kit", item="Edge", quantity=2, to="squad")
    game.do("take_loot", by="Mox", combatant="Mox", source="squad", item="Edge")
    assert [game.goods(holder) for holder in ("Kit", "Mox", "squad")] == [{"Edge": 1}] * 3
    with pytest.raises(NotYours):
        game.do("discard_item", by="Mox", holder="Kit", item="Edge")


def test_a_carried_grenade_is_spent_when_it_is_thrown(fight):
    give(fight, "Kit", "Frag grenade")
    fight.do("place", combatant="Guard", to="G1")
    fight.play_out("attack", attacker="Kit", target="Guard", weapon="frag")
    assert fight.goods("Kit") == {}
    assert "frag" not in [weapon.key for weapon in fight["Kit"].arms]


def test_a_grenade_among_a_sheets_weapons_is_not_counted(fight):
    fight.given("Kit", weapons=("frag",))
    give(fight, "Kit", "Frag grenade")
    fight.do("place", combatant="Guard", to="G1")
    fight.play_out("attack", attacker="Kit", target="Guard", weapon="frag")
    assert fight.goods("Kit") == {"Frag grenade": 1}


def test_a_drug_works_in_orders(game):
    game.npc("Guard", weapons=())
    game.given("Kit", conviction=1)
    give(game, "Kit", "Quiet")
    game.do("start_encounter", 10, 5, 1, pace="orders")
    game.do(
        "submit_orders", by="Kit", combatant="Kit", actions=[{"type": "use_item", "item": "Quiet"}]
    )
    assert game.goods("Kit") == {"Quiet": 1}
    game.play_out("run_round", encounter=game.encounter.id)
    assert (game.goods("Kit"), game["Kit"].conviction) == ({}, 4)


def test_only_the_best_tool_for_a_skill_counts(game):
    better = {"name": "Master kit", "kind": "tool", "skill": "tech", "boosts": 2}
    game.do("edit_catalogue", items=[better])
    for name in ("Lock kit", "Master kit", "Pocket lab"):
        give(game, "Kit", name)
    game.play_out("skill_check", operator="Kit", skill="tech", difficulty=10)
    assert [name in str(game.told) for name in ("Lock kit", "Master kit", "Pocket lab")] == [
        False,
        True,
        False,
    ]


def test_loot_is_secret_until_its_holder_falls_and_then_takes_being_next_to_them(fight):
    give(fight, "Guard", "Edge", 2, credits=90)
    assert fight.read_by("Kit") == ""
    take = {"by": "Kit", "combatant": "Kit", "source": "Guard"}
    with pytest.raises(Refusal, match="nothing there"):
        fight.do("take_loot", **take)
    fight.given("Guard", hp=0)
    with pytest.raises(Refusal, match="Move next to Guard"):
        fight.do("take_loot", **take)
    fight.do("place", combatant="Kit", to="L1")
    fight.do("take_loot", **take)
    assert (fight.goods("Kit"), fight.credits("Kit")) == ({"Edge": 2}, 90)
    assert (fight.goods("Guard"), fight.credits("Guard")) == ({}, 0)


def test_loot_at_a_pin_waits_for_the_pin_to_be_revealed(game):
    game.do("import_map", name="Vault", width=3, height=2, fog=False)
    [prepared] = game.state.all(Prepared)
    game.do("set_pin", map=prepared.id, square="B1", text="A safe")
    [pin] = game.state.get(Prepared, prepared.id).layout.fittings.pins
    give(game, pin.id, "Field deck")
    game.do("show_map", prepared=prepared.id)
    game.do("place", combatant="Kit", to="C2")
    take = {"by": "Kit", "combatant": "Kit", "source": pin.id}
    with pytest.raises(Refusal, match="nothing there"):
        game.do("take_loot", **take)
    [shown] = game.state.all(SceneMap)
    game.do("set_pin", map=shown.id, pin=pin.id, square="B1", text="A safe", revealed=True)
    game.do("take_loot", **take)
    assert game.goods("Kit") == {"Field deck": 1}


@pytest.mark.parametrize(("combat", "bonus"), [(27, 0), (39, 0), (40, 1), (80, 5)])
def test_combat_counts_for_each_full_ten_above_thirty(fight, combat, bonus):
    fight.given("Kit", combat=combat, weapons=("smg",))
    start, totals = fight.state, []
    for counts in (False, True):
        fight.state = start
        fight.house(combat_counts=counts)
        fight.play_out("attack", attacker="Kit", target="Guard", weapon="smg")
        totals.append(fight.event("attacked").attack.total)
    assert totals[1] - totals[0] == bonus
