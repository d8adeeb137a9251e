"""The `twenties` command."""

import argparse
import io
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # The settings need these before any command parses its own options.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    parser.add_argument("--lan", action="store_true")
    options, rest = parser.parse_known_args()
    if options.data_dir:
        os.environ["TWENTIES_DATA_DIR"] = options.data_dir
    if options.lan:
        os.environ["TWENTIES_LAN"] = "1"
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

    # Output that Windows redirects would otherwise fail on most of the world's names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", line_buffering=True)
    execute_from_command_line([sys.argv[0], *rest])
