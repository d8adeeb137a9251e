"""Where a live page asks what has changed."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from hall.live.revisions import keys_in, news, page_epoch, read_revisions
from tournaments.access import published
from tournaments.models import Tournament


@published
@require_safe
@never_cache
def poll(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """Answers a poll. The front turns this route into a stream, for those whom this view lets in."""
    if request.headers.get("Accept") == "text/event-stream":
        # There is no front. This status tells the browser to stop asking for a stream.
        return HttpResponse(status=204)
    keys = keys_in(request.GET.get("watch", ""))
    body = news(page_epoch(), read_revisions(tournament, keys), keys)
    return HttpResponse(body, content_type="application/json")
