from tempfile import TemporaryFile

from django.contrib import messages
from django.core.cache import cache
from django.http import FileResponse, HttpResponse, JsonResponse

from archive.vaults import exporting, importing
from archive.views import archive_field, download, some_of
from campaigns.access import Visit, for_members
from campaigns.forms import Dialog
from campaigns.replies import serve
from rulebook.refusal import Refusal


@for_members
def export_world(visit: Visit) -> FileResponse:
    file = TemporaryFile()  # noqa: SIM115  (the response closes it)
    exporting.write(visit.viewer, file)
    return download(file, f"{visit.campaign.name} world", "zip", "application/zip")


def _progress_key(visit: Visit) -> str:
    return f"vault-import-{visit.member.pk}"


class VaultForm(Dialog):
    title = "Import from Obsidian"
    submit = "Import"
    intro = (
        "Zip a vault, or any folder of Markdown files. Each becomes a hidden page, with its links "
        "and pictures, and its folders as tags. Comments and [!secret] callouts become secrets."
    )

    vault = archive_field("The zip")

    @property
    def progress_url(self) -> str:
        return self.visit.url("vault_progress")

    def save(self) -> None:
        visit = self.visit
        key = _progress_key(visit)
        try:
            arrived = importing.read(
                self.cleaned_data["vault"].file,
                visit.campaign.pk,
                visit.member.user_id,
                report=lambda percent: cache.set(key, percent),
            )
        except Refusal as refusal:
            raise Refusal(f"Nothing was imported. {refusal.message}", field="vault") from None
        finally:
            cache.delete(key)
        plural = "page has" if arrived.pages == 1 else "pages have"
        messages.success(visit.request, f"{arrived.pages:,} {plural} arrived, hidden from players.")
        if arrived.unread:
            messages.warning(
                visit.request,
                "Front matter that is not sound YAML was kept as a secret, and gave no names or "
                f"tags, in: {some_of(arrived.unread)}.",
            )
        if arrived.missing:
            messages.warning(
                visit.request, f"These pictures were not in the zip: {some_of(arrived.missing)}."
            )

    def next_url(self) -> str:
        return self.visit.url("world")


@for_members
def import_world(visit: Visit) -> HttpResponse:
    visit.require_control()
    return serve(VaultForm(visit))


@for_members
def import_progress(visit: Visit) -> JsonResponse:
    visit.require_control()
    return JsonResponse({"percent": cache.get(_progress_key(visit))})
