"""Random play neither makes nor loses a credit or an item, except where someone is told of it."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from rulebook.economy.holders import Holdings
from rulebook.economy.stock import STOCK_BY_NAME
from rulebook.figures import Figure, Operator
from rulebook.refusal import Refusal
from rulebook.sheet.weapons import WEAPONS
from tests.rulebook.scenario import Scenario

WARES = [
    "Kevlar vest",
    "Lined coat",
    "SMG",
    "Long rifle",
    "Spike",
    "Edge",
    "Piston arms",
    "Spring heels",
]
OPERATORS = ["Kit", "Mox", "Juno"]


def wealth(state):
    """Every credit and item, wherever it is: in a purse, a pack, a sheet or a project."""
    total = Counter(credits=sum(holdings.credits for holdings in state.all(Holdings)))
    goods = [good for holder in (*state.all(Holdings), *state.all(Figure)) for good in holder.goods]
    for operator in state.all(Operator):
        total.update(item.name for item in operator.items)
        total.update(WEAPONS[key].name for key in operator.weapons)
        total.update([operator.armor] if operator.armor else [])
        goods += (project.good for project in operator.projects if project.good)
    for good in goods:
        total[good.name] += good.quantity
    return total


def any_move(chance):
    """A command, and by how much it changes the wealth if it is accepted."""
    who, other = chance.choice(OPERATORS), chance.choice([*OPERATORS, "squad"])
    item, count, amount = chance.choice(WARES), chance.randint(1, 2), chance.randint(1, 3000)
    price = STOCK_BY_NAME[item].price
    some = {"item": item, "quantity": count}
    return chance.choice(
        [
            ("pay_squad", {"total": amount, "reason": "A job"}, {"credits": amount}),
            ("transfer", {"operator": who, "to": other, "amount": amount}, {}),
            ("transfer", {"to": who, "amount": amount}, {}),
            (
                "buy",
                {"operator": who, **some, "equip": amount % 2 == 0},
                {"credits": -price * count, item: count},
            ),
            ("sell", {"operator": who, **some}, {"credits": price // 2 * count, item: -count}),
            ("grant_item", {"to": chance.choice([who, "Guard"]), **some}, {item: count}),
            ("hand_over", {"combatant": who, **some, "to": other}, {}),
            ("take_loot", {"combatant": who, **some, "source": "squad"}, {}),
            ("take_loot", {"combatant": who, "source": "Guard"}, {}),
            ("equip_item", {"operator": who, "item": item}, {}),
            ("stow_item", {"operator": who, "item": item}, {}),
            ("use_item", {"combatant": who, "item": "Edge"}, {"Edge": -1}),
            (
                "start_project",
                {"operator": who, "work": "install", "item": item, "replacing": True},
                {},
            ),
            ("drop_project", {"operator": who}, {}),
        ]
    )


def play(game, chance, accepted):
    for _ in range(250):
        tag, fields, change = any_move(chance)
        expected = wealth(game.state)
        with suppress(Refusal):
            game.do(tag, **fields, override=chance.random() < 0.1 and tag != "start_project")
            expected.update(change)
            accepted.add(tag)
        assert wealth(game.state) == expected, (tag, fields)


@pytest.mark.parametrize("seed", range(6))
def test_credits_and_items_are_conserved(seed):
    game, chance, accepted = Scenario(*OPERATORS), Random(seed), set()
    game.house(shopping="always", priced_projects=True)
    game.do("start_mission", name="Cold Storage")
    game.npc("Guard", hp=0)
    play(game, chance, accepted)
    game.end_mission()
    for ending in ("complete_downtime", "cut_downtime", "complete_downtime"):
        game.do("start_downtime", seconds=3600)
        play(game, chance, accepted)
        before = wealth(game.state)
        game.do(ending)
        assert wealth(game.state) == before
    assert accepted == {any_move(chance)[0] for _ in range(500)}
