from tournaments.models.audit import AuditEntry
from tournaments.models.entrants import Entrant
from tournaments.models.entry_sheets import EntrySheet, ListedEntry, ListedPerson
from tournaments.models.events import Colour, Event
from tournaments.models.games import Game, Match, Side
from tournaments.models.imports import EntryImport, Upload
from tournaments.models.installation import Installation
from tournaments.models.invitations import Invitation
from tournaments.models.jobs import Job
from tournaments.models.mail import Mail
from tournaments.models.players import Organisation, Player, WithheldRecord
from tournaments.models.sign_ups import Answer, Applicant, EntryTerms, EventChoice, Question, SignUp
from tournaments.models.stages import Pool, Seat, Stage
from tournaments.models.submissions import Submission
from tournaments.models.tournaments import Role, Tournament

__all__ = [
    "Answer",
    "Applicant",
    "AuditEntry",
    "Colour",
    "Entrant",
    "EntryImport",
    "EntrySheet",
    "EntryTerms",
    "Event",
    "EventChoice",
    "Game",
    "Installation",
    "Invitation",
    "Job",
    "ListedEntry",
    "ListedPerson",
    "Mail",
    "Match",
    "Organisation",
    "Player",
    "Pool",
    "Question",
    "Role",
    "Seat",
    "Side",
    "SignUp",
    "Stage",
    "Submission",
    "Tournament",
    "Upload",
    "WithheldRecord",
]
