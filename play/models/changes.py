"""Changes of plan. One that names a draw stands only as long as that attempt does."""

from django.db import models

from play.models.draws import Draw
from play.models.facts import Fact
from tournaments.models import Entrant, Event, Game, Seat


class Departure(Fact):
    """Someone has withdrawn or been disqualified. It names no draw, so it outlives one that is undone."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="departures")
    disqualified = models.BooleanField(default=False)
    # The position of the stage that they left in, and the last of its games that they played.
    stage_position = models.PositiveSmallIntegerField(default=0)
    after_game = models.PositiveSmallIntegerField(default=0)
    # The ids of the games that they played. A new draw can renumber these, but cannot add to them.
    played = models.JSONField(default=list, blank=True)


class Arrival(Fact):
    """A latecomer or a stand-in joins a stage that has been drawn."""

    draw = models.ForeignKey(Draw, models.CASCADE, related_name="arrivals")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="arrivals")
    pool_position = models.PositiveSmallIntegerField(default=1)
    from_game = models.PositiveSmallIntegerField(default=1)
    # The pool had no score, so its round robin may start again with them in it.
    afresh = models.BooleanField(default=False)
    # In a rotation: the empty seat that they take, and their rating for any later reseating.
    table = models.PositiveSmallIntegerField(null=True, blank=True)
    moves = models.CharField(max_length=4, choices=Seat.Moves, blank=True)
    rating = models.FloatField(null=True, blank=True)
    # In a stage of club teams, the one that they play for.
    club = models.CharField(max_length=120, blank=True)


class TableRule(Fact):
    """A table is out of use or, with an entrant, kept for them."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="table_rules")
    table = models.PositiveSmallIntegerField()
    entrant = models.ForeignKey(Entrant, models.CASCADE, null=True, blank=True, related_name="table_rules")
    # It applies from this game of this draw, and to all the games of any other.
    draw = models.ForeignKey(Draw, models.SET_NULL, null=True, blank=True, related_name="+")
    from_game = models.PositiveSmallIntegerField(default=1)

    def first_game_of(self, draw: Draw | None) -> int:
        return self.from_game if draw and self.draw and self.draw.is_version_of(draw) else 1


class GameMove(Fact):
    """One game, or the match that it is part of, is played at a table of the organiser's choosing."""

    draw = models.ForeignKey(Draw, models.CASCADE, related_name="game_moves")
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    table = models.PositiveSmallIntegerField()
    from_table = models.PositiveSmallIntegerField(null=True, blank=True)


class Stop(Fact):
    """The stage ends early."""

    draw = models.ForeignKey(Draw, models.CASCADE, related_name="stops")
    after_game = models.PositiveSmallIntegerField()
