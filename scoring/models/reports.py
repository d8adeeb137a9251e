from typing import Any

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from scoring.engine.scores import Pair, Score
from scoring.models.devices import Device
from tournaments.models import Entrant, Game


class Report(models.Model):
    """What someone said about a game. Rows are only ever added, so they are its whole history."""

    class Kind(models.TextChoices):
        ENTRY = "entry", _("Entered")
        CORRECTION = "correction", _("Corrected")
        FORFEIT = "forfeit", _("Forfeit")
        RULING = "ruling", _("Ruled")
        CLEARING = "clearing", _("Cleared")

    class Outcome(models.TextChoices):
        """What became of it when it arrived."""

        ACCEPTED = "accepted", _("Accepted")
        AGREED = "agreed", _("Agreed with the result")
        DISPUTED = "disputed", _("Disputed the result")
        WAITING = "waiting", _("Waited for the opponent")

    class Source(models.TextChoices):
        PERSON = "person"
        TABLET = "tablet"
        PLAYER = "player"
        # A rule of the format, as when the games of someone who has left are forfeited.
        POLICY = "policy"

    game = models.ForeignKey(Game, models.CASCADE, related_name="reports")
    # Chosen by the client, so that a report sent twice counts once.
    key = models.CharField(max_length=200)
    kind = models.CharField(max_length=12, choices=Kind, default=Kind.ENTRY)
    outcome = models.CharField(max_length=12, choices=Outcome)
    # The score with side A first. Empty for a clearing.
    data = models.JSONField(null=True, blank=True)
    replaces = models.ForeignKey("self", models.RESTRICT, null=True, blank=True, related_name="+")
    reason = models.TextField(blank=True)
    at = models.DateTimeField(default=timezone.now)
    source = models.CharField(max_length=8, choices=Source, default=Source.PERSON)
    actor = models.CharField(max_length=200)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    device = models.ForeignKey(Device, models.SET_NULL, null=True, blank=True, related_name="reports")
    # The player who reported their own game.
    player = models.ForeignKey(Entrant, models.SET_NULL, null=True, blank=True, related_name="+")
    # The entrant whose paper card was keyed.
    card = models.ForeignKey(Entrant, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["id"]
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="one_report_a_key")]

    def __str__(self) -> str:
        return f"{self.score or self.get_kind_display()} ({self.actor})"

    def save(self, **options: Any) -> None:
        if not self._state.adding:
            raise TypeError("A report cannot be changed. Add one that replaces it.")
        super().save(**options)

    @property
    def score(self) -> Score | None:
        return Score.from_json(self.data) if self.data else None


class Result(models.Model):
    """The score that counts for a game, or the rounds so far of one in play."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="result")
    report = models.OneToOneField(Report, models.CASCADE, related_name="+")
    # The accepted report's score, with whatever agreeing reports added: the other card's 20s, say.
    data = models.JSONField()
    finished = models.BooleanField()
    # What it adds to the standings, kept in columns so that they need not read the rounds.
    points_a = models.PositiveSmallIntegerField()
    points_b = models.PositiveSmallIntegerField()
    twenties_a = models.PositiveSmallIntegerField()
    twenties_b = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return str(self.score)

    @classmethod
    def of(cls, game: Game, report_id: int, score: Score, points: Pair) -> "Result":
        """Not yet saved. `points` are what `score` adds to the standings."""
        return cls(
            game=game,
            report_id=report_id,
            data=score.as_json(),
            finished=score.finished,
            points_a=points[0],
            points_b=points[1],
            twenties_a=score.twenties[0] or 0,
            twenties_b=score.twenties[1] or 0,
        )

    @property
    def score(self) -> Score:
        return Score.from_json(self.data)

    @property
    def winner_id(self) -> int | None:
        """The entrant who won. None for a draw or a game in play."""
        level = self.points_a == self.points_b
        winner = self.score.winner if level or not self.finished else int(self.points_b > self.points_a)
        return None if winner is None else (self.game.side_a_id, self.game.side_b_id)[winner]


class Dispute(models.Model):
    """A report that contradicts another. It is open until a later report settles it."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="disputes")
    report = models.OneToOneField(Report, models.CASCADE, related_name="dispute")
    settled_by = models.ForeignKey(Report, models.CASCADE, null=True, blank=True, related_name="settled")

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return str(self.report)
