"""A list that is imported again is merged with what the desk did meanwhile."""

import pytest

from exchange.archives.restoring import restore_archive
from exchange.archives.writing import write_archive
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.lists import load, load_all, names, outcomes, plan, plan_all
from tournaments.entries.lists.choices import NO_EVENT
from tournaments.entries.lists.importing import undo_import
from tournaments.entries.services.entrants import delete_entrant, edit_entrant, pair, substitute
from tournaments.entries.services.players import edit_player
from tournaments.models import Player


@pytest.fixture
def doubles(tournament):
    return build.event(tournament, name="Open Pairs", category="doubles", time_slot="Morning")


@pytest.fixture
def rec(tournament):
    return build.event(tournament, name="Recreational Singles", division="recreational")


def entered(event):
    return names(event, status="confirmed")


def test_what_changed_in_the_list_arrives_and_what_changed_at_the_desk_stays(event):
    text = "Name,Paid,Status,Town\nIvo Marsh,no,,Ayr\nUna Petrak,yes,confirmed,\nRex Dalby,no,waitlisted,"
    load(event, text)
    ivo, una, rex = event.entrants.all()
    edit_entrant(ivo, ACTOR, paid=True)
    edit_player(ivo.player, ACTOR, name="Ivor Marsh", town="Elmira")
    edit_entrant(una, ACTOR, status="withdrawn")
    edit_entrant(rex, ACTOR, status="confirmed")

    done = load(event, text.replace("Rex Dalby,no", "Rex Dalby,yes") + "\nTess Okoro,yes,,")

    assert done.questions == []
    assert [(each.name, each.paid, each.status, each.towns) for each in event.entrants.all()] == [
        ("Ivor Marsh", True, "confirmed", "Elmira"),
        ("Una Petrak", True, "withdrawn", ""),
        ("Rex Dalby", True, "confirmed", ""),
        ("Tess Okoro", True, "confirmed", ""),
    ]


@pytest.mark.parametrize(("answer", "rating", "asked_again"), [("desk", 9, 0), ("list", 2, 0), (None, 9, 1)])
def test_where_both_changed_it_asks_until_it_has_an_answer(event, answer, rating, asked_again):
    load(event, "Name,Rating\nAnn Lee,1")
    edit_entrant(event.entrants.get(), ACTOR, rating=9)
    text = "Name,Rating\nAnn Lee,2"
    [question] = plan(event, text).questions
    load(event, text, answers={question.key: answer})
    assert (event.entrants.get().rating, len(plan(event, text).questions)) == (rating, asked_again)


def test_with_nothing_remembered_a_list_does_not_undo_a_payment(event):
    edit_entrant(build.entrants(event, ["Ann Lee"])[0], ACTOR, paid=True, rating=1)
    load(event, "Name,Paid,Rating\nAnn Lee,no,2")
    assert list(event.entrants.values_list("paid", "rating")) == [(True, 2)]


def test_two_lists_do_not_undo_each_other(event):
    form = "Name,Email,Town,Paid\nAnn Lee,ann@example.org,Ayr,no"
    for text in (form, "Name,Paid\nAnn Lee,yes", form):
        load(event, text)
    assert event.entrants.get().paid


def test_an_entry_that_the_desk_deleted_or_gave_away_stays_so_unless_the_list_is_to_win(event):
    text = "Ann Lee\nBo Kim\nCy Dunn"
    load(event, text)
    ann, bo, _cy = event.entrants.all()
    delete_entrant(ann, ACTOR)
    substitute(bo, ACTOR, leaving=bo.player, joining=Player(name="Zed Orr"))
    load(event, text)
    assert names(event) == ["Zed Orr", "Cy Dunn"]
    load(event, text, mode="list_wins")
    assert names(event) == ["Bo Kim", "Cy Dunn", "Ann Lee"]


@pytest.mark.parametrize(
    ("before", "after", "same"),
    [
        ("Bob Vance,bv@example.org", "Robert Vance,bv@example.org", True),
        ("Ann Lee,ann@example.org", "Ann Moreau,ann@example.org", True),
        ("Jhon Smith,", "John Smith,", True),
        ("Ann Lee,ann@exmaple.org", "Ann Lee,ann@example.org", True),
        ("Lev Arden,arden@example.org", "Pia Arden,arden@example.org", False),
        ("Tom Johnston,tom@example.org", "Tim Johnston,tim@example.org", False),
    ],
)
def test_a_row_that_takes_the_place_of_a_like_one_is_put_to_the_organiser(event, before, after, same):
    load(event, f"Name,Email\nEda Quill,\n{before}")
    text = f"Name,Email\nEda Quill,\n{after}"
    question = plan(event, text).questions[0]
    assert question.answer == ("same" if same else "someone_else")
    other = {question.key: "someone_else" if same else "same"}
    assert outcomes(event, text, answers=other).get("new", 0) == same
    load(event, text)
    assert names(event) == ["Eda Quill", *([] if same else [before.split(",")[0]]), after.split(",")[0]]


