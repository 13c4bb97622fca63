"""Reading the settings that a host gives, and refusing a wrong one by name."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured


def data_dir(project: Path) -> Path:
    in_checkout = (project / "manage.py").exists()
    default = project / "data" if in_checkout else Path.home() / ".chrome-table"
    path = Path(os.environ.get("CHROME_TABLE_DATA_DIR") or default).expanduser().resolve()
    try:
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as fault:
        raise ImproperlyConfigured(
            f"CHROME_TABLE_DATA_DIR: cannot use {path} ({fault.strerror})."
        ) from None
    return path


def secret_key(directory: Path) -> str:
    """The site's key, generated on first use. Linking makes two first starts agree on one."""
    path = directory / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=directory) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def public_url() -> str:
    url = os.environ.get("CHROME_TABLE_URL", "").strip().rstrip("/")
    parts = urlsplit(url)
    if url and (parts.scheme not in ("http", "https") or not parts.hostname or parts.path):
        raise ImproperlyConfigured(
            f"CHROME_TABLE_URL is {url!r}. Give a scheme and a host with no path, "
            "such as https://table.example.org."
        )
    return url


def as_host(name: str) -> str:
    """A host name or address as it stands in a URL."""
    return f"[{name}]" if ":" in name else name
