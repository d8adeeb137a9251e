"""The base of every command that uses the data folder."""

import sqlite3
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseFailure

from tournaments import storage
from tournaments.errors import Refusal


class DataCommand(BaseCommand):
    """Opens the data folder and migrates before `handle`. A `Refusal` ends it with status 2."""

    requires_system_checks = []
    suppressed_base_arguments = {"--settings", "--pythonpath", "--no-color", "--force-color", "--verbosity"}

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        # Listed here for --help. It is read by config.cli, before the settings are.
        parser.add_argument("--data-dir", metavar="DIR", help="the folder for the database and its snapshots")
        return parser

    def prepare(self) -> None:
        storage.open_data_folder()
        storage.migrate()

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise CommandError(str(refusal), returncode=2) from refusal
        except (DatabaseFailure, sqlite3.Error, OSError) as error:
            if cause := storage.explain(error):
                raise CommandError(cause) from error
            raise
