from seeding.models.formats import SavedFormat
from seeding.models.history import HistoryImport, ImportedEvent, ImportedResult, NameMatch
from seeding.models.rotations import SeatDraw, SeatRepair
from seeding.models.stage_draws import StageDraw
from seeding.models.tiers import TierCriteria
from seeding.models.timetables import Timetable

__all__ = [
    "HistoryImport",
    "ImportedEvent",
    "ImportedResult",
    "NameMatch",
    "SavedFormat",
    "SeatDraw",
    "SeatRepair",
    "StageDraw",
    "TierCriteria",
    "Timetable",
]
