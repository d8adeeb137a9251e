"""What is wrong with a file of past results. A text about a cell follows that cell’s value."""

from tournaments.messages import MessageType

TWO_SPELLINGS = MessageType(
    "history.two_spellings",
    "“%(one)s” and “%(other)s” on %(date)s are read as two events. If they are one, spell them alike.",
)
NO_EVENT = MessageType(
    "history.no_event", "no column is headed “%(column)s”, so the results belong to no event."
)
UNPLACED_ROWS = MessageType(
    "history.unplaced_rows", "%(event)s: rows left out for having no place: %(list)s."
)
REPEATED = MessageType(
    "history.repeated", "%(event)s lists %(list)s twice. Each name is taken as one person."
)
EMPTY_EVENTS = MessageType("history.empty_events", "Left out, with no places or pool scores: %(events)s.")
NO_RESULTS = MessageType("history.no_results", "no row has a place, or games and points.")
NO_PLAYER_COLUMN = MessageType(
    "history.no_player_column", "no column is headed “player”. Add that heading or choose the column."
)
NOT_A_DATE = MessageType("history.not_a_date", "is not a date.")
NO_DATE = MessageType("history.no_date", "the date is missing.")
NO_TOURNAMENT = MessageType("history.no_tournament", "the tournament's name is missing.")
LONG_TOURNAMENT = MessageType("history.long_tournament", "is longer than 150 characters.")
LONG_CLASS = MessageType("history.long_class", "is longer than 60 characters.")
NO_PLAYER = MessageType("history.no_player", "the player's name is missing.")
NOT_A_SIDE = MessageType("history.not_a_side", "is not one player or a pair.")
LONG_NAME = MessageType("history.long_name", "is longer than %(most)s characters.")
OUT_OF_RANGE = MessageType("history.out_of_range", "is not a number from 0 to %(most)d.")

BROKEN_JSON = MessageType("history.broken_json", "the JSON is damaged or cut short. Download it again.")
NCA_FILE_MISSING = MessageType(
    "history.nca_file_missing", "the NCA’s data comes in two files, and this lacks %(files)s. Give both."
)
NCA_FIELD = MessageType("history.nca_field", "“%(field)s” is wrong or missing in the record with id %(id)s.")
NCA_ORPHANS = MessageType(
    "history.nca_orphans",
    "%(count)d result is of an event that tournaments.json lacks, and was left out.",
    plural="%(count)d results are of events that tournaments.json lacks, and were left out.",
)
NCA_CLASSES = MessageType(
    "history.nca_classes",
    "The NCA’s data names no tiers. Classes are suggested from events’ names and strength. Check them.",
)
