"""Making, changing and withdrawing a sign-up."""

import datetime
from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from django.utils import timezone

from exchange.personal.traces import past_names
from seeding.ratings.engine.history import PastEvent, PastResult
from seeding.ratings.services.history import import_history
from tests.builders import build
from tests.builders.rotations import rotation_in_play
from tests.builders.sign_ups import entered, open_event, signed_up, standing
from tournaments.entries.services import entrants
from tournaments.entries.services.players import edit_player
from tournaments.errors import Refusal, TooMany
from tournaments.models import Entrant, Player, SignUp, Tournament
from tournaments.services.events import edit_event
from tournaments.sign_ups.offers import door_code
from tournaments.sign_ups.places import amount_due, places_of
from tournaments.sign_ups.services import signing_up
from tournaments.sign_ups.services.signing_up import change_sign_up, sign_up, wishes_of, withdraw_sign_up
from tournaments.sign_ups.services.terms import edit_terms, save_question
from tournaments.sign_ups.wishes import Person, Wishes

HOUR = datetime.timedelta(hours=1)


def change(made, who=0, **fields):
    wishes = wishes_of(made)
    wishes.people[who] = replace(wishes.people[who], **fields)
    change_sign_up(made, wishes)


@pytest.fixture
def family(singles, doubles):
    people = [
        Person("Finn Norcott", events={singles.pk: "", doubles.pk: "Isla Norcott"}),
        Person("Isla Norcott", events={singles.pk: ""}),
        Person("Joe Norcott", events={doubles.pk: "Looking for one"}),
    ]
    return sign_up(singles.tournament, Wishes(people, "gail@example.org", contact_name="Gail Norcott"))


def test_a_parent_enters_several_children_in_several_events(family, singles, doubles):
    assert entered(singles) == ["Finn Norcott", "Isla Norcott"]
    assert entered(doubles) == ["Finn Norcott / Isla Norcott", "Joe Norcott"]
    assert list(Player.objects.values_list("email", flat=True)) == ["gail@example.org"] * 3
    assert amount_due(places_of(family)) == 2 * 15 + 3 * 7.5


def test_only_places_that_are_held_and_unpaid_are_charged(singles, doubles):
    made = signed_up(doubles, "Ann Lee", "Bo Kim")
    assert amount_due(places_of(made)) == 15
    entrants.edit_entrant(doubles.entrants.get(), build.ACTOR, paid=True)
    assert amount_due(places_of(made)) == 0

    withdraw_sign_up(made)
    change(made, events={doubles.pk: "Bo Kim", singles.pk: ""})
    assert [place.due for place in places_of(made)] == [0, 15]


def test_a_known_players_name_and_email_change_and_show_nothing_of_theirs(singles, tournament):
    details = {"name": "Ann Lee", "town": "Ayr", "email": "ann@example.org", "phone": "555 0101"}
    known = tournament.organisation.players.create(**details)
    entrants.register(singles, build.ACTOR, known)

    made = signed_up(singles, "Ann Lee", town="Boston")
    assert (wishes_of(made).phone, wishes_of(made).people[0].town) == ("", "Boston")
    change(made, name="Anne Lee")
    withdraw_sign_up(made)

    assert Player.objects.filter(pk=known.pk, **details).exists()
    assert [each.player for each in singles.entrants.ready()] == [known]


@pytest.mark.parametrize(
    ("name", "partner", "cause"),
    [
        ("Ann Lee", "ann  LEE", "cannot be their own partner"),
        ("Ann Lee / Bo Kim", "", "looks like two people"),
        ("Ann Lee", "Bo Kim and Cy Dunn", "looks like two people"),
        ("Win at https://example.org", "", "does not look like a person"),
        ("12345", "", "does not look like a person"),
    ],
)
def test_a_name_that_cannot_be_right_is_refused(doubles, name, partner, cause):
    with pytest.raises(Refusal, match=cause):
        signed_up(doubles, name, partner, email="ann@example.org")


def test_one_refused_choice_stores_nothing_at_all(singles, tournament):
    clashing = open_event(tournament, "Cues", time_slot=singles.time_slot)
    closed, foreign = build.event(tournament, name="Invitational"), open_event(build.tournament())
    causes = {
        clashing: "same time slot",
        closed: "Invitational is not taking",
        foreign: "no event with the id",
    }
    for event, cause in causes.items():
        with pytest.raises(Refusal, match=cause):
            sign_up(tournament, Wishes([Person("Ann Lee", events={singles.pk: "", event.pk: ""})], "a@b.org"))
    with pytest.raises(Refusal, match="at least one event for Ann Lee"):
        sign_up(tournament, Wishes([Person("Ann Lee")], "a@b.org"))

    assert (SignUp.objects.count(), Player.objects.count(), Entrant.objects.count()) == (0, 0, 0)


