"""What the web server runs."""

import os
import sys
from importlib import import_module

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# After each query a thread waits this long for one that is drawing a page. At the usual 5 ms, a result
# of twenty queries would crawl whenever the hall is busy.
sys.setswitchinterval(0.0005)

_django = get_wsgi_application()
# The front reads models, so it can be imported only now that Django is set up.
application = import_module("config.front.routing").Front(_django)
