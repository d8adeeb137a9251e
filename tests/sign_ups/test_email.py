"""Email, as a real mail server receives it."""

import re

import httpx
import pytest
from aiosmtpd.smtp import AuthResult
from django.utils import timezone

from tests.builders import build
from tests.builders.sign_ups import entered, open_event, signed_up
from tests.harness.forms import OpenForm
from tests.harness.processes import wait_for
from tournaments.entries.services.entrants import register
from tournaments.errors import Refusal
from tournaments.mail import delivery, letters
from tournaments.models import Job, Mail, Player
from tournaments.services.events import edit_event
from tournaments.sign_ups.services.signing_up import withdraw_sign_up
from tournaments.sign_ups.services.terms import edit_terms


def deliver(tournament):
    """As the job does, once every wait is over."""
    Mail.objects.update(due_at=timezone.now())
    delivery.deliver(tournament)


def links_in(message):
    return re.findall(r"http://\S+", message.get_content())


def outbox_of(tournament):
    return f"/manage/t/{tournament.pk}/sign-ups/email/"


def test_a_running_server_sends_by_email_url_and_tries_again_after_an_outage(serve, mail_server):
    event, logins = open_event(build.tournament()), []
    mail_server.stop()
    url = f"smtp://desk%40example.org:p%2Fss@127.0.0.1:{mail_server.port}"
    server = serve(env={"EMAIL_URL": url, "REDIS_URL": ""})

    body = {"name": "Zoë Côté", "email": "zoe@example.org", "events": [{"event": event.pk}]}
    address = f"{server.url}/api/v1/tournaments/{event.tournament_id}/entries/"
    assert httpx.post(address, json=body, trust_env=False, timeout=60).status_code == 201
    wait_for(Mail.objects.filter(error__contains="could not be reached").exists, "the failure")

    def check(server, session, envelope, mechanism, given):
        logins.append(given)
        return AuthResult(success=True)

    mail_server.start(authenticator=check, auth_require_tls=False)
    Mail.objects.update(due_at=timezone.now())
    [message] = wait_for(lambda: mail_server.received, "the email")

    assert (logins, message["From"]) == ([(b"desk@example.org", b"p/ss")], "desk@example.org")
    assert "Zoë Côté" in httpx.get(links_in(message)[0], trust_env=False, timeout=60).text


def test_a_confirmation_and_a_place_from_the_waiting_list(singles, tournament, mail_server):
    edit_event(singles, build.ACTOR, capacity=1)
    edit_terms(tournament, build.ACTOR, how_to_pay="Cash & cheques", contact_email="desk@example.org")
    ann, bo = signed_up(singles, "Ann O'Lee"), signed_up(singles, "Bo Kim")
    withdraw_sign_up(ann)

    deliver(tournament)

    confirmation, farewell = (each.get_content() for each in mail_server.to("ann@example.org"))
    waiting, place = mail_server.to("bo@example.org")
    assert ("Ann O'Lee, Singles: Confirmed" in confirmation, "Withdrawn" in farewell) == (True, True)
    assert "Number 1 on the waiting list" in waiting.get_content()
    assert "To pay" not in waiting.get_content()
    assert place["Subject"] == "You have a place in Singles at Spring Open"
    assert "To pay: $15 Cash & cheques" in " ".join(place.get_content().split())
    assert (links_in(place), place["Reply-To"]) == (
        [f"http://testserver/entries/{bo.secret}/"],
        "desk@example.org",
    )
    assert set(Mail.objects.values_list("status", "body")) == {("sent", "")}


