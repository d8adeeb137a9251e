from django.apps import AppConfig
from django.utils.module_loading import import_string

from scoring.signals import consequences_wanted, result_changed
from tournaments.signals import renumbered


class SeedingConfig(AppConfig):
    name = "seeding"

    def ready(self) -> None:
        # Named, not imported, because services cannot load before the models have.
        result_changed.connect(import_string("seeding.services.knockouts.follow_result"))
        result_changed.connect(import_string("seeding.services.timetable.follow_clearing"))
        consequences_wanted.connect(import_string("seeding.services.consequences.consequences_in"))
        renumbered.connect(import_string("seeding.services.renumbering.follow_renumbering"))
