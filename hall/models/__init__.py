from hall.models.clocks import Clock
from hall.models.logos import Logo
from hall.models.paper import PrintedCard
from hall.models.screens import Panel, Screen

__all__ = ["Clock", "Logo", "Panel", "PrintedCard", "Screen"]
