from seeding.models.timetables import Timetable

__all__ = ["Timetable"]
