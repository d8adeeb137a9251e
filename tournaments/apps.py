from importlib import import_module

from django.apps import AppConfig
from django.utils import translation

from tournaments import messages


class TournamentsConfig(AppConfig):
    name = "tournaments"

    def ready(self) -> None:
        messages.install(translation)
        import_module("tournaments.sign_ups.receivers")
