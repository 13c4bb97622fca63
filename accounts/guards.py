from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase

from accounts.models import User

P = ParamSpec("P")
View = Callable[..., HttpResponseBase]


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def signed_in(view: Callable[Concatenate[HttpRequest, User, P], HttpResponseBase]) -> View:
    """Passes the view its user. A background request gets 401, so that the page keeps its text."""

    @wraps(view)
    def guarded(request: HttpRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if isinstance(request.user, User):
            return view(request, request.user, *args, **kwargs)
        if is_htmx(request):
            return HttpResponse(status=401)
        return redirect_to_login(request.get_full_path())

    return guarded


def site_owner(view: Callable[Concatenate[HttpRequest, P], HttpResponseBase]) -> View:
    @signed_in
    @wraps(view)
    def guarded(
        request: HttpRequest, user: User, /, *args: P.args, **kwargs: P.kwargs
    ) -> HttpResponseBase:
        if not user.owns_site:
            raise Http404
        return view(request, *args, **kwargs)

    return guarded
