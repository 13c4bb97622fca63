from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def is_only_local(link: str) -> bool:
    return urlsplit(link).hostname in LOOPBACK


def public_link(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else. The host may be using one that only they can reach."""
    own = request.build_absolute_uri(path)
    has_a_better = is_only_local(own) and not is_only_local(settings.LOCAL_URL)
    return site_link(path) if settings.PUBLIC_URL or has_a_better else own


def site_link(path: str) -> str:
    """An address to hand to someone else, where there is no request to go by."""
    return f"{settings.PUBLIC_URL or settings.LOCAL_URL}{path}"
