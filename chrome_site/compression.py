from django.http import HttpRequest, HttpResponseBase
from django.middleware.gzip import GZipMiddleware


class CompressText(GZipMiddleware):
    """Pictures and archives are compressed already, and a short reply gains less than it costs."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        is_text = response.get("Content-Type", "").startswith(("text/", "application/json"))
        if is_text and request.method == "GET" and response.status_code == 200:
            return super().process_response(request, response)
        return response
