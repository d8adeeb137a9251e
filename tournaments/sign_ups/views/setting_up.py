"""The organiser's settings for the form."""

from copy import copy

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _

from tournaments.access import actor_of, organiser
from tournaments.forms.rendering import refusals_on
from tournaments.forms.values import whole_numbers
from tournaments.models import EntryTerms, Question, Tournament
from tournaments.services.events import edit_event
from tournaments.services.tournaments import edit_tournament
from tournaments.services.transactions import changing
from tournaments.sign_ups.forms.organising import EventTermsForm, QuestionForm, TermsForm
from tournaments.sign_ups.services import terms
from tournaments.views.once import once


@organiser
def entry_form(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    data, actor, shown = request.POST or None, actor_of(request), whole_numbers(request.POST, "shown")
    form = TermsForm(data, instance=EntryTerms.of(tournament))
    events = [EventTermsForm(data if each.pk in shown else None, each) for each in tournament.events.all()]
    sent = [each for each in events if each.is_bound]
    if all([form.is_valid(), *(each.is_valid() for each in sent)]):
        with refusals_on(form), changing(tournament, actor):
            terms.edit_terms(tournament, actor, **form.changes)
            for each in sent:
                edit_event(copy(each.instance), actor, **each.changes)
            if any(each.changes.get("entries_open") for each in sent):
                edit_tournament(copy(tournament), actor, published=True)
            messages.success(request, _("Saved."))
            return redirect("tournaments:sign_ups", tournament.pk)
    return render(request, "tournaments/sign_ups/terms.html", {"form": form, "events": events})


@organiser
@once
def questions(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return _question_page(request, Question(tournament=tournament))


@organiser
def question(request: HttpRequest, tournament: Tournament, question_id: int) -> HttpResponse:
    found = get_object_or_404(tournament.questions, pk=question_id)
    if "remove" in request.POST:
        terms.remove_question(found, actor_of(request))
        return redirect("tournaments:questions", tournament.pk)
    return _question_page(request, found)


def _question_page(request: HttpRequest, found: Question) -> HttpResponse:
    form = QuestionForm(request.POST or None, instance=copy(found))
    if form.is_valid():
        with refusals_on(form):
            terms.save_question(copy(found), actor_of(request), **form.changes)
            return redirect("tournaments:questions", found.tournament_id)
    context = {"form": form, "editing": found.pk, "questions": found.tournament.questions.all()}
    return render(request, "tournaments/sign_ups/questions.html", context)
