from collections.abc import Iterable
from tempfile import TemporaryFile
from typing import IO
from uuid import UUID

from django import forms
from django.contrib import messages
from django.http import FileResponse, Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.text import slugify
from django_htmx.http import HttpResponseClientRedirect

from accounts.guards import is_htmx, signed_in
from accounts.models import User
from archive import catalogues, importing, packing, roll_log, sheets, spreadsheets, stories
from archive import format as fmt
from archive.unpacking import Imported
from campaigns.access import Visit, for_members
from campaigns.engine.models import Entry
from campaigns.forms import Dialog
from campaigns.replies import carry_out, serve
from economy.statements import statements
from missions.views import dossier_or_404
from operators.retired import readable_or_404
from rulebook.economy.catalogue import EditCatalogue
from rulebook.refusal import Refusal

_STORIES = {"html": (stories.as_html, "text/html"), "md": (stories.as_markdown, "text/markdown")}


def download(file: IO[bytes], name: str, suffix: str, content_type: str) -> FileResponse:
    file.seek(0)
    filename = f"{slugify(name, allow_unicode=True) or 'export'}.{suffix}"
    return FileResponse(file, as_attachment=True, filename=filename, content_type=content_type)


def _text_download(
    pieces: Iterable[str], name: str, suffix: str, content_type: str
) -> FileResponse:
    """Through a file, so that a slow reader holds neither memory nor a database cursor."""
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    file.writelines(piece.encode() for piece in pieces)
    return download(file, name, suffix, f"{content_type}; charset=utf-8")


@for_members
def export_campaign(visit: Visit) -> FileResponse:
    visit.require_control()
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    packing.write(visit.campaign, file)
    return download(
        file, f"{visit.campaign.name} {timezone.now():%Y-%m-%d}", "zip", "application/zip"
    )


@for_members
def export_sheet(visit: Visit, operator_id: UUID) -> FileResponse:
    operator = readable_or_404(visit.viewer, operator_id)
    return _text_download([sheets.written(operator)], operator.handle, "json", "application/json")


@for_members
def story(visit: Visit, mission_id: UUID, suffix: str) -> FileResponse:
    if suffix not in _STORIES:
        raise Http404
    dossier = dossier_or_404(visit, mission_id)
    write, content_type = _STORIES[suffix]
    return _text_download(write(dossier, visit.campaign.name), dossier.title, suffix, content_type)


@for_members
def export_rolls(visit: Visit) -> FileResponse:
    return _text_download(
        roll_log.as_csv(visit.viewer), f"{visit.campaign.name} rolls", "csv", "text/csv"
    )


@for_members
def export_ledger(visit: Visit) -> FileResponse:
    columns = ("time", "purse", "amount", "balance", "reason", "mission", "by")
    rows = (
        (
            f"{line.at:%Y-%m-%dT%H:%M:%SZ}",
            line.name,
            line.amount,
            line.balance,
            line.reason,
            line.mission,
            line.by,
        )
        for line in statements(visit.viewer)
    )
    pieces = [spreadsheets.heading(columns), spreadsheets.written(rows)]
    return _text_download(pieces, f"{visit.campaign.name} ledger", "csv", "text/csv")


@for_members
def export_catalogue(visit: Visit) -> FileResponse:
    text = catalogues.written(visit.viewer.catalogue())
    return _text_download([text], f"{visit.campaign.name} catalogue", "csv", "text/csv")


def _file_field(label: str, accept: str, most: int, more: str = "") -> forms.FileField:
    return forms.FileField(
        label=label,
        help_text=f"Up to {most >> 20} MB{more}.",
        widget=forms.FileInput({"accept": accept, "data-most-bytes": most}),
    )


def archive_field(label: str) -> forms.FileField:
    return _file_field(
        label, ".zip", fmt.MOST_BYTES, f", and {fmt.MOST_UNPACKED >> 20} MB unpacked"
    )


class ArchiveForm(forms.Form):
    archive = archive_field("The archive")


def some_of(names: list[str]) -> str:
    more = f" and {len(names) - 3} more" if len(names) > 3 else ""
    return ", ".join(names[:3]) + more


def _welcome(request: HttpRequest, imported: Imported) -> HttpResponse:
    messages.success(request, "Imported. Send each person their own link, below.")
    if missing := imported.missing:
        messages.warning(request, f"These pictures were not in the archive: {some_of(missing)}.")
    people = reverse("people", args=[imported.campaign.pk])
    return HttpResponseClientRedirect(people) if is_htmx(request) else redirect(people)


@signed_in
def import_campaign(request: HttpRequest, user: User) -> HttpResponse:
    form = ArchiveForm(request.POST, request.FILES) if request.method == "POST" else ArchiveForm()
    if form.is_valid():
        try:
            return _welcome(request, importing.run(form.cleaned_data["archive"].file, user))
        except Refusal as refusal:
            form.add_error("archive", f"Nothing was imported. {refusal.message}")
    template = "archive/import.html#form" if is_htmx(request) else "archive/import.html"
    context = {"form": form, "under_way": importing.under_way(user)}
    return render(request, template, context, status=422 if form.errors else 200)


@signed_in
def import_progress(request: HttpRequest, user: User) -> JsonResponse:
    """`percent` is null until their import has its turn, and again once it has ended."""
    unfinished = importing.under_way(user)
    return JsonResponse({"percent": unfinished.percent if unfinished else None})


class SheetImportForm(Dialog):
    title = "Import an Operator"
    submit = "Import"
    intro = "From a file that Export on a sheet saved, in this campaign or another."
    sheet = _file_field("The sheet’s file", ".json", sheets.MOST_BYTES)

    def save(self) -> None:
        self._operator = sheets.read(
            self.visit, self.cleaned_data["sheet"].read(sheets.MOST_BYTES + 1)
        )

    def next_url(self) -> str:
        return self.visit.url("sheet", self._operator)


@for_members
def import_sheet(visit: Visit) -> HttpResponse:
    visit.require_a_part()
    return serve(SheetImportForm(visit))


class CatalogueImportForm(Dialog):
    title = "Import a catalogue"
    submit = "Import"
    intro = (
        "Save the catalogue as CSV to see its columns. Each row adds an item, or changes the one "
        "of its name. Items that are not in the file stay."
    )

    catalogue = _file_field("The CSV file", ".csv,.tsv,.txt", catalogues.MOST_BYTES)

    def save(self) -> Entry:
        raw = self.cleaned_data["catalogue"].read(catalogues.MOST_BYTES + 1)
        try:
            wares = catalogues.read(raw, self.table.settings, self.visit.viewer.catalogue())
            return carry_out(self.visit, EditCatalogue(items=wares))
        except Refusal as refusal:
            raise Refusal(f"Nothing was imported. {refusal.message}", field="catalogue") from None


@for_members
def import_catalogue(visit: Visit) -> HttpResponse:
    visit.require_control()
    return serve(CatalogueImportForm(visit))
