from hall.models.clocks import Clock
from hall.models.screens import Panel, Screen
from hall.models.seasons import Season

__all__ = ["Clock", "Panel", "Screen", "Season"]
