"""A database or a disk that cannot take a request is a 503 that says so."""

import errno
import logging

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

logger = logging.getLogger(__name__)

DISK_FULL = "The server’s disk is full. Tell whoever runs the site."
BUSY = "The database is locked by other work, such as a restore. Try again in a moment."
OUT_OF_REACH = "The database is out of order or out of reach. Try again in a moment."
_CAUSES = {
    "SQLITE_FULL": DISK_FULL,
    "SQLITE_BUSY": BUSY,
    "SQLITE_LOCKED": BUSY,
    "53100": DISK_FULL,  # PostgreSQL's disk_full
    "55P03": BUSY,  # lock_not_available
    "40P01": BUSY,  # deadlock_detected
}


def _cause_of(fault: Exception) -> str | None:
    if isinstance(fault, OperationalError):
        driver = fault.__cause__
        code = getattr(driver, "sqlite_errorname", None) or getattr(driver, "sqlstate", None)
        return _CAUSES.get(str(code), OUT_OF_REACH)
    if isinstance(fault, OSError) and fault.errno in (errno.ENOSPC, errno.EDQUOT):
        return DISK_FULL
    return None


class ExplainOutages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, fault: Exception) -> HttpResponse | None:
        cause = _cause_of(fault)
        if cause is None:
            return None
        logger.error("%s %s", cause, fault)
        headers = {"Retry-After": "5"}
        if request.path.startswith("/api/"):
            return JsonResponse({"detail": cause}, status=503, headers=headers)
        # It is rendered without the request, whose user would be read from the database.
        page = render_to_string("503.html", {"cause": cause})
        return HttpResponse(page, status=503, headers=headers)
