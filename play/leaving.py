"""Deleting an account. The row stays, emptied, so that the story keeps its posts and rolls."""

import secrets

from allauth.account.models import EmailAddress
from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.guards import signed_in
from accounts.models import User
from campaigns import membership
from campaigns.engine import games
from campaigns.models import Campaign
from notices.models import Device, MailFault, MailOut, Notice, Reach, ResetOut
from operators.models import OperatorRow
from rulebook.refusal import Refusal
from world.writing import forget_notes_of

FORMER = "former player"


def objection(user: User) -> str:
    if owned := ", ".join(Campaign.objects.filter(owner=user).values_list("name", flat=True)):
        return f"First hand over or delete the campaigns that {user} owns: {owned}."
    others = User.objects.filter(is_superuser=True, is_active=True).exclude(pk=user.pk)
    if user.owns_site and not others.exists():
        return f"{user} is this site’s only owner. First make another, in the admin."
    return ""


@transaction.atomic
def delete_account(user: User) -> None:
    if reason := objection(user):
        raise Refusal(reason)
    for member in user.memberships.all():
        membership.remove(member)
    played = OperatorRow.objects.filter(player=user)
    for game_id in set(played.values_list("game", flat=True)):
        with games.revising(game_id):
            played.filter(game=game_id).update(player=None)
    for model in (EmailAddress, Device, Reach, MailOut, ResetOut, MailFault):
        model._base_manager.filter(user=user).delete()
    Notice.objects.filter(entry__person=user).delete()
    forget_notes_of(user.pk)
    user.tokens.all().delete()
    user.username = f"former-{secrets.token_hex(8)}"
    user.shown_as = FORMER
    user.email = user.time_zone = user.first_name = user.last_name = ""
    user.is_active = user.is_staff = user.is_superuser = False
    user.last_login = None
    user.set_unusable_password()
    user.save()


class LeaveForm(forms.Form):
    password = forms.CharField(label="Your password", strip=False, widget=forms.PasswordInput)


@signed_in
def leave_site(request: HttpRequest, user: User) -> HttpResponse:
    form = LeaveForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            if not user.check_password(form.cleaned_data["password"]):
                raise Refusal("That is not your password.")
            delete_account(user)
        except Refusal as refusal:
            form.add_error("password", refusal.message)
        else:
            logout(request)
            messages.success(request, "Your account is deleted.")
            return redirect("account_login")
    return render(request, "play/leave.html", {"form": form, "objection": objection(user)})
