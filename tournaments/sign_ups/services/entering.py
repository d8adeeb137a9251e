"""Bringing a sign-up's entries into line with what it asks for in one event. An entry keeps its place."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from tournaments.entries.services import entrants
from tournaments.entries.services.players import entries_of
from tournaments.entries.services.waiting_list import fill_places, free_places
from tournaments.errors import Refusal
from tournaments.models import Applicant, Entrant, Event, EventChoice, Player, SignUp
from tournaments.names import fold
from tournaments.services.transactions import Change
from tournaments.sign_ups.offers import Offer
from tournaments.sign_ups.places import ACTIVE, Place
from tournaments.sign_ups.services.applicants import add_applicant, refuse_if_drawn
from tournaments.sign_ups.wishes import Person


class Entering:
    """`wanted` has each applicant who wants the event, with their partner's name. `held` is what they had."""

    def __init__(
        self,
        sign_up: SignUp,
        event: Event,
        change: Change,
        *,
        wanted: Mapping[Applicant, str],
        held: Mapping[Applicant, Place],
    ) -> None:
        self.sign_up, self.event, self.change, self.actor = sign_up, event, change, change.actor
        self.wanted, self.held = dict(wanted), held
        self._own = {fold(each.name): each for each in sign_up.applicants.filter(is_partner=False)}
        self._complete_teams()

    def _complete_teams(self) -> None:
        """Where one player of the sign-up names another, that is enough for both."""
        for applicant, name in list(self.wanted.items()):
            if partner := self._own.get(fold(name)):
                has_left = partner in self.held and partner not in self.wanted
                if has_left or fold(self.wanted.get(partner) or applicant.name) != fold(applicant.name):
                    message = _(
                        "%(name)s has %(partner)s as partner in %(event)s, but not the other way round."
                    )
                    details = {"name": applicant, "partner": partner, "event": self.event}
                    raise Refusal(message % details, field="events")
                self.wanted[partner] = applicant.name

    def leave(self) -> None:
        """Give up what is no longer wanted: whole entries, and partners."""
        for applicant in self.held:
            entrant = self._entry(applicant)
            if entrant is None:
                continue
            other = next((each for each in entrant.players if each.pk != applicant.player_id), None)
            if applicant not in self.wanted:
                self._withdraw(applicant, entrant, other)
            elif other and not self._keeps_partner(applicant):
                if self._came_separately(other):
                    message = _("Your partner in %(event)s has an entry of their own. Ask the organiser.")
                    raise Refusal(message % {"event": self.event}, field="events")
                refuse_if_drawn(entrant)
                entrants.substitute(entrant, self.actor, leaving=other, joining=None)

    def _withdraw(self, applicant: Applicant, entrant: Entrant, other: Player | None) -> None:
        if other and (
            self._came_separately(other) or any(each.player_id == other.pk for each in self.wanted)
        ):
            refuse_if_drawn(entrant)
            entrants.substitute(entrant, self.actor, leaving=applicant.player, joining=None)
        else:
            # A draw that is not published yet can be made again.
            if entrants.is_in_play(entrant):
                refuse_if_drawn(entrant)
            entrants.cancel_entry(entrant, self.actor)

    def _keeps_partner(self, applicant: Applicant) -> bool:
        place, name = self.held[applicant], self.wanted[applicant]
        if place.named_partner and fold(name) in self._own:
            return self._own[fold(name)] == place.named_partner
        return name == place.partner

    def _came_separately(self, player: Player) -> bool:
        """Whether a partner is there by their own sign-up or through the desk, and so not ours to remove."""
        theirs = EventChoice.objects.filter(event=self.event, applicant__player=player)
        named = self.sign_up.applicants.filter(player=player)
        return theirs.exclude(applicant__sign_up=self.sign_up).exists() or not named.exists()

    def join(self, offer: Offer) -> None:
        for applicant, name in self.wanted.items():
            EventChoice.objects.get_or_create(applicant=applicant, event=self.event)
            entrant = self._entry(applicant)
            if entrant and (entrant.partner or not name):
                continue
            partner = self._partner(name) if name else None
            theirs = self._entry(partner) if partner and not partner.is_partner else None
            if entrant and partner:
                self._team_up(entrant, partner, theirs)
            elif theirs and not theirs.partner:
                self._team_up(theirs, applicant, None)
            else:
                self._enter(applicant, partner, offer)

    def _partner(self, name: str) -> Applicant:
        """Someone named for two doubles events is one person."""
        known = self._own.get(fold(name)) or self.sign_up.applicants.filter(name=name, merged=False).first()
        return known or add_applicant(self.sign_up, Person(name), is_partner=True)

    def _team_up(self, entrant: Entrant, joining: Applicant, theirs: Entrant | None) -> None:
        refuse_if_drawn(entrant, *filter(None, [theirs]))
        if theirs:
            first, second = sorted([entrant, theirs], key=lambda each: each.number)
            entrants.pair(first, second, self.actor)
        else:
            entrants.substitute(entrant, self.actor, leaving=None, joining=joining.player)

    def _enter(self, applicant: Applicant, partner: Applicant | None, offer: Offer) -> None:
        if not offer.events[self.event.pk].is_open:
            closed = _("%(event)s is not taking sign-ups.") % {"event": self.event}
            raise Refusal(offer.why_closed or closed, field="events")
        # Those who were already waiting come first.
        if self.event.capacity is not None:
            fill_places(self.event, self.change)
        earlier = entries_of(applicant.player).filter(event=self.event)
        if earlier.filter(status=Entrant.Status.DISQUALIFIED).exists():
            message = _("To enter %(name)s in %(event)s again, please ask the organiser.")
            raise Refusal(message % {"name": applicant, "event": self.event}, field="events")
        entrants.register(
            self.event,
            self.actor,
            applicant.player,
            partner.player if partner else None,
            status=Entrant.Status.WAITLISTED if free_places(self.event) == 0 else Entrant.Status.CONFIRMED,
            attendance=Entrant.Attendance.CHECKED_IN if offer.at_door else Entrant.Attendance.EXPECTED,
            paid=earlier.filter(paid=True).exists(),
        )

    def _entry(self, applicant: Applicant) -> Entrant | None:
        return entries_of(applicant.player).filter(event=self.event, status__in=ACTIVE).first()
