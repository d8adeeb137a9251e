"""Settings. Everything that differs between installations comes from the environment."""

import secrets
from pathlib import Path

import django_stubs_ext
import environ
from platformdirs import user_data_path

# Lets annotations such as ModelForm[Event] run as well as type-check.
django_stubs_ext.monkeypatch()

env = environ.Env()

# A wheel carries templates/ and static/ inside this package; a checkout has them beside it.
_PACKAGE = Path(__file__).resolve().parent
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = Path(env.str("TWENTIES_DATA_DIR", default="") or user_data_path("twenties")).resolve()
SECRET_KEY = env.str("SECRET_KEY", default=secrets.token_urlsafe(50))
DEBUG = env.bool("TWENTIES_DEBUG", default=False)
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "hall.test"]

INSTALLED_APPS = [
    "config",
    "api",
    "hall",
    "exchange",
    "seeding",
    "scoring",
    "tournaments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.middleware.content_security_policy",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

ROOT_URLCONF = "config.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.i18n",
                "django.templatetags.static",
                "hall.templatetags.live",
                "tournaments.templatetags.components",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "tournaments.access.scope",
            ],
        },
    }
]
FORM_RENDERER = "tournaments.forms.rendering.Renderer"

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "twenties.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# One form can cover every entrant of a large event, with several fields each.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 50_000

LOGIN_URL = "tournaments:sign_in"
LOGIN_REDIRECT_URL = "hall:home"
LOGOUT_REDIRECT_URL = "hall:home"

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {"staticfiles": {"BACKEND": "config.storage.VersionedStaticFiles"}}

REDIS_URL = env.str("REDIS_URL", default="")
JOB_QUEUE = "config.celery.enqueue" if REDIS_URL else None
CELERY_BROKER_URL = REDIS_URL
