"""The `twenties` command."""

import argparse
import os
import sys

from django.core.management import execute_from_command_line


def main() -> None:
    # The settings need the data folder before any command parses its own options.
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir")
    options, rest = parser.parse_known_args()
    if options.data_dir:
        os.environ["TWENTIES_DATA_DIR"] = options.data_dir
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    execute_from_command_line([sys.argv[0], *rest])
