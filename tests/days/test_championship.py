"""A volunteer runs a World Championship: 400 people in six events, doubles and then singles."""

from random import Random

from playwright.sync_api import expect

from hall.services.autoplay import play_event, play_stage
from hall.services.invented import invented_names
from scoring.engine.scores import Score
from scoring.services.reports import report_result
from seeding.engine.formats import Kind, StagePlan
from seeding.services.formats.stages import apply_format
from seeding.services.rotation.attendance import mark_present
from tests.builders.build import ACTOR
from tests.days.steps import follow, mark_no_show, press
from tests.harness.chromium import screenshot
from tournaments.models import Event, Game, Player, Stage
from tournaments.services.changes import changing

TOURNAMENT = "World Championship"
NAMES = invented_names(400, Random(2))
DIVISIONS = {"Competitive": NAMES[:128], "Recreational": NAMES[128:348], "Cue": NAMES[348:]}
# The competitive singles finish in the order of the list, but for these two, who are level at the cut.
SIXTEENTH, SEVENTEENTH = NAMES[15:17]
LATE, *ABSENT = NAMES[123:128]


def entry_list():
    yield "Name,Partner,Event"
    for division, names in DIVISIONS.items():
        yield from (f"{name},,{division} singles" for name in names)
        yield from (f"{a},{b},{division} doubles" for a, b in zip(names[::2], names[1::2], strict=True))


def past_results():
    yield "Date,Tournament,Class,Player,Rank"
    yield from (f"2025-06-07,Worlds,WCC,{name},{rank}" for rank, name in enumerate(NAMES[:90], 1))


def import_file(page, lines):
    upload = {"name": "list.csv", "mimeType": "text/csv", "buffer": "\n".join(lines).encode()}
    page.locator("[type=file]").set_input_files(upload)
    press(page, "Preview")
    press(page, "Import")


def open_event(page, name):
    follow(page, TOURNAMENT)
    follow(page, name)
    return Event.objects.get(name=name)


def says(page, text):
    expect(page.locator("body")).to_contain_text(text, use_inner_text=True)


def tap(pad, *winners):
    for winner in winners:
        pad.locator(f"[data-winner='{winner}']").click()
    pad.locator("#send").click()


def enter_everyone(page):
    follow(page, "New tournament")
    page.get_by_label("Name", exact=True).fill(TOURNAMENT)
    page.get_by_label("Date").fill("2026-06-06")
    page.get_by_label("A World Championship day").check()
    press(page, "Create the tournament")
    follow(page, "Import one list for all events")
    import_file(page, entry_list())
    says(page, "600 new")
    assert Player.objects.count() == 400


def set_tiers_from_history(page):
    follow(page, "Tiers")
    follow(page, "Import past results")
    import_file(page, past_results())
    page.get_by_role("link", name="Competitive Singles").click()
    page.get_by_role("link", name="Tier criteria").click()
    press(page, "Use the WCC’s 2025 list")
    press(page, "Save")
    expect(page.locator("tbody tr").first).to_contain_text("Tier 1 Criterion 1: 1st at Worlds")


def draw_and_publish(page):
    follow(page, "Go to the draw")
    page.get_by_label("WCC pattern").check()
    page.get_by_text("Pattern, seed and keeping people apart").click()
    page.get_by_label("Seed", exact=True).fill("20")
    press(page, "Draw the seats")
    press(page, "Publish the seats")


def equip_the_hall(page, tablet, projector):
    follow(page, TOURNAMENT)
    follow(page, "Tablets")
    press(page, "Add the tablet")
    tablet.goto("/")
    follow(tablet, "Keep score")
    tablet.locator("[name=code]").fill(page.locator(".code").inner_text())
    press(tablet, "Join")
    follow(page, "Screens")
    press(page, "Add a screen")
    projector.goto(page.locator(".address").inner_text())
    says(projector, "Find your table")


def check_in_at_the_door(page, doubles):
    follow(page, "Mark no-shows")
    screenshot(page, "no-shows-none")
    follow(page, "Check in at the door")
    screenshot(page, "check-in-off")
    press(page, "Switch check-in on")
    page.get_by_label("Name or number").fill(NAMES[0])
    page.keyboard.press("Enter")
    says(page, f"Checked in {NAMES[0]} / {NAMES[1]} (#1), who starts at table")
    doubles.refresh_from_db()
    mark_present(doubles, doubles.entrants.filter(number__lte=62).values_list("pk", flat=True), ACTOR)
    page.reload()
    expect(page.locator(".people li").first.get_by_role("button")).to_have_text("Check in")
    screenshot(page, "check-in")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Close check-in")
    press(page, "Apply, for 2 no-shows")
    says(page, "The last table is 31.")


def score_without_a_network(tablet, doubles):
    first = Game.objects.get(pool__stage__event=doubles, number=2, table=1)
    press(tablet, "Game 2")
    table = tablet.locator(f"#table-{first.pk}")
    table.wait_for()
    screenshot(tablet, "doubles-tables")
    tablet.context.set_offline(True)
    table.click()
    tap(tablet, 0, 0, "level", 1)
    says(tablet, "Offline · 1 unsent")
    tablet.context.set_offline(False)
    says(tablet, "All sent")
    assert Game.objects.get(pk=first.pk).result.score.points == (5, 3)


