import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scoring.models import Report, Result
from tests.builders.scores import report
from tests.harness.chromium import screenshot
from tournaments.services.transactions import Actor


@pytest.fixture
def address(game):
    return reverse("play:game", args=[game.pk])


def as_shown(client, address):
    form = client.get(address).context["form"]
    return {field.name: field.value() for field in form if field.value() is not None}


def test_an_organiser_enters_rules_on_and_clears_a_result(visit, organiser, game, address):
    page = visit(address, user=organiser)
    for number, points in enumerate("2210", 1):
        page.get_by_label(f"Round {number}: points, Ann Lee").fill(points)
    screenshot(page, "game-entry")
    page.get_by_role("button", name="Save the result").click()
    expect(page.get_by_text("Olive entered 5–3.")).to_be_visible()

    report(game, "aaab", (2, 1), actor=Actor("Tablet 2"))
    page.reload()
    screenshot(page, "game-dispute")
    page.set_viewport_size({"width": 360, "height": 740})
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.get_by_role("button", name="This 6–2 is right").click()
    expect(page.get_by_text("Olive ruled for 6–2.")).to_be_visible()

    page.get_by_text("or clear the result").click()
    page.get_by_label("Reason", exact=True).fill("Wrong table")
    page.get_by_role("button", name="Clear the result").click()
    expect(page.get_by_text("Olive cleared the result. “Wrong table”")).to_be_visible()
    assert not Result.objects.exists()


@pytest.mark.parametrize("score", ["aab=", (6, 2)])
def test_a_result_saved_as_it_was_shown_changes_nothing(organiser_client, game, address, score):
    report(game, score, (2, 1))
    page = organiser_client.post(address, as_shown(organiser_client, address), follow=True)
    assert ("nothing was changed" in page.text, Report.objects.count()) == (True, 1)


def test_a_refused_correction_keeps_what_was_typed(organiser_client, game, address):
    report(game, (6, 2))
    typed = as_shown(organiser_client, address) | {"points_a_total": 7, "points_b_total": 1}
    page = organiser_client.post(address, typed)
    assert "Say why the result is being corrected" in page.text
    assert page.context["form"]["points_a_total"].value() == "7"
    organiser_client.post(address, typed | {"reason": "Misread"})
    assert str(Result.objects.get()) == "7–1"


@pytest.mark.parametrize(
    ("was", "typed", "points", "rounds"),
    [
        ("aaab", {"points_a_1": 0}, (4, 4), 4),
        ("aaab", {"points_b_4": 1}, (7, 1), 4),
        ("aaab", {"points_a_total": 2, "points_b_total": 6}, (2, 6), 0),
        ((6, 2), {f"points_b_{number}": 2 for number in range(1, 5)}, (0, 8), 4),
    ],
)
def test_boxes_left_as_they_were_give_way_to_a_correction(
    organiser_client, game, address, was, typed, points, rounds
):
    report(game, was, (2, 1))
    twenties = Result.objects.get().score.twenties
    sent = as_shown(organiser_client, address) | typed | {"reason": "Misread"}
    # Bad wifi has people send a form again.
    for _ in range(2):
        page = organiser_client.post(address, sent)
        score = Result.objects.get().score
        assert (score.points, len(score.rounds), score.twenties) == (points, rounds, twenties)
        assert (page.status_code, Report.objects.count()) == (302, 2)


def test_rounds_and_totals_that_are_both_typed_must_agree(organiser_client, game, address):
    report(game, "aaab")
    typed = {"points_a_1": 0, "points_a_total": 2, "points_b_total": 6, "reason": "Misread"}
    page = organiser_client.post(address, as_shown(organiser_client, address) | typed)
    assert "The rounds add up to 4–4, not 2–6." in page.text


def test_rounds_never_begun_give_a_point_each(organiser_client, address):
    typed = as_shown(organiser_client, address) | {"points_a_1": 2, "points_b_2": 0, "not_played": 2}
    organiser_client.post(address, typed)
    assert str(Result.objects.get()) == "6–2"


def test_an_empty_box_among_written_twenties_is_none(organiser_client, address):
    points = {f"points_a_{number}": 2 for number in range(1, 5)}
    twenties = {"twenties_a_1": 3, "twenties_a_4": 2}
    organiser_client.post(address, as_shown(organiser_client, address) | points | twenties)
    assert Result.objects.get().score.twenties == (5, None)


def test_a_result_that_arrives_while_typing_is_not_overwritten(organiser_client, game, address):
    typed = as_shown(organiser_client, address) | {"points_a_total": 7, "points_b_total": 1}
    report(game, (6, 2))
    assert "Both are kept" in organiser_client.post(address, typed, follow=True).text
    assert str(Result.objects.get()) == "6–2"


def test_a_forfeit_is_one_button(organiser_client, address):
    organiser_client.post(address, {"forfeit": "b"})
    assert (str(Result.objects.get()), Result.objects.get().score.forfeit) == ("8–0", True)
