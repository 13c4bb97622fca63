import unicodedata

from allauth.account.adapter import DefaultAccountAdapter
from django.http import HttpRequest
from django.urls import reverse

from accounts import resets
from accounts.links import public_link
from accounts.models import Site, User


class Adapter(DefaultAccountAdapter):  # type: ignore[misc]
    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return Site.objects.filter(open_signup=True).exists()

    def send_password_reset_mail(self, user: User, email: str, context: object) -> None:
        for listener in resets.on_request:
            listener(user, public_link(self.request, "/").removesuffix("/"))

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        """Wrong passwords count for the name alone. allauth would count for each Host header."""
        name = credentials.get("email", credentials.get("username", ""))
        # PostgreSQL matches names in capitals, where a dotless ı is the same as an i.
        return unicodedata.normalize("NFKC", name).upper().casefold()

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def add_message(
        self,
        request: HttpRequest,
        level: int,
        message_template: str = "",
        *args: object,
        **kwargs: object,
    ) -> None:
        if not message_template.endswith(("logged_in.txt", "logged_out.txt")):
            super().add_message(request, level, message_template, *args, **kwargs)
