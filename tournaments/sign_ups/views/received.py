"""The sign-ups that have come in, as the organiser sees them."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache

from tournaments.access import actor_of, organiser
from tournaments.addresses import shareable
from tournaments.downloads import download
from tournaments.entries.services.players import entries_of
from tournaments.forms.rendering import refusals_as_messages
from tournaments.forms.values import whole_number, whole_numbers
from tournaments.mail.outbox import undelivered
from tournaments.models import Entrant, Player, SignUp, Tournament
from tournaments.names import fold
from tournaments.services.transactions import announce_big_change
from tournaments.sheets.writing import Sheet, Value, as_xlsx
from tournaments.sign_ups.offers import Offer
from tournaments.sign_ups.places import amount_due, places_of_many, price
from tournaments.sign_ups.services.matches import likely_matches, settle_matches
from tournaments.sign_ups.services.signing_up import delete_sign_up

PAGE_SIZE = 50
SOMEONE_ELSE = "new"


def _matches(sign_up: SignUp, query: str) -> bool:
    people = (f"{each.name} {each.town} {each.club}" for each in sign_up.applicants.all())
    text = fold(" ".join([sign_up.contact_name, sign_up.email, *people]))
    return all(word in text for word in fold(query).split())


@organiser
@never_cache
def sign_ups(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        _delete_ticked(request, tournament)
        return redirect("tournaments:sign_ups", tournament.pk)
    everyone = list(tournament.sign_ups.order_by("-pk").prefetch_related("applicants__answers__question"))
    offer, query = Offer(tournament), request.GET.get("q", "")
    found = [each for each in everyone if _matches(each, query)]
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "offer": offer,
        "address": shareable(request, reverse("tournaments:sign_up", args=[tournament.pk])),
        "total": len(everyone),
        "query": query,
        "page": page,
        "rows": [
            (each, places, (due := amount_due(places)) and price(due, offer.terms))
            for each, places in places_of_many(list(page)).items()
        ],
        "to_match": 0 if "HX-Request" in request.headers else len(likely_matches(tournament)),
        "undelivered": undelivered(tournament).count(),
    }
    return render(request, "tournaments/sign_ups/list.html", context)


def _delete_ticked(request: HttpRequest, tournament: Tournament) -> None:
    ticked = list(tournament.sign_ups.filter(pk__in=whole_numbers(request.POST, "ticked")[:PAGE_SIZE]))
    if not ticked:
        messages.error(request, _("Tick the sign-ups to delete."))
        return
    announce_big_change(_("Before deleting sign-ups"))
    deleted = 0
    # The newest go first, so that none is moved up from the waiting list only to be deleted.
    for each in reversed(ticked):
        with refusals_as_messages(request):
            delete_sign_up(each, actor_of(request))
            deleted += 1
    if deleted:
        done = ngettext("Deleted %(count)d sign-up.", "Deleted %(count)d sign-ups.", deleted)
        messages.success(request, done % {"count": deleted})


@organiser
def spreadsheet(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """A row for each player, with their answers."""
    events, questions = list(tournament.events.all()), list(tournament.questions.all())
    header = [
        _("Signed up"),
        _("Name"),
        _("Town"),
        _("Club"),
        _("Contact"),
        _("Email"),
        _("Phone"),
        _("To pay"),
    ]
    rows: list[list[Value]] = []
    everyone = list(tournament.sign_ups.prefetch_related("applicants__answers"))
    for sign_up, places in places_of_many(everyone).items():
        for person in sign_up.own_applicants:
            theirs = {place.event: place for place in places if place.applicant == person}
            answers = {answer.question_id: answer.text for answer in person.answers.all()}
            standings = {
                event: " / ".join(filter(None, [place.standing, place.partner]))
                for event, place in theirs.items()
            }
            rows.append(
                [
                    f"{timezone.localtime(sign_up.made_at):%Y-%m-%d %H:%M}",
                    *(
                        person.name,
                        person.town,
                        person.club,
                        sign_up.contact_name,
                        sign_up.email,
                        sign_up.phone,
                    ),
                    float(amount_due(theirs.values())),
                    *map(standings.get, events),
                    *(answers.get(question.pk) for question in questions),
                ]
            )
    sheet = Sheet(_("Sign-ups"), [*header, *map(str, events), *map(str, questions)], rows)
    return download(as_xlsx([sheet]), tournament, _("sign-ups"), ending="xlsx")


@organiser
def matches(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    if request.method == "POST":
        answers = {
            pk: player
            for pk in whole_numbers(request.POST, "shown")
            if (player := whole_number(request.POST, f"is{pk}"))
            or request.POST.get(f"is{pk}") == SOMEONE_ELSE
        }
        for refusal in settle_matches(tournament, actor_of(request), answers):
            messages.error(request, refusal)
        return redirect("tournaments:matches", tournament.pk)
    found = likely_matches(tournament)
    shown = found[:PAGE_SIZE]
    players = [player for each in shown for player in (each.applicant.player, *each.candidates)]
    entries = list(entries_of(*players).filter(event__tournament=tournament))

    def entries_with(player: Player) -> list[Entrant]:
        return [entry for entry in entries if player in entry.players]

    rows = [
        (each, entries_with(each.applicant.player), [(one, entries_with(one)) for one in each.candidates])
        for each in shown
    ]
    return render(
        request, "tournaments/sign_ups/matches.html", {"rows": rows, "more": len(found) - len(shown)}
    )
