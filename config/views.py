"""The route that monitors ask."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache

from tournaments import access
from tournaments.models import Installation


@access.anyone
@never_cache
def health(request: HttpRequest) -> HttpResponse:
    # A database that fails here is answered with 503 by config.middleware.DatabaseTrouble.
    Installation.objects.exists()
    return HttpResponse("ok\n", content_type="text/plain")
