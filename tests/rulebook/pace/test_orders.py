import pytest

from rulebook.pace.orders import all_orders
from rulebook.pace.waits import waits
from rulebook.refusal import NotYours, Refusal
from tests.rulebook.scenario import NOW

HIT, MISS, NEXT_ROUND = (7, 5, 6, 4), (1, 2, 3, 4), (9, 6, 3, 2)


def attack(target, weapon="katana"):
    return {"type": "attack", "target": target, "weapon": weapon}


def order(game, handle, *actions, **fields):
    game.do("submit_orders", combatant=handle, actions=actions, **fields)


def run(game, *dice):
    game.do("run_round", *dice, encounter=game.encounter.id)


@pytest.fixture
def game(game):
    game.npc("Guard", hp=5, weapons=("katana",))
    game.npc("Brute", weapons=("katana",))
    return game


@pytest.fixture
def fight(game):
    """Kit, Mox, a Guard and a Brute. The NPCs have orders to do nothing."""
    game.do("start_encounter", 9, 6, 3, 2, pace="orders")
    order(game, "Guard")
    order(game, "Brute")
    return game


def test_the_round_runs_when_the_last_player_hands_in_and_in_initiative_order(fight):
    order(fight, "Mox", attack("Brute"), by="Mox")
    assert fight.timers[0].due > NOW
    order(fight, "Kit", attack("Guard"), by="Kit")
    order(fight, "Kit", attack("Brute"), {"type": "take_cover"}, by="Kit")
    fight.wait_it_out(*HIT, 1, *HIT, 2, *NEXT_ROUND)
    attackers = [
        each.event.subject
        for each in fight.told
        if each.event.tag == "attacked" and not each.unless
    ]
    assert (attackers, fight["Brute"].hp, fight["Guard"].hp) == (["Kit", "Mox"], 13, 5)
    assert (fight.now, fight.encounter.round, fight.encounter.active) == (NOW, 2, None)


@pytest.mark.parametrize(("fallback", "dice", "hp"), [("nearest", [*HIT, 1], 17), ("hold", [], 20)])
def test_an_attack_whose_target_has_fallen_takes_its_fallback(fight, fallback, dice, hp):
    order(fight, "Kit", attack("Guard"))
    order(fight, "Mox", attack("Guard"), fallback=fallback)
    run(fight, *HIT, 5, *dice, *NEXT_ROUND)
    assert fight["Brute"].hp == hp
    assert "Attack Guard with Katana. Guard is Down." in fight.read_by("Kit")
    assert ("Instead: Attack Brute with Katana." in fight.read_by("Kit")) == (fallback == "nearest")


def test_a_medic_goes_on_to_a_friend_who_has_just_fallen(game):
    game.given("Kit", hp=1)
    game.fight_on("GK...M.B ........", 2, 6, 9, 1, pace="orders")
    order(game, "Guard", attack("Kit"))
    order(game, "Brute")
    aid = {"type": "first_aid", "patient": "Kit"}
    order(game, "Mox", {"type": "close_on", "target": "Kit"}, aid)
    run(game, *HIT, 1, 8, 7, 6, *NEXT_ROUND)
    assert game["Kit"].hp == 4
    assert "In short · Kit: back up after going Down, Critical, HP 1 → 4." in game.read_by("Kit")


def test_an_order_aimed_at_someone_who_has_fled_takes_its_fallback(fight):
    fight.do("equip", operator="Mox", item={"kind": "program", "name": "Probe", "tn": 5})
    order(fight, "Mox", {"type": "deploy", "program": "Probe", "target": "Guard"})
    order(fight, "Kit")
    fight.do("leave_encounter", combatant="Guard")
    run(fight, 5, 4, 9, 6, 3)
    assert "Guard is not in this fight. Instead: Deploy Probe at Brute." in fight.read_by("Mox")


def test_a_blast_with_no_map_still_catches_the_targets_that_are_left(fight):
    fight.npc("Drone")
    fight.do("join_encounter", 1, combatant="Drone")
    order(fight, "Drone")
    order(fight, "Mox")
    order(fight, "Kit", attack("Guard", "frag") | {"targets": ["Brute", "Drone"]})
    assert "Attack Guard, Brute, Drone with Frag grenade." in fight.read_by("Kit")
    fight.do("damage", operator="Guard", amount=99)
    run(fight, *HIT, 6, 4, 1, 1, 1, 1, *NEXT_ROUND)
    assert (fight["Brute"].hp, fight["Drone"].hp) == (16, 16)


