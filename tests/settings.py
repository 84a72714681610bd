"""The real settings, in a data folder that is thrown away."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="yooloo-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
# DATABASE_URL stays: it chooses the database to test on.
for _name in [name for name in os.environ if name.startswith("YOOLOO_")] + [
    "REDIS_URL",
    "EMAIL_URL",
]:
    os.environ.pop(_name, None)
# Workers inherit this from the process that starts them.
READY_MADE = os.environ.setdefault("TESTS_READY_MADE", f"{_folder}/ready-made")
os.environ["YOOLOO_DATA_DIR"] = _folder
os.environ["YOOLOO_SECRET_KEY"] = "the same key every time, so that deals and bots are seeded too"

from yooloo_site.settings import *  # noqa: E402, F403
from yooloo_site.settings import DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads and server processes can share it.
    DATABASES["default"]["TEST"] = {"NAME": f"{_folder}/test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

PASSWORD_HASHERS = ["tests.hashers.CheapHasher"]
# Static files are collected and served by the real server of the browser tests.
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
