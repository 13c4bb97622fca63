from datetime import timedelta

import pytest

from rulebook.refusal import Refusal
from tests.rulebook.economy.conftest import DAY
from tests.rulebook.scenario import NOW


def plan(game, work, **fields):
    game.do("start_project", by="Kit", operator="Kit", work=work, **fields)


def days_until_next(game):
    game.wait_it_out()
    return (game.now - NOW) / timedelta(days=1)


def test_training_costs_a_thousand_for_each_rank_and_takes_it_all(downtime):
    downtime.given("Kit", skills={"tech": 2})
    plan(downtime, "train", skill="tech")
    assert (downtime.credits("Kit"), downtime.prompts) == (7000, [])
    with pytest.raises(Refusal, match="has none of it left"):
        plan(downtime, "legwork")
    assert days_until_next(downtime) == 4
    assert downtime["Kit"].skills == {"tech": 3}


def test_projects_run_one_after_another_and_must_fit(downtime):
    downtime.given("Kit", armor="Coat", dr=0, max_dr=3)
    plan(downtime, "repair")
    plan(downtime, "legwork")
    assert downtime.credits("Kit") == 9700
    assert (days_until_next(downtime), downtime["Kit"].dr) == (1, 3)
    with pytest.raises(Refusal, match="takes half of the Downtime, and Kit has a quarter"):
        plan(downtime, "lie_low")
    assert (days_until_next(downtime), downtime["Kit"].legwork) == (3, 1)


def test_what_cannot_be_paid_for_is_not_started(downtime):
    with pytest.raises(Refusal, match="takes 1,000 credits, and Mox has 0"):
        downtime.do("start_project", by="Mox", operator="Mox", work="train", skill="tech")


def test_installing_takes_an_item_that_they_hold_and_a_free_slot(downtime):
    with pytest.raises(Refusal, match="carries no CyberTech"):
        plan(downtime, "install", item="Reflex governor")
    with pytest.raises(Refusal, match="does not carry"):
        plan(downtime, "install", item={"kind": "cybertech", "name": "Wish", "slot": "limbs"})
    for name in ("Reflex governor", "Memory lattice"):
        downtime.do("buy", operator="Kit", item=name)
    plan(downtime, "install", item="Reflex governor")
    assert (days_until_next(downtime), downtime.score("Kit", "speed")) == (2, 50)
    with pytest.raises(Refusal, match="taken by Reflex governor"):
        plan(downtime, "install", item="Memory lattice")
    plan(downtime, "install", item="Memory lattice", replacing=True)
    downtime.do("complete_downtime")
    assert (downtime.score("Kit", "speed"), downtime.score("Kit", "intellect")) == (40, 50)
    assert downtime.goods("Kit") == {"Reflex governor": 1}


@pytest.mark.parametrize("ending", ["cut_downtime", "drop_project"])
def test_a_project_that_is_given_up_gives_back_what_it_took(downtime, ending):
    downtime.do("buy", operator="Kit", item="Piston arms")
    downtime.given("Kit", armor="Coat", dr=0, max_dr=3)
    plan(downtime, "install", item="Piston arms")
    plan(downtime, "repair")
    while downtime["Kit"].projects:
        downtime.do(ending, **({"operator": "Kit"} if ending == "drop_project" else {}))
    assert (downtime.credits("Kit"), downtime.goods("Kit")) == (8000, {"Piston arms": 1})


def test_someone_who_plans_late_finishes_with_the_downtime(downtime):
    downtime.now += timedelta(days=3, hours=23)
    plan(downtime, "train", skill="tech")
    assert days_until_next(downtime) == 4
    assert downtime["Kit"].skills == {"tech": 1}


def test_legwork_is_a_boon_on_one_roll_of_the_next_mission(downtime):
    plan(downtime, "legwork")
    plan(downtime, "legwork")
    downtime.do("complete_downtime")
    downtime.do("start_mission", name="Next")
    downtime.do("use_legwork", by="Kit", operator="Kit")
    for has_it in (True, False):
        downtime.play_out("skill_check", operator="Kit", skill="tech", difficulty=10)
        assert ("Legwork" in str(downtime.told)) is has_it
    downtime.end_mission()
    assert downtime["Kit"].legwork == 0


@pytest.mark.parametrize(("priced", "heat"), [(True, 2), (False, 0)])
def test_heat_is_carried_over_less_one_for_lying_low(game, priced, heat):
    game.house(priced_projects=priced)
    game.do("change_heat", amount=3)
    game.end_mission()
    game.do("start_downtime", seconds=DAY)
    game.do("start_project", operator="Kit", work="lie_low", seconds=60)
    game.do("complete_downtime")
    game.do("start_mission", name="Next")
    assert game.state.mission.heat == heat


def test_projects_stay_free_until_control_says_otherwise(downtime):
    downtime.house(priced_projects=False)
    downtime.do("start_project", operator="Mox", work="train", skill="tech", seconds=1)
    downtime.fire_timer()
    assert (downtime["Mox"].skills, downtime.credits("Mox")) == ({"tech": 1}, 0)
