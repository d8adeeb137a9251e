"""The rules page and its guide to a shot."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from scoring.casual.shot_guide import shot_guide
from tests.builders import build
from tests.harness.chromium import screenshot
from tests.scoring.counter import check_page


@pytest.mark.parametrize(
    ("rule_set", "answers", "valid", "consequence"),
    [
        ("tournament", ["Yes", "Yes", "Yes"], True, "it counts 20"),
        ("tournament", ["No", "No", "No"], False, "The shot disc leaves."),
        ("club", ["Yes", "No", "Yes"], False, "every disc of the shooter’s that it touched"),
        ("club", ["No", "No", "Yes"], False, "A 20 among them does not count"),
        ("club", ["No", "Yes", "No"], True, "touches the outer line"),
        ("traditional", ["Yes", "No"], False, "Only the shot disc leaves"),
        ("traditional", ["No", "No"], True, "stays where it stopped"),
        ("traditional", ["No", "Yes"], True, "Add 20"),
        ("traditional", ["Yes", "Yes", "Yes, and 20 would finish the game"], True, "stays in the hole"),
    ],
)
def test_the_answers_lead_to_a_ruling(rule_set, answers, valid, consequence):
    step = shot_guide(rule_set)
    for answer in answers:
        step = dict(step.answers)[answer]
    assert step.valid == valid
    assert consequence in " ".join(step.consequences)


def test_the_guide_rules_on_a_shot_without_a_script_or_a_network(visit):
    page = visit(f"{reverse('scoring:rules')}?rules=club", "phone", java_script_enabled=False)
    page.context.set_offline(True)
    ruling = page.locator(".ruling:visible")
    for answer in ("No", "No", "Yes"):
        expect(ruling).to_have_count(0)
        page.get_by_role("radio", name=answer).last.check()
    expect(ruling).to_contain_text("Not a valid shot")
    screenshot(page, "rules-phone")
    page.get_by_role("radio", name="Traditional").check()
    for _ in range(2):
        page.get_by_role("radio", name="No", exact=True).last.check()
    expect(ruling).to_contain_text("A valid shot")


def test_the_public_tournament_page_leads_to_the_rules(visit, db):
    tournament = build.tournament(published=True)
    page = visit(reverse("hall:public_tournament", args=[tournament.pk]))
    page.get_by_role("link", name="Rules").click()
    expect(page.get_by_text("A game is four rounds")).to_be_visible()
    expect(page.get_by_text("one count decides")).to_be_hidden()
    check_page(page, "rules-laptop")


def test_an_unknown_rule_set_in_the_address_gives_the_tournament_rules(client):
    assert 'value="tournament" checked' in client.get(reverse("scoring:rules"), {"rules": "other"}).text
