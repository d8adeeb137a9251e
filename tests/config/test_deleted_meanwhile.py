"""A row is deleted after a request has read it, and before the request writes."""

import pytest
from django.db import DatabaseError, IntegrityError
from django.urls import reverse

from tests.builders import build
from tournaments import access
from tournaments.models import AuditEntry, Entrant, Event, Tournament
from tournaments.storage import is_row_gone


@pytest.fixture
def deleting(settings, monkeypatch):
    """Delete every row of a model as soon as the access rule has let the request in."""
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "config.middleware.DeletedMeanwhile"]

    def arrange(model, module):
        def then_delete(*arguments):
            model.objects.all().delete()
            return access.Rights(organise=True, score=True, correct=True)

        monkeypatch.setattr(f"{module}.rights_of", then_delete)

    return arrange


@pytest.mark.parametrize("model", [Entrant, Event, Tournament])
@pytest.mark.parametrize("route", ["mark_paid", "cancel_entry"])
def test_a_page_says_that_it_was_deleted(organiser_client, event, deleting, model, route):
    [entrant] = build.entrants(event, 1)
    deleting(model, "tournaments.access")
    address = reverse(f"tournaments:{route}", args=[entrant.pk])
    page = organiser_client.post(address, {"paid": "on"}, headers={"Accept": "text/html"})
    assert (page.status_code, "Nothing was saved" in page.text) == (404, True)


@pytest.mark.parametrize("model", [Entrant, Tournament])
def test_the_api_answers_as_for_anything_else_that_is_not_there(organiser_client, event, deleting, model):
    [entrant] = build.entrants(event, 1)
    deleting(model, "api.callers")
    answer = organiser_client.patch(f"/api/v1/entrants/{entrant.pk}/", {"paid": True}, "application/json")
    assert (answer.status_code, answer.json()["code"]) == (404, "not_found")


def test_saving_a_deleted_row_or_referring_to_one_is_told_from_other_faults(transactional_db):
    event = build.event()
    with pytest.raises(IntegrityError) as twice:
        Event.objects.create(pk=event.pk, tournament=event.tournament, last_table=1)
    Tournament.objects.all().delete()
    with pytest.raises(DatabaseError) as saving:
        event.save()
    with pytest.raises(IntegrityError) as referring:
        AuditEntry.objects.create(tournament=event.tournament)
    assert [is_row_gone(each.value) for each in (twice, saving, referring)] == [False, True, True]
