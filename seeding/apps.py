from django.apps import AppConfig
from django.utils.module_loading import import_string

from tournaments.signals import merging, naming


class SeedingConfig(AppConfig):
    name = "seeding"

    def ready(self) -> None:
        # Named, not imported, because services cannot load before the models have.
        merging.connect(import_string("seeding.ratings.services.name_matches.keep_past_names"))
        naming.connect(import_string("seeding.ratings.services.name_links.store_links"))