def test_with_every_player_away_and_orders_for_npcs_the_round_waits_on_control(fight):
    for handle in ("Kit", "Mox"):
        fight.do("set_away", operator=handle, until="2030-02-01T00:00Z")
    ((wait, timer),) = waits(fight.state)
    assert (wait.kind, wait.operator, timer.due > NOW) == ("ready", None, True)


def test_an_action_that_is_no_longer_affordable_drops_out_with_the_reason(fight):
    order(fight, "Kit", attack("Mox"))
    order(fight, "Mox", {"type": "full_defense"})
    run(fight, 6, 6, 6, 4, 1, 2, *NEXT_ROUND)
    assert "Dropped · Full Defense. That takes 3 AP, and Mox has 2 left." in fight.read_by("Kit")


def test_closing_in_leaves_the_ap_that_later_actions_need(game):
    game.fight_on("K....G....... M+..........B", 9, 6, 3, 2, pace="orders")
    order(game, "Kit", {"type": "close_on", "target": "Guard"}, attack("Guard"))
    order(game, "Mox", {"type": "get_to_cover"})
    order(game, "Guard")
    order(game, "Brute", {"type": "close_on", "target": "Mox"})
    run(game, *HIT, 1, *NEXT_ROUND)
    assert (game["Guard"].hp, game.place("Mox").cover, game.place("Brute").square.x) == (2, True, 1)


def test_a_report_opens_with_whom_the_round_hurt_and_no_npcs_numbers(fight):
    order(fight, "Kit", attack("Guard"))
    order(fight, "Mox", attack("Brute"))
    order(fight, "Brute", attack("Kit"))
    run(fight, *HIT, 5, *HIT, 1, *HIT, 2, *NEXT_ROUND)
    assert fight.read_by("Mox").splitlines()[0] == (
        "In short · Kit: HP 20 → 16. Guard: Down and bleeding. Brute: hit, still Healthy."
    )


def test_a_reports_opening_leaves_out_the_hidden(fight):
    fight.given("Guard", hidden=True, hp=-1)
    order(fight, "Kit")
    order(fight, "Mox")
    fight.house(bleed=20)
    run(fight, 9, 6, 3)
    assert fight["Guard"].dead
    assert fight.read_by("Kit").splitlines()[0] == "In short · Nobody was hurt."


def test_a_compulsion_replaces_orders(fight):
    order(fight, "Kit", attack("Guard"))
    order(fight, "Mox")
    fight.panic("Kit", "gutless")
    run(fight, 62, 6, 3, 2)
    assert fight.order == ["Mox", "Guard", "Brute"]
    assert "A compulsion replaces their orders." in fight.read_by("Kit")
    assert str(fight.event("recap").line()) == "In short · Kit: left the fight."


def test_nothing_inside_the_round_waits_on_a_person(fight):
    fight.given("Kit", late_core=True, organization_skills=("melee",))
    order(fight, "Kit", attack("Mox"))
    order(fight, "Mox")
    run(fight, *HIT, 9, *NEXT_ROUND)
    assert (fight.encounter.round, fight.prompts) == (2, [("panic_trigger", "Mox")])
    assert "To decide · Panic Check for Mox" in fight.read_by("Control")


def test_at_the_deadline_the_silent_follow_standing_orders_and_npcs_their_stance(game):
    game.do("start_encounter", 9, 6, 3, 2, pace="orders")
    game.do("add_order", combatant="Kit", action={"type": "take_cover"}, by="Kit")
    game.wait_it_out(*MISS, *MISS, *NEXT_ROUND)
    assert (game.place("Kit").cover, game.place("Mox").full_defense) == (True, True)


def test_a_round_with_no_orders_pauses_until_someone_gives_some(game):
    game.do("start_encounter", 9, 6, 3, 2, pace="orders")
    game.wait_it_out()
    assert (game.encounter.round, game.timers) == (1, [])
    assert ("stalled", None) in [(each.kind, each.operator) for each, _ in waits(game.state)]
    order(game, "Kit")
    assert game.timers[0].due > game.now


