"""Write this version's sample database and archive, which every later version must still open.

Run it once for each release, as `python3 run.py -m tests.exchange.make_samples`, and commit what it writes.
"""

import importlib
import os
import tempfile
import tomllib

import django

from tests.harness.processes import ROOT


def main() -> None:
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    samples = ROOT / "tests" / "samples" / version
    samples.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        for name in ("DATABASE_URL", "REDIS_URL"):
            os.environ.pop(name, None)
        os.environ.update(TWENTIES_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="config.settings")
        django.setup()
        # It uses models, so it can be imported only now.
        files = importlib.import_module("tests.builders.eventful").sample_files()
    for name, content in files.items():
        (samples / name).write_bytes(content)
    print(f"Wrote {samples.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
