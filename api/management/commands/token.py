from typing import Any

from django.utils.translation import gettext as _

from api.services.tokens import make_token
from tournaments.errors import Refusal
from tournaments.management.base import DataCommand
from tournaments.services.accounts import installation_owner


class Command(DataCommand):
    help = "Print a new API token with the rights of the installation's owner."

    def handle(self, *args: Any, **options: Any) -> None:
        owner = installation_owner()
        if owner is None:
            raise Refusal(
                _(
                    "This installation has no owner yet. Run “twenties serve” and open the link that it "
                    "prints to create the first account, or run “twenties serve --demo”."
                )
            )
        self.stdout.write(make_token(owner, _("Command line")))
