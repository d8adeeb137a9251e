from django.apps import AppConfig
from django.utils.module_loading import import_string

from scoring.signals import result_changed
from tournaments.signals import renumbered


class PlayConfig(AppConfig):
    name = "play"

    def ready(self) -> None:
        # Named, not imported, because services cannot load before the models have.
        result_changed.connect(import_string("play.schedules.knockouts.follow_result"))
        result_changed.connect(import_string("play.schedules.timetable.follow_clearing"))
        renumbered.connect(import_string("play.changes.services.renumbering.follow_renumbering"))
