"""Giving and taking the club-wide right. Only a club's owner does."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from tournaments import access
from tournaments.forms.values import whole_number
from tournaments.services.club_records import possible_keepers
from tournaments.services.tournaments import organisation_of


@access.signed_in
def keepers(request: HttpRequest) -> HttpResponse:
    club = organisation_of(access.user_of(request))
    if request.method == "POST":
        for button, act in {"give": club.keepers.add, "take": club.keepers.remove}.items():
            if button in request.POST:
                act(get_object_or_404(possible_keepers(club), pk=whole_number(request.POST, button)))
        return redirect("tournaments:keepers")
    context = {"people": possible_keepers(club), "keepers": club.keepers.all()}
    return render(request, "tournaments/accounts/keepers.html", context)
