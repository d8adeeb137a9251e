"""The moments at which a snapshot is taken unasked."""

from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.models.signals import pre_migrate
from django.dispatch import receiver

from exchange.services import snapshots
from tournaments.models import Installation
from tournaments.signals import before_big_change


@receiver(before_big_change)
def snapshot_before_big_change(reason: str, **details: Any) -> None:
    # Inside a transaction the change can still be rolled back, and a copy would lack what led up to it.
    if not connection.in_atomic_block:
        snapshots.try_snapshot(reason)


@receiver(pre_migrate)
def snapshot_before_migration(sender: AppConfig, plan: list[Any] | None = None, **details: Any) -> None:
    # The signal is sent once for each app that has models.
    upgrading = plan and sender.label == "tournaments" and snapshots.are_possible()
    if upgrading and Installation._meta.db_table in connection.introspection.table_names():
        snapshots.take_snapshot("Before upgrading")