def test_a_message_to_entrants_has_only_each_ones_own_links(
    singles, tournament, mail_server, organiser_client
):
    edit_event(singles, build.ACTOR, player_reports="both")
    made = [signed_up(singles, name, email="gail@example.org") for name in ("Finn Norcott", "Isla Norcott")]
    register(singles, build.ACTOR, Player(name="Cy Dunn", email="cy@example.org"))
    register(singles, build.ACTOR, Player(name="Di Fox"))
    withdraw_sign_up(signed_up(singles, "Ed Gone"))
    Mail.objects.all().delete()
    address = f"/manage/e/{singles.pk}/entrants/write/"
    assert "1 entrant has no email" in organiser_client.get(address).text

    OpenForm(organiser_client, address, "subject").send(
        subject="Doors\r\nBcc: x@example.org", text="At {9} %s"
    )
    deliver(tournament)

    family, cy = mail_server.received
    assert [each["X-Envelope-To"] for each in (family, cy)] == ["gail@example.org", "cy@example.org"]
    assert (cy["Subject"], cy.get_content()[:9]) == ("Doors Bcc: x@example.org", "At {9} %s")
    assert links_in(family)[2:] == [f"http://testserver{each.get_absolute_url()}" for each in made]
    [own] = links_in(cy)
    assert own not in links_in(family)
    assert "Cy Dunn" in organiser_client.get(own, follow=True).text


def test_failures_are_shown_and_retried_and_hold_up_nobody_else(
    singles, tournament, mail_server, organiser_client
):
    mail_server.refusals = {"ann@example.org": "550 No such user", "bo@example.org": "451 Greylisted"}
    for name in ("Ann Lee", "Bo Kim", "Cy Dunn"):
        signed_up(singles, name)

    deliver(tournament)
    delivery.deliver(tournament)

    assert list(Mail.objects.values_list("status", "attempts")) == [
        ("failed", 1),
        ("waiting", 1),
        ("sent", 0),
    ]
    assert "2 emails have not been" in organiser_client.get(f"/manage/t/{tournament.pk}/sign-ups/").text
    assert "550 No such user" in organiser_client.get(outbox_of(tournament)).text
    mail_server.refusals = {}
    deliver(tournament)
    assert len(mail_server.received) == 2
    organiser_client.post(outbox_of(tournament))
    delivery.deliver(tournament)
    assert sorted(each["To"][:2] for each in mail_server.received) == ["an", "bo", "cy"]


def test_a_server_that_stays_down_is_given_up_on_and_the_entry_stands(singles, tournament, mail_server):
    mail_server.stop()
    signed_up(singles, "Ann Lee")

    statuses = []
    for _ in range(len(delivery.WAITS) + 1):
        deliver(tournament)
        statuses.append(Mail.objects.get().status)

    assert (statuses[-2:], entered(singles)) == (["waiting", "failed"], ["Ann Lee"])


def test_an_invitation_is_sent_with_a_link_that_works(tournament, mail_server, organiser_client):
    form = OpenForm(organiser_client, f"/manage/t/{tournament.pk}/staff/", "email")
    form.send(name="Kit", email="kit@example.org")

    deliver(tournament)

    [message] = mail_server.to("kit@example.org")
    assert message["Subject"] == "Olive invites you to help with Spring Open"
    assert organiser_client.get(links_in(message)[0]).status_code == 200


@pytest.mark.django_db(transaction=True)
def test_the_owners_invitation_needs_no_tournament(mail_server, client):
    client.force_login(build.user(is_superuser=True))

    OpenForm(client, "/manage/accounts/", "email").send(name="Kit", email="kit@example.org")

    wait_for(Mail.objects.filter(status="sent").exists, "the email")
    assert client.get(links_in(mail_server.to("kit@example.org")[0])[0]).status_code == 200


def test_a_lost_link_goes_only_to_its_address_and_only_so_often(singles, tournament, mail_server, client):
    signed_up(singles, "Ann Lee")
    form = OpenForm(client, f"/t/{tournament.pk}/sign-up/lost-link/", "email")

    answers = [form.send(email=each) for each in ["bo@example.org", *["ANN@example.org"] * 12]]
    deliver(tournament)

    assert len({(each.status_code, each.url) for each in answers}) == 1
    assert [each["To"] for each in mail_server.received] == ["ann@example.org"] * letters.MOST_AN_HOUR


def test_a_refused_sign_up_sends_nothing(singles, mail_server):
    with pytest.raises(Refusal):
        signed_up(singles, "Ann Lee", "Bo Kim")
    assert not Mail.objects.exists()


def test_with_no_mail_server_nothing_is_queued_and_the_page_says_so(singles, client):
    made = signed_up(singles, "Ann Lee")

    assert "No email is sent" in client.get(made.get_absolute_url()).text
    assert (Mail.objects.count(), Job.objects.count()) == (0, 0)