def test_a_name_corrected_to_a_known_players_moves_the_entry_to_that_player(event):
    known = event.tournament.organisation.players.create(name="Jonathan Eberly")
    load(event, "Eda Quill\nJon Eberly")
    load(event, "Eda Quill\nJonathan Eberly")
    assert (event.entrants.count(), event.entrants.get(number=2).player) == (2, known)


def test_the_answer_that_two_names_are_one_person_is_remembered(event):
    known = event.tournament.organisation.players.create(name="Robert Vance")
    load(event, "Bob Vance", answers={"who:1.0": f"player:{known.pk}"})
    assert (load(event, "Bob Vance").questions, event.entrants.get().player) == ([], known)


def test_one_name_with_other_contact_details_is_another_person(event):
    load(event, "Name,Email\nJohn Tarr,jt@example.org")
    load(event, "Name,Email\nJohn Tarr,other@example.net")
    assert [each.player.email for each in event.entrants.all()] == ["jt@example.org", "other@example.net"]


def test_another_event_takes_the_entry_and_its_payment_along_and_back(tournament, event, rec):
    text = "Name,Event,Paid\nAnn Lee,Rec,no\nBo Kim,Rec,no"
    load_all(tournament, text)
    edit_entrant(rec.entrants.first(), ACTOR, paid=True)
    load_all(tournament, text.replace("Ann Lee,Rec", "Ann Lee,Competitive"))
    assert (entered(rec), names(event, paid=True)) == (["Bo Kim"], ["Ann Lee"])
    load_all(tournament, text)
    assert (entered(rec), entered(event)) == (["Ann Lee", "Bo Kim"], [])


def test_a_form_sent_again_for_another_division_replaces_the_first(tournament, event, rec):
    text = "Name,Email,Event\nAnn Lee,ann@example.org,Rec"
    load_all(tournament, text)
    load_all(tournament, f"{text}\nAnn Lee,ann@example.org,Competitive")
    assert (entered(rec), entered(event)) == ([], ["Ann Lee"])


def test_lists_for_two_events_are_not_taken_for_one_that_changed(tournament, event, doubles):
    singles = "Name,Event\nAnn Lee,Singles\nBo Kim,Singles"
    for text in (singles, singles.replace("Singles", "Doubles"), singles):
        load_all(tournament, text)
    assert entered(event) == entered(doubles) == ["Ann Lee", "Bo Kim"]


def test_teams_can_trade_partners_and_the_undo_trades_them_back(doubles):
    load(doubles, "Name,Partner\nAnn Lee,Bo Kim\nCy Dunn,Di Ross")
    load(doubles, "Name,Partner\nAnn Lee,Di Ross\nCy Dunn,Bo Kim")
    assert names(doubles) == ["Ann Lee / Di Ross", "Cy Dunn / Bo Kim"]
    undo_import(doubles.tournament.entry_imports.first(), ACTOR)
    assert names(doubles) == ["Ann Lee / Bo Kim", "Cy Dunn / Di Ross"]
    assert outcomes(doubles, "Name,Partner\nAnn Lee,Di Ross\nCy Dunn,Bo Kim") == {"changed": 2}


def test_two_who_signed_up_alone_become_a_team_and_part_again(doubles):
    alone = "Name,Partner\nAnn Lee,TBD\nBo Kim,"
    load(doubles, alone)
    load(doubles, alone.replace("TBD", "Bo Kim"))
    assert entered(doubles) == ["Ann Lee / Bo Kim"]
    load(doubles, alone)
    assert entered(doubles) == ["Ann Lee", "Bo Kim"]


def test_one_row_cannot_withdraw_a_team_that_the_desk_made_without_a_question(doubles):
    load(doubles, "Name,Status\nAnn Lee,\nBo Kim,")
    pair(*doubles.entrants.all(), ACTOR)
    assert len(load(doubles, "Name,Status\nAnn Lee,cancelled\nBo Kim,").questions) == 1
    assert entered(doubles) == ["Ann Lee / Bo Kim"]


def test_a_chat_list_moves_a_reserve_up_and_asks_about_whoever_has_gone(event):
    load(event, "1. Ada Frome\n2. Ben Ilic\nReserves:\n1. Eve Lorne")
    text = "1. Ada Frome\n2. Eve Lorne"
    [question] = plan(event, text).questions
    assert (question.text, question.answer) == (
        "The list no longer has Ben Ilic in Competitive Singles.",
        "stay",
    )
    load(event, text, answers={question.key: "withdraw"})
    assert entered(event) == ["Ada Frome", "Eve Lorne"]


