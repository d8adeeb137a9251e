from django.core.management.commands import migrate
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from tournaments import storage
from tournaments.management.base import DataCommand


class Command(DataCommand, migrate.Command):
    """Django's own command, which here first makes the data folder and refuses newer data."""

    def prepare(self) -> None:
        storage.open_data_folder()
        storage.refuse_newer(set(MigrationRecorder(connection).applied_migrations()))
