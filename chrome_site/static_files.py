"""The static files that `up` serves: compressed beforehand, and with a hash in their names."""

import hashlib
import shutil
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.files import locks
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage

# Django's own pattern for imports also takes the type comments in htmx's extensions for files.
_IMPORT = (
    r"(?P<matched>(?P<keyword>\b(?:from|import)\s*\(?)"
    r"""["'](?P<url>\.\.?/[^"']+\.js)["'])"""
)


class HashedModules(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """A module's imports name hashed files too, so modules must not import in a circle."""

    patterns = (
        *CompressedManifestStaticFilesStorage.patterns,
        ("*.js", [(_IMPORT, '%(keyword)s"%(url)s"')]),
    )
    max_post_process_passes = 20  # Each pass settles one more level of imports.


def serve_collected() -> None:
    """Call it before the server is built. It collects the files only if they have changed."""
    root = Path(settings.DATA_DIR) / "static"
    settings.STATIC_ROOT = root
    settings.STORAGES["staticfiles"] = {"BACKEND": f"{__name__}.{HashedModules.__name__}"}
    settings.WHITENOISE_USE_FINDERS = False
    finished = root / f"collected-{digest_of_sources()}"
    # A site's processes share its data folder, and may start together.
    with root.with_suffix(".lock").open("w") as lock:
        locks.lock(lock, locks.LOCK_EX)
        if not finished.exists():
            shutil.rmtree(root, ignore_errors=True)
            call_command("collectstatic", interactive=False, verbosity=0)
            finished.touch()


@cache
def digest_of_sources() -> str:
    """Of their contents. Their dates can go back, with an older version or the clock."""
    sources = {
        storage.path(name): name
        for finder in finders.get_finders()
        for name, storage in finder.list([])
    }
    digest = hashlib.sha256()
    for path, name in sorted(sources.items()):
        digest.update(name.encode() + hashlib.sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()
