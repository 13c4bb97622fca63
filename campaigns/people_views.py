"""Who is in a campaign, and what becomes of it."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from accounts.guards import signed_in
from accounts.links import is_only_local, public_link
from accounts.models import User
from campaigns import membership
from campaigns.access import Visit, for_members
from campaigns.dialogs.people import DeleteForm, InviteForm, NewCampaignForm, RenameForm, RoleForm
from campaigns.models import ROLES, Invitation, Member
from campaigns.replies import serve
from rulebook.games import settings_of
from rulebook.refusal import Refusal
from rulebook.seat import Role
from rulebook.settings import OF_A_NEW_CAMPAIGN


@signed_in
def new_campaign(request: HttpRequest, user: User) -> HttpResponse:
    form = NewCampaignForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        campaign = membership.found(
            form.cleaned_data["name"],
            user,
            OF_A_NEW_CAMPAIGN | settings_of(form.cleaned_data["game"] or "joined"),
        )
        return redirect("people", campaign.pk)
    return render(request, "campaigns/new.html", {"form": form})


@for_members
def people(visit: Visit) -> HttpResponse:
    return _people_page(visit, InviteForm())


def _people_page(visit: Visit, form: InviteForm) -> HttpResponse:
    invitations = visit.campaign.invitations.open() if visit.seat.is_control else []
    operators = visit.viewer.table.operators
    return visit.render(
        "campaigns/people.html",
        members=[
            (member, [operator for operator in operators if operator.player == member.user_id])
            for member in visit.campaign.members.select_related("user")
        ],
        invitations=[
            (invitation, public_link(visit.request, reverse("join", args=[invitation.token])))
            for invitation in invitations
        ],
        form=form,
        roles=ROLES,
        only_local=is_only_local(public_link(visit.request, "/")),
    )


@require_POST
@for_members
def invite(visit: Visit) -> HttpResponse:
    visit.require_control()
    form = InviteForm(visit.request.POST)
    if not form.is_valid():
        return _people_page(visit, form)
    form.save(visit)
    return redirect(visit.url("people"))


@require_POST
@for_members
def revoke_invitation(visit: Visit, invitation_id: int) -> HttpResponse:
    visit.require_control()
    invitation = get_object_or_404(visit.campaign.invitations, pk=invitation_id)
    if invitation.reclaims_id:  # It is the only way back for that person.
        invitation.token = Invitation().token
        return _try(visit, invitation.save, "That link no longer works. Here is a new one.")
    return _try(visit, invitation.delete, "That link no longer works.")


def _member(visit: Visit, member_id: int) -> Member:
    return get_object_or_404(visit.campaign.members, pk=member_id)


def _try(visit: Visit, change: Callable[[], object], done: str) -> HttpResponse:
    try:
        change()
    except Refusal as refusal:
        messages.error(visit.request, refusal.message)
    else:
        messages.success(visit.request, done)
    still_in = Member.objects.filter(pk=visit.member.pk).exists()
    return redirect(visit.url("people") if still_in else "home")


@require_POST
@for_members
def set_role(visit: Visit, member_id: int) -> HttpResponse:
    visit.require_control()
    member = _member(visit, member_id)
    form = RoleForm(visit.request.POST)
    if not form.is_valid():
        messages.error(visit.request, "Choose Control, player or spectator.")
        return redirect(visit.url("people"))
    role = Role(form.cleaned_data["role"])
    return _try(
        visit, lambda: membership.set_role(member, role), f"{member} is now: {role.title()}."
    )


@require_POST
@for_members
def remove_member(visit: Visit, member_id: int) -> HttpResponse:
    visit.require_control()
    member = _member(visit, member_id)
    done = f"{member} is out. An invitation link that they still have lets them back in."
    return _try(visit, lambda: membership.remove(member), done)


@require_POST
@for_members
def hand_over(visit: Visit, member_id: int) -> HttpResponse:
    visit.require_owner()
    heir = _member(visit, member_id)
    return _try(visit, lambda: membership.hand_over(heir), f"{heir} now owns the campaign.")


@require_POST
@for_members
def leave(visit: Visit) -> HttpResponse:
    return _try(visit, lambda: membership.remove(visit.member), f"You have left {visit.campaign}.")


@for_members
def rename(visit: Visit) -> HttpResponse:
    visit.require_control()
    return serve(RenameForm(visit))


@for_members
def delete(visit: Visit) -> HttpResponse:
    visit.require_owner()
    return serve(DeleteForm(visit))
