"""In a game played alone, no page or dialog speaks of the parts that it does not have."""

import re
from contextlib import suppress
from random import Random

import pytest
from bs4 import BeautifulSoup
from django.urls import reverse

from campaigns import membership
from campaigns.command_forms import FORMS
from campaigns.engine.commands import execute
from campaigns.models import Campaign
from operators.views import EDITORS
from rulebook.figures import Figure
from rulebook.games import settings_of
from rulebook.refusal import Refusal
from rulebook.settings import OF_A_NEW_CAMPAIGN
from rulebook.squad.ready_mades import TakeReadyMade
from tests.archive.files import exported, imported
from tests.archive.test_sheets_and_stories import import_sheet
from tests.campaigns.engine.moves import OFTEN, moves
from tests.cast import Cast, saved
from tests.dialogs import OpenDialog, error_beside

NERVE = (
    r"Conviction|Conv|Panic|Distort\w*|Stats?|Saves|(?:Sanity|Fear|Body|Prime|or|a) Save|Prophecy"
)
EDGE_DICE = r"Boons?|Banes?|Core dice|[Ww]ild d\w+|Helping Hand|[Bb]luff|Calamity|Tallies|Boosts?"
CHECK = r"2d10(?!\+| 1d20)"  # Not a weapon's damage, nor the row of plain dice.
FOREIGN = {
    "chrome": rf"AP|HP|DR|Luck|Mind|Soul|Full Defense|{CHECK}|Bothers?|{EDGE_DICE}",
    "covenant": rf"Stress|Major Actions?|Soak|{NERVE}|{EDGE_DICE}",
    "cybercore": rf"AP|Major Actions?|Luck|Full Defense|{CHECK}|{NERVE}",
}
# The house rules must say what can be switched on.
NAMES_EVERY_PART = "change_settings"


@pytest.fixture
def cast(request, db, monkeypatch):
    found = membership.found
    settings = OF_A_NEW_CAMPAIGN | settings_of(request.param) | {"loadouts": False}
    with monkeypatch.context() as patch:
        patch.setattr(membership, "found", lambda name, owner: found(name, owner, settings))
        cast = Cast()
    cast.game = request.param
    return cast


def words_of(html):
    page = BeautifulSoup(html, "html.parser")
    names = ("title", "aria-label", "placeholder", "hx-confirm")
    labels = (tag.get(name, "") for tag in page.find_all() for name in names)
    return " ".join([*page.stripped_strings, *labels]).replace("Adrenaline Boost", "")


def everything_shown(cast, person):
    kit = cast.kit.operator
    routes = ("table", "dashboard", "rules", "downtime", "ledger", "library", "palette", "memorial")
    replies = {
        route: person.get(route)
        for route in (*routes, "new_operator", "typed_operator", "guided_operator")
    }
    who = dict.fromkeys(("operator", "combatant", "attacker", "helper", "giver"), kit)
    replies |= {name: person.get("do", name, **who) for name in FORMS if name != NAMES_EVERY_PART}
    replies |= {f"edit {part}": person.get("edit_sheet", kit, part) for part in EDITORS}
    for figure in cast.state.all(Figure):
        replies |= {
            f"{route} {figure.handle}": person.get(route, figure.id)
            for route in ("sheet", "figure", "aim")
        }
    assert {reply.status_code for reply in replies.values()} <= {200, 204, 302, 403, 404}
    return {name: reply.text for name, reply in replies.items() if reply.status_code == 200}


def assert_nothing_foreign(cast):
    found = {}
    for person in (cast.control, cast.kit):
        for name, html in everything_shown(cast, person).items():
            for match in re.finditer(rf"\b(?:{FOREIGN[cast.game]})\b", text := words_of(html)):
                found[text[max(0, match.start() - 30) : match.end() + 30]] = name
    assert not found, "\n".join(f"{name}: {text}" for text, name in found.items())


@pytest.mark.parametrize("cast", FOREIGN, indirect=True)
@pytest.mark.long
def test_nothing_speaks_of_what_is_off(cast):
    with suppress(Refusal):
        cast.kit.do("roll_stats")
    execute(cast.campaign.pk, cast.control.member.seat, TakeReadyMade(key="glitch"))
    cast.control.do("add_npc", template="guard")
    cast.control.do("start_encounter", map=["..+...", "......"])
    cast.control.do("adjust_combatant", combatant=cast.kit.operator, initiative=99)
    assert_nothing_foreign(cast)
    cast.control.do("end_mission", each=900)
    cast.control.do("start_downtime", seconds=60)
    cast.kit.do("start_project", operator=cast.kit.operator, work="legwork")
    assert_nothing_foreign(cast)


