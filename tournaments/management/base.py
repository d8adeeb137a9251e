"""The bases of Twenties' own commands."""

import sqlite3
from importlib.metadata import version
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import Error as DatabaseFailure

from tournaments import storage
from tournaments.errors import Refusal
from tournaments.sheets import SheetError, arguments

BAD_INPUT = 2


class Error(CommandError):
    """Django prints the name of the class before the message."""


class PlainCommand(BaseCommand):
    """Shows none of Django's own options. A `Refusal` or a faulty file ends it with status 2."""

    requires_system_checks = []
    suppressed_base_arguments = {
        *("--settings", "--pythonpath", "--no-color", "--force-color"),
        *("--verbosity", "--traceback", "--version"),
    }

    def get_version(self) -> str:
        return version("twenties")

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        return super().create_parser(settings.COMMAND, subcommand, **kwargs)

    def prepare(self) -> None:
        """Whatever must come before `handle`."""

    def execute(self, *args: Any, **options: Any) -> str | None:
        try:
            self.prepare()
            return super().execute(*args, **options)
        except Refusal as refusal:
            raise Error(str(refusal), returncode=BAD_INPUT) from refusal
        except SheetError as error:
            raise Error(arguments.explain(error), returncode=BAD_INPUT) from error
        except (DatabaseFailure, sqlite3.Error, OSError) as error:
            if cause := storage.explain(error):
                raise Error(cause) from error
            raise


class DataCommand(PlainCommand):
    """Opens the data folder and migrates before `handle`."""

    def create_parser(self, prog_name: str, subcommand: str, **kwargs: Any) -> CommandParser:
        parser = super().create_parser(prog_name, subcommand, allow_abbrev=False, **kwargs)
        # Listed here for --help. It is read by config.cli, before the settings are.
        parser.add_argument("--data-dir", metavar="DIR", help="the folder for the database and its snapshots")
        return parser

    def prepare(self) -> None:
        storage.open_data_folder()
        storage.migrate()
