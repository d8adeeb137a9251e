"""Seasons belong to `results`. A released migration of this app looks for their default scale here."""

from results.models import default_scale

__all__ = ["default_scale"]
