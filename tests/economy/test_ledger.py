import csv
import io
import json

import pytest

from campaigns.engine import timers
from campaigns.engine.models import Entry
from economy.models import LedgerLine
from missions.models import Plan
from rulebook.refusal import Refusal
from tests.archive.files import exported, imported
from tests.archive.test_sheets_and_stories import import_sheet
from tests.campaigns.engine.test_commands import together
from tests.cast import saved
from tests.dialogs import OpenDialog, error_beside


def lines_of(person):
    lines = person.bot.get(person.url("api:ledger")).json()["lines"]
    return [(line["name"], line["amount"], line["balance"], line["reason"]) for line in lines]


def purses(person):
    return {operator["handle"]: operator["credits"] for operator in person.table()["operators"]}


def pay_kit(cast, amount=1000, reason="A tip"):
    return cast.control.do("pay", operator=cast.kit.operator, amount=amount, reason=reason)


def test_two_purchases_that_arrive_together_buy_one_vest(committed_cast):
    cast = committed_cast
    cast.control.do("change_settings", set={"shopping": "always"})
    pay_kit(cast)
    results = together(
        *[lambda: cast.kit.do("buy", operator=cast.kit.operator, item="Kevlar vest")] * 2
    )
    assert sorted(type(result).__name__ for result in results) == [Entry.__name__, Refusal.__name__]
    assert [(good.name, good.quantity) for good in cast.figure("Kit").goods] == [("Kevlar vest", 1)]
    assert lines_of(cast.kit) == [
        ("Kit", 1000, 1000, "A tip"),
        ("Kit", -1000, 0, "Bought Kevlar vest"),
    ]


def test_undo_adds_the_opposite_line(cast):
    pay_kit(cast)
    cast.control.do("undo")
    assert lines_of(cast.mox) == [("Kit", 1000, 1000, "A tip"), ("Kit", -1000, 0, "Undone: A tip")]
    assert purses(cast.mox)["Kit"] == 0


def test_a_line_is_never_changed(cast):
    pay_kit(cast)
    with pytest.raises(Exception, match="permanent"):
        LedgerLine.objects.update(amount=9000)


def test_a_payment_that_was_spent_is_not_undone_from_under_the_purchase(cast):
    paid = pay_kit(cast)
    cast.kit.do("transfer", operator=cast.kit.operator, to=cast.mox.operator, amount=600)
    with pytest.raises(Refusal):
        cast.control.do("undo", entry=paid.number)
    assert purses(cast.kit) == {"Kit": 400, "Mox": 600}


def test_the_ledger_saves_as_csv_in_which_a_reason_is_no_formula(cast):
    pay_kit(cast, reason='=HYPERLINK("x"); Zoë')
    pay_kit(cast, -250, "A fine")
    text = saved(cast.mox.get("export_ledger")).decode("utf-8-sig")
    first, second = csv.DictReader(io.StringIO(text))
    assert (first["reason"], first["mission"], first["by"]) == (
        '\'=HYPERLINK("x"); Zoë',
        "Cold Storage",
        "gm",
    )
    assert (second["amount"], second["balance"]) == ("-250", "750")


def test_a_reason_given_in_a_private_scene_stays_there(cast):
    cast.control.do("start_scene", operators=[cast.kit.operator], cast_only=True)
    pay_kit(cast, reason="For betraying Mox")
    assert "betraying" in cast.kit.get("ledger").text
    assert "betraying" not in cast.mox.everything()
    cast.control.do("undo")
    assert "betraying" not in cast.mox.everything()


def test_an_amount_that_reads_two_ways_is_asked_about(cast):
    dialog = OpenDialog(cast.control, "do", "pay", operator=cast.kit.operator)
    assert "whole number" in error_beside(dialog.save(amount="lots", reason="A tip"), "amount")
    assert "mean 1,500?" in dialog.save(amount="1.500").text
    assert purses(cast.kit)["Kit"] == 0
    dialog.confirm()
    assert purses(cast.kit)["Kit"] == 1500


