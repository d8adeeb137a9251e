"""Python for Windows, from conda-forge, cut down to what Twenties needs."""

import asyncio
import shutil
from dataclasses import dataclass
from pathlib import Path

import rattler

PLATFORM = "win-64"
#: The newest that runs under Wine 8, where the zip is tested.
SERIES = "3.11"
#: Packages that Python asks for, and of which nothing is carried.
NOT_CARRIED = ("ca-certificates", "tk", "tzdata", "vc")
_UNUSED = shutil.ignore_patterns(
    *("__pycache__", "test", "_*test*.pyd", "xxlimited*"),
    *("_tkinter.pyd", "tkinter", "idlelib", "turtledemo", "tcl*.dll", "tk*.dll"),
    *("distutils", "ensurepip", "lib2to3", "pydoc_data", "venv"),
)


@dataclass(frozen=True)
class Part:
    """Something that the zip carries."""

    name: str
    version: str
    licence: str


def add_python(folder: Path, licences: Path, scratch: Path) -> list[Part]:
    """Put python.exe and its library in `folder`, and their licences in `licences`."""
    prefix, unpacked = scratch / "prefix", scratch / "unpacked"
    parts = []
    for record in asyncio.run(_install(prefix, unpacked)):
        name = record.name.normalized
        if name not in NOT_CARRIED:
            parts.append(Part(name, str(record.version), record.license))
            texts = unpacked / f"{name}-{record.version}-{record.build}" / "info" / "licenses"
            # SQLite is in the public domain, and has none.
            if texts.exists():
                shutil.copytree(texts, licences / name)

    for name in ("DLLs", "Lib"):
        shutil.copytree(prefix / name, folder / name, ignore=_UNUSED)
    # Conda finds its libraries through the PATH. Beside python.exe, Windows finds them unaided.
    for path in [prefix / "python.exe", *prefix.glob("*.dll"), *prefix.glob("Library/bin/*.dll")]:
        if not _UNUSED(path.parent, [path.name]):
            shutil.copy(path, folder)
    # With this file, Python takes no notice of another Python's settings on the same computer.
    (folder / "python._pth").write_text("DLLs\nLib\nLib\\site-packages\n")
    return parts


async def _install(prefix: Path, unpacked: Path) -> list[rattler.RepoDataRecord]:
    records: list[rattler.RepoDataRecord] = await rattler.solve(
        ["conda-forge"], [f"python {SERIES}.*"], platforms=[PLATFORM, "noarch"]
    )
    await rattler.install(records, prefix, unpacked, platform=rattler.Subdir(PLATFORM), show_progress=False)
    return records
