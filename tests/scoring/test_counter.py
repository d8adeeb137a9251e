"""The board counter in a browser."""

import json

from django.urls import reverse
from playwright.sync_api import expect

from scoring.engine.checks import check_score
from scoring.engine.rules import Rules
from scoring.engine.scores import Round, Score
from tests.harness.chromium import screenshot
from tests.scoring.counter import check_page, counts, give, spot

# Rule set, totals before the round, each side's discs; then the counts, and the points added.
ROUNDS = [
    ("tournament", [0, 0], [[20, 5], [15, 15]], [25, 30], [0, 2]),
    ("tournament", [0, 0], [[20], [10, 10, 0]], [20, 20], [1, 1]),
    ("club", [0, 0], [[20], [10, 10]], [20, 20], [2, 0]),
    ("club", [0, 0], [[20, 5], [20, 5]], [25, 25], [1, 1]),
    ("club", [0, 0], [[20], [15, 10]], [20, 25], [0, 2]),
    ("traditional", [0, 0], [[20, 5], [15, 10]], [5, 25], [20, 20]),
    ("traditional", [75, 0], [[20], [15]], [0, 15], [20, 15]),
    ("traditional", [80, 0], [[20], [15]], [20, 15], [5, 0]),
    ("traditional", [0, 60], [[15, 15], [20, 20]], [30, 20], [10, 20]),
    ("traditional", [0, 0], [[], []], [0, 0], [0, 0]),
]


def open_counter(visit, size="phone", rules="tournament", **options):
    page = visit(f"{reverse('scoring:counter')}?rules={rules}", size, **options)
    page.context.set_offline(True)
    return page


def test_each_rule_set_turns_discs_into_a_round_that_the_server_accepts(visit):
    rules = [Rules(name, discs=6, target=100 if name == "traditional" else None) for name, *_ in ROUNDS]
    cases = [
        [tally, {"rules": vars(each), "totals": totals}]
        for each, (_, totals, tally, *_) in zip(rules, ROUNDS, strict=True)
    ]
    results = visit(reverse("scoring:rules")).evaluate(
        """async (text) => {
            const { countRound } = await import("/static/js/counter/count.js");
            return JSON.parse(text).map((each) => countRound(...each));
        }""",
        json.dumps(cases),
    )
    assert [(each["counts"], each["round"]["points"]) for each in results] == [row[3:] for row in ROUNDS]
    for result, each, (_, totals, *_) in zip(results, rules, ROUNDS, strict=True):
        before = [Round(points, (0, 0)) for points in ((totals[0], 0), (0, totals[1])) if any(points)]
        counted = Round(tuple(result["round"]["points"]), tuple(result["round"]["twenties"]))
        check_score(Score.of_rounds([*before, counted], finished=False), each)


def test_a_tapped_disc_counts_by_its_ring_and_takes_the_lower_value_on_a_line(visit):
    page = open_counter(visit, has_touch=True)
    # The lines are 4, 8 and 12 inches out, and a disc is 1¼ inches wide.
    taps = [((0, 0), "A 20 for Red"), ((3.2, 0), "Red: 15"), ((-3.5, 0), "Red: on a line, so it counts 10")]
    taps += [((0, 7.2), "Red: 10"), ((0, -11.5), "Red: on a line, so it counts 0"), ((-9, 5), "Red: 5")]
    for place, remark in taps:
        page.touchscreen.tap(*spot(page, *place))
        expect(page.locator("#counter-remark")).to_have_text(remark)
    page.get_by_role("radio", name="Black").tap()
    page.touchscreen.tap(*spot(page, 7.5, 0))
    expect(page.locator("#counter-verdict")).to_have_text("Red takes the round, 60–5.")
    expect(page.get_by_label("10s for Red")).to_have_value("2")
    check_page(page, "counter-phone")

    finger = page.context.new_cdp_session(page)
    for kind, inches in [("touchStart", 0), ("touchMove", 3), ("touchMove", 6), ("touchEnd", 6)]:
        x, y = spot(page, 7.5 - inches / 3, -inches / 2)
        finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    expect(page.locator("#counter-verdict")).to_have_text("Red takes the round, 60–10.")


def test_discs_are_moved_and_removed_by_mouse_or_keyboard_and_each_change_can_be_undone(visit):
    page = open_counter(visit, "laptop", color_scheme="dark")
    page.mouse.click(*spot(page, 2, 1))
    for to, expected in [((6, 1), [10, 0]), ((14, 1), [0, 0])]:
        page.mouse.down()
        page.mouse.move(*spot(page, *to), steps=4)
        page.mouse.up()
        assert counts(page) == expected
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Red: 10").focus()
    page.keyboard.press("Shift+ArrowRight")
    page.keyboard.press("ArrowRight")
    assert counts(page) == [5, 0]
    give(page, "Black", 15, 15, 10, 20)
    page.get_by_role("button", name="Black: 10").focus()
    expect(page.locator("#counter-remark")).to_have_text("Black: 10")
    check_page(page, "counter-laptop")
    page.keyboard.press("Delete")
    page.mouse.click(*spot(page, 7.6, 1))
    page.get_by_role("button", name="Remove").click()
    assert counts(page) == [0, 50]


def test_more_discs_than_a_side_owns_are_refused_with_the_cause(visit):
    page = open_counter(visit)
    remark = page.locator("#counter-remark")
    page.get_by_label("15s for Red").fill("7")
    give(page, "Red", 20, 5)
    expect(remark).to_have_text("Red has only 8 discs, 20s included.")
    page.get_by_label("10s for Black").fill("x")
    expect(remark).to_contain_text("Give a whole number")
    assert counts(page) == [125, 0]

    page.get_by_role("radio", name="Traditional").check()
    expect(remark).to_contain_text("Red has only 6 discs")
    expect(page.locator("#counter-verdict")).to_be_empty()
    page.get_by_label("15s for Red").fill("2")
    page.get_by_label("Red’s total so far").fill("80")
    expect(page.locator("#counter-verdict")).to_have_text(
        "Red adds the difference, 50. The held 20 is in the count."
    )
    screenshot(page, "counter-traditional")
