import pytest

from rulebook.economy.payments import Debt
from rulebook.refusal import NotYours, Refusal


def test_a_sum_is_split_among_the_living_with_the_remainder_to_the_squad(game):
    game.add("Juno")
    game.add("Tallow")
    game.do("damage", operator="Tallow", amount=99)
    game.do("pay_squad", total=10_001, reason="The job")
    purses = [game.credits(holder) for holder in ("Kit", "Mox", "Juno", "Tallow", "squad")]
    assert purses == [3333, 3333, 3333, 0, 2]


def test_ending_a_mission_pays_and_promotes(game):
    rank = game["Kit"].rank
    game.do("end_mission", each=5000, promote=["Kit", "Kit"])
    assert (game.credits("Kit"), game.credits("Mox")) == (5000, 5000)
    assert (game["Kit"].rank, game["Mox"].rank) == (rank + 1, rank)
    assert "Payout for Cold Storage" in game.read_by("Mox")


def test_not_even_control_takes_a_balance_below_zero(game):
    game.do("pay", operator="Kit", amount=100, reason="A tip")
    with pytest.raises(Refusal, match="takes 101 credits, and Kit has 100"):
        game.do("pay", operator="Kit", amount=-101, reason="A fine", override=True)


def test_a_player_moves_their_own_credits_and_the_squads(game):
    game.do("pay", amount=500, reason="Float")
    game.do("transfer", by="Kit", to="Kit", amount=300)
    game.do("transfer", by="Kit", operator="Kit", to="Mox", amount=100)
    game.do("transfer", by="Kit", operator="Kit", amount=50, reason="A bribe")
    assert [game.credits(holder) for holder in ("squad", "Kit", "Mox")] == [200, 150, 100]
    with pytest.raises(NotYours):
        game.do("transfer", by="Kit", operator="Mox", to="Kit", amount=1)
    with pytest.raises(NotYours):
        game.do("pay", by="Kit", operator="Kit", amount=1, reason="Found it")


def test_a_debt_is_listed_until_it_is_settled(game):
    game.do("pay", operator="Kit", amount=1000, reason="A tip")
    game.do("add_debt", by="Kit", operator="Kit", party="Sable", amount=700)
    [debt] = game.state.all(Debt)
    assert game.credits("Kit") == 1000
    game.do("settle_debt", by="Kit", debt=debt.id, amount=200)
    assert [debt.amount for debt in game.state.all(Debt)] == [500]
    game.do("settle_debt", by="Kit", debt=debt.id)
    assert (game.credits("Kit"), list(game.state.all(Debt))) == (300, [])


def test_a_player_cannot_make_money_out_of_a_debt(game):
    game.do("add_debt", by="Kit", operator="Kit", party="Sable", amount=700, owed_to_them=True)
    [debt] = game.state.all(Debt)
    with pytest.raises(NotYours):
        game.do("settle_debt", by="Kit", debt=debt.id)
    game.do("settle_debt", debt=debt.id)
    assert game.credits("Kit") == 700


@pytest.mark.parametrize(("party", "purse"), [("mox", "Mox"), ("The squad", "squad")])
def test_a_debt_within_the_squad_is_paid_into_that_purse(game, party, purse):
    game.do("pay", operator="Kit", amount=100, reason="A tip")
    game.do("add_debt", by="Kit", operator="Kit", party=party, amount=40)
    game.do("settle_debt", by="Kit", debt=game.state.all(Debt)[0].id)
    assert (game.credits("Kit"), game.credits(purse)) == (60, 40)
