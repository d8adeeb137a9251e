"""The `twenties` command."""

import argparse
import gc
import io
import os
import sys
from importlib.metadata import version

import django
from django.conf import settings
from django.core.management import execute_from_command_line, get_commands, load_command_class

from config.data_folder import keep_usual_folder_safe

#: Those that `help` lists. Django's own work too.
COMMANDS = (
    *("serve", "backup", "restore", "recover", "token"),
    *("archive", "unarchive", "seat", "standings", "simulate"),
)
#: The status that shells give a program which Ctrl+C has stopped.
INTERRUPTED = 130


def overview() -> str:
    django.setup()
    apps = get_commands()
    lines = [f"  {name:<11}{load_command_class(apps[name], name).help}" for name in COMMANDS]
    usage = f"{settings.COMMAND} COMMAND --help explains each. Django's commands work too."
    return "\n".join([f"Twenties {version('twenties')}", "", *lines, "", usage])


def main() -> None:
    # Loading Django and migrating make many objects and little garbage.
    gc.set_threshold(20_000)

    # The settings need these before any command parses its own options.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    parser.add_argument("--lan", action="store_true")
    options, rest = parser.parse_known_args()
    if options.data_dir:
        os.environ["TWENTIES_DATA_DIR"] = options.data_dir
    if rest[:1] == ["serve"] and not os.environ.get("TWENTIES_DATA_DIR"):
        keep_usual_folder_safe()
    if options.lan:
        os.environ["TWENTIES_LAN"] = "1"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

    # Output that Windows redirects would otherwise fail on most of the world's names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    if rest in ([], ["help"], ["--help"], ["-h"]):
        print(overview())
    elif rest in (["version"], ["--version"]):
        print(version("twenties"))
    else:
        try:
            execute_from_command_line([sys.argv[0], *rest])
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)
