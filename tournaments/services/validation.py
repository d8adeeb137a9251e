"""Holding a model's own rules in a service, whoever calls it."""

import datetime
from collections.abc import Mapping
from typing import Any

from django.core.exceptions import NON_FIELD_ERRORS, ValidationError
from django.db.models import DateField, Field, Model
from django.utils.translation import gettext as _

from tournaments.errors import Refusal

YEARS = range(1800, 3000)


def check_year(moment: datetime.date) -> None:
    """Near the ends of the calendar, a time cannot be moved to another zone or day."""
    if moment.year not in YEARS:
        message = _("Give a year from %(first)d to %(last)d.") % {"first": YEARS[0], "last": YEARS[-1]}
        raise ValidationError(message)


def _check_years(instance: Model) -> None:
    for field in instance._meta.fields:
        if isinstance(field, DateField) and (moment := getattr(instance, field.name)):
            try:
                check_year(moment)
            except ValidationError as error:
                raise ValidationError({field.name: error}) from None


def validate(instance: Model) -> None:
    """Refuse what the fields and constraints of a model do not allow, and dates in impossible years."""
    try:
        instance.full_clean()
        _check_years(instance)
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
