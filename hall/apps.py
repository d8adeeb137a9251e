from django.apps import AppConfig
from django.conf import settings
from django.utils.module_loading import import_string

from tournaments.signals import changed


class HallConfig(AppConfig):
    name = "hall"

    def ready(self) -> None:
        # Named, not imported, so that commands on a laptop do not wait for the Redis client to load.
        if settings.REDIS_URL:
            changed.connect(import_string("hall.live.relay.relay_change"))