@pytest.mark.parametrize("cast", FOREIGN, indirect=True)
def test_nor_does_the_log_of_random_play(cast):
    chance = Random(1)
    for _ in range(250):
        made_up = moves(cast.state, chance)
        tag = chance.choice([*sorted(made_up.keys() - {"change_settings", "equip"}), *OFTEN * 3])
        with suppress(Refusal):
            cast.control.do(tag, **made_up[tag])
    text = " ".join(str(event["line"]) for entry in cast.control.log() for event in entry["events"])
    assert (
        re.findall(
            rf".{{0,30}}\b(?:{FOREIGN[cast.game]})\b.{{0,30}}", text.replace("Adrenaline Boost", "")
        )
        == []
    )


@pytest.mark.parametrize("cast", ["covenant"], indirect=True)
def test_the_api_lists_the_games_commands_and_has_no_dialog_for_the_rest(cast):
    commands = cast.kit.table()["commands"]
    assert ("attack" in commands, "stress" in commands) == (True, False)
    assert cast.control.send("stress", operator=cast.kit.operator, amount=1).status_code == 422
    assert cast.control.get("do", "stress").status_code == 404


@pytest.mark.parametrize("cast", ["joined"], indirect=True)
def test_a_new_campaign_picks_its_game_and_control_can_change_one_part(cast):
    control = cast.control
    control.browser.post(reverse("new_campaign"), {"name": "Alone", "game": "chrome"})
    control.campaign = Campaign.objects.get(name="Alone")
    OpenDialog(control, "do", "change_settings").save(edge_dice="True")
    settings = control.table()["settings"]
    assert (settings["combat"], settings["edge_dice"], settings["loadouts"]) == (
        "chrome",
        True,
        True,
    )
    OpenDialog(control, "do", "change_settings").save(game="cybercore")
    settings = control.table()["settings"]
    assert (settings["combat"], len(settings["sheet_fields"])) == ("tracker", 15)


@pytest.mark.parametrize("cast", ["chrome"], indirect=True)
def test_editing_a_template_keeps_what_the_game_does_not_show(cast):
    spike = {"kind": "program", "name": "Spike", "damage": "1d6"}
    cast.control.do("save_template", name="Witch", mind=9, skills={"hacking": 3}, items=[spike])
    before = cast.control.table()["templates"][0]
    assert (
        OpenDialog(cast.control, "do", "save_template", like=before["id"]).save(hp=7).status_code
        == 200
    )
    after = cast.control.table()["templates"][0]["profile"]
    after["skills"] = {skill: rank for skill, rank in after["skills"].items() if rank}
    assert after == before["profile"] | {"hp": 7}


@pytest.mark.parametrize("cast", ["covenant"], indirect=True)
def test_fields_are_defined_in_a_dialog_and_leave_with_a_sheet_or_an_archive(cast):
    dialog = OpenDialog(cast.control, "do", "define_field")
    refused = dialog.save(name="Hold on", kind="roll", formula="1d20 + Humanty")
    assert "“Humanty” is no field" in error_beside(refused, "formula")
    assert dialog.save(formula="1d20", against="under Humanity").status_code == 200
    kit = cast.kit.operator
    OpenDialog(cast.kit, "do", "set_field", operator=kit, field="Humanity").save(value=21)
    OpenDialog(cast.kit, "do", "set_field", operator=kit, field="Origin").save(value="<b>114</b>")
    assert "&lt;b&gt;114" in cast.mox.get("sheet", kit).text
    cast.kit.post("command", type="roll_field", operator=kit, field="Hold on")
    assert "Success" in str(cast.mox.log()[-1])

    import_sheet(cast.mox, saved(cast.kit.get("export_sheet", kit)).replace(b'"Kit"', b'"Kat"'))
    assert cast.figure("Kat").fields == {"humanity": 21, "origin": "<b>114</b>"}
    host = cast.outsider
    host.campaign = imported(exported(cast.campaign), host)
    assert host.table()["settings"] == cast.kit.table()["settings"]
    assert host.table()["operators"][0]["fields"] == cast.figure("Kit").fields


@pytest.mark.parametrize("cast", ["chrome"], indirect=True)
def test_what_was_prepared_for_one_game_opens_in_another(cast):
    control = cast.control
    control.do("prepare_encounter", name="Chapel", map=["....", "...."])
    prepared = control.table()["prepared"][0]["id"]
    control.do("prepare_npc", prepared=prepared, template="signal_priest", square="B1")
    control.do("change_settings", set={"game": "covenant"}, override=True)
    for page in (control.get("library"), control.get("prepared", prepared)):
        assert "Signal Priest" in page.text
    assert control.get("do", "start_encounter").status_code == 200
