import pytest

from rulebook.economy.shop import difference_for
from rulebook.economy.stock import STOCK, STOCK_BY_NAME
from rulebook.refusal import Refusal
from rulebook.sheet.wares import WareKind


def buy(game, item, **fields):
    game.do("buy", by="Kit", operator="Kit", item=item, **fields)


def test_the_stock_has_about_sixty_things_that_each_do_something():
    assert 55 <= len(STOCK_BY_NAME) == len(STOCK) <= 65
    assert {ware.kind for ware in STOCK} == set(WareKind)
    assert all(ware.price and ware.flavor and ware.summary for ware in STOCK)


@pytest.mark.parametrize(
    ("name", "price", "dr"),
    [
        ("Helmet", 100, 0),
        ("Lined coat", 500, 1),
        ("Kevlar vest", 1000, 2),
        ("Combat armor", 3000, 4),
    ],
)
def test_armor_has_its_published_price(downtime, name, price, dr):
    buy(downtime, name, equip=True)
    assert (downtime.credits("Kit"), downtime["Kit"].dr) == (10_000 - price, dr)


def test_combat_armor_gives_disadvantage_on_speed_checks_while_it_is_worn(downtime):
    buy(downtime, "Combat armor", equip=True)
    downtime.check("Kit", "speed", 11, 92)
    assert "Combat armor" in str(downtime.told)
    downtime.check("Kit", "strength", 12)
    downtime.do("stow_item", operator="Kit", item="combat armor")
    downtime.check("Kit", "speed", 12)
    assert downtime.goods("Kit") == {"Combat armor": 1}


def test_changing_armor_does_not_mend_it(downtime):
    buy(downtime, "Kevlar vest", equip=True)
    downtime.given("Kit", dr=1)
    buy(downtime, "Lined coat", equip=True)
    downtime.do("equip_item", by="Kit", operator="Kit", item="Kevlar vest")
    assert (downtime["Kit"].dr, downtime["Kit"].max_dr) == (1, 2)
    assert downtime.goods("Kit") == {"Lined coat": 1}


def test_an_item_sells_for_half_its_price_rounded_down(downtime):
    downtime.do("edit_catalogue", items=[{"name": "Gum", "kind": "tool", "price": 5}])
    buy(downtime, "gum", quantity=3)
    downtime.do("sell", by="Kit", operator="Kit", item="Gum", quantity=2)
    assert (downtime.credits("Kit"), downtime.goods("Kit")) == (10_000 - 15 + 4, {"Gum": 1})
    with pytest.raises(Refusal, match="only 1 of Gum"):
        downtime.do("sell", by="Kit", operator="Kit", item="Gum", quantity=2)


def test_the_shop_opens_as_the_campaign_says(game):
    game.do("pay", operator="Kit", amount=1000, reason="A tip")
    with pytest.raises(Refusal, match="open in Downtime"):
        buy(game, "Edge")
    game.house(shopping="always")
    buy(game, "Edge")
    game.house(shopping="ask")
    buy(game, "Edge")
    assert game.goods("Kit") == {"Edge": 1}
    game.answer("approve_deal", "approve")
    assert (game.goods("Kit"), game.credits("Kit")) == ({"Edge": 2}, 700)


def test_nobody_pays_a_price_that_they_did_not_see(downtime):
    dearer = STOCK_BY_NAME["Edge"].model_dump() | {"price": 900}
    downtime.do("edit_catalogue", items=[dearer])
    with pytest.raises(Refusal, match="now costs 900"):
        buy(downtime, "Edge", price=150)
    downtime.do("edit_catalogue", remove=["Edge"])
    buy(downtime, "Edge", price=150)


def test_to_a_player_a_hidden_item_is_the_same_as_none(downtime):
    with pytest.raises(Refusal) as missing:
        buy(downtime, "Relic")
    downtime.do("edit_catalogue", items=[{"name": "Relic", "kind": "tool", "hidden": True}])
    assert downtime.read_by("Kit") == ""
    with pytest.raises(Refusal) as hidden:
        buy(downtime, "Relic")
    assert hidden.value.message == missing.value.message


def test_the_shop_says_what_an_item_would_change(downtime):
    buy(downtime, "Lined coat", equip=True)
    changes = [
        difference_for(downtime.state.settings, downtime["Kit"], STOCK_BY_NAME[name])
        for name in ("Kevlar vest", "Lined coat", "Reflex governor")
    ]
    assert changes == ["DR 1 → 2", "You have one in use.", "Speed 40 → 50 once it is installed"]


@pytest.mark.parametrize("ware", [w for w in STOCK if w.can_be_readied], ids=lambda w: w.name)
def test_what_is_put_to_use_comes_off_the_sheet_as_it_was(downtime, ware):
    buy(downtime, ware.name, equip=True)
    assert downtime.goods("Kit") == {}
    downtime.do("stow_item", by="Kit", operator="Kit", item=ware.name)
    assert [good.ware for good in downtime["Kit"].goods] == [ware]
