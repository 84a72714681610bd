"""Settings. What an owner may change comes from the environment: see docs/hosting.md."""

from urllib.parse import urlsplit

import django_stubs_ext
from django.http.request import split_domain_port

from yooloo_site import backends, environment

# Lets annotations such as ModelForm[User] run, not only type-check.
django_stubs_ext.monkeypatch()

DATA_DIR = environment.data_dir()
BACKUP_DIR = environment.backup_dir(DATA_DIR)
SECRET_KEY = environment.secret_key(DATA_DIR)
DEBUG = environment.switch("YOOLOO_DEBUG", default=False)
DATABASES = {"default": backends.database(DATA_DIR)}
REDIS_URL = backends.redis_url()
CHANNEL_LAYERS = {"default": backends.channel_layer(REDIS_URL)}

INSTALLED_APPS = [
    "yooloo_site.hosting",
    "yooloo_site.desk",
    "accounts",
    "games",
    "games.clubs",
    "games.daily",
    "games.open_tables",
    "games.reports",
    "games.review",
    "yooloo_site.daphne_app.DaphneConfig",
    "yooloo_site.admin_app.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "yooloo_site.static_app.StaticFilesConfig",
    "django_htmx",
    "template_partials",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "accounts.cookies.secure_over_https",
    "accounts.cookies.keep_apart",
    "accounts.preferences.make_last",
    "django.middleware.locale.LocaleMiddleware",
    "yooloo_site.repeats.answer_repeats",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.guests.GuestMiddleware",
    "accounts.devices.DeviceMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.sanctions.SuspensionMiddleware",
    "accounts.links.ReaderMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "yooloo_site.release.reload_older_pages",
    "yooloo_site.middleware.GuardMiddleware",
]
ROOT_URLCONF = "yooloo_site.urls"
ASGI_APPLICATION = "yooloo_site.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024  # our largest form is under 2 kB

# Routes whose request says what it is for, so that a repeat changes nothing. They are spared the
# two writes with which yooloo_site/repeats.py guards all others.
SAFE_TO_REPEAT = {"cursor", "draft", "lock", "next_round", "reveal", "set_language"}
# The routes that someone who is suspended can use. All others show them the reason.
OPEN_TO_THE_SUSPENDED = {
    *("account_data", "delete_account", "dismiss_notices", "logout", "set_language", "unsubscribe"),
    *("password_reset", "password_reset_confirm", "recover", "reset_link"),
    *("health", "manifest", "service_worker", "conduct", "imprint", "privacy"),
}

# Who hears of an action's events, in this order.
TABLE_LISTENERS = [
    "games.table.listeners.inbox.listen",
    "games.table.listeners.notices.listen",
    "games.history.doubles.listen",
    "games.clubs.listener.listen",
    "games.daily.actions.listen",
    "games.open_tables.listener.listen",
    "games.table.live.broadcast.listen",
]
# The module that tells a table about its club.
TABLE_VENUES = "games.clubs.venues"
# Who holds data about players: see accounts/features.py. In a merge, the daily table drops the
# attempts that lose, and walk-outs keep their times, before the table moves the seats.
PERSONAL_DATA = [
    "games.reports.personal_data",
    "games.clubs.personal_data",
    "games.daily.personal_data",
    "games.review.personal_data",
    "games.open_tables.personal_data",
    "games.table.personal_data",
    "games.history.personal_data",
]
# What the home page shows besides the ways to start a match: see games/home_cards.py.
HOME_CARDS = [
    "yooloo_site.desk.needs.alarms.card",
    "yooloo_site.desk.reports.home_card.card",
    "games.daily.home_card.card",
    "games.open_tables.home_card.card",
    "games.history.home_card.card",
]
# The background job that tells the owner of trouble.
OWNERS_WATCH = "yooloo_site.desk.needs.watch.Watch"
# A guest who has none of these is cleared away after a month.
KEEPS_A_GUEST = ["seats", "hands", "lines", "memberships", "reports", "decisions"]

# Pages

_TEMPLATES_HOME = environment.PACKAGE.parent if environment.IS_CHECKOUT else environment.PACKAGE
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_TEMPLATES_HOME / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["template_partials.templatetags.partials"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.table.views.context_processors.frame",
                "yooloo_site.release.context",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "yooloo_site.hosting.storage.BundledStorage"}}

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch")]
LOCALE_PATHS = [environment.PACKAGE.parent / "games/locale"]  # one catalogue for every app
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

# Accounts

OPEN_SIGN_UP = environment.switch("YOOLOO_SIGN_UP", default=True)
GUEST_HOSTING = environment.switch("YOOLOO_GUEST_HOSTING", default=True)
OPEN_TABLES = environment.switch("YOOLOO_OPEN_TABLES", default=True)
AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.sessions.Backend"]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 180 * 24 * 60 * 60
PASSWORD_HASHERS = ["accounts.passwords.Argon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
CSRF_FAILURE_VIEW = "yooloo_site.error_pages.stale_form"

# Where the site lives. With no public address it is a laptop at a party, known by any name.

PUBLIC_URL = environment.public_url()
_public = urlsplit(PUBLIC_URL)
_host, _port = split_domain_port(_public.netloc)
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]"] if PUBLIC_URL else ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
if _public.scheme == "https":
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _public.netloc
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
# HSTS for subdomains and preloading bind the owner's whole domain, which is not ours to do.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

# Mail

_mail = backends.mail(site=_host or "localhost")
SENDS_MAIL = bool(_mail)
vars().update(_mail)
EMAIL_TIMEOUT = 20

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "logging.Formatter" if DEBUG else "yooloo_site.hosting.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"no_outages": {"()": "yooloo_site.hosting.logs.NoOutages"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # Every wrong address that a stranger tries would be a warning.
        "django": {"handlers": [], "level": "ERROR"},
        "django.request": {"filters": ["no_outages"]},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
        # It repeats itself all through an outage, which we report in our own words.
        "channels_redis": {"level": "CRITICAL"},
    },
}
