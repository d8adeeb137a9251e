"""Saying who is who among those who signed up, and what is kept about them."""

import json
from dataclasses import replace

from exchange.archives.restoring import restore_archive
from exchange.archives.writing import write_archive
from exchange.personal.erasure import erase_player
from exchange.personal.export import personal_data
from tests.builders import build
from tests.builders.eventful import everything_stored, without_ids
from tests.builders.sign_ups import entered, signed_up, standing
from tournaments.entries.services.players import delete_player
from tournaments.models import Player, SignUp
from tournaments.services.events import edit_event
from tournaments.sign_ups.services import signing_up
from tournaments.sign_ups.services.matches import likely_matches, settle_matches
from tournaments.sign_ups.services.terms import edit_terms
from tournaments.sign_ups.wishes import Person, Wishes


def asked(tournament):
    return [
        (each.applicant.name, [one.name for one in each.candidates]) for each in likely_matches(tournament)
    ]


def say_same(tournament):
    answers = {each.applicant.pk: each.candidates[0].pk for each in likely_matches(tournament)}
    return settle_matches(tournament, build.ACTOR, answers)


def test_a_likely_match_is_asked_about_once(singles, tournament, organiser_client):
    tournament.organisation.players.create(name="Robert Vance")
    build.tournament().organisation.players.create(name="Eda Quill")
    bob = signed_up(singles, "Bob Vance")
    signed_up(singles, "Eda Quill")
    assert asked(tournament) == [("Bob Vance", ["Robert Vance"])]
    assert "Say who is who" in organiser_client.get(f"/manage/e/{singles.pk}/").text

    settle_matches(tournament, build.ACTOR, {bob.applicants.get().pk: None})

    assert (asked(tournament), entered(singles)) == ([], ["Bob Vance", "Eda Quill"])


def test_after_a_match_the_link_still_neither_shows_nor_changes_the_record(singles, tournament, client):
    details = {"name": "Robert Vance", "town": "Ayr", "email": "rv@example.org", "phone": "555 0101"}
    known = tournament.organisation.players.create(**details)
    made = signed_up(singles, "Bob Vance")
    assert say_same(tournament) == []
    assert singles.entrants.get().player == known

    link = made.get_absolute_url()
    shown = "".join(client.get(each).text for each in (link, f"{link}change/", f"/api/v1{link}"))
    assert [value for value in details.values() if value in shown] == []
    wishes = signing_up.wishes_of(made)
    renamed = replace(wishes.people[0], name="Cy Dunn", town="Boston")
    signing_up.change_sign_up(made, replace(wishes, people=[renamed], email="cy@example.org"))

    assert Player.objects.filter(pk=known.pk, **details).exists()
    assert entered(singles) == ["Cy Dunn"]


def test_partners_who_both_signed_up_become_one_team_and_free_a_place(doubles, tournament):
    edit_event(doubles, build.ACTOR, capacity=2)
    ann, bo = signed_up(doubles, "Ann Lee", "Bo Kim"), signed_up(doubles, "Bo Kim", "Ann Lee")
    signed_up(doubles, "Cy Dunn", "Di Fox")

    assert say_same(tournament) == []

    assert entered(doubles) == ["Ann Lee / Bo Kim", "Cy Dunn / Di Fox"]
    assert (asked(tournament), Player.objects.count()) == ([], 4)
    signing_up.withdraw_sign_up(ann)
    assert standing(bo) == [("Bo Kim", "Doubles", "confirmed")]


def test_one_person_with_two_partners_is_left_for_the_organiser_to_sort_out(doubles, tournament):
    signed_up(doubles, "Ann Lee", "Bo Kim")
    signed_up(doubles, "Ann Lee", "Cy Dunn")

    [refusal] = say_same(tournament)

    assert "name different partners" in refusal
    assert len(entered(doubles)) == 2


def test_deleting_a_jokers_sign_up_takes_its_players_but_not_a_known_one(doubles, singles, tournament):
    known = tournament.organisation.players.create(name="Ann Lee")
    made = [signed_up(doubles, "Mickey Mouse", "Donald Duck"), signed_up(singles, "Ann Lee")]
    say_same(tournament)

    for each in made:
        signing_up.delete_sign_up(each, build.ACTOR)

    assert (list(Player.objects.all()), entered(doubles), entered(singles)) == ([known], [], ["Ann Lee"])


def test_a_players_sign_up_is_exported_and_erased_under_the_name_that_they_gave(
    singles, tournament, settings
):
    settings.EMAIL_URL = "smtp://127.0.0.1"
    known = tournament.organisation.players.create(name="Robert Vance")
    signed_up(singles, "Bob Vance", answers={tournament.questions.create(text="Diet").pk: "Coeliac"})
    say_same(tournament)

    held = json.loads(personal_data(known))
    assert (held["sign_ups"][0]["answers"], held["email"][0]["to"]) == (
        {"Diet": "Coeliac"},
        "bob@example.org",
    )
    erase_player(known, build.ACTOR)

    assert [trace for trace in ("Vance", "bob@", "Coeliac") if trace in everything_stored()] == []


def test_erasing_one_child_keeps_the_other_and_deleting_the_last_takes_the_parents_address(singles):
    children = [Person(name, events={singles.pk: ""}) for name in ("Finn Norcott", "Isla Norcott")]
    made = signing_up.sign_up(singles.tournament, Wishes(children, "gail@example.org"))
    finn, isla = Player.objects.all()

    erase_player(finn, build.ACTOR)
    assert standing(made) == [("Isla Norcott", "Singles", "confirmed")]
    singles.entrants.all().delete()
    delete_player(isla)
    assert not SignUp.objects.exists()


def test_an_archive_carries_sign_ups_and_gives_them_new_links(doubles, tournament):
    edit_terms(tournament, build.ACTOR, how_to_pay="Cash")
    lunch = tournament.questions.create(text="Lunch", kind="choice", options=["Soup", "Pie"])
    made = signed_up(doubles, "Ann Lee", "Bo Kim", answers={lunch.pk: "Pie"})

    copy = restore_archive(write_archive(tournament), build.user(), file_name="spring.twenties")

    copy.audit_entries.first().delete()
    assert without_ids(copy) == without_ids(tournament)
    assert standing(copy.sign_ups.get()) == [("Ann Lee / Bo Kim", "Doubles", "confirmed")]
    assert copy.sign_ups.get().secret != made.secret
