from tournaments.models.audit import AuditEntry
from tournaments.models.entrants import Entrant
from tournaments.models.events import Colour, Event
from tournaments.models.games import Game, Match, Side
from tournaments.models.imports import EntryImport, Upload
from tournaments.models.installation import Installation
from tournaments.models.invitations import Invitation
from tournaments.models.jobs import Job
from tournaments.models.players import Organisation, Player
from tournaments.models.stages import Pool, Seat, Stage
from tournaments.models.submissions import Submission
from tournaments.models.tournaments import Role, Tournament

__all__ = [
    "AuditEntry",
    "Colour",
    "Entrant",
    "EntryImport",
    "Event",
    "Game",
    "Installation",
    "Invitation",
    "Job",
    "Match",
    "Organisation",
    "Player",
    "Pool",
    "Role",
    "Seat",
    "Side",
    "Stage",
    "Submission",
    "Tournament",
    "Upload",
]