@pytest.mark.parametrize(
    ("planned", "each"), [("5,000 each", 5000), ("€8 000", 4000), ("A favor from Sable", 0)]
)
def test_ending_a_mission_offers_its_planned_payout(cast, planned, each):
    mission = cast.control.table()["mission"]["id"]
    Plan.objects.create(
        campaign=cast.campaign, name="Cold Storage", payout=planned, mission_id=mission
    )
    assert OpenDialog(cast.control, "do", "end_mission").save().status_code == 200
    assert purses(cast.kit) == {"Kit": each, "Mox": each}
    assert (f"+{each:,} cr" if each else planned) in cast.kit.get("mission", mission).text


def test_a_player_is_told_when_their_project_finishes(clock, cast):
    cast.control.do("change_settings", set={"priced_projects": True})
    cast.control.do("end_mission")
    timers.sweep()
    cast.control.do("start_downtime", seconds=3600)
    cast.kit.do("start_project", operator=cast.kit.operator, work="legwork")
    assert "Do legwork" in cast.control.get("downtime").text
    clock(minutes=30)
    assert cast.kit.notices[-1] == "Kit has finished a project: do legwork."
    assert cast.kit.notices[-1] not in cast.mox.notices


def test_an_archive_carries_the_ledger_the_goods_and_the_catalogue(cast):
    pay_kit(cast)
    pay_kit(cast, 5, "A slip")
    cast.control.do("undo")
    cast.control.do("edit_catalogue", items=[{"name": "Relic", "kind": "tool", "hidden": True}])
    cast.control.do("grant_item", to="squad", item="Relic")
    cast.kit.do("add_debt", operator=cast.kit.operator, party="Sable", amount=40)
    host = cast.outsider
    host.campaign = imported(exported(cast.campaign), host)
    table = host.table()
    assert lines_of(host) == lines_of(cast.control)
    assert (purses(host)["Kit"], table["stash"][0]["name"]) == (1000, "Relic")
    assert table["debts"][0]["holder"] == table["operators"][0]["id"]
    assert "Relic" in saved(host.get("export_catalogue")).decode()


def test_an_archive_whose_ledger_does_not_add_up_is_refused(cast):
    pay_kit(cast)
    files = exported(cast.campaign)
    manifest = json.loads(files["campaign.json"])
    manifest["ledger"][0]["amount"] = 900
    with pytest.raises(Refusal, match="ledger"):
        imported(files | {"campaign.json": json.dumps(manifest)}, cast.outsider)


def test_an_archive_from_before_the_ledger_opens_its_purses(cast):
    files = exported(cast.campaign)
    manifest = json.loads(files["campaign.json"])
    del manifest["ledger"]
    sheets = [entity["sheet"] for entity in manifest["entities"] if "sheet" in entity]
    sheets[0]["credits"], sheets[1]["credits"] = "12,500", "owes Mox 40"
    host = cast.outsider
    host.campaign = imported(files | {"campaign.json": json.dumps(manifest)}, host)
    assert lines_of(host) == [("Kit", 12_500, 12_500, "Opening balance")]
    assert "owes Mox 40" in host.get("sheet", host.table()["operators"][1]["id"]).text


def test_a_sheet_file_carries_credits_and_goods(cast):
    kit = cast.kit.operator
    pay_kit(cast)
    for item in ("Combat armor", "Edge", "Edge"):
        cast.control.do("grant_item", to=kit, item=item)
    cast.kit.do("equip_item", operator=kit, item="Combat armor")
    import_sheet(cast.mox, saved(cast.kit.get("export_sheet", kit)).replace(b'"Kit"', b'"Kat"'))
    copy = cast.figure("Kat")
    assert (copy.goods, copy.is_encumbered) == (cast.figure("Kit").goods, True)
    assert purses(cast.mox)["Kat"] == 1000
