"""Holding a model's own rules in a service, whoever calls it."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import Field, Model

from tournaments.errors import Refusal


def validate(instance: Model) -> None:
    """Refuse what the fields and constraints of a model do not allow."""
    try:
        instance.full_clean()
    except ValidationError as error:
        field, messages = next(iter(error.message_dict.items()))
        raise Refusal(messages[0], field=None if field == NON_FIELD_ERRORS else field) from None


def assign(instance: Model, values: Mapping[str, Any]) -> str:
    """Set fields, and name those that changed, for the audit log. Empty if none did."""
    changed = []
    for name, value in values.items():
        field = instance._meta.get_field(name)
        if isinstance(field, Field) and getattr(instance, name) != value:
            setattr(instance, name, value)
            changed.append(str(field.verbose_name))
    return ", ".join(changed)
