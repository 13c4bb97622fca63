import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.engine import timers
from campaigns.models import MissionRow
from missions.models import Plan
from tests.cast import saved
from tests.dialogs import OpenDialog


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


def scenes_of(cast):
    """Each planned Scene's name, and how far it has got."""
    dossier = cast.control.get("mission", Plan.objects.get().mission_id).context["dossier"]
    return [(planned.name, standing) for planned, standing, _ in dossier.scenes]


def begin(cast, planned, **typed):
    return OpenDialog(cast.control, "do", "next_scene", planned=planned.pk).save(**typed)


def test_a_planned_scene_keeps_its_opening_and_notes_under_another_name(cast, plan):
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist", scene_name="Up top")
    assert "Rain." in cast.kit.everything()
    begin(cast, plan.scenes.last(), next_name="Down below")
    OpenDialog(cast.control, "planned_scene", plan.pk, plan.scenes.last().pk).save(name="Safe")
    assert scenes_of(cast) == [("Roof", "ended"), ("Safe", "live")]


def test_two_planned_scenes_of_one_name_are_played_one_by_one(cast, plan):
    cast.control.post("new_planned_scene", plan.pk, name="Roof", opening="Back up.")
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist", scene_name="Roof")
    assert scenes_of(cast) == [("Roof", "live"), ("Vault", ""), ("Roof", "")]
    cast.control.do("end_scene", next_name="Roof")
    assert scenes_of(cast) == [("Roof", "ended"), ("Vault", ""), ("Roof", "live")]


def test_ending_a_scene_offers_the_next_planned_one_and_again_after_an_undo(cast, plan):
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist", scene_name="Roof")
    assert "On to “Vault”" in cast.control.get("do", "end_scene").text
    begin(cast, plan.scenes.last())
    assert "On to “" not in cast.control.get("do", "end_scene").text
    cast.control.do("undo")
    assert "On to “Vault”" in cast.control.get("do", "end_scene").text


def test_an_archive_keeps_which_scene_a_plan_became(cast, plan):
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist", scene_name="Up top")
    archive = SimpleUploadedFile("campaign.zip", saved(cast.control.get("export_campaign")))
    cast.outsider.browser.post("/campaigns/import/", {"archive": archive})
    roof = Plan.objects.exclude(pk=plan.pk).get().scenes.first()
    assert roof.played_as.data["name"] == "Up top"
    assert roof.played_as.game_id != cast.campaign.pk


def test_the_missions_page_shows_what_its_brief_rolled(cast, plan):
    Plan.objects.update(brief="There are [[1d6+2]] guards.")
    submit(cast.control, "start_plan", f"plan={plan.pk}", name="Heist")
    page = cast.kit.get("mission", Plan.objects.get().mission_id).text
    assert re.search(r'There are <b title="1d6\+2">[3-8]</b> guards', page)


def test_a_plan_with_a_damaged_seen_is_refused_and_its_text_is_kept(cast, plan):
    dialog = OpenDialog(cast.control, "edit_plan", plan.pk)
    refused = dialog.save(seen="9" * 5_000, brief="Typed with care")
    assert (refused.status_code, "Typed with care" in refused.text) == (422, True)
