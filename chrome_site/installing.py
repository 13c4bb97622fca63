"""The site as an installed app: its manifest, its service worker, and what browsers may keep."""

import json
from collections.abc import Callable
from typing import Any

from django.contrib.auth.signals import user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.views.decorators.cache import cache_control

from chrome_site.static_files import digest_of_sources

BACKGROUND = "#080b11"
OF_THE_OFFLINE_PAGE = (
    *("css/base.css", "css/forms.css", "css/components.css"),
    *("js/offline.js", "js/device.js", "js/elements.js", "icon.svg"),
)


def build() -> str:
    """It changes whenever the scripts or the styles do."""
    return digest_of_sources()[:12]


def build_context(request: HttpRequest) -> dict[str, str]:
    return {"build": build()}


@cache_control(no_cache=True)
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {
            "src": static(f"icons/{side}.png"),
            "sizes": f"{side}x{side}",
            "type": "image/png",
            "purpose": purpose,
        }
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": "Chrome Table",
        "short_name": "Chrome Table",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": BACKGROUND,
        "theme_color": BACKGROUND,
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is served from the root, which is its scope. A new build changes it, and so updates it."""
    site = {
        "build": build(),
        "offline": reverse("offline"),
        "files": [static(name) for name in OF_THE_OFFLINE_PAGE],
        "icon": static("icons/192.png"),
        "badge": static("icons/badge.png"),
    }
    script = (
        f"self.site = {json.dumps(site)};\nimportScripts({json.dumps(static('js/worker.js'))});\n"
    )
    return HttpResponse(script, content_type="text/javascript")


@cache_control(no_cache=True)
def offline(request: HttpRequest) -> HttpResponse:
    """It is kept on the device, so it is rendered with no request and names nobody."""
    return HttpResponse(render_to_string("offline.html"))


@receiver(user_logged_out)
def _note_signing_out(request: HttpRequest, **signal: Any) -> None:
    request.META["SIGNED_OUT"] = True


class KeepNothingStale:
    """No page is cached unless it says so, signing out clears the rest, and an upgrade shows."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self._get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self._get_response(request)
        if not response.has_header("Cache-Control"):
            add_never_cache_headers(response)
        response["X-Build"] = build()
        if request.META.get("SIGNED_OUT"):
            response["Clear-Site-Data"] = '"cache"'
            response.set_cookie("signed-out", "yes", samesite="Lax")  # See device.js.
        return response
