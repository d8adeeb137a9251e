"""The form, the organiser's side of it, and the same through the API."""

import io

from python_calamine import CalamineWorkbook

from seeding.formats.services.copying import copy_tournament
from tests.api.clients import api_client
from tests.builders import build
from tests.builders.sign_ups import entered, open_event, signed_up
from tests.harness.forms import OpenForm
from tournaments.entries.services.entrants import register
from tournaments.models import EntryTerms, SignUp
from tournaments.services.events import edit_event
from tournaments.sign_ups.services.signing_up import withdraw_sign_up
from tournaments.sign_ups.services.terms import edit_terms

ANN = {"new0-name": "Ann Lee", "email": "ann@example.org"}


def the_form(client, event):
    return OpenForm(client, f"/t/{event.tournament_id}/sign-up/", "email")


def test_a_form_sent_twice_is_one_sign_up(singles, client):
    form = the_form(client, singles)

    first, second = (form.send(ANN, csrfmiddlewaretoken="x") for _ in range(2))

    assert first.url == second.url == SignUp.objects.get().get_absolute_url()


def test_a_robot_that_fills_in_every_field_is_turned_away(singles, client):
    answer = the_form(client, singles).send(ANN, homepage="example.org")

    assert ("looked like a robot" in answer.text, entered(singles)) == (True, [])


def test_a_refusal_keeps_what_was_typed(singles, doubles, client):
    typed = {**ANN, f"new0-event{doubles.pk}": "on", f"new0-partner{doubles.pk}": "Ann Lee"}

    answer = the_form(client, singles).send(typed)

    assert "cannot be their own partner" in answer.text
    again = OpenForm(client, answer.request["PATH_INFO"], "email", answer.text)
    again.send({f"new0-partner{doubles.pk}": "Bo Kim"})
    assert entered(doubles) == ["Ann Lee / Bo Kim"]


def test_an_event_that_closed_while_the_form_was_open_is_not_dropped_silently(singles, doubles, client):
    form = the_form(client, singles)
    edit_event(doubles, build.ACTOR, entries_open=False)

    answer = form.send({**ANN, f"new0-event{singles.pk}": "on", f"new0-event{doubles.pk}": "on"})

    assert ("Doubles is not taking sign-ups" in answer.text, entered(singles)) == (True, [])


def test_the_only_event_stays_ticked_when_a_second_opens_meanwhile(singles, client):
    form = the_form(client, singles)
    open_event(singles.tournament, "Cues")

    form.send(ANN)

    assert entered(singles) == ["Ann Lee"]


def test_a_change_page_left_open_does_not_undo_a_withdrawal(singles, client):
    made = signed_up(singles, "Ann Lee")
    form = OpenForm(client, f"{made.get_absolute_url()}change/", "email")
    withdraw_sign_up(made)

    form.send(phone="555 0101")

    assert (entered(singles), SignUp.objects.get().phone) == ([], "555 0101")


def test_the_public_list_names_only_those_who_have_a_place_and_want_to_be_named(singles, client):
    edit_event(singles, build.ACTOR, capacity=2)
    signed_up(singles, "Ann Lee", town="Ayr")
    signed_up(singles, "Bo Kim", town="Boston", hidden=True)
    signed_up(singles, "Cy Dunn")

    page = client.get(f"/t/{singles.tournament_id}/entered/").text

    words = [
        "Ann Lee",
        "Ayr",
        "2 of 2 places",
        "1 on the waiting list",
        "Bo Kim",
        "Boston",
        "Cy Dunn",
        "ann@",
    ]
    assert [word for word in words if word in page] == words[:4]


def test_the_spreadsheet_has_each_players_answers_as_text(singles, tournament, organiser_client):
    signed_up(singles, "Ann Lee", answers={tournament.questions.create(text="Diet").pk: "=1+1"})

    content = organiser_client.get(f"/manage/t/{tournament.pk}/sign-ups/all.xlsx").getvalue()

    row = dict(
        zip(
            *CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python(),
            strict=True,
        )
    )
    assert [row[key] for key in ("Name", "To pay", "Singles", "Diet")] == ["Ann Lee", 15, "Confirmed", "=1+1"]


def test_each_player_gets_one_badge_with_all_their_numbers(singles, doubles, organiser_client):
    ann = signed_up(doubles, "Ann Lee", "Bo Kim").applicants.first().player
    register(singles, build.ACTOR, ann, number=7)

    def badges(event, query=""):
        pages = organiser_client.get(f"/manage/e/{event.pk}/print/badges/{query}").context["pages"]
        return [(player.name, [each.number for each in theirs]) for page in pages for player, theirs in page]

    assert (badges(singles), badges(doubles)) == ([("Ann Lee", [7, 1])], [("Bo Kim", [1])])
    assert (len(badges(doubles, "?again=on")), badges(singles, "?since=8")) == (2, [])


def test_next_years_copy_has_the_words_and_questions_but_is_not_open(singles, tournament):
    edit_terms(tournament, build.ACTOR, how_to_pay="Cash")
    tournament.questions.create(text="Diet")

    copy = copy_tournament(
        tournament, tournament.organisation, build.ACTOR, name="Next", date=tournament.date
    )

    assert (EntryTerms.of(copy).how_to_pay, copy.questions.get().text) == ("Cash", "Diet")
    assert list(copy.events.values_list("entries_open", "fee")) == [(False, 15)]


def test_a_program_opens_the_form_and_another_signs_up_changes_and_withdraws(event, tournament, organiser):
    api, public, entries = api_client(organiser), api_client(), f"tournaments/{tournament.pk}/entries/"
    body = {"name": "Ann Lee", "email": "ann@example.org", "town": "Ayr", "events": [{"event": event.pk}]}
    assert public.post(entries, body).status_code == 404
    api.ok("patch", f"tournaments/{tournament.pk}/", {"published": True})
    assert public.post(entries, body).status_code == 400
    api.ok("patch", f"events/{event.pk}/", {"entries_open": True, "capacity": 1, "fee": "10"})
    assert public.ok("get", f"tournaments/{tournament.pk}/entry-form/")["events"][0]["free_places"] == 1

    own = f"entries/{public.ok('post', entries, body)['secret']}/"
    changed = public.ok("put", own, {**body, "others": [{"name": "Bo Lee", "events": body["events"]}]})
    assert (changed["to_pay"], changed["others"][0]["events"][0]["position"]) == ("10.00", 1)
    assert [public.get(entries).status_code, len(api.every(entries))] == [401, 1]
    public.ok("delete", own)

    assert entered(event, "withdrawn") == ["Ann Lee", "Bo Lee"]
    assert public.delete("entries/unknown/").status_code == 404
