from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection
from django.test import Client
from django.urls import reverse

from tournaments.models import Entrant, Tournament

TONIGHT = {"new_names": "Ada\nBen\nCy", "time_zone": "UTC", "start": "", "csrfmiddlewaretoken": "one page"}


def test_two_clicks_that_arrive_together_make_one_club_night(transactional_db, organiser):
    clients, together = [Client(), Client()], Barrier(2)
    for client in clients:
        client.force_login(organiser)

    def click(client):
        together.wait()
        answer = client.post(reverse("play:new_club_night"), TONIGHT)
        connection.close()
        return answer.url

    with ThreadPoolExecutor(2) as threads:
        addresses = set(threads.map(click, clients))
    assert addresses == {reverse("hall:event", args=[Tournament.objects.get().events.get().pk])}


@pytest.mark.parametrize(("second_page", "count"), [("one page", 1), ("another page", 2)])
def test_the_same_values_make_something_new_only_from_a_new_page(organiser_client, second_page, count):
    for page in ("one page", second_page):
        organiser_client.post(reverse("play:new_club_night"), TONIGHT | {"csrfmiddlewaretoken": page})
    assert Tournament.objects.count() == count


def test_a_form_that_was_refused_is_judged_again(organiser_client):
    for _ in range(2):
        answer = organiser_client.post(reverse("play:new_club_night"), TONIGHT | {"boards": "0"})
        assert "boards" in answer.context["form"].errors


def test_the_browser_sends_a_double_click_once(visit, organiser):
    page = visit(reverse("play:new_club_night"), user=organiser)
    page.get_by_label("one name on each line").fill("Ada\nBen")
    sent = page.get_by_role("button", name="Pair the games").evaluate("""button => {
        const sent = [];
        window.addEventListener("submit", (event) => sent.push(!event.defaultPrevented));
        button.click();
        button.click();
        return sent;
    }""")
    page.get_by_text("The games are paired.").wait_for()
    assert (sent, Entrant.objects.count()) == ([True, False], 2)
