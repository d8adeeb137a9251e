"""The refusals that a client must tell apart. Each `code` is part of the API."""

from tournaments.errors import Refusal


class ReportRefused(Refusal):
    code = "refused"


class Impossible(ReportRefused):
    code = "impossible"


class KeyReused(ReportRefused):
    """The key belongs to a report that says something else."""

    code = "key_reused"


class GameRetired(ReportRefused):
    """The pairing has changed. The report may still be a true score, so the client keeps it."""

    code = "retired"


class StageClosed(ReportRefused):
    """The stage is locked or not yet published. The same report may be accepted later."""

    code = "closed"


class NotAllowed(ReportRefused):
    code = "not_allowed"
