"""Making the site's owner, and what only the owner does."""

from allauth.account.forms import SignupForm
from allauth.account.utils import perform_login
from django.contrib import messages
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import resets
from accounts.forms import ResetLinkForm, SiteForm
from accounts.guards import site_owner
from accounts.links import public_link
from accounts.models import Site, digest


def setup(request: HttpRequest, token: str) -> HttpResponse:
    unclaimed = Site.objects.filter(setup_digest=digest(token))
    if not unclaimed.exists():
        return render(request, "accounts/setup.html", status=404)
    form = SignupForm(request.POST or None)
    if not form.is_valid():
        return render(request, "accounts/setup.html", {"form": form})
    with transaction.atomic():
        if not unclaimed.update(setup_digest=""):
            raise Http404
        owner = form.save(request)
        owner.is_superuser = owner.is_staff = True
        owner.save()
    response: HttpResponse = perform_login(request, owner)
    return response


@site_owner
def site(request: HttpRequest) -> HttpResponse:
    wants_link = "make_link" in request.POST
    site_form = SiteForm(None if wants_link else request.POST or None, instance=Site.get())
    link_form = ResetLinkForm(request.POST if wants_link else None)
    if site_form.is_valid():
        site_form.save()
        messages.success(request, "Saved.")
        return redirect("site")
    context: dict[str, object] = {"site_form": site_form, "link_form": link_form}
    if link_form.is_valid():
        person = link_form.cleaned_data["person"]
        context |= {"person": person, "link": public_link(request, resets.new_path(person))}
    return render(request, "accounts/site.html", context)
