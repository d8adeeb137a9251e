"""The organiser's side of the form: its times, its words and its questions."""

from typing import Any

from django.forms.models import model_to_dict
from django.utils.translation import gettext as _

from tournaments.errors import Refusal
from tournaments.messages import MessageType
from tournaments.models import EntryTerms, Question, Tournament
from tournaments.names import tidy
from tournaments.services.transactions import Actor, changing
from tournaments.services.validation import assign, validate

EDITED = MessageType("entry_form.edited", "Changed the sign-up form: %(fields)s")
ASKED = MessageType("question.saved", "Set the question “%(text)s”", action="entry_form.edited")
REMOVED = MessageType("question.removed", "Removed the question “%(text)s”", action="entry_form.edited")

MOST_QUESTIONS = 10
MOST_OPTIONS = 30
LONGEST_OPTION = 100


def edit_terms(tournament: Tournament, actor: Actor, **fields: Any) -> None:
    with changing(tournament, actor) as change:
        terms = EntryTerms.of(tournament)
        if not (changed := assign(terms, fields)):
            return
        validate(terms)
        if terms.opens_at and terms.closes_at and terms.closes_at <= terms.opens_at:
            raise Refusal(_("The form must open before it closes."), field="closes_at")
        terms.save()
        change.record(EDITED(fields=changed), entrants=[])


def save_question(question: Question, actor: Actor, **fields: Any) -> None:
    """Add an unsaved question, or change one. Answers already given stay as they are."""
    tournament = question.tournament
    with changing(tournament, actor) as change:
        if question.pk:
            question.refresh_from_db()
        elif tournament.questions.count() >= MOST_QUESTIONS:
            raise Refusal(_("A form has at most %(most)d questions.") % {"most": MOST_QUESTIONS})
        assign(question, fields)
        options = dict.fromkeys(filter(None, map(tidy, question.options)))
        question.options = list(options) if question.kind == Question.Kind.CHOICE else []
        if question.kind == Question.Kind.CHOICE and not (
            2 <= len(options) <= MOST_OPTIONS and max(map(len, options)) <= LONGEST_OPTION
        ):
            message = _("Give from 2 to %(most)d choices, each of at most %(longest)d letters.")
            raise Refusal(message % {"most": MOST_OPTIONS, "longest": LONGEST_OPTION}, field="options")
        validate(question)
        question.save()
        change.record(ASKED(text=question), entrants=[])


def remove_question(question: Question, actor: Actor) -> None:
    """With its answers."""
    with changing(question.tournament, actor) as change:
        Question.objects.filter(pk=question.pk).delete()
        change.record(REMOVED(text=question), entrants=[])


def copy_terms(tournament: Tournament, copy: Tournament) -> None:
    """The words and questions. The times belong to one year."""
    words = model_to_dict(EntryTerms.of(tournament), exclude=["tournament", "opens_at", "closes_at"])
    EntryTerms.objects.create(tournament=copy, **words)
    for question in tournament.questions.all():
        copy.questions.create(**model_to_dict(question, exclude=["id", "tournament"]))