def test_a_held_round_waits_for_control(fight):
    fight.do("hold_round")
    order(fight, "Kit")
    order(fight, "Mox")
    assert fight.timers == []
    fight.do("hold_round", held=False)
    assert fight.timers[0].due == NOW


def test_the_down_are_not_waited_for(fight):
    order(fight, "Kit")
    fight.do("damage", operator="Mox", amount=20)
    assert fight.timers[0].due == NOW


def test_a_post_with_orders_is_told_at_their_turn_in_the_report(fight):
    order(fight, "Mox", attack("Brute"), says="For the Choir!", by="Mox")
    assert "Choir" not in fight.read_by("Kit")
    order(fight, "Kit")
    run(fight, *MISS, *NEXT_ROUND)
    assert "Mox\nFor the Choir!\nattacks Brute · Katana\nMiss" in fight.read_by("Kit")


@pytest.mark.parametrize(
    ("actions", "refusal"),
    [
        ([attack("Guard"), attack("Brute")], "take 4 AP, and a round has 3"),
        ([{"type": "damage", "operator": "Guard", "amount": 9}], "one of: attack"),
        ([{"type": "flee", "combatant": "Mox"}], "own actions"),
        ([attack("Guard") | {"faces": [10, 10]}], "no faces"),
        ([attack("Nobody")], "no such target"),
        ([attack("Guard", "bow")], "no weapon 'bow'"),
        ([{"type": "use_skill", "skill": "tech", "ap": 1}], "Only Control can set ap"),
        ([{"type": "attack"}], "In attack: weapon"),
    ],
)
def test_orders_that_could_never_work_are_refused(fight, actions, refusal):
    with pytest.raises(Refusal, match=refusal):
        order(fight, "Kit", *actions, by="Kit")


def test_orders_are_for_ones_own_operator_and_this_round(fight):
    with pytest.raises(NotYours):
        order(fight, "Mox", by="Kit")
    with pytest.raises(Refusal, match="has been played"):
        order(fight, "Kit", round=7)
    with pytest.raises(Refusal, match="runs by orders"):
        fight.attack("Kit", "Guard", "smg", by="Kit")


def test_the_pace_changes_between_rounds(fight):
    fight.do("set_pace", pace="live")
    assert fight.encounter.active == "Kit"
    fight.end_turn()
    fight.do("set_pace", pace="orders")
    assert (fight.encounter.pace, fight.encounter.active) == ("live", "Mox")
    fight.end_turn()
    fight.end_turn()
    fight.end_turn(*NEXT_ROUND)
    assert (fight.encounter.pace, fight.encounter.round, fight.encounter.active) == (
        "orders",
        2,
        None,
    )


@pytest.mark.parametrize(
    ("tag", "fields"),
    [
        ("set_pace", {"pace": "live"}),
        ("end_encounter", {}),
        ("submit_orders", {"combatant": "Mox", "says": "No, wait"}),
        ("clear_orders", {"combatant": "Mox", "post_too": True}),
    ],
)
def test_a_post_that_is_never_told_goes_back_to_its_writer(fight, tag, fields):
    order(fight, "Mox", attack("Brute"), says="For the Choir!", by="Mox")
    fight.do(tag, **fields)
    assert "Not posted · For the Choir!" in fight.read_by("Mox")
    assert "Choir" not in fight.read_by("Kit")


def test_one_who_falls_before_their_turn_is_told_and_keeps_their_post(fight):
    order(fight, "Mox", attack("Brute"), says="For the Choir!", by="Mox")
    order(fight, "Kit", says="Told once")
    fight.given("Mox", hp=0)
    run(fight, *NEXT_ROUND)
    assert "Mox’s turn never came.\nNot posted · For the Choir!" in fight.read_by("Mox")
    assert "Not posted" not in fight.read_by("Kit")


def test_a_stored_post_with_a_roll_that_is_now_refused_is_returned_and_the_round_runs(fight):
    order(fight, "Kit", says="I duck")
    order(fight, "Mox")
    fight.given(all_orders(fight.state, fight.encounter)["Kit"].id, says="I duck [[4d6 e]]")
    run(fight, *NEXT_ROUND)
    assert "Not posted · I duck [[4d6 e]]" in fight.read_by("Kit")
    assert "I duck" not in fight.read_by("Mox")
