import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from tests.builders import build
from tests.harness.chromium import screenshot
from tournaments.access import Rights, rights_of, tournaments_of
from tournaments.errors import Refusal
from tournaments.models import Invitation
from tournaments.services.transactions import Actor
from tournaments.staff.services import invitations
from tournaments.staff.services.roles import change_role, remove_role

pytestmark = pytest.mark.django_db


def accept(link, username="sam", password=build.PASSWORD):
    form = {"first_name": "Sam", "username": username, "password1": password, "password2": password}
    return Client().post(link, form)


def invite(tournament, by=None, role="scorekeeper"):
    actor = Actor.of(by) if by else build.ACTOR
    return invitations.invite_staff(tournament, actor, name="Sam", role=role, may_correct=False)


def test_the_first_link_makes_the_owner_and_then_stops_working():
    link = invitations.invite_owner()

    assert accept(link, "Olive").status_code == 302

    assert accept(link, "sam").status_code == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("olive", True)]


def test_two_people_racing_for_one_link_make_one_account():
    invitations.invite_organiser(build.ACTOR, name="Sam")
    first, second = Invitation.objects.get(), Invitation.objects.get()
    invitations.accept_invitation(first, User(username="sam"))
    with pytest.raises(Refusal, match="already been used"):
        invitations.accept_invitation(second, User(username="kim"))
    assert User.objects.count() == 1


def test_a_refused_form_says_why_and_does_not_spend_the_link(tournament):
    link = invite(tournament)
    assert "too common" in accept(link, password="password").text
    assert "already has that user name" in accept(link, "OLIVE").text
    assert accept(link).status_code == 302


def test_a_link_is_not_stored_and_lapses(tournament):
    link = invite(tournament)
    assert link.split("/")[-2] not in str(Invitation.objects.values().get())
    Invitation.objects.update(expires_at=timezone.now())
    assert accept(link).status_code == 404


def test_a_link_can_be_withdrawn_only_from_its_own_tournament(organiser_client, organiser, tournament):
    link, other = invite(tournament), build.tournament(organiser)

    def withdraw(within):
        arguments = [within.pk, Invitation.objects.get().pk]
        return organiser_client.post(reverse("tournaments:withdraw_staff_invitation", args=arguments))

    assert withdraw(other).status_code == 404
    withdraw(tournament)
    assert accept(link).status_code == 404


def test_an_invited_organiser_of_the_installation_sees_nobody_elses_tournament(tournament):
    accept(invitations.invite_organiser(build.ACTOR, name="Sam"))
    assert list(tournaments_of(User.objects.get(username="sam"))) == []


def test_an_existing_account_joins_without_losing_rights(organiser_client, organiser, tournament):
    other = build.tournament()

    organiser_client.post(invite(other))
    organiser_client.post(invite(tournament))

    assert rights_of(get_user(organiser_client), other) == Rights(score=True)
    assert rights_of(organiser, tournament).organise


def test_the_last_organiser_cannot_step_down(tournament):
    with pytest.raises(Refusal, match="needs an organiser"):
        change_role(tournament.roles.get(), build.ACTOR, kind="scorekeeper", may_correct=True)


def test_a_removed_organiser_cannot_return_by_a_link_of_their_own(tournament, organiser):
    accept(invite(tournament, role="organiser"))
    kept_back = invite(tournament, by=organiser, role="organiser")

    remove_role(organiser.roles.get(), build.ACTOR)

    assert accept(kept_back, "olive2").status_code == 404
    assert tournament.audit_entries.first().text == "Removed Olive from the staff."


def test_an_organiser_invites_a_scorekeeper_and_later_takes_away_the_right_to_correct(
    visit, tournament, organiser
):
    staff = visit(reverse("tournaments:staff", args=[tournament.pk]), user=organiser)
    staff.get_by_label("Their name").fill("Sam Reid")
    staff.get_by_label("Role", exact=True).select_option(label="Scorekeeper who may correct")
    staff.get_by_role("button", name="Make a link").click()
    screenshot(staff, "staff")

    link = staff.locator("#new-link").inner_text()
    phone = visit(link, "phone")
    phone.get_by_label("User name").fill("sam")
    phone.get_by_label("Password", exact=True).fill(build.PASSWORD)
    phone.get_by_label("The same password again").fill(build.PASSWORD)
    screenshot(phone, "invitation")
    phone.get_by_role("button", name="Create my account").click()
    expect(phone).not_to_have_url(link)
    sam = User.objects.get(username="sam")
    assert rights_of(sam, tournament) == Rights(score=True, correct=True)

    staff.get_by_role("link", name="Staff").click()
    staff.get_by_label("Role of sam").select_option(label="Scorekeeper")
    staff.get_by_role("button", name="Save").last.click()
    expect(staff.get_by_role("status")).to_contain_text("saved")
    assert rights_of(sam, tournament) == Rights(score=True)
