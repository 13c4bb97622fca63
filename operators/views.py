from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect

from campaigns import uploads
from campaigns.access import Visit, for_members
from campaigns.engine.projection.figures import OperatorView
from campaigns.replies import serve
from operators import retired
from operators.dialogs.creation import GuidedForm, TypedForm
from operators.dialogs.items import ITEM_FORMS
from operators.dialogs.sheet_edits import (
    NUMBER_GROUPS,
    TEXT_FIELDS,
    NumbersForm,
    PlayerForm,
    SheetDialog,
    TextForm,
)
from operators.models import OperatorRow
from operators.portraits import PortraitForm
from operators.sheet import laid_out, own_operator
from rulebook.figures import Wound

EDITORS: dict[str, type[SheetDialog]] = {
    **dict.fromkeys(NUMBER_GROUPS, NumbersForm),
    **dict.fromkeys(TEXT_FIELDS, TextForm),
    **ITEM_FORMS,
    "portrait": PortraitForm,
    "player": PlayerForm,
}


def _operator(visit: Visit, operator_id: UUID) -> OperatorView:
    operator = visit.viewer.table.operator(operator_id)
    if operator is None:
        raise Http404
    return operator


@for_members
def new(visit: Visit) -> HttpResponse:
    visit.require_a_part()
    return visit.render("operators/new.html")


@for_members
def guided(visit: Visit) -> HttpResponse:
    visit.require_a_part()
    if not visit.viewer.table.rolled_stats and visit.request.method != "POST":
        return redirect(visit.url("new_operator"))
    return serve(GuidedForm(visit))


@for_members
def typed(visit: Visit) -> HttpResponse:
    visit.require_a_part()
    return serve(TypedForm(visit))


@for_members
def mine(visit: Visit) -> HttpResponse:
    operator = own_operator(visit.viewer.table)
    return redirect(visit.url("sheet", operator.id) if operator else visit.url("new_operator"))


@for_members
def sheet(visit: Visit, operator_id: UUID) -> HttpResponse:
    operator = retired.readable_or_404(visit.viewer, operator_id)
    return visit.render("operators/sheet.html", operator=operator)


@for_members
def memorial(visit: Visit) -> HttpResponse:
    viewer = visit.viewer
    former = retired.everyone(viewer)
    dead = [
        laid_out(viewer, operator)
        for operator in (*former, *viewer.table.operators)
        if operator.wound is Wound.DEAD
    ]
    living = [laid_out(viewer, operator) for operator in former if operator.wound is not Wound.DEAD]
    return visit.render("operators/memorial.html", dead=dead, living=living)


@for_members
def edit(visit: Visit, operator_id: UUID, part: str) -> HttpResponse:
    operator = _operator(visit, operator_id)
    if part not in EDITORS:
        raise Http404
    if part == "player":
        visit.require_control()
    if not operator.yours:
        raise PermissionDenied("Only their player and Control can edit an Operator’s sheet.")
    return serve(EDITORS[part](visit, operator, part))


@for_members
def portrait(visit: Visit, operator_id: UUID, name: str) -> FileResponse:
    operator = retired.readable_or_404(visit.viewer, operator_id)
    rows = OperatorRow.objects.filter(pk=operator.id, portrait=name)
    if not rows.exists():
        raise Http404
    return uploads.response(visit.campaign.pk, name)
