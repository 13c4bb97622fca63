"""A real site's settings, with one more script, as a later version would have."""

from chrome_site.settings import DATA_DIR, STATICFILES_DIRS
from tests.site_settings import *  # noqa: F403

_later = DATA_DIR / "later"
_later.mkdir(exist_ok=True)
(_later / "new.js").write_text("export {};")
STATICFILES_DIRS.append(_later)
