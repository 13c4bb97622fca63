"""Password reset links."""

from collections.abc import Callable

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.urls import reverse

from accounts.models import User

on_request: list[Callable[[User, str], None]] = []
"""Called with someone who asks to be mailed a link, and the site's address."""


def new_path(user: User) -> str:
    arguments = [user_pk_to_url_str(user), default_token_generator.make_token(user)]
    return reverse("account_reset_password_from_key", args=arguments)
