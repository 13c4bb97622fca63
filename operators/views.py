from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.http import FileResponse, Http404, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from campaigns import uploads
from campaigns.access import Visit, for_members
from campaigns.engine.projection.faces import face_of
from campaigns.engine.projection.figures import OperatorView
from campaigns.replies import serve
from operators import retired
from operators.dialogs.creation import TypedForm
from operators.dialogs.guided import GuidedForm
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
from rulebook.odds.recruits import prospect_of
from rulebook.refusal import Refusal
from rulebook.squad.ready_mades import READY_MADES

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
    viewer = visit.viewer
    in_the_squad = {operator.handle for operator in viewer.table.squad}
    cards = []
    for ready_made in viewer.ready_mades():
        prospect = prospect_of(ready_made.command, viewer.settings)
        is_own = ready_made not in READY_MADES
        cards.append(
            {
                "one": ready_made,
                "prospect": prospect,
                "face": face_of(prospect.operator),
                "is_own": is_own,
                "is_taken": ready_made.command.handle in in_the_squad,
            }
        )
    cards.sort(key=lambda card: bool(card["is_taken"]))
    return visit.render("operators/new.html", cards=cards)


@for_members
def guided(visit: Visit) -> HttpResponse:
    visit.require_a_part()
    form = GuidedForm(visit)
    return serve(form) if form.can_begin or form.is_bound else redirect(visit.url("new_operator"))


@require_POST
@for_members
def prospect(visit: Visit) -> HttpResponse:
    """What the choices so far would come to. Nothing is made."""
    visit.require_a_part()
    form = GuidedForm(visit)
    form.data["handle"] = "Recruit"  # type: ignore[index]
    context: dict[str, object]
    try:
        if not form.is_valid():
            raise Refusal(
                " ".join(f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items())
            )
        context = {
            "prospect": prospect_of(form.recruit(), visit.viewer.settings),
            "broken": form.rules_broken(),
        }
    except Refusal as refusal:
        context = {"fault": refusal.message}
    return visit.render("operators/prospect.html", status=200, **context)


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
