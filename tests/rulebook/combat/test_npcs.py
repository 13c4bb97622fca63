import pytest

from rulebook.combat.prepared import Prepared
from rulebook.combat.templates import STARTERS, Template
from rulebook.figures import Npc, Stance
from rulebook.refusal import Refusal

MISS = (1, 2, 3, 4)


def play(game, *dice, **fields):
    game.do("play_stance", *dice, combatant=game.encounter.active, **fields)


def handles(game):
    return [each.handle for each in game.state.all(Npc)]


def test_four_guards_are_numbered_and_take_the_templates_numbers(game):
    game.do("add_npc", template="guard", count=4, hp=13)
    assert handles(game) == ["Guard 1", "Guard 2", "Guard 3", "Guard 4"]
    assert {(each.hp, each.dr, each.stance) for each in game.state.all(Npc)} == {(13, 1, "wary")}


def test_a_hidden_npc_leaves_no_gap_in_the_numbers(game):
    game.do("add_npc", template="guard", count=2, hidden=True)
    game.do("add_npc", template="guard", count=2)
    assert game.read_by("Kit") == "Enter Guard 1, Guard 2."
    assert handles(game) == ["Guard 3", "Guard 4", "Guard 1", "Guard 2"]


@pytest.mark.parametrize("mook", ["street_punk", "hired_gun"])
def test_a_mook_drops_to_the_weakest_hit(game, mook):
    game.do("add_npc", template=mook)
    game.do("start_encounter", 9, 6, 3)
    (npc,) = game.state.all(Npc)
    game.attack("Kit", npc.id, "unarmed", 6, 5, 7, 4, 1)
    assert not game[npc.id].conscious


def test_a_campaigns_own_template_is_used_changed_and_deleted(game):
    game.do(
        "save_template",
        name="Bouncer",
        hp=30,
        items=[{"kind": "weapon", "name": "Baton", "damage": "1d8"}],
    )
    (template,) = game.state.all(Template)
    game.do("add_npc", template=template.id)
    game.do("save_template", template=template.id, name="Bouncer", hp=5)
    game.do("delete_template", template=template.id)
    (npc,) = game.state.all(Npc)
    assert (npc.hp, npc.usual_weapon.name, game.state.all(Template)) == (30, "Baton", [])


def test_a_prepared_encounter_brings_its_map_and_npcs_and_can_be_used_again(game):
    game.do("prepare_encounter", name="Roof", map=["@....", "@...."])
    (roof,) = game.state.all(Prepared)
    game.do("paint_map", map=roof.id, terrain="wall", squares=["C1"])
    game.do("prepare_npc", prepared=roof.id, template="guard", square="E2", hidden=True)
    game.do("prepare_npc", prepared=roof.id, template="guard", square="E1", count=2)
    before = game.state.all(Prepared)
    game.do("start_encounter", 9, 6, 3, 2, 1, prepared=roof.id)
    assert game.drawn == ["K.#GG", "M...G"]
    assert "Enter Guard 1, Guard 2." in game.read_by("Kit")
    assert "Guard 3" not in game.read_by("Kit")
    assert game.state.all(Prepared) == before


def test_a_template_that_a_prepared_encounter_uses_is_not_deleted(game):
    game.do("save_template", name="Bouncer")
    game.do("prepare_encounter", name="Door")
    (template,), (door,) = game.state.all(Template), game.state.all(Prepared)
    game.do("prepare_npc", prepared=door.id, template=template.id)
    with pytest.raises(Refusal, match="Door uses it"):
        game.do("delete_template", template=template.id)


def test_a_hidden_horror_is_met_only_when_it_is_revealed(game):
    game.do("add_npc", template="graft_horror", hidden=True)
    assert (game.prompts, game.read_by("Kit")) == ([], "")
    game.do("hide_npc", npc=game.state.all(Npc)[0].id, hidden=False)
    assert game.prompts == [("panic_trigger", "Kit"), ("panic_trigger", "Mox")]


def test_a_hidden_npc_blocks_nobody_and_is_found_by_stepping_on_it(game):
    game.npc("Sniper", hidden=True)
    game.fight_on("KS.. M###", 9, 6, 3)
    game.move("Kit", "D1")
    assert game["Sniper"].hidden
    game.move("Kit", "B1")
    assert (game["Sniper"].hidden, game.drawn[0]) == (False, "SK..")


def test_an_attacker_walks_to_the_nearest_enemy_strikes_and_ends_its_turn(game):
    game.npc("Guard", weapons=("katana",))
    game.fight_on("M..K....G ........#", 6, 3, 9)
    play(game, 7, 5, 6, 4, 3)
    assert (game.drawn[0], game["Kit"].hp, game.encounter.active) == ("M..KG....", 15, "Kit")


def test_it_spends_a_turn_on_the_way_round_a_wall(game):
    game.npc("Guard", weapons=("katana",))
    game.fight_on("K#G..... M######. ........", 6, 3, 9)
    play(game)
    assert game.drawn == ["K#......", "M######.", ".G......"]


def test_it_throws_no_grenade_at_its_own_side(game):
    game.npc("Guard", weapons=("frag", "light_pistol"))
    game.npc("Brute")
    game.fight_on("G....KB ......M", 6, 3, 9, 1)
    play(game, *MISS)
    assert game.event("attacked").weapon == "light_pistol"


def test_one_who_holds_gets_to_cover_and_then_fires_from_it(game):
    game.npc("Guard", weapons=("smg",), stance=Stance.HOLD)
    game.fight_on("K....+..G M........", 6, 3, 9)
    play(game)
    assert (game.drawn[0], game.place("Guard").cover) == ("K....+G..", True)
    game.end_turn()
    game.end_turn(6, 3, 9)
    play(game, *MISS)
    assert (game.drawn[0], game.place("Guard").cover) == ("K....+G..", True)


def test_a_wary_one_flees_when_bloodied(game):
    game.npc("Guard", hp=14, stance=Stance.WARY)
    game.fight_on("K.. .G. M..", 6, 3, 9)
    play(game)
    assert (game.order, game.encounter.active) == (["Kit", "Mox"], "Kit")


def test_control_is_reminded_once_that_a_bloodied_npc_may_reconsider(fight):
    fight.do("damage", operator="Guard", amount=6)
    fight.do("damage", operator="Guard", amount=6)
    assert fight.prompts == [("reconsider", "Guard")]
    fight.answer("reconsider", "wary")
    assert (fight["Guard"].stance, fight.read_by("Kit")) == ("wary", "")


def test_one_tap_plays_each_npc_up_to_the_next_operator_and_they_spread_their_fire(game):
    for handle in ("Guard", "Brute", "Drone"):
        game.npc(handle, weapons=("katana",))
    game.do("start_encounter", 5, 4, 9, 8, 1)
    play(game, *MISS, *MISS, onward=True)
    targets = {each.event.target for each in game.told if each.event.tag == "attacked"}
    assert (game.encounter.active, targets) == ("Kit", {"Kit", "Mox"})


@pytest.mark.parametrize("template", STARTERS)
def test_every_starter_attacks_on_its_first_turn(game, template):
    game.do("add_npc", template=template)
    game.do("start_encounter", 1, 2, 10)
    play(game, 1, 2, 10, 9)
    assert {"attacked", "deployed"} & {each.event.tag for each in game.told}
