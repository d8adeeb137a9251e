from scoring.models.devices import Device, WrongCode
from scoring.models.links import PrivateLink
from scoring.models.reports import Dispute, Report, Result
from scoring.models.shootouts import Shootout, ShootoutPlace

__all__ = ["Device", "Dispute", "PrivateLink", "Report", "Result", "Shootout", "ShootoutPlace", "WrongCode"]
