from seeding.models.formats import SavedFormat
from seeding.models.history import HistoryImport, ImportedEvent, ImportedResult, NameMatch
from seeding.models.records import EventRecord
from seeding.models.rotations import SeatDraw
from seeding.models.tiers import TierCriteria

__all__ = [
    "EventRecord",
    "HistoryImport",
    "ImportedEvent",
    "ImportedResult",
    "NameMatch",
    "SavedFormat",
    "SeatDraw",
    "TierCriteria",
]
