import pytest

from campaigns.engine import timers
from campaigns.models import MissionRow
from missions.models import Plan


def submit(person, form, query, **fields):
    url = f"{person.url('do', form)}?{query}"
    return person.browser.post(url, fields, headers={"HX-Request": "true"})


@pytest.fixture
def plan(cast):
    cast.control.do("end_mission")
    timers.sweep()
    cast.control.post("new_plan", name="Heist", brief="Steal it", notes="Pangolin", payout="900")
    plan = Plan.objects.get()
    cast.control.post("new_planned_scene", plan.pk, name="Roof", opening="Rain.", notes="Axolotl")
    cast.control.post("new_planned_scene", plan.pk, name="Vault", opening="Quokka")
    return plan


def test_players_read_a_brief_once_it_starts_and_the_notes_never(cast, plan):
    assert "Steal it" not in cast.kit.everything()
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist", scene_name="Roof")
    seen, dashboard = cast.kit.everything(), cast.control.get("dashboard").text
    assert [each in seen for each in ("Steal it", "Rain.")] == [True, True]
    assert [each in seen for each in ("Pangolin", "Axolotl", "Quokka")] == [False] * 3
    assert [each in dashboard for each in ("Pangolin", "Axolotl")] == [True, True]


def test_control_alone_can_still_read_prepared_scenes_once_the_mission_is_over(cast, plan):
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist", scene_name="Roof")
    cast.control.do("end_mission")
    page = cast.control.get("mission", Plan.objects.get().mission_id).text
    assert [each in page for each in ("Axolotl", "Quokka", "not played")] == [True] * 3
    assert "Quokka" not in cast.kit.everything()


def test_two_screens_that_edit_one_plan_lose_nothing(cast, plan):
    def opened():
        form = cast.control.get("edit_plan", plan.pk).context["form"]
        return {each.name: each.value() or "" for each in form}

    desk, tablet, phone = opened(), opened(), opened()
    cast.control.post("edit_plan", plan.pk, **phone | {"notes": "From the phone"})
    cast.control.post("edit_plan", plan.pk, **desk | {"payout": "1,000"})
    assert Plan.objects.values_list("notes", "payout").get() == ("From the phone", "1,000")
    clash = cast.control.post("edit_plan", plan.pk, **tablet | {"notes": "From the tablet"})
    assert [each in clash.text for each in ("From the phone", "From the tablet")] == [True, True]
    cast.control.post("edit_plan", plan.pk, **clash.context["form"].data.dict())
    assert Plan.objects.values_list("notes", "payout").get() == ("From the tablet", "1,000")


def test_a_plan_whose_start_is_undone_can_start_again(cast, plan):
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist")
    cast.control.do("undo")
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist again")
    assert Plan.objects.get().mission.data["name"] == "Heist again"


def test_the_end_is_shown_first_and_the_debrief_says_what_it_cost(cast):
    cast.control.do("damage", operator=cast.kit.operator, amount=4)
    cast.control.do("set_stacks", operator=cast.kit.operator, condition="Burning", count=2)
    outlook = cast.control.get("do", "end_mission").text
    assert "Clears</span> Burning+ ×2" in outlook
    assert "Stays</span> HP 16/20" in outlook
    cast.control.post("do", "end_mission", payout="900 credits")
    debrief = cast.mox.get("mission", MissionRow.objects.get().pk).text
    assert "900 credits" in debrief
    assert "HP 20 → 16" in debrief


def test_the_debrief_counts_conviction_lost_for_good(cast):
    cast.control.do("apply_panic", operator=cast.kit.operator, row=2, faces=[5])
    cast.control.do("end_mission")
    debrief = cast.mox.get("mission", MissionRow.objects.get().pk).text
    assert debrief.count("Maximum Conviction 20 → 19") == 1