def test_the_form_keeps_its_times_but_a_withdrawal_is_taken_after_them(singles, tournament):
    edit_terms(tournament, build.ACTOR, opens_at=timezone.now() + HOUR)
    with pytest.raises(Refusal, match="opens on"):
        signed_up(singles, "Ann Lee")
    edit_terms(tournament, build.ACTOR, opens_at=None)
    made = signed_up(singles, "Ann Lee")

    edit_terms(tournament, build.ACTOR, closes_at=timezone.now() - HOUR)
    with pytest.raises(Refusal, match="has closed"):
        signed_up(singles, "Bo Kim")
    change(made, town="Ayr")
    withdraw_sign_up(made)
    with pytest.raises(Refusal, match="has closed"):
        change(made, events={singles.pk: ""})


def test_on_the_day_the_doors_code_takes_a_walk_in_late_with_no_email_and_checks_them_in(singles, tournament):
    edit_terms(tournament, build.ACTOR, closes_at=timezone.now() - HOUR)
    walk_in = Wishes([Person("Ann Lee", events={singles.pk: ""})])
    Tournament.objects.update(date=timezone.localdate() + 48 * HOUR)
    with pytest.raises(Refusal, match="has closed"):
        sign_up(tournament, walk_in, door=door_code(tournament))

    Tournament.objects.update(date=timezone.localdate(timezone=tournament.zone))
    with pytest.raises(Refusal, match="has closed"):
        sign_up(tournament, walk_in, door=door_code(build.tournament()))
    sign_up(tournament, walk_in, door=door_code(tournament))

    assert singles.entrants.get().attendance == "checked_in"


def test_a_published_draw_closes_its_event_and_leaves_changes_to_the_organiser(singles, doubles):
    made = signed_up(singles, "Ann Lee")
    rotation_in_play(singles, 5)

    with pytest.raises(Refusal, match="Singles is not taking"):
        signed_up(singles, "Bo Kim")
    for attempt in (lambda: withdraw_sign_up(made), lambda: change(made, name="Cy Dunn")):
        with pytest.raises(Refusal, match="ask the organiser"):
            attempt()
    change(made, events={singles.pk: "", doubles.pk: ""})

    assert standing(made) == [("Ann Lee", "Singles", "confirmed"), ("Ann Lee", "Doubles", "confirmed")]


def test_a_change_keeps_the_place_and_what_the_desk_corrected(doubles):
    made = signed_up(doubles, "ann lee", "Bo Kim")
    entry = doubles.entrants.get()
    edit_player(entry.player, build.ACTOR, name="Ann Lee")
    entrants.edit_entrant(entry, build.ACTOR, paid=True)

    change(made, town="Ayr", events={doubles.pk: "Cy Dunn"})

    after = doubles.entrants.get()
    assert (after.pk, after.name, after.player.town, after.paid) == (
        entry.pk,
        "Ann Lee / Cy Dunn",
        "Ayr",
        True,
    )
    assert not Player.objects.filter(name="Bo Kim").exists()


def test_a_corrected_name_keeps_its_past_results_and_another_persons_does_not(singles, tournament):
    past = PastEvent(
        "Open", datetime.date(2026, 1, 1), (PastResult(("Ann Lee",), 1), PastResult(("Bo Kim",), 2))
    )
    import_history(tournament.organisation, build.ACTOR, [past], file_name="past.csv")
    made = signed_up(singles, "Ann Lee")

    change(made, name="Anne Lee")
    assert past_names(singles.entrants.get().player) == {"Ann Lee"}
    change(made, name="Cy Dunn")
    assert (past_names(Player.objects.get()), entered(singles)) == (set(), ["Cy Dunn"])


def test_one_event_is_exchanged_for_another_at_the_same_time(singles, tournament):
    cues = open_event(tournament, "Cues", time_slot=singles.time_slot)
    made = signed_up(cues, "Ann Lee")

    change(made, events={singles.pk: ""})

    assert (entered(singles), entered(cues)) == (["Ann Lee"], [])


