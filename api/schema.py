"""What the OpenAPI document says beyond each view's own description."""

from typing import Any

from django.utils.text import camel_case_to_spaces
from drf_spectacular.authentication import TokenScheme
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import ComponentRegistry

from api.access import Rule
from api.serializers.errors import ErrorSerializer

_USUAL_ERRORS = {
    "400": "The request is malformed or cannot be carried out.",
    "401": "The token is missing or unknown.",
    "403": "The caller lacks the right.",
    "404": "There is no such thing, or it has not been published.",
    "415": "The body is not JSON.",
    "429": "Too many requests in this minute.",
}


class HashedTokenScheme(TokenScheme):  # type: ignore[no-untyped-call]
    target_class = "api.callers.HashedTokenAuthentication"


class EndpointSchema(AutoSchema):
    """Groups operations by their view's module, and adds each one's access rule and the usual errors."""

    @property
    def _rule(self) -> Rule:
        rule: Rule = getattr(self.view, self.method.lower()).rule
        return rule

    def get_tags(self) -> list[str]:
        return [type(self.view).__module__.rpartition(".")[2].capitalize()]

    def get_operation_id(self) -> str:
        name = camel_case_to_spaces(type(self.view).__name__).removeprefix("one ")
        return f"{self.method.lower()} {name}".replace(" ", "_")

    def get_summary(self) -> str:
        return super().get_description().partition("\n")[0].removesuffix(".")

    def get_description(self) -> str:  # type: ignore[override]
        details = super().get_description().partition("\n")[2]
        return f"{details}\n\n{self._rule.needs}".strip()

    def get_auth(self) -> list[Any]:
        schemes = [scheme for scheme in super().get_auth() if scheme]
        return [*schemes, {}] if self._rule.is_public else schemes

    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: ComponentRegistry
    ) -> dict[str, Any] | None:
        operation = super().get_operation(path, path_regex, path_prefix, method, registry)
        if operation:
            error = self.resolve_serializer(ErrorSerializer, "response")
            content = {"application/json": {"schema": error.ref}}
            for status, meaning in _USUAL_ERRORS.items():
                operation["responses"].setdefault(status, {"description": meaning, "content": content})
        return operation