def close_the_gaps(page, singles):
    """Five do not come, someone takes a chair unasked, and then one of the five turns up."""
    follow(page, "Mark no-shows")
    for name in (LATE, *ABSENT):
        mark_no_show(page, name)
    says(page, "stays empty")
    screenshot(page, "five-no-shows")
    page.get_by_text("People have already moved").click()
    chair = page.locator("details select").first
    (mover,) = chair.select_option(index=1)
    seat = chair.get_attribute("name")
    press(page, "Show what that leaves to do")
    press(page, "Apply, for 5 no-shows")
    page.get_by_role("listitem").filter(has_text=LATE).get_by_role("button", name="Seat again").click()
    press(page, "Apply")
    follow(page, "On to play")
    seats = singles.stages.first().pools.get().seats
    moved = seats.get(entrant=mover)
    assert (seats.count(), f"seat-{moved.table}-{moved.moves}") == (124, seat)


def find_a_table(phone, singles):
    phone.goto("/")
    follow(phone, TOURNAMENT)
    phone.get_by_label("Your name or number").fill(LATE)
    press(phone, "Find")
    phone.get_by_role("listitem").filter(has_text="Competitive Singles").get_by_role("link").click()
    seat = singles.entrants.get(player__name=LATE).seats.get()
    expect(phone.locator(".next-game").first).to_contain_text(f"Game 1 · at 13:00 Table {seat.table}")
    screenshot(phone, "first-table")


def play_to_a_tie_at_the_cut(preliminary):
    """Every game is level, so the 20s give the order."""
    games = Game.objects.filter(pool__stage=preliminary).select_related("pool__stage__event__tournament")
    with changing(preliminary.event.tournament, ACTOR):
        for game in games.select_related("side_a", "side_b"):
            totals = [200 - (16 if side.number == 17 else side.number) for side in (game.side_a, game.side_b)]
            twenties = tuple((total + game.number - 1) // 10 for total in totals)
            report_result(game, ACTOR, Score((4, 4), twenties), key="run")


def shoot_out_and_advance(page):
    follow(page, "See who goes through")
    expect(page.get_by_role("button", name="Confirm and publish the draw")).to_be_disabled()
    press(page, f"{SIXTEENTH} (#16) won")
    says(page, f"in this order: {SIXTEENTH} (#16), {SEVENTEENTH} (#17)")
    press(page, "Confirm and publish the draw")


def correct_a_card(page):
    follow(page, "Entrants")
    page.get_by_role("link", name=SEVENTEENTH).click()
    follow(page, "Check or correct a game")
    screenshot(page, "entrant-results")
    follow(page, "Game 3")
    page.get_by_text("Correct the result").click()
    page.get_by_label(f"Total: 20s, {SEVENTEENTH}").fill("19")
    page.get_by_label("Reason for the correction").fill("The card says 19")
    press(page, "Save the correction")
    press(page, "Save and swap them")
    says(page, f"{SEVENTEENTH} (#17) qualifies instead of {SIXTEENTH} (#16)")
    says(page, "Olive corrected the 20s or rounds of 4–4.")


def play_the_playoffs(page, singles, random):
    _preliminary, pools, finals = singles.stages.all()
    qualified = singles.entrants.filter(seats__pool__stage=pools).values_list("number", flat=True)
    assert sorted(qualified) == [*range(1, 16), 17]
    play_stage(pools, ACTOR, random)
    follow(page, "Overview")
    follow(page, "See who goes through")
    press(page, "Confirm and publish the draw")
    finals.refresh_from_db()
    follow(page, "Scores")
    follow(page, "Score pad")
    page.locator(".tile").first.click()
    tap(page, 0, 0, 0)
    says(page, "6–0 saved")
    page.locator("#back").click()
    screenshot(page, "finals-tables")
    follow(page, "Back to Competitive Singles")
    play_stage(finals, ACTOR, random)
    return finals.pools.get().matches.get(name="Final").winner


def test_a_championship_runs_from_one_entry_list_to_its_champions(front, open_page, organiser):
    page, random = open_page(front.site, user=organiser), Random(1)
    tablet, phone, projector = (open_page(front.site, size) for size in ("tablet", "phone", "projector"))
    page.goto("/")
    enter_everyone(page)
    singles = open_event(page, "Competitive Singles")
    set_tiers_from_history(page)
    draw_and_publish(page)

    doubles = open_event(page, "Competitive Doubles")
    draw_and_publish(page)
    equip_the_hall(page, tablet, projector)
    open_event(page, doubles.name)
    check_in_at_the_door(page, doubles)
    says(projector, "You have moved")
    screenshot(projector, "moved")
    score_without_a_network(tablet, doubles)
    # They would only redraw themselves through the long runs of scores.
    tablet.close()
    projector.goto("about:blank")
    play_event(doubles, ACTOR, random)

    open_event(page, singles.name)
    close_the_gaps(page, singles)
    find_a_table(phone, singles)
    play_to_a_tie_at_the_cut(singles.stages.first())
    shoot_out_and_advance(page)
    correct_a_card(page)
    champion = play_the_playoffs(page, singles, random)
    projector.go_back()
    follow(page, "Check the placings")
    press(page, "Declare these placings final")
    expect(projector.locator(".panel-podium:visible")).to_contain_text(champion.name)
    screenshot(projector, "champion")
    follow(phone, "Results")
    expect(phone.locator(".podium li").first).to_contain_text(champion.name)
    for each in (page, phone, projector):
        each.close()

    for event in Event.objects.exclude(division=Event.Division.COMPETITIVE):
        apply_format(event, (StagePlan("Preliminary", Kind.ROTATION, games=1),), ACTOR)
        play_event(event, ACTOR, random)
    assert not Stage.objects.exclude(status=Stage.Status.FINISHED).exists()
