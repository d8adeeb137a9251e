from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from hall.logos.forms import LogoForm
from hall.logos.pictures import MOST_BYTES, as_logo
from hall.logos.services import remove_logo, set_logo
from hall.models import Logo
from tournaments.access import actor_of, organiser, published
from tournaments.forms.rendering import refusals_on
from tournaments.models import Tournament

A_YEAR = 365 * 24 * 60 * 60


@published
@require_safe
def picture(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    logo = get_object_or_404(Logo, tournament=tournament)
    response = HttpResponse(logo.png, content_type="image/png")
    patch_cache_control(response, private=True, max_age=A_YEAR if request.GET.get("v") == logo.version else 0)
    return response


@organiser
def choose(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = LogoForm(request.POST, request.FILES) if request.method == "POST" else LogoForm()
    if form.is_valid():
        with refusals_on(form):
            set_logo(tournament, actor_of(request), as_logo(form.cleaned_data["logo"].read(MOST_BYTES + 1)))
            messages.success(request, _("The logo is on the players’ pages, the screens and the printouts."))
            return redirect("hall:choose_logo", tournament.pk)
    return render(request, "hall/logo.html", {"form": form})


@organiser
@require_POST
def remove(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    remove_logo(tournament, actor_of(request))
    messages.success(request, _("The logo is removed."))
    return redirect("hall:choose_logo", tournament.pk)