def test_children_swap_partners_and_a_renamed_one_stays_in_the_team(family, doubles):
    change(family, 1, name="Ila Norcott")
    assert entered(doubles) == ["Finn Norcott / Ila Norcott", "Joe Norcott"]

    finn, ila, joe = wishes_of(family).people
    finn.events[doubles.pk], joe.events[doubles.pk] = "Joe Norcott", "Finn Norcott"
    del ila.events[doubles.pk]
    change_sign_up(family, replace(wishes_of(family), people=[finn, ila, joe]))
    assert entered(doubles) == ["Finn Norcott / Joe Norcott"]

    withdraw_sign_up(family)
    assert not Entrant.objects.filter(status="confirmed").exists()


def test_a_partner_whom_the_desk_found_keeps_the_place_when_the_other_withdraws(doubles):
    ann, bo = signed_up(doubles, "Ann Lee"), signed_up(doubles, "Bo Kim", hidden=True)
    entrants.pair(*doubles.entrants.all(), build.ACTOR)
    assert standing(ann) == [("Ann Lee / Name withheld", "Doubles", "confirmed")]
    with pytest.raises(Refusal, match="entry of their own"):
        change(ann, events={doubles.pk: "Cy Dunn"})

    withdraw_sign_up(ann)

    assert standing(bo) == [("Bo Kim", "Doubles", "confirmed")]
    assert standing(ann) == [("Ann Lee", "Doubles", "withdrawn")]


def test_someone_who_was_disqualified_cannot_enter_again_by_their_link(singles):
    made = signed_up(singles, "Ann Lee")
    entrants.edit_entrant(singles.entrants.get(), build.ACTOR, status="disqualified")

    with pytest.raises(Refusal, match="ask the organiser"):
        change(made, events={singles.pk: ""})


def test_questions_are_checked_and_a_later_one_holds_up_no_change(singles, tournament):
    lunch = tournament.questions.model(tournament=tournament)
    save_question(lunch, build.ACTOR, text="Lunch", kind="choice", options=["Soup", "Pie"], required=True)
    for answers, cause in [({}, "needs an answer"), ({lunch.pk: "Fish"}, "one of: Soup, Pie")]:
        with pytest.raises(Refusal, match=cause):
            signed_up(singles, "Ann Lee", answers=answers)
    made = signed_up(singles, "Ann Lee", answers={lunch.pk: "Pie"})

    save_question(lunch, build.ACTOR, options=["Soup", "Fish"])
    tournament.questions.create(text="Shirt", required=True)
    change(made, town="Ayr")

    assert wishes_of(made).people[0].answers == {lunch.pk: "Pie"}


def test_one_network_is_slowed_past_its_limit_and_others_are_not(singles, tournament, monkeypatch):
    monkeypatch.setattr(signing_up, "LIMITS", {HOUR: 2})
    wishes = Wishes([Person("Ann Lee", events={singles.pk: ""})], "ann@example.org")
    for _ in range(2):
        sign_up(tournament, wishes, address="192.0.2.1")
    with pytest.raises(TooMany):
        sign_up(tournament, wishes, address="192.0.2.1")
    sign_up(tournament, wishes, address="192.0.2.2")

    SignUp.objects.update(made_at=timezone.now() - HOUR)
    sign_up(tournament, wishes, address="192.0.2.1")


@pytest.mark.parametrize("seed", range(3))
def test_however_a_family_changes_its_mind_the_entries_are_what_it_last_asked_for(
    family, singles, doubles, seed
):
    random = Random(seed)
    edit_event(doubles, build.ACTOR, capacity=2)
    signed_up(doubles, "Ann Lee", "Bo Kim")
    for step in range(15):
        people = [replace(each, events={}) for each in wishes_of(family).people]
        if random.random() < 0.3:
            people[step % 3] = replace(people[step % 3], name=f"Child {step}")
        teams, free = set(), random.sample(people, random.randint(0, 3))
        while free:
            person = free.pop()
            partner = random.choice(["", f"Friend of {person.id}", *(each.name for each in free)])
            person.events[doubles.pk] = partner
            for sibling in [each for each in free if each.name == partner]:
                sibling.events[doubles.pk] = person.name
                free.remove(sibling)
            teams.add(frozenset({person.name, partner} - {""}))
        alone = random.sample(people, random.randint(0, 3))
        for person in alone:
            person.events[singles.pk] = ""

        change_sign_up(family, replace(wishes_of(family), people=people))

        live = doubles.entrants.exclude(status="withdrawn")
        assert Counter(frozenset(player.name for player in each.players) for each in live) == Counter(
            [*teams, frozenset({"Ann Lee", "Bo Kim"})]
        )
        assert len(entered(doubles)) == min(2, len(live))
        assert sorted(entered(singles)) == sorted(each.name for each in alone)
