"""Which names Twenties answers to.

On a laptop that is any IP address, since it changes with the network, and the names that only a local
network can give. Another site therefore cannot point its own name at the laptop and read its pages.
"""

from ipaddress import ip_address

from django.conf import settings
from django.http.request import split_domain_port, validate_host


def is_allowed(host: str) -> bool:
    """Whether `host`, as a Host header gives it, means this installation."""
    domain, _port = split_domain_port(host)
    if settings.PUBLIC_URL:
        return validate_host(domain, settings.ALLOWED_HOSTS)
    try:
        ip_address(domain.strip("[]"))
    except ValueError:
        return validate_host(domain, settings.HOST_NAMES)
    return True
