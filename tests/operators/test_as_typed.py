"""Sheet fields, as people really fill them in."""

import pytest

from tests.dialogs import OpenDialog, error_beside


def part_of_kits_sheet(cast, part, **query):
    return OpenDialog(cast.kit, "edit_sheet", cast.kit.operator, part, **query)


@pytest.mark.parametrize(
    ("typed", "hp"),
    [("-4", 11), ("+3", 18), ("− 4", 11), ("+30", 20), ("12", 12), ("=-4", -4), ("=7", 7)],
)
def test_a_sign_in_the_hp_field_is_a_change(cast, typed, hp):
    cast.control.do("adjust", operator=cast.kit.operator, set={"hp": 15})
    assert part_of_kits_sheet(cast, "hp").save(hp=typed).status_code == 200
    assert cast.figure("Kit").hp == hp


@pytest.mark.parametrize("gauge", ["conviction", "luck"])
def test_conviction_and_luck_take_a_change_too(cast, gauge):
    before = getattr(cast.figure("Kit"), gauge)
    part_of_kits_sheet(cast, gauge).save(**{gauge: "-1"})
    assert getattr(cast.figure("Kit"), gauge) == before - 1


def test_a_change_counts_from_where_the_gauge_stands_by_then(cast):
    dialog = part_of_kits_sheet(cast, "hp")
    cast.control.do("adjust", operator=cast.kit.operator, set={"hp": 15})
    dialog.save(hp="-4")
    assert cast.figure("Kit").hp == 11


def test_a_negative_hp_is_not_taken_for_a_change_when_only_its_maximum_is_edited(cast):
    cast.control.do("adjust", operator=cast.kit.operator, set={"hp": -4})
    part_of_kits_sheet(cast, "hp").save(max_hp=22)
    assert (cast.figure("Kit").hp, cast.figure("Kit").max_hp) == (-4, 22)


@pytest.mark.parametrize("typed", ["-44", "=-20"])
def test_a_death_asks_first(cast, typed):
    dialog = part_of_kits_sheet(cast, "hp")
    assert "Kit is dead. Is that meant?" in dialog.save(hp=typed).text
    assert cast.figure("Kit").hp == 20
    dialog.confirm()
    assert cast.figure("Kit").dead


def test_in_the_api_a_negative_hp_is_still_a_value(cast):
    cast.kit.send("adjust", operator=cast.kit.operator, set={"hp": -4})
    assert cast.figure("Kit").hp == -4


def test_a_talent_follows_its_weapon_to_a_new_name(cast):
    kit = cast.kit.operator
    cast.kit.do("equip", operator=kit, item={"kind": "weapon", "name": "Betsy", "damage": "1d6"})
    talent = {"kind": "talent", "name": "Old friend", "wild_die": 6, "weapon": "Betsy"}
    cast.kit.do("equip", operator=kit, item=talent)
    part_of_kits_sheet(cast, "weapon", id=cast.figure("Kit").items[0].id).save(name="Bess")
    assert cast.figure("Kit").items[1].weapon == "Bess"


def test_other_armor_is_repaired_to_its_own_dr(cast):
    part_of_kits_sheet(cast, "armor").save(armor="Vest", dr=3)
    assert cast.figure("Kit").max_dr == 3
    part_of_kits_sheet(cast, "armor").save(armor="Jacket", dr=1)
    assert (cast.figure("Kit").dr, cast.figure("Kit").max_dr) == (1, 1)


@pytest.mark.parametrize(("typed", "reach"), [({"melee": True}, 1), ({}, 10), ({"reach": 3}, 3)])
def test_a_new_melee_weapon_reaches_one_square(cast, typed, reach):
    part_of_kits_sheet(cast, "weapon").save(name="Pipe", damage="1d6", **typed)
    assert cast.figure("Kit").items[0].reach == reach


def test_an_empty_rank_is_0(cast):
    cast.kit.do("adjust", operator=cast.kit.operator, set={"skills": {"stealth": 2}})
    attribute = cast.state.settings.skills["stealth"]
    assert part_of_kits_sheet(cast, attribute).save(stealth="").status_code == 200
    assert "stealth" not in cast.figure("Kit").skills


def test_too_many_background_skills_get_plain_words_at_the_field(cast):
    three = list(cast.state.settings.skills)[:3]
    refused = part_of_kits_sheet(cast, "background").save(background_skills=three)
    assert error_beside(refused, "background_skills") == "Tick at most 2. You have ticked 3."


def test_a_templates_weapon_with_no_damage_gets_plain_words_at_the_field(cast):
    dialog = OpenDialog(cast.control, "do", "save_template")
    refused = dialog.save(name="Thug", hp=9, weapon_name="Pipe")
    assert error_beside(refused, "weapon_damage") == "Give the weapon its damage."


def house_rules(cast):
    return OpenDialog(cast.control, "do", "change_settings")


def test_extra_skills_are_shown_as_they_were_typed(cast):
    assert house_rules(cast).save(soul="AI Lore, Jury-rigging").status_code == 200
    assert house_rules(cast).shown["soul"] == "AI Lore, Jury-rigging"
    labels = [field.label for field in part_of_kits_sheet(cast, "soul").form]
    assert {"AI Lore", "Jury-rigging"} <= set(labels)


def test_one_extra_skill_under_two_attributes_is_refused(cast):
    other = next(name for name in cast.state.settings.skills.values() if name != "soul")
    assert house_rules(cast).save(soul="Cooking", **{other: "cooking"}).status_code == 422
    assert cast.state.settings.extra_skills == {}


def test_an_extra_skill_that_nobody_has_can_be_removed_whatever_it_is_called(cast):
    cast.control.do("change_settings", set={"extra_skills": {"street": "soul"}})
    assert cast.control.send("change_settings", set={"extra_skills": {}}).status_code == 200
    assert cast.state.settings.extra_skills == {}


def test_shrinking_a_prepared_map_asks_before_it_cuts_off_walls(cast):
    cast.control.do("prepare_encounter", name="Roof", map=["....#", "....#", "....."])

    def prepared():
        return cast.control.table()["prepared"][0]

    dialog = OpenDialog(cast.control, "do", "resize_map", map=prepared()["id"])
    assert "cuts off 2 painted squares" in dialog.save(width=4).text
    assert prepared()["grid"]["rows"][0] == "....#"
    dialog.confirm()
    assert prepared()["grid"]["rows"][0] == "...."
