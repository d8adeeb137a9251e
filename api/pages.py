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

_NEW_TOKEN = "new-token"


@signed_in
@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = TokenForm(request.POST or None, user)
    if form.is_valid():
        with refusals_on(form):
            # A reload must make no second token. The browser carries the secret, so it is never stored.
            made = redirect("api_pages:tokens")
            secret = make_token(user, **form.cleaned_data)
            made.set_signed_cookie(
                _NEW_TOKEN,
                secret,
                salt=str(user.pk),
                max_age=60,
                path=request.path,
                secure=request.is_secure(),
                httponly=True,
                samesite="Strict",
            )
            return made
    context = {
        "form": form,
        "secret": request.get_signed_cookie(_NEW_TOKEN, None, salt=str(user.pk)),
        "tokens": user.api_tokens.select_related("tournament"),
        "address": shareable(request, reverse("api:events")),
    }
    response = render(request, "api/tokens.html", context)
    if _NEW_TOKEN in request.COOKIES:
        response.delete_cookie(_NEW_TOKEN, path=request.path, samesite="Strict")
    return response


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
