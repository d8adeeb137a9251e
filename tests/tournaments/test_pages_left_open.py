"""No form overwrites what its user did not change."""

import datetime

import pytest
from django.urls import reverse

from hall.screens.services import add_screen
from results.models import Season
from scoring.services.devices import add_device
from seeding.formats.services.programmes import add_event
from seeding.formats.services.stages import set_tiebreaks
from seeding.ratings.services.tier_criteria import criteria_of, set_criteria, wcc_criteria
from tests.builders import build
from tests.builders.sign_ups import entered
from tests.harness.forms import OpenForm
from tournaments.entries.services import entrants
from tournaments.models import Entrant, EntryTerms, Player, Role

NOON = datetime.datetime(2027, 6, 5, 12, tzinfo=datetime.UTC)


def entry(event):
    row = build.entrants(event, ["Ann Lee"])[0]
    Entrant.objects.update(note="Comes late\nby bus")
    meanwhile = {"paid": True, "status": "withdrawn", "prize_groups": ["Women"], "tier": 2, "note": "Here"}
    return row, ("tournaments:entrant", row.pk), {"rating": 1500}, meanwhile


def player(event):
    row = build.entrants(event, ["Ann Lee"])[0].player
    return row, ("tournaments:player", row.pk), {"town": "Ayr"}, {"name": "Anne Lee", "hidden": True}


def tournament_settings(event):
    row, meanwhile = (
        event.tournament,
        {"published": True, "date": datetime.date(2028, 1, 1), "time_zone": "CET"},
    )
    return row, ("tournaments:tournament_settings", row.pk), {"venue": "Maple Hall"}, meanwhile


def event_settings(event):
    meanwhile = {"starts_at": NOON, "last_table": 9, "door_check_in": True, "player_reports": "both"}
    return event, ("tournaments:event_settings", event.pk), {"name": "Cues"}, meanwhile


def screen(event):
    row = add_screen(event.tournament, build.ACTOR)
    meanwhile = {"panels": ["clock"], "event": event}
    return row, ("hall:screens", event.tournament_id), {f"screen-{row.pk}-name": "Bar"}, meanwhile


def tablet(event):
    row = add_device(event.tournament, build.ACTOR, name="Red", first_table=1, last_table=4, may_correct=True)
    address = ("scoring:edit_device", event.tournament_id, row.pk)
    return row, address, {"name": "Blue"}, {"may_correct": False, "last_table": 8}


def season(event):
    dates = {"starts": "2027-01-01", "ends": "2027-12-31"}
    row = Season.objects.create(organisation=event.tournament.organisation, name="Summer", **dates)
    return row, ("results:edit_season", row.pk), {"name": "Winter"}, {"scale": [90, 50], "published": True}


def account(event):
    return (
        event.tournament.organisation.owner,
        ("tournaments:account",),
        {"username": "o"},
        {"first_name": "Liv"},
    )


def sign_up_form(event):
    row = EntryTerms.objects.create(tournament=event.tournament)
    return row, ("tournaments:entry_form", row.pk), {"currency": "€"}, {"closes_at": NOON, "welcome": "Hi"}


def question(event):
    row = event.tournament.questions.create(text="Lunch", kind="choice", options=["Soup", "Pie"])
    address = ("tournaments:question", event.tournament_id, row.pk)
    return row, address, {"text": "Dinner"}, {"options": ["Fish", "Pie"], "required": True}


@pytest.mark.parametrize(
    "page",
    [
        entry,
        player,
        tournament_settings,
        event_settings,
        screen,
        tablet,
        season,
        account,
        sign_up_form,
        question,
    ],
)
def test_saving_one_field_keeps_what_someone_else_saved_in_the_others(page, event, organiser_client):
    row, (route, *ids), typed, meanwhile = page(event)
    [(name, value)] = typed.items()
    form = OpenForm(organiser_client, reverse(route, args=ids), name)
    type(row).objects.filter(pk=row.pk).update(**meanwhile)

    assert form.send(typed).status_code == 302

    row.refresh_from_db()
    expected = {**meanwhile, name.rpartition("-")[2]: value}
    assert {key: getattr(row, key) for key in expected} == expected


