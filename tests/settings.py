"""The real settings, in a scratch folder and with quick passwords."""

import atexit
import os
import shutil
import tempfile
from urllib.parse import urlsplit

_folder = tempfile.mkdtemp(prefix="twenties-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["TWENTIES_DATA_DIR"] = _folder
os.environ["TWENTIES_HOSTS"] = "hall.test,testserver"
# No test may write to a real person.
os.environ.pop("EMAIL_URL", None)
# NumPy's spare threads would only spin, beside the other processes of the run.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
if redis_url := os.environ.get("REDIS_URL"):
    # Each process of a parallel run has a database of its own, and so needs a queue of its own.
    _number = os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw")
    os.environ["REDIS_URL"] = urlsplit(redis_url)._replace(path=f"/{_number}").geturl()

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES, MIDDLEWARE  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client begins by listing all the static files.
WHITENOISE_AUTOREFRESH = True
# It would pass off a bug as a race. Its own tests put it back.
MIDDLEWARE.remove("config.middleware.DeletedMeanwhile")

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads lock as they do in use. Only the wait for the disk is dropped.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
