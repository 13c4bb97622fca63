"""The site's URLs, and the bare view that everything is measured against."""

import time

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import include, path
from django.utils import timezone

from accounts.models import Site, User
from campaigns.engine.models import Heartbeat


@login_required
def floor(request: HttpRequest) -> HttpResponse:
    for _ in range(3):
        User.objects.get(pk=request.user.pk or 0)
        Site.objects.first()
    # The real heartbeat is row 1, which PostgreSQL's sequence would hand out again.
    Heartbeat.objects.create(pk=time.time_ns(), at=timezone.now().replace(year=2000))
    return HttpResponse("ok")


urlpatterns = [path("floor/", floor), path("", include("chrome_site.urls"))]
