"""Who may use which route. Every method of an endpoint states its rule with one of the decorators here.

The rules are those of the pages, under the same names, less whatever a token's scope takes away.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from api.callers import Caller
from tournaments.access import Rights

Method = TypeVar("Method", bound=Callable[..., Any])


@dataclass(frozen=True)
class Rule:
    """Whatever the rule, something unpublished does not exist for anyone outside its tournament."""

    name: str
    #: Shown in the schema, and to whoever is turned away.
    needs: Promise
    #: None where the public is let in.
    allows: Callable[[Caller, Rights], bool] | None = None

    @property
    def is_public(self) -> bool:
        return self.allows is None

    def __call__(self, method: Method) -> Method:
        vars(method)["rule"] = self
        return method


anyone = Rule("anyone", _("Needs no token."))
published = Rule("published", _("Needs no token once it is published."))
signed_in = Rule(
    "signed_in",
    _("Needs an organiser’s token that is not limited to one tournament."),
    lambda caller, rights: caller.has_whole_account,
)
scorekeeper = Rule(
    "scorekeeper", _("Needs a scorekeeper of this tournament."), lambda caller, rights: rights.score
)
corrector = Rule(
    "corrector",
    _("Needs someone who may correct results in this tournament."),
    lambda caller, rights: rights.correct,
)
organiser = Rule(
    "organiser", _("Needs an organiser of this tournament."), lambda caller, rights: rights.organise
)
