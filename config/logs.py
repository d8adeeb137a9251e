"""Keeping secrets out of the log."""

import logging

from django.http import HttpRequest


class PrivateLinks(logging.Filter):
    """Log a request's route, such as /invitations/<str:token>/, in place of its address."""

    def filter(self, record: logging.LogRecord) -> bool:
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and request.path != "/":
            route = f"/{request.resolver_match.route}" if request.resolver_match else "(address withheld)"
            # Django escapes an address before it logs it.
            logged = request.path.encode("unicode_escape").decode()
            record.msg, record.args = record.getMessage().replace(logged, route), ()
        return True
