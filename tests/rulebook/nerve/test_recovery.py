from datetime import timedelta

import pytest

from rulebook.refusal import NotYours, Refusal
from tests.rulebook.scenario import NOW


@pytest.fixture
def tired(game):
    game.given("Kit", hp=10, conviction=5, body_save=45)
    game.do("open_rest")
    return game


@pytest.mark.parametrize(("face", "hp"), [(28, 13), (43, 10), (11, 20), (50, 10), (55, 8)])
def test_resting_for_hp_is_a_body_save(tired, face, hp):
    tired.answer("rest", "hp", face, by="Kit")
    assert tired["Kit"].hp == hp


@pytest.mark.parametrize(("face", "conviction"), [(14, 5 + 3 + 1), (11, 20), (50, 3)])
def test_resting_for_conviction_is_a_fear_save_here_the_prime_one(tired, face, conviction):
    tired.answer("rest", "conviction", face, by="Kit")
    assert tired["Kit"].conviction == conviction


def test_each_kind_of_rest_comes_once_a_day(tired):
    tired.answer("rest", "hp", 50, by="Kit")
    tired.answer("rest", "none", by="Mox")
    tired.do("open_rest")
    assert list(tired.questions[0].choices(tired.state)) == ["conviction", "none"]
    tired.do("new_day")
    tired.do("open_rest")
    assert list(tired.questions[0].choices(tired.state)) == ["conviction", "hp", "none"]


def test_only_control_opens_a_rest_and_never_in_an_encounter(tired):
    with pytest.raises(NotYours):
        tired.do("open_rest", by="Kit")
    tired.do("start_encounter", 9, 1)
    assert tired.prompts == []
    with pytest.raises(Refusal, match="in an encounter"):
        tired.do("open_rest")


def test_the_down_rest_once_they_are_stable(game):
    game.given("Kit", hp=-1, stable=True)
    game.given("Mox", hp=-1)
    game.do("open_rest")
    assert game.prompts == [("rest", "Kit")]
    game.answer("rest", "hp", 10, by="Kit")
    assert (game["Kit"].hp, game["Kit"].conscious) == (3, True)


def test_crushing_doubt_stops_rest_and_gifts_alike(tired):
    tired.panic("Kit", "crushing_doubt")
    tired.answer("rest", "conviction", 11, by="Kit")
    tired.do("give_conviction", giver="Mox", operator="Kit", amount=3)
    assert tired["Kit"].conviction == 5


def test_conviction_is_given_point_for_point_to_an_ally_nearby(tired):
    gift = {"giver": "Mox", "operator": "Kit", "by": "Mox"}
    tired.do("give_conviction", amount=4, **gift)
    assert (tired["Mox"].conviction, tired["Kit"].conviction) == (16, 9)
    with pytest.raises(Refusal, match="has 16 Conviction"):
        tired.do("give_conviction", amount=17, **gift)
    tired.do("start_scene", operators=["Kit"])
    with pytest.raises(Refusal, match="same Scene"):
        tired.do("give_conviction", amount=1, **gift)


@pytest.mark.parametrize(("face", "conviction"), [(50, 5), (12, 5 + 1 + 3), (11, 5 + 3 + 6)])
def test_in_a_fight_giving_costs_two_ap_and_hangs_on_their_prime_save(tired, face, conviction):
    tired.do("start_encounter", 1, 9)
    tired.do("give_conviction", face, giver="Mox", operator="Kit", amount=3, by="Mox")
    assert (tired["Mox"].conviction, tired.place("Mox").ap, tired["Kit"].conviction) == (
        17,
        1,
        conviction,
    )


def test_the_trail_follows_conviction_from_the_start_of_the_mission(game):
    for amount in (3, 4):
        game.do("stress", operator="Kit", amount=amount)
    game.check("Kit", "speed", 11)
    assert game["Kit"].trail == (20, 17, 13, 15)
    game.end_mission()
    game.do("start_mission", name="Thaw")
    assert game["Kit"].trail == (15,)


@pytest.fixture
def downtime(game):
    game.given("Kit", dr=1, max_dr=4, skills={"tech": 1})
    game.end_mission()
    game.do("start_downtime", seconds=100)
    return game


def start(game, **fields):
    game.do("start_project", **{"operator": "Kit", "seconds": 40, "by": "Kit", **fields})


