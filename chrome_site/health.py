from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from campaigns.engine import timers
from notices import outbox


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        alive = {
            "database": True,
            "timers": timers.PULSE.is_alive(),
            "outbox": outbox.PULSE.is_alive(),
        }
    except DatabaseError:
        alive = {"database": False, "timers": False, "outbox": False}
    return JsonResponse(alive, status=200 if all(alive.values()) else 503)