def test_leaving_out_a_faulty_line_keeps_that_persons_other_event(tournament, event, doubles):
    text = 'Name,Events\nAnn Lee,"Singles, Doubles, Darts"'
    [faulty] = [line for line in plan_all(tournament, text).lines if line.fault]
    load_all(tournament, text, leave_out={faulty.key, f"2:{doubles.pk}"})
    assert (names(event), names(doubles)) == (["Ann Lee"], [])


def test_a_row_that_has_become_faulty_costs_nobody_their_entry(tournament, event, doubles):
    text = "Name,Event,Rating\nAnn Lee,Singles,1\nAnn Lee,Doubles,2\nBo Kim,Singles,3"
    load_all(tournament, text)
    assert load_all(tournament, text.replace("Doubles,2", "Doubles,strong"), leave_out={"3"}).questions == []
    assert entered(doubles) == ["Ann Lee"]


def test_a_list_of_ratings_updates_only_those_who_are_entered(tournament, event, doubles):
    build.entrants(event, ["Ann Lee", "Robert Vance"])
    text = "Player,Rating\nAnn Lee,1600\nBob Vance,1500\nZed Orr,1400\nYan Poe,none yet"
    [question] = plan_all(tournament, text, mode="update_only").questions
    load_all(tournament, text, mode="update_only", answers={question.key: next(iter(question.options))})
    assert [(each.name, each.rating) for each in event.entrants.all()] == [
        ("Ann Lee", 1600),
        ("Robert Vance", 1500),
    ]
    assert (Player.objects.count(), names(doubles)) == (2, [])


@pytest.mark.parametrize(
    "text",
    [
        "Name,Event,Division\nAnn Lee,Singles,Rec\nAnn Lee,Doubles,",
        'Name,Event,Division\nAnn Lee,"Singles; Doubles",Recreational',
        "Name,Events\nAnn Lee,Recreational Singles and Doubles",
        'Name,Events\nAnn Lee,"Rec Singles ($20, with lunch), Open Pairs ($30)"',
        'Name,Events\nAnn Lee,"Recreational Singles\nOpen Pairs"',
        "Name,Competitive Singles,Recreational Singles,Open Pairs\nAnn Lee,,x,Yes",
        "Name,Events [Competitive Singles],Events [Rec Singles],Events [Doubles]\nAnn Lee,No,Yes,Yes",
        "Name,Singles,Will you play doubles?\nAnn Lee,Recreational,Yes please",
        "Name,Which events will you be playing in?\nAnn Lee,Rec Singles + Doubles",
        "Name,Event,Ticket type\nAnn Lee,Rec Singles,\nAnn Lee,Doubles,Adult",
    ],
)
def test_events_are_read_as_forms_give_them(tournament, event, rec, doubles, text):
    load_all(tournament, text)
    assert (names(event), names(rec), names(doubles)) == ([], ["Ann Lee"], ["Ann Lee"])


def test_an_archive_carries_what_the_list_said(tournament, event, organiser):
    text = "Name,Rating\nAnn Lee,1"
    load(event, text)
    edit_entrant(event.entrants.get(), ACTOR, rating=2)
    copy = restore_archive(write_archive(tournament), build.user(), file_name="copy")
    assert outcomes(copy.events.get(), text) == {"unchanged": 1}


def test_a_place_that_the_list_frees_goes_to_the_waiting_list(tournament):
    event = build.event(tournament, capacity=1)
    text = "Name,Status\nAnn Lee,confirmed\nBo Kim,waitlisted"
    load(event, text)
    for _again in range(2):
        load(event, text.replace("confirmed", "refunded"))
    assert entered(event) == ["Bo Kim"]


def test_a_lone_question_about_doubles_is_asked_of_those_in_the_singles(tournament, event, doubles):
    text = "Name,Playing doubles?\nAnn Lee,Yes\nBo Kim,No"
    assert (outcomes(event, text), outcomes(doubles, text)) == ({"new": 2}, {"new": 1, "elsewhere": 1})
    load_all(tournament, text, event_names={"": event.pk})
    assert (names(event), names(doubles)) == (["Ann Lee", "Bo Kim"], ["Ann Lee"])


def test_a_ticket_that_is_for_no_event_is_asked_about(tournament, event, doubles):
    text = "Name,Ticket type\nAnn Lee,Singles\nBo Kim,Doubles\nCy Dunn,Banquet"
    assert plan_all(tournament, text).unknown_events == ["Banquet"]
    load_all(tournament, text, event_names={"Banquet": NO_EVENT})
    assert (names(event), names(doubles), Player.objects.count()) == (["Ann Lee"], ["Bo Kim"], 2)
