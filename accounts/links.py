from django.conf import settings
from django.http import HttpRequest


def public_link(request: HttpRequest, path: str) -> str:
    """An address to hand to someone else."""
    return (
        f"{settings.PUBLIC_URL}{path}" if settings.PUBLIC_URL else request.build_absolute_uri(path)
    )


def site_link(path: str) -> str:
    """An address to hand to someone else, where there is no request to go by."""
    return f"{settings.PUBLIC_URL or settings.LOCAL_URL}{path}"
