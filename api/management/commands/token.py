from typing import Any

from django.utils.translation import gettext as _

from api.services.tokens import make_token
from tournaments.management.base import DataCommand
from tournaments.staff.services.accounts import installation_owner, no_owner_yet


class Command(DataCommand):
    help = "Print a new API token with the rights of the installation's owner."

    def handle(self, *args: Any, **options: Any) -> None:
        owner = installation_owner()
        if owner is None:
            raise no_owner_yet()
        self.stdout.write(make_token(owner, _("Command line")))
