from django.db import DatabaseError
from django.http import HttpRequest, JsonResponse

from campaigns.engine.timers import sweep_is_alive


def healthz(request: HttpRequest) -> JsonResponse:
    try:
        alive = {"database": True, "timers": sweep_is_alive()}
    except DatabaseError:
        alive = {"database": False, "timers": False}
    return JsonResponse(alive, status=200 if all(alive.values()) else 503)
