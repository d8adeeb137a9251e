"""The pages about the API: its tokens and its reference."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from api.forms import TokenForm
from api.services.tokens import make_token, revoke_token
from tournaments.access import anyone, signed_in, user_of
from tournaments.addresses import shareable
from tournaments.forms.rendering import refusals_on


@signed_in
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, secret = user_of(request), None
    form = TokenForm(request.POST or None, user)
    if form.is_valid():
        with refusals_on(form):
            secret = make_token(user, **form.cleaned_data)
            form = TokenForm(None, user)
    context = {
        "form": form,
        "secret": secret,
        "tokens": user.api_tokens.select_related("tournament"),
        "address": shareable(request, reverse("api:events")),
    }
    return render(request, "api/tokens.html", context)


@signed_in
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    token = get_object_or_404(user_of(request).api_tokens, pk=token_id)
    revoke_token(token)
    messages.success(request, _("The token “%(name)s” no longer works.") % {"name": token})
    return redirect("api_pages:tokens")


@anyone
@require_safe
def docs(request: HttpRequest) -> HttpResponse:
    return render(request, "api/docs.html")
