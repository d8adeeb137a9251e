"""The base of every view in the API."""

from collections.abc import Callable, Sequence
from functools import cached_property, wraps
from typing import Any, cast

from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _
from rest_framework.exceptions import NotAuthenticated, PermissionDenied
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from api.access import Rule
from api.callers import Caller
from api.models import Token
from tournaments.access import SUBJECTS, Rights, Scope, View
from tournaments.services.transactions import Actor

METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")
# Browsers never send cookies under "*", and Authorization is not listed, so other sites read as the public.
_CROSS_ORIGIN = {
    "Access-Control-Allow-Origin": "*",
    "Access-Control-Allow-Methods": "GET",
    "Access-Control-Allow-Headers": "If-None-Match",
    "Access-Control-Expose-Headers": "ETag",
}


class Endpoint(GenericAPIView[Any]):
    """Applies each method's rule from `api.access`.

    As on the pages, `<int:event>` reaches the method as an `Event`, and times are in its tournament's zone.
    """

    #: The caller's, in the tournament that the route is about.
    rights = Rights()
    scope: Scope | None = None

    @classmethod
    def rules(cls) -> dict[str, Rule]:
        return {name: getattr(cls, name.lower()).rule for name in METHODS if hasattr(cls, name.lower())}

    @classmethod
    def route(cls, wrapper: Callable[[View], View] = lambda view: view) -> View:
        """The view for a URL pattern. `access_rules` names each method's rule, `access_rule` the first's."""
        view, rules = wrapper(cls.as_view()), cls.rules()
        is_open = "GET" in rules and rules["GET"].is_public

        @wraps(view)
        def routed(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
            with timezone.override(None):
                response = view(request, **arguments)
            response.setdefault("Cache-Control", "private, no-store")
            if is_open and request.method in ("GET", "HEAD", "OPTIONS"):
                for name, value in _CROSS_ORIGIN.items():
                    response[name] = value
            return response

        names = {method: rule.name for method, rule in rules.items()}
        vars(routed).update(access_rule=next(iter(names.values())), access_rules=names)
        return routed

    @cached_property
    def caller(self) -> Caller:
        return Caller(self.request.user, cast(Token | None, self.request.auth))

    @property
    def actor(self) -> Actor:
        return self.caller.actor

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if rule := self.rules().get("GET" if request.method == "HEAD" else str(request.method)):
            self._admit(rule)

    def _admit(self, rule: Rule) -> None:
        if not rule.is_public and not self.caller.user.is_authenticated:
            raise NotAuthenticated(_("Send a token in the header “Authorization: Token …”, or sign in."))
        # DRF passes this same dictionary on to the method.
        for key in self.kwargs.keys() & SUBJECTS.keys():
            self.kwargs[key] = get_object_or_404(SUBJECTS[key], pk=self.kwargs[key])
            self.scope = scope = Scope.of(self.kwargs[key])
            self.rights = self.caller.rights_in(scope.tournament)
            if not (scope.is_public or self.rights.score):
                raise Http404
            timezone.activate(scope.tournament.zone)
        if rule.allows and not rule.allows(self.caller, self.rights):
            raise PermissionDenied(str(rule.needs))

    def options(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Response:
        return Response(status=204)

    def get_serializer_context(self) -> dict[str, Any]:
        return {"request": self.request, "event": self.scope and self.scope.event, "rights": self.rights}

    def read(self, serializer: type[BaseSerializer[Any]], *, partial: bool = False) -> Any:
        """The request's body, checked."""
        reader = serializer(data=self.request.data, partial=partial, context=self.get_serializer_context())
        reader.is_valid(raise_exception=True)
        return reader.validated_data

    def answer(self, serializer: type[BaseSerializer[Any]], subject: object, status: int = 200) -> Response:
        return Response(serializer(subject, context=self.get_serializer_context()).data, status)

    def afresh(self, serializer: type[BaseSerializer[Any]], subject: Model, status: int = 200) -> Response:
        """Answer with `subject` as a service has left it in the database."""
        subject.refresh_from_db()
        return self.answer(serializer, subject, status)

    def page(self, serializer: type[BaseSerializer[Any]], rows: QuerySet[Any] | Sequence[Any]) -> Response:
        """The part of `rows` that the query's filters and paging ask for."""
        # DRF's filters and pages take a list too, although its type stubs say otherwise.
        shown = self.paginate_queryset(self.filter_queryset(cast(QuerySet[Any], rows)))
        context = self.get_serializer_context()
        return self.get_paginated_response(serializer(shown, many=True, context=context).data)
