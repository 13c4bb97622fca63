from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF

from chrome_site import environment, service_urls

django_stubs_ext.monkeypatch()
env = environ.Env()

BASE_DIR = Path(__file__).resolve().parent.parent
# A wheel carries `templates` and `static` inside this package. A checkout has them at the top.
FILES_DIR = BASE_DIR if (BASE_DIR / "manage.py").exists() else BASE_DIR / "chrome_site"
DATA_DIR = environment.data_dir(BASE_DIR)
SECRET_KEY = env.str("CHROME_TABLE_SECRET_KEY", "") or environment.secret_key(DATA_DIR)
DEBUG = False

PUBLIC_URL = environment.public_url()
LOCAL_URL = "http://127.0.0.1:8000"  # `up` puts its own address here.
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
if PUBLIC_URL:
    ALLOWED_HOSTS.append(environment.as_host(urlsplit(PUBLIC_URL).hostname or ""))
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
# Browsers' preload list is hard to leave, and is for the domain's owner to choose.
SILENCED_SYSTEM_CHECKS = ["security.W021"]
TRUSTED_PROXIES = env.str("CHROME_TABLE_TRUSTED_PROXIES", "127.0.0.1,::1")
SESSION_COOKIE_AGE = 90 * 24 * 3600

INSTALLED_APPS = [
    "chrome_site",
    "archive",
    "missions",
    "notices",
    "world",
    "posts",
    "economy",
    "combat",
    "operators",
    "campaigns",
    "campaigns.engine",
    "accounts",
    "allauth",
    "allauth.account",
    "crispy_forms",
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "play",  # Last, since its admin takes out what allauth and Django register.
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    # Before compression, which would change a static file's ETag so that it never matched.
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "chrome_site.compression.CompressText",
    "chrome_site.installing.KeepNothingStale",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "chrome_site.outages.ExplainOutages",
]
ROOT_URLCONF = "chrome_site.urls"
_LOADERS = ["chrome_site.template_loader.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FILES_DIR / "templates"],
        "OPTIONS": {
            "loaders": [
                (
                    "template_partials.loader.Loader",
                    [("django.template.loaders.cached.Loader", _LOADERS)],
                )
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "chrome_site.installing.build_context",
            ],
            "builtins": [
                "django.templatetags.static",
                "template_partials.templatetags.partials",
                "crispy_forms.templatetags.crispy_forms_tags",
                "campaigns.templatetags.table",
                "campaigns.templatetags.components",
            ],
        },
    }
]
CRISPY_ALLOWED_TEMPLATE_PACKS = ["chrome"]
CRISPY_TEMPLATE_PACK = "chrome"

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

database: dict[str, Any]
if named_database := service_urls.database():
    # A cursor on the server outlives its transaction, which a pool in transaction mode forbids.
    database = {"DISABLE_SERVER_SIDE_CURSORS": True, **named_database, "CONN_HEALTH_CHECKS": True}
else:
    database = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "chrome-table.sqlite3"}
if database["ENGINE"] == "django.db.backends.sqlite3":
    database["ENGINE"] = "chrome_site.sqlite"
    database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL",
    }
DATABASES = {"default": {**database, "CONN_MAX_AGE": None}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_URL = service_urls.redis()
REDIS_PREFIX = env.str("CHROME_TABLE_REDIS_PREFIX", "chrome-table")
# It holds the counts of wrong passwords. Every process shares it, also while Redis is down.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "rate_limits",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    }
}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "campaigns.invitations.InvitedAdapter"
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_SIGNUP_FORM_CLASS = "accounts.signup.ZoneForm"
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Chrome Table] "
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
PASSWORD_RESET_TIMEOUT = 24 * 3600

mail_settings = service_urls.mail()
MAIL_IS_ON = bool(mail_settings)
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
vars().update(mail_settings)
EMAIL_TIMEOUT = 10
# Compose passes an empty value for one that is not set.
DEFAULT_FROM_EMAIL = env.str("CHROME_TABLE_MAIL_FROM", "") or (
    f"chrome-table@{ALLOWED_HOSTS[-1]}" if PUBLIC_URL else "chrome-table@localhost"
)

USE_I18N = False
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [FILES_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # `up` serves collected files instead: see static_files.py.
MEDIA_ROOT = DATA_DIR / "uploads"
NIGHTLY_BACKUPS = env.bool("CHROME_TABLE_NIGHTLY_BACKUPS", True)
IMPORT_IN_ANOTHER_PROCESS = False  # `up` turns it on, since its interpreter serves everyone.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # A refusal is a 422 and part of play, not something to warn the host about.
        "django.request": {"level": "ERROR"},
    },
}