@pytest.mark.parametrize(
    ("fields", "done"),
    [
        ({"work": "repair"}, lambda kit: kit.dr == 4),
        ({"work": "train", "skill": "tech"}, lambda kit: kit.skills == {"tech": 2}),
        (
            {"work": "install", "item": {"name": "Eye", "slot": "headware"}},
            lambda kit: len(kit.cybertech) == 1,
        ),
    ],
)
def test_a_project_finishes_on_its_own_timer(downtime, fields, done):
    start(downtime, **fields)
    assert (done(downtime["Kit"]), min(each.due for each in downtime.timers)) == (
        False,
        NOW + timedelta(seconds=40),
    )
    downtime.fire_timer()
    assert (done(downtime["Kit"]), downtime.state.phase, downtime["Kit"].project) == (
        True,
        "downtime",
        None,
    )


def test_a_project_must_fit_in_downtime_and_comes_one_at_a_time(downtime):
    with pytest.raises(Refusal, match="1 minute 40 seconds left"):
        start(downtime, work="repair", seconds=101)
    start(downtime, work="repair")
    with pytest.raises(Refusal, match="busy: repair armor"):
        start(downtime, work="train", skill="tech")


@pytest.mark.parametrize(("tag", "dr"), [("complete_downtime", 4), ("cut_downtime", 1)])
def test_completing_early_finishes_projects_and_cutting_short_loses_them(downtime, tag, dr):
    start(downtime, work="repair")
    downtime.do(tag)
    assert (downtime["Kit"].dr, downtime.timers) == (dr, [])


def test_training_waits_for_approval_where_the_campaign_wants_that(downtime):
    downtime.house(players_edit_numbers=False)
    start(downtime, work="train", skill="tech")
    assert downtime["Kit"].project is None
    downtime.answer("approve_edit", "approve")
    assert downtime["Kit"].project.summary == "train Tech"


@pytest.mark.parametrize("players_edit_numbers", [True, False])
@pytest.mark.parametrize("fields", [{"work": "train", "skill": "tech"}, {"work": "repair"}])
def test_the_down_start_no_project_and_ask_for_none(downtime, players_edit_numbers, fields):
    downtime.house(players_edit_numbers=players_edit_numbers)
    downtime.given("Kit", hp=0, stable=True)
    with pytest.raises(Refusal, match="Kit is Down"):
        start(downtime, **fields)


def test_one_who_went_down_since_asking_works_only_if_control_overrides(downtime):
    downtime.house(players_edit_numbers=False)
    start(downtime, work="train", skill="tech")
    downtime.given("Kit", hp=0)
    with pytest.raises(Refusal, match="Kit is Down"):
        downtime.answer("approve_edit", "approve")
    downtime.do("start_project", operator="Kit", work="repair", seconds=40, override=True)
    assert downtime.read_by("Mox").count("Control overrides") == 1


@pytest.mark.parametrize("tag", ["complete_downtime", "cut_downtime"])
def test_a_request_for_a_project_goes_with_its_downtime_and_other_requests_stay(downtime, tag):
    downtime.house(players_edit_numbers=False)
    start(downtime, work="train", skill="tech")
    downtime.do("adjust", operator="Mox", set={"luck": 1}, by="Mox")
    downtime.do(tag)
    assert downtime.prompts == [("approve_edit", "Mox")]
    assert "Request dropped · Kit: train Tech" in downtime.read_by("Kit")


def test_a_request_for_a_project_goes_with_its_operator(downtime):
    downtime.house(players_edit_numbers=False, panic_triggers="off")
    start(downtime, work="train", skill="tech")
    downtime.do("damage", operator="Kit", amount=99)
    assert downtime.prompts == []


def test_a_stored_request_whose_downtime_is_over_goes_with_the_next_command(downtime):
    downtime.house(players_edit_numbers=False)
    start(downtime, work="train", skill="tech")
    downtime.given("calendar", downtime=None)
    downtime.do("new_day")
    assert downtime.prompts == []


def test_an_operator_trains_once_a_downtime(downtime):
    start(downtime, work="train", skill="tech")
    downtime.fire_timer()
    with pytest.raises(Refusal, match="already trained"):
        start(downtime, work="train", skill="stealth")


def test_a_gift_that_would_be_wasted_is_refused(game):
    with pytest.raises(Refusal, match="room for 0"):
        game.do("give_conviction", giver="Mox", operator="Kit", amount=1, by="Mox")
