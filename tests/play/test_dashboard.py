from html import unescape

from rulebook.house_rules import SETTINGS
from rulebook.mishaps import MISHAPS
from tests.markup import words_in


def test_stress_and_damage_reach_several_at_once_and_are_undone_as_one(cast):
    before, both = cast.state, [cast.kit.operator, cast.mox.operator]
    cast.control.post("do", "damage", operators=both, amount=3)
    cast.control.post("do", "stress", operators=both, amount=1)
    for key in both:
        was, now = before.entities[key], cast.state.entities[key]
        assert (was.hp - now.hp, was.conviction - now.conviction) == (3, 1)
    cast.control.do("undo")
    cast.control.do("undo")
    assert cast.state == before


def test_undo_shows_what_comes_back_and_takes_only_what_builds_on_it(cast):
    first = cast.control.do("damage", operator=cast.kit.operator, amount=3).number
    cast.control.do("damage", operator=cast.mox.operator, amount=5)
    later = cast.control.do("damage", operator=cast.kit.operator, amount=4).number
    cast.kit.say("Ouch")
    preview = cast.control.get("do", "undo", entry=first).text
    assert ("Undo all 2" in preview, "13 → 20" in preview) == (True, True)
    assert cast.figure("Kit").hp == 13
    cast.control.post("do", "undo", entry=first, with_later=later)
    assert (cast.figure("Kit").hp, cast.figure("Mox").hp) == (20, 15)
    assert "Ouch" in cast.mox.get("table").text


def test_what_was_played_after_the_preview_is_not_undone_unseen(cast):
    first, later, _ = (
        cast.control.do("damage", operator=cast.kit.operator, amount=1).number for _ in range(3)
    )
    reply = cast.control.send("undo", entry=first, with_later=later)
    assert (reply.status_code, cast.figure("Kit").hp) == (422, 17)


def test_control_sees_a_players_table_less_their_seals_and_drafts(cast):
    cast.control.say("/w Kit: Pangolin")
    cast.control.say("/w Mox: Axolotl")
    cast.kit.post("draft", version=0, text="Quokka")
    cast.control.do("change_settings", set={"physical_dice": True})
    cast.kit.do("skill_check", operator=cast.kit.operator, skill="tech", kind="social", faces=[17])
    page = cast.control.get("as_player", cast.kit.member.pk).text
    assert ">17<" in cast.kit.get("table").text
    assert [each in page for each in ("Pangolin", "Axolotl", "Quokka", ">17<")] == [
        True,
        *[False] * 3,
    ]


def test_someone_is_late_when_their_deadline_nears(clock, cast):
    cast.fight()
    assert ">Late<" not in cast.control.get("dashboard").text
    clock(hours=19)
    assert ">Late<" in cast.control.get("dashboard").text


def test_the_house_rules_page_explains_every_setting(cast):
    page = unescape(cast.control.get("do", "change_settings").text)
    assert [name for name, each in SETTINGS.items() if each.description not in page] == []


def test_a_campaigns_own_doubles_and_skills_are_played_and_shown(cast):
    doubles = [{"name": "Pratfall", "setback": "lose_dr", "text": "a banana"}] * len(MISHAPS)
    cast.control.do(
        "change_settings", set={"doubles": doubles, "extra_skills": {"cooking": "soul"}}
    )
    rules = cast.kit.get("rules").text
    assert ("Pratfall" in rules, "Cooking" in rules, "Off balance" in rules) == (True, True, False)
    assert (
        cast.kit.send("skill_check", operator=cast.kit.operator, skill="cooking").status_code == 200
    )
    assert (
        cast.kit.send("skill_check", operator=cast.kit.operator, skill="baking").status_code == 422
    )
    guard = cast.fight()
    fields = {"attacker": cast.kit.operator, "target": guard, "weapon": "unarmed"}
    assert "Pratfall" in cast.control.send("attack", faces=[1, 1, 9, 8, 1], **fields).text


def test_a_skill_that_is_on_a_sheet_cannot_be_removed(cast):
    cast.control.do("change_settings", set={"extra_skills": {"cooking": "soul"}})
    cast.control.do("adjust", operator=cast.kit.operator, set={"skills": {"cooking": 2}})
    reply = cast.control.send("change_settings", set={"extra_skills": {}})
    assert "Kit still has the Skill Cooking" in reply.json()["detail"]


def test_undoing_a_skill_takes_with_it_the_sheet_change_that_depends_on_it(cast):
    rule = cast.control.do("change_settings", set={"extra_skills": {"cooking": "soul"}}).number
    cast.control.do("damage", operator=cast.mox.operator, amount=5)
    later = cast.control.do("adjust", operator=cast.kit.operator, set={"skills": {"cooking": 2}})
    assert cast.control.send("undo", entry=rule).status_code == 422
    cast.control.do("undo", entry=rule, with_later=later.number)
    assert ("cooking" in cast.figure("Kit").skills, cast.figure("Mox").hp) == (False, 15)


def test_a_skill_that_a_template_has_is_not_undone_from_under_it(cast):
    rule = cast.control.do("change_settings", set={"extra_skills": {"cooking": "soul"}}).number
    cast.control.do("save_template", name="Chef", skills={"cooking": 2})
    assert cast.control.send("undo", entry=rule).status_code == 422


def test_a_timer_is_listed_even_if_a_players_deadline_falls_at_the_same_moment(clock, cast):
    cast.control.do("end_mission")
    clock(seconds=1)
    cast.control.do("start_downtime", seconds=24 * 3600)
    cast.control.do("request_roll", operators=[cast.kit.operator], score="speed")
    page = cast.control.get("dashboard").text
    assert ("Downtime completes" in page, "A prompt takes its default" in page) == (True, False)


def test_in_a_fight_the_squads_nerve_is_beside_the_board(cast):
    cast.control.do("stress", operator=cast.kit.operator, amount=10)
    cast.fight()
    kit = words_in(cast.control.get("dashboard"), f"#member-{cast.kit.operator}")
    assert ("10/20 Conv" in kit, "Panic 55%" in kit) == (True, True)
