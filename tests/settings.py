import atexit
import os
import shutil
import tempfile
import uuid

_data_dir = tempfile.mkdtemp(prefix="chrome-table-tests-")
atexit.register(shutil.rmtree, _data_dir, ignore_errors=True)
for _name in ("CHROME_TABLE_URL", "EMAIL_URL"):
    os.environ.pop(_name, None)
os.environ["CHROME_TABLE_DATA_DIR"] = _data_dir
os.environ["CHROME_TABLE_REDIS_PREFIX"] = f"test-{uuid.uuid4().hex}"

from chrome_site.settings import *  # noqa: E402, F403
from chrome_site.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production, so that tests with threads meet the real locking.
    DATABASES["default"]["TEST"] = {"NAME": f"{_data_dir}/test.sqlite3"}
