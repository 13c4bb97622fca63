"""A person of the World who waits in a prepared encounter."""

import pytest

from campaigns.engine.page_source import finder_for
from rulebook.board.positions import square_of
from rulebook.figures import Npc
from rulebook.forecast.matchups import matchup_of
from rulebook.refusal import Refusal
from tests.dialogs import OpenDialog
from tests.world.reading import soup
from world.models import Page


@pytest.fixture
def office(cast, sable):
    """Three guards, of whom the first is Sable, on E1."""
    cast.control.do("prepare_encounter", name="Office", map=["@@....", "......"])
    [prepared] = cast.control.table()["prepared"]
    cast.control.do("prepare_npc", prepared=prepared["id"], template="guard", count=3, square="E1")
    who_is(cast, 0).save(page=sable)
    return prepared["id"]


def who_is(cast, index):
    [prepared] = cast.control.table()["prepared"]
    npc = prepared["npcs"][index]["id"]
    return OpenDialog(cast.control, "do", "edit_placement", prepared=prepared["id"], npc=npc)


def handles(cast):
    return sorted(npc["handle"] for npc in cast.control.table()["npcs"])


def next_mission(cast):
    cast.control.do("end_mission")
    cast.control.do("start_mission", name="Next")


@pytest.mark.parametrize("command", ["show_map", "start_encounter"])
def test_she_comes_on_as_herself_with_her_stat_block_and_wounds(cast, sable, office, command):
    OpenDialog(cast.control, "edit_stats", sable).save(hp=30)
    cast.control.do("set_wounds", page=sable, hp_lost=4)
    cast.control.do(command, prepared=office)
    assert handles(cast) == ["Guard 1", "Guard 2", "Sable"]
    npc = cast.figure("Sable")
    assert (npc.page, npc.hp, npc.max_hp, npc.weapons) == (sable, 26, 30, ())


def test_with_no_stat_block_she_keeps_her_templates_numbers_from_then_on(cast, sable, office):
    cast.control.do("show_map", prepared=office)
    cast.control.do("damage", operator=cast.figure("Sable").id, amount=4)
    hurt = cast.figure("Sable")
    next_mission(cast)
    cast.control.do("bring_in", page=sable)
    npc = cast.figure("Sable")
    assert (npc.hp, npc.dr, npc.weapons) == (hurt.hp, 1, ("light_pistol", "light_melee"))
    assert "stat block" not in cast.kit.everything()


def test_killed_there_she_does_not_come_again(cast, office):
    cast.control.do("show_map", prepared=office)
    cast.control.do("damage", operator=cast.figure("Sable").id, amount=50)
    next_mission(cast)
    cast.control.do("start_encounter", prepared=office)
    assert handles(cast) == ["Guard 1", "Guard 2"]
    assert "Sable is dead, and does not come on." in cast.control.everything()
    assert "does not come on" not in cast.kit.everything()


def test_she_is_not_in_two_scenes_at_once(cast, sable, office):
    cast.control.do("bring_in", page=sable)
    cast.control.do("start_scene", operators=[cast.kit.operator])
    cast.control.do("show_map", prepared=office, scene=cast.figure("Kit").scene)
    assert handles(cast) == ["Guard 1", "Guard 2", "Sable"]
    assert cast.figure("Sable").scene == cast.figure("Mox").scene
    assert "Sable is in Scene 1, and does not come on." in cast.control.everything()


@pytest.mark.parametrize("command", ["show_map", "start_encounter"])
def test_already_in_the_scene_she_takes_her_square(cast, sable, office, command):
    cast.control.do("bring_in", page=sable)
    cast.control.do(command, prepared=office)
    assert handles(cast) == ["Guard 1", "Guard 2", "Sable"]
    assert str(square_of(cast.state, cast.figure("Sable").id)) == "E1"


def test_in_fog_players_learn_nothing_of_her(cast, office):
    cast.control.do("set_fog", map=office, on=True, sight=1)
    cast.control.do("show_map", prepared=office)
    assert "Sable" in handles(cast)
    assert "Sable" not in cast.kit.everything()


def test_prep_shows_her_by_name_until_she_is_taken_off(cast, office):
    assert "Sable, 2 × Guard" in cast.control.get("library").text
    assert soup(cast.control.get("prepared", office)).select_one("[aria-label='Change Sable E1']")
    who_is(cast, 0).save(page="")
    assert "3 × Guard" in cast.control.get("library").text


@pytest.mark.parametrize(
    ("wounds", "label", "tag"),
    [
        ({"hp_lost": 4}, "Sable (hurt)", "Hurt"),
        ({"dead": True}, "Sable (dead)", "Dead: will not come on"),
    ],
)
def test_prep_says_what_has_become_of_her(cast, sable, office, wounds, label, tag):
    cast.control.do("set_wounds", page=sable, **wounds)
    assert f"{label}, 2 × Guard" in cast.control.get("library").text
    row = soup(cast.control.get("prepared", office)).select_one(f".item:has([href*='{sable}'])")
    assert row.select_one(".tag").text == tag
    form = who_is(cast, 0).form
    assert (form.title, dict(form.fields["page"].choices)[sable]) == ("Sable (Guard)", label)


def test_she_can_be_placed_only_once(cast, sable, office):
    npc = cast.control.table()["prepared"][0]["npcs"][1]["id"]
    with pytest.raises(Refusal, match="already in this encounter"):
        cast.control.do("edit_placement", prepared=office, npc=npc, page=sable)


def test_once_her_page_is_deleted_a_plain_guard_stands_there(cast, sable, office):
    Page.objects.filter(pk=sable).delete()
    who_is(cast, 0).save(unaware=True)
    cast.control.do("show_map", prepared=office)
    assert handles(cast) == ["Guard 1", "Guard 2", "Guard 3"]


def test_a_forecast_meets_her_as_she_is_and_leaves_out_the_dead(cast, sable, office):
    def enemies():
        matchup = matchup_of(cast.state, office, find_page=finder_for(cast.campaign.pk))
        return sorted(npc.hp for npc in matchup.state.all(Npc))

    OpenDialog(cast.control, "edit_stats", sable).save(hp=30)
    cast.control.do("set_wounds", page=sable, hp_lost=4)
    assert enemies() == [10, 10, 26]
    assert ">Sable</option>" in cast.control.get("forecast", office).text
    cast.control.do("set_wounds", page=sable, dead=True)
    assert enemies() == [10, 10]