def test_a_tick_survives_a_refusal_in_between_and_can_still_be_taken_away(event, organiser_client):
    [ann] = build.entrants(event, ["Ann Lee"])
    address = reverse("tournaments:entrant", args=[ann.pk])
    form = OpenForm(organiser_client, address, "paid")
    entrants.edit_entrant(ann, build.ACTOR, paid=True)

    OpenForm(organiser_client, address, "paid", form.send(number="x").text).send(number=7)
    assert list(event.entrants.values_list("number", "paid")) == [(7, True)]
    OpenForm(organiser_client, address, "paid").send(paid=None)
    assert not event.entrants.get().paid


def test_a_substitute_who_came_meanwhile_is_left_alone(event, organiser_client):
    [ann] = build.entrants(event, ["Ann Lee"])
    form = OpenForm(organiser_client, reverse("tournaments:entrant", args=[ann.pk]), "paid")
    entrants.substitute(ann, build.ACTOR, leaving=ann.player, joining=Player(name="Bo Kim"))

    form.send(paid="on")

    assert [(each.name, each.paid) for each in event.entrants.all()] == [("Bo Kim", True)]


def test_a_role_that_was_not_changed_is_not_put_back(tournament, organiser_client):
    other = tournament.roles.create(user=build.user(), kind="organiser")
    form = OpenForm(organiser_client, reverse("tournaments:staff", args=[tournament.pk]), "initial-level")
    form.form.address = reverse("tournaments:role", args=[tournament.pk, other.pk])
    Role.objects.filter(pk=other.pk).update(kind="scorekeeper")

    form.send()

    assert tournament.roles.get(pk=other.pk).kind == "scorekeeper"


def test_a_rating_typed_in_one_box_keeps_a_tier_set_in_the_same_row(event, organiser_client):
    [ann] = build.entrants(event, ["Ann Lee"])
    form = OpenForm(organiser_client, reverse("seeding:tiers", args=[event.pk]), f"{ann.pk}-rating")
    entrants.edit_entrant(ann, build.ACTOR, tier=2)

    form.send({f"{ann.pk}-rating": "1500"})

    assert list(event.entrants.values_list("rating", "tier")) == [(1500, 2)]


def test_ticking_players_keeps_who_came_and_went_meanwhile(event, organiser_client):
    ann, bo, _cy = build.entrants(event, ["Ann Lee", "Bo Kim", "Cy Dunn"])
    form = OpenForm(organiser_client, reverse("play:tick_players", args=[event.pk]), "players")
    entrants.cancel_entry(bo, build.ACTOR)
    entrants.register(event, build.ACTOR, Player(name="Di Fox"))

    form.send(players=[ann.player_id, bo.player_id], new_names="Ed Roth")

    assert entered(event) == ["Ann Lee", "Di Fox", "Ed Roth"]


@pytest.mark.parametrize("page", ["format", "tiebreaks", "criteria"])
def test_a_list_that_changed_meanwhile_is_replaced_only_after_a_warning(page, tournament, organiser_client):
    event = add_event(tournament, "club-night", build.ACTOR)
    stage = event.stages.get()
    address = reverse(f"seeding:{page}", args=[stage.pk if page == "tiebreaks" else event.pk])

    def stored():
        return event.stages.get().tiebreaks, criteria_of(event)

    form, before = OpenForm(organiser_client, address, "version"), stored()
    if page == "criteria":
        set_criteria(event, build.ACTOR, wcc_criteria(event).criteria)
    else:
        set_tiebreaks(stage, ("twenties",), build.ACTOR)
    theirs = stored()

    warning = form.send(save="").text
    assert ("while your page was open" in warning, stored()) == (True, theirs)
    OpenForm(organiser_client, address, "version", warning).send(save="")
    assert stored() == before != theirs
