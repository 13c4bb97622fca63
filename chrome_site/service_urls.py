"""The URLs of mail, the database and Redis. They hold passwords, so no refusal quotes one."""

import os
import re
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from environ import Env

IMPLICIT_TLS_PORT = 465
_SCHEME = re.compile(r"\s*[a-z][a-z0-9+.-]*:", re.IGNORECASE)
_SMTP_SCHEMES = ("smtp", "smtps", "smtp+tls", "smtp+ssl")
_SWITCHES = {
    **dict.fromkeys(("true", "yes", "on", "1"), True),
    **dict.fromkeys(("false", "no", "off", "0"), False),
}


def _refusal(name: str, example: str) -> ImproperlyConfigured:
    return ImproperlyConfigured(
        f"{name} cannot be read. Write it like {example}. In a password, write # as %23, "
        "/ as %2F, ? as %3F, [ as %5B, ] as %5D and % as %25."
    )


def database() -> dict[str, Any] | None:
    if not (url := os.environ.get("DATABASE_URL", "")):
        return None
    refusal = _refusal("DATABASE_URL", "postgres://user:password@127.0.0.1/chrome_table")
    if not _SCHEME.match(url):
        raise refusal
    try:
        config: dict[str, Any] = Env.db_url_config(url)
    except ValueError:
        raise refusal from None
    # A slash in the password has pushed the rest of it into the database's name.
    if "@" in config["NAME"] and "sqlite" not in config["ENGINE"]:
        raise refusal
    return config


def redis() -> str:
    url = os.environ.get("REDIS_URL", "")
    refusal = _refusal("REDIS_URL", "redis://:password@127.0.0.1:6379/0")
    try:
        parts = urlsplit(url)
        _ = parts.port  # Reading it is what checks it.
    except ValueError:
        raise refusal from None
    if url and (not parts.scheme or "@" in parts.path + parts.fragment):
        raise refusal
    return url


def mail() -> dict[str, Any]:
    """Django's `EMAIL_*` settings, or none if mail is off."""
    if not (url := os.environ.get("EMAIL_URL", "").strip()):
        return {}
    scheme = url.partition("://")[0].lower()
    try:
        if scheme in _SMTP_SCHEMES:
            return _smtp(url)
        if scheme in Env.EMAIL_SCHEMES:
            return dict(Env.email_url_config(url))
    except ValueError:
        pass  # Its text would quote the URL.
    raise _refusal("EMAIL_URL", "smtp+tls://user:password@mail.example.org:587")


def _smtp(url: str) -> dict[str, Any]:
    scheme, _, rest = url.partition("://")
    sign_in, _, server = rest.rpartition("@")
    if "?" in sign_in:
        raise ValueError("The last @ may be in an option, and what follows it is then no server.")
    parts = urlsplit(f"{scheme}://{server}")
    if not parts.hostname:
        raise ValueError("It names no server.")
    user, _, password = map(unquote, sign_in.partition(":"))
    if not (user + password).isascii():
        raise ImproperlyConfigured("EMAIL_URL: the user name and password must be plain ASCII.")
    options = _options(parts.query)
    implicit_tls = options.get("ssl", parts.scheme == "smtp+ssl")
    if parts.port == IMPLICIT_TLS_PORT or (parts.scheme == "smtps" and parts.port is None):
        implicit_tls = True
    starttls = options.get("tls", parts.scheme in ("smtps", "smtp+tls"))
    return {
        "EMAIL_BACKEND": "notices.smtp.Backend",
        "EMAIL_HOST": parts.hostname,
        "EMAIL_PORT": parts.port or (IMPLICIT_TLS_PORT if implicit_tls else 25),
        "EMAIL_HOST_USER": user,
        "EMAIL_HOST_PASSWORD": password,
        "EMAIL_USE_SSL": implicit_tls,
        "EMAIL_USE_TLS": starttls and not implicit_tls,
    }


def _options(query: str) -> dict[str, bool]:
    """An option that was ignored could leave a password to cross the network in the clear."""
    options = {}
    for given, value in parse_qsl(query.lower(), keep_blank_values=True):
        name = given.removeprefix("email_").removeprefix("use_")
        if name not in ("tls", "ssl") or value not in _SWITCHES:
            raise ImproperlyConfigured(
                "EMAIL_URL takes only the options tls and ssl, each true or false, as in ?tls=true."
            )
        options[name] = _SWITCHES[value]
    return options
