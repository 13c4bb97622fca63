"""A person's own account."""

from allauth.account import views as allauth_views
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts.forms import ProfileForm, TokenForm
from accounts.guards import signed_in
from accounts.models import ApiToken, User


@signed_in
def account(request: HttpRequest, user: User) -> HttpResponse:
    wants_token = "make_token" in request.POST
    profile = ProfileForm(None if wants_token else request.POST or None, instance=user)
    token_form = TokenForm(request.POST if wants_token else None)
    if profile.is_valid():
        profile.save()
        messages.success(request, "Saved.")
        return redirect("account")
    token = None
    if token_form.is_valid():
        token = ApiToken.issue(user, token_form.cleaned_data["name"])
        token_form = TokenForm()
    context = {"profile": profile, "token_form": token_form, "token": token}
    return render(request, "accounts/account.html", context)


@require_POST
@signed_in
def revoke_token(request: HttpRequest, user: User, token_id: int) -> HttpResponse:
    token = get_object_or_404(user.tokens, pk=token_id)
    token.delete()
    messages.success(request, f"The token “{token.name}” no longer works.")
    return redirect("account")


def forgot_password(request: HttpRequest) -> HttpResponse:
    if not settings.MAIL_IS_ON:
        return render(request, "accounts/no_mail.html")
    response: HttpResponse = allauth_views.password_reset(request)
    return response
