from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments.models.events import Event
from tournaments.models.players import Player
from tournaments.models.revised import Revised
from tournaments.names import fold


class EntrantManager(models.Manager["Entrant"]):
    def get_queryset(self) -> models.QuerySet["Entrant"]:
        # An entrant has no name without its players.
        return super().get_queryset().select_related("player", "partner")

    def ready(self) -> models.QuerySet["Entrant"]:
        """Those who can be drawn: confirmed, not known to be absent, and with a partner if they need one."""
        confirmed = self.filter(status=Entrant.Status.CONFIRMED).exclude(attendance=Entrant.Attendance.ABSENT)
        return confirmed.exclude(event__category=Event.Category.DOUBLES, partner=None, stand_in=False)


class Entrant(Revised):
    """A player or a doubles team in an event."""

    class Status(models.TextChoices):
        CONFIRMED = "confirmed", _("Confirmed")
        WAITLISTED = "waitlisted", _("Waitlisted")
        WITHDRAWN = "withdrawn", _("Withdrawn")
        DISQUALIFIED = "disqualified", _("Disqualified")

    class Attendance(models.TextChoices):
        EXPECTED = "expected", _("Expected")
        CHECKED_IN = "checked_in", _("Checked in")
        ABSENT = "absent", _("No-show")

    event = models.ForeignKey(Event, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField(_("number"))
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entries")
    partner = models.ForeignKey(
        Player, models.RESTRICT, null=True, blank=True, related_name="partner_entries"
    )
    team_name = models.CharField(_("team name"), max_length=150, blank=True)
    status = models.CharField(_("status"), max_length=16, choices=Status, default=Status.CONFIRMED)
    attendance = models.CharField(max_length=16, choices=Attendance, default=Attendance.EXPECTED)
    paid = models.BooleanField(_("paid"), default=False)
    note = models.TextField(_("note"), blank=True)
    prize_groups = models.JSONField(_("prize groups"), default=list, blank=True)
    rating = models.FloatField(_("rating"), null=True, blank=True)
    tier = models.PositiveSmallIntegerField(_("tier"), null=True, blank=True)
    # For a draw made elsewhere: their pool in the first stage, as the entry list names it.
    pool = models.CharField(_("pool"), max_length=40, blank=True)
    # Rough placings, for someone whom past results do not describe.
    level = models.CharField(max_length=16, blank=True)
    as_strong_as = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")
    wildcard = models.BooleanField(default=False)
    stand_in = models.BooleanField(_("unranked stand-in"), default=False)
    # For someone who cannot move between tables. Their opponents come to them.
    fixed_table = models.PositiveSmallIntegerField(_("stays at table"), null=True, blank=True)

    objects = EntrantManager()

    class Meta:
        ordering = ["event_id", "number"]
        constraints = [
            models.UniqueConstraint(fields=["event", "number"], name="one_entrant_a_number"),
            models.CheckConstraint(condition=~models.Q(partner=models.F("player")), name="two_partners"),
        ]

    def __str__(self) -> str:
        return f"{self.name} (#{self.number})"

    @property
    def has_left(self) -> bool:
        return self.status in (self.Status.WITHDRAWN, self.Status.DISQUALIFIED)

    @property
    def players(self) -> list[Player]:
        return [self.player, self.partner] if self.partner else [self.player]

    @property
    def needs_partner(self) -> bool:
        entered = self.status in (self.Status.CONFIRMED, self.Status.WAITLISTED)
        return entered and self.partner is None and not self.stand_in and self.event.is_doubles

    @property
    def hidden(self) -> bool:
        return any(player.hidden for player in self.players)

    @property
    def name(self) -> str:
        """For organisers and scorekeepers. Anything the public can see uses `public_name`."""
        return self.team_name or " / ".join(player.name for player in self.players)

    @property
    def public_name(self) -> str:
        # A team's own name may well contain the name that is hidden.
        return " / ".join(player.public_name for player in self.players) if self.hidden else self.name

    @property
    def towns(self) -> str:
        return " / ".join(dict.fromkeys(player.town for player in self.players if player.town))

    @property
    def club(self) -> str:
        """A team has none if its two players are from different ones."""
        clubs = {fold(player.club): player.club for player in reversed(self.players) if player.club}
        return clubs.popitem()[1] if len(clubs) == 1 else ""

    @property
    def search_text(self) -> str:
        return " ".join([self.team_name, *(f"{player.name} {player.town}" for player in self.players)])
