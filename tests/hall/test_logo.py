import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import ExifTags, Image
from playwright.sync_api import expect

from hall.logos.pictures import as_logo
from hall.logos.services import remove_logo, set_logo
from hall.models import Logo
from hall.screens.services import add_screen
from tests.builders import build
from tests.builders.build import ACTOR
from tests.builders.pictures import picture
from tests.builders.rotations import rotation_in_play
from tests.harness.chromium import screenshot


def opened(content):
    return Image.open(io.BytesIO(content))


def test_an_organiser_adds_a_logo_and_the_hall_shows_it(visit, organiser, event, tournament):
    stage = rotation_in_play(event, 6)
    screen = visit(reverse("hall:tv", args=[add_screen(tournament, ACTOR).pk]), "projector")
    desk = visit(reverse("tournaments:tournament_settings", args=[tournament.pk]), user=organiser)
    desk.get_by_role("link", name="Add your club’s logo").click()
    file = {"name": "Club.JPG", "mimeType": "image/jpeg", "buffer": picture((1200, 400), "JPEG")}
    desk.get_by_label("Choose a picture").set_input_files(file)
    desk.get_by_role("button", name="Add the logo").click()
    expect(desk.get_by_alt_text("The logo in use")).to_be_visible()
    screenshot(desk, "logo")

    phone = visit(reverse("hall:entrant", args=[event.entrants.first().pk]), "phone", color_scheme="dark")
    paper = visit(reverse("hall:print_cards", args=[stage.pk]), user=organiser)
    for name, page in {"screen": screen, "phone": phone, "paper": paper}.items():
        expect(page.locator(".club-logo").first).to_have_js_property("naturalWidth", 640)
        screenshot(page, f"logo-{name}")

    desk.get_by_role("button", name="Remove the logo").click()
    expect(screen.locator(".club-logo")).to_have_count(0)


@pytest.mark.parametrize(
    ("kind", "mode"),
    [("PNG", "P"), ("PNG", "RGBA"), ("JPEG", "CMYK"), ("GIF", "P"), ("WEBP", "RGB"), ("BMP", "RGB")],
)
def test_a_picture_of_any_usual_kind_becomes_a_small_png(kind, mode):
    logo = opened(as_logo(picture((1000, 1000), kind, mode)))
    assert (logo.format, logo.size) == ("PNG", (320, 320))
    assert logo.getpixel((160, 160)) == pytest.approx((255, 0, 0, 255), abs=8)


def test_a_photograph_is_turned_upright_and_loses_what_the_camera_noted():
    noted = Image.Exif()
    noted[ExifTags.Base.Orientation], noted[ExifTags.Base.Artist] = 6, "Olive"
    logo = as_logo(picture((200, 100), "JPEG", exif=noted))
    assert opened(logo).size == (100, 200)
    assert b"Olive" not in logo


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg"></svg>', "Save the logo as a PNG"),
        (lambda: picture()[:200], "not a whole"),
        (lambda: picture((6000, 5000), mode="1"), "25 megapixels"),
        (lambda: picture((2000, 2000), "BMP"), "10 MB"),
        (lambda: b"", "empty"),
    ],
)
def test_a_file_that_will_not_do_is_refused_and_the_logo_stays(organiser_client, tournament, content, cause):
    set_logo(tournament, ACTOR, picture())
    file = SimpleUploadedFile("logo.png", content())
    assert (
        cause in organiser_client.post(reverse("hall:choose_logo", args=[tournament.pk]), {"logo": file}).text
    )
    assert Logo.objects.get().png == picture()


def test_a_new_picture_has_a_new_address(organiser_client, tournament):
    addresses = set()
    for content in (picture(), picture((50, 50))):
        set_logo(tournament, ACTOR, content)
        addresses.add(address := Logo.objects.get().address)
        assert organiser_client.get(address).content == content
    assert len(addresses) == 2


def test_a_clubs_next_tournament_starts_with_its_logo_or_lack_of_one(organiser, tournament):
    set_logo(tournament, ACTOR, picture())
    second, rivals = build.tournament(organiser), build.tournament(build.user(username="rival"))
    assert Logo.objects.get(tournament=second).png == picture()
    remove_logo(second, ACTOR)
    third = build.tournament(organiser)
    assert not Logo.objects.filter(tournament__in=[rivals, second, third]).exists()
    assert Logo.objects.filter(tournament=tournament).exists()
