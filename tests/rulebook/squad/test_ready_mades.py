import pytest

from rulebook.figures import Operator
from rulebook.refusal import NotYours, Refusal
from rulebook.seat import Role, Seat
from rulebook.settings import OF_A_NEW_CAMPAIGN
from rulebook.sheet.terms import STATS
from rulebook.sheet.weapons import UNARMED
from rulebook.squad.creation import Offer
from rulebook.squad.ready_mades import READY_MADES

NEWCOMER = Seat(Role.PLAYER, 9)
SHEET = READY_MADES[0].command.sheet.model_dump(mode="json", exclude_none=True)


@pytest.fixture
def game(game):
    game.house(**OF_A_NEW_CAMPAIGN)
    return game


def theirs(game):
    [operator] = (one for one in game.state.all(Operator) if one.player == NEWCOMER.person)
    return operator


def test_there_are_eight_ready_mades():
    assert len({one.key for one in READY_MADES}) == 8


@pytest.mark.parametrize("one", READY_MADES, ids=lambda one: one.key)
def test_a_ready_made_keeps_the_rules_and_has_a_whole_loadout(game, one):
    totals = tuple(getattr(one.command.sheet, stat) for stat in STATS)
    assert one.command.rules_broken(totals, game.state.settings) == {}
    game.do("take_ready_made", by=NEWCOMER, key=one.key)
    operator = theirs(game)
    weapons = [weapon for weapon in operator.arms if weapon != UNARMED and not weapon.radius]
    assert (len(weapons), len(operator.cybertech), game.credits(operator.id)) == (2, 1, 500)
    assert operator.dr
    assert operator.goods
    assert game.prompts == []


def test_two_people_can_take_the_same_ready_made(game):
    for _ in range(2):
        game.do("take_ready_made", key="anvil")
    assert {"Anvil", "Anvil 2"} <= {one.handle for one in game.state.all(Operator)}


@pytest.mark.parametrize("seed", range(20))
def test_a_random_operator_is_made_by_the_rules(game, seed):
    game.play_out("random_operator", by=NEWCOMER, seed=seed)
    assert "Rolled" in game.read_by("Kit")
    assert game.prompts == []
    assert game.credits(theirs(game).id) == 500


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"loadout": None}, "one of the four Loadouts"),
        ({"sheet": {"weapons": ["smg"]}}, "no other weapons"),
        ({"sheet": {"dr": 12}}, "no other weapons or armor"),
        ({"sheet": {"organization_skills": ["tech", "melee", "ranged", "stealth"]}}, "three"),
        ({"credits": 9000}, "nothing but a Loadout"),
    ],
)
def test_by_the_rules_takes_one_loadout_and_nothing_more(game, fields, cause):
    game.do("roll_stats", *[5] * 24, by=NEWCOMER)
    sheet = SHEET | dict.fromkeys(STATS, 30)
    fair = {"handle": "New", "rolled": True, "loadout": "tech", "sheet": sheet}
    greedy = fair | fields | {"sheet": sheet | fields.get("sheet", {})}
    with pytest.raises(Refusal, match=cause):
        game.do("create_operator", by=NEWCOMER, **greedy)
    game.do("create_operator", by=NEWCOMER, **fair)
    assert theirs(game).armor == "Lined coat"


def test_one_that_is_typed_in_is_controls_to_approve(game):
    game.do("create_operator", by=NEWCOMER, handle="Tank", sheet=SHEET | {"dr": 12})
    assert "DR 12" in game.questions[0].text(game.state)
    game.answer("approve_operator", "retire")
    assert [one.handle for one in game.state.all(Operator)] == ["Kit", "Mox"]


def test_controls_own_offer_goes_to_the_first_who_takes_it(game):
    offer = {"handle": "Heir", "sheet": SHEET, "loadout": "slick", "offered_as": "Rich, once."}
    with pytest.raises(NotYours):
        game.do("create_operator", by=NEWCOMER, **offer)
    game.do("create_operator", **offer)
    [offered] = game.state.all(Offer)
    game.do("take_ready_made", by=NEWCOMER, key=offered.id)
    assert (theirs(game).handle, game.prompts) == ("Heir", [])
    with pytest.raises(Refusal, match="not on offer"):
        game.do("take_ready_made", by="Kit", key=offered.id)


def test_a_second_operator_is_controls_to_approve_unless_the_first_is_dead(game):
    game.do("damage", operator="Mox", amount=99)
    before = len(game.prompts)
    game.do("take_ready_made", by="Mox", key="anvil")
    assert len(game.prompts) == before
    game.do("take_ready_made", by="Kit", key="hush")
    assert "Hush is not their player’s only" in game.questions[-1].text(game.state)


@pytest.mark.parametrize(
    ("tag", "fields", "asks"),
    [
        ("adjust", {"set": {"weapons": ["smg"]}}, True),
        ("adjust", {"set": {"armor": "Siege shell"}}, True),
        ("adjust", {"set": {"max_dr": 9}}, True),
        ("equip", {"item": {"kind": "cybertech", "name": "Wish", "slot": "limbs"}}, True),
        ("equip", {"item": {"kind": "talent", "name": "Steady"}}, False),
        ("adjust", {"set": {"hp": 5}}, False),
    ],
)
def test_gear_that_is_written_onto_a_sheet_is_controls_to_approve(game, tag, fields, asks):
    game.given("Kit", weapons=())
    game.do(tag, by="Kit", operator="Kit", **fields)
    assert bool(game.prompts) is asks
