from django.apps import AppConfig
from django.db.models.signals import post_migrate
from django.utils.module_loading import import_string

from scoring.signals import result_changed
from tournaments.signals import settling


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        # Named, not imported, because services cannot load before the models have.
        settling.connect(import_string("play.day.reconcile.reconcile"))
        result_changed.connect(import_string("play.day.results.follow_result"))
        post_migrate.connect(import_string("play.day.records.store_missing_records"), sender=self)
