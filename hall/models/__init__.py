from hall.models.clocks import Clock
from hall.models.paper import PrintedCard
from hall.models.screens import Panel, Screen

__all__ = ["Clock", "Panel", "PrintedCard", "Screen"]
