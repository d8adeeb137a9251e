from django.apps import AppConfig
from django.utils.module_loading import import_string

from scoring.signals import consequences_wanted, result_changed
from tournaments.signals import merging, renumbered


class SeedingConfig(AppConfig):
    name = "seeding"

    def ready(self) -> None:
        # Named, not imported, because services cannot load before the models have.
        result_changed.connect(import_string("seeding.services.schedules.knockouts.follow_result"))
        result_changed.connect(import_string("seeding.services.schedules.timetable.follow_clearing"))
        consequences_wanted.connect(import_string("seeding.services.advancing.consequences.consequences_in"))
        renumbered.connect(import_string("seeding.services.changes.renumbering.follow_renumbering"))
        merging.connect(import_string("seeding.services.ratings.name_matches.keep_past_names"))
