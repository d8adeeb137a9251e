"""Where the data is kept when no folder is named.

On Windows that is not the usual place for a program's data. The Microsoft Store's Python quietly redirects
it to a folder that is deleted when that Python is uninstalled (github.com/python/cpython/issues/95029).
"""

import sys
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

DATABASE = "twenties.sqlite3"
_IN_THE_STORE = "Packages/PythonSoftwareFoundation.Python.*/LocalCache/Local/twenties/twenties"


def usual_data_folder() -> Path:
    if sys.platform == "win32":
        return folder_on_windows(Path.home(), user_data_path())
    return user_data_path("twenties")


def keep_usual_folder_safe() -> None:
    if sys.platform == "win32":
        move_out_of_the_store(Path.home(), user_data_path())


def folder_on_windows(home: Path, app_data: Path) -> Path:
    """The user's own folder, unless only one that version 0.1.0 used has a database."""
    own = _own(home)
    # The Store's Python sees its folder in both places, so its real one goes first and wins the tie.
    older = [*app_data.glob(_IN_THE_STORE), app_data / "twenties" / "twenties"]
    in_use = [folder for folder in older if (folder / DATABASE).exists()]
    return own if (own / DATABASE).exists() or not in_use else max(in_use, key=_last_written)


def move_out_of_the_store(home: Path, app_data: Path) -> None:
    folder = folder_on_windows(home, app_data)
    if folder.is_relative_to(app_data / "Packages"):
        # Windows refuses while the data is in use. It is then found where it is, and moved next time.
        with suppress(OSError):
            folder.rename(_own(home))


def _own(home: Path) -> Path:
    return home / "Twenties data"


def _last_written(folder: Path) -> float:
    return max(path.stat().st_mtime for path in folder.glob(f"{DATABASE}*"))
