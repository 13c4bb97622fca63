from tempfile import TemporaryFile
from uuid import UUID

from django.contrib import messages
from django.http import FileResponse, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, redirect

from archive.missions import exporting, importing
from archive.missions.importing import MissionAdded
from archive.views import archive_field, download, some_of
from campaigns.access import Visit, for_members
from campaigns.forms import Dialog
from campaigns.replies import serve
from missions.models import Plan
from rulebook.refusal import Refusal
from world.models import Page


def as_a_file(plan: Plan, pages: list[Page]) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    exporting.write(plan, pages, file)
    return download(file, f"{plan.name} mission", "zip", "application/zip")


@for_members
def export_mission(visit: Visit, plan_id: UUID) -> HttpResponseBase:
    """It first shows which pages would go with it, since their secrets go too."""
    visit.require_control()
    plan = get_object_or_404(Plan, campaign=visit.campaign, pk=plan_id)
    pages = exporting.linked_pages(plan)
    if visit.request.method != "POST":
        return visit.render_dialog("archive/export_mission.html", plan=plan, pages=pages)
    chosen = visit.request.POST.getlist("pages")
    try:
        return as_a_file(plan, [page for page in pages if str(page.pk) in chosen])
    except Refusal as refusal:
        messages.error(visit.request, refusal.message)
        return redirect(visit.url("export_mission", plan.pk))


class _AddingForm(Dialog):
    def welcome(self, added: MissionAdded) -> None:
        request = self.visit.request
        self._plan = added.plan
        messages.success(request, f"{added.name} is added. Players see none of it yet.")
        if added.kept_pages:
            kept = some_of(added.kept_pages)
            messages.warning(request, f"The World already has, and keeps, its own {kept}.")
        if added.missing_pictures:
            missing = some_of(added.missing_pictures)
            messages.warning(request, f"These pictures were not in the file: {missing}.")

    def next_url(self) -> str:
        return self.visit.url("read_plan", self._plan)


class MissionImportForm(_AddingForm):
    title = "Import a Mission"
    submit = "Import"
    intro = "It becomes a plan, with its maps and NPCs under Prep and its pages hidden."

    mission = archive_field("The Mission’s file")

    def save(self) -> None:
        try:
            self.welcome(importing.read(self.visit.viewer, self.cleaned_data["mission"].file))
        except Refusal as refusal:
            raise Refusal(f"Nothing was imported. {refusal.message}", field="mission") from None


class StarterForm(_AddingForm):
    title = "The starter Mission: Cold Storage"
    submit = "Add it"
    intro = (
        "A fixer wants one sleeper taken out of a lender’s freezer. It has three Scenes, two maps "
        "and a horror, and takes about three hours with three to five new Operators. It has notes "
        "that tell you what to tap."
    )

    def save(self) -> None:
        self.welcome(importing.add_the_starter(self.visit.viewer))


@for_members
def import_mission(visit: Visit) -> HttpResponse:
    visit.require_control()
    return serve(MissionImportForm(visit))


@for_members
def add_starter(visit: Visit) -> HttpResponse:
    visit.require_control()
    return serve(StarterForm(visit))
