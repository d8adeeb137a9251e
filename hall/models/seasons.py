"""Seasons belong to `results`. This app's first migration, which cannot change, looks for their default here."""

from results.models import default_scale

__all__ = ["default_scale"]
