"""A real site's settings, except that a new password does not take half a second to hash."""

from django.conf import global_settings

from chrome_site.settings import *  # noqa: F403

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",
    *global_settings.PASSWORD_HASHERS,
]
