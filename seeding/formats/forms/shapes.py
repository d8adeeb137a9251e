"""The shapes of bracket that the editor offers, each as the settings that make it."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from seeding.formats.engine.formats import StagePlan

#: But for "plain", each is named for the setting that it turns on. The last that is on describes a plan.
SHAPES = {
    "plain": _("with no third-place match"),
    "third_place": _("with a third-place match"),
    "placement": _("with losers playing on for every place"),
    "page": _("as a Page playoff"),
}
SHAPE_SETTINGS = [name for name in SHAPES if name != "plain"]


def shape_of(plan: StagePlan) -> str:
    return next((name for name in reversed(SHAPE_SETTINGS) if getattr(plan, name)), "plain")


def shape_settings(shape: str) -> dict[str, Any]:
    return {name: name == shape for name in SHAPE_SETTINGS}
