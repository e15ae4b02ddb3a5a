"""All settings, fed by the environment. The defaults let a fresh checkout run."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.http.request import split_domain_port

from config import environment
from config.backends.redis.url import for_celery
from config.providers import openid_providers

django_stubs_ext.monkeypatch()

DATA_DIR = environment.folder("FEWEST_DATA_DIR")
REDIS_URL = environment.redis_url("REDIS_URL")
TIME_ZONE = environment.time_zone("FEWEST_TIME_ZONE")
FEWEST_RATE_LIMITS = environment.switch("FEWEST_RATE_LIMITS", default=True)
FEWEST_HOLD_SUSPECT_RUNS = environment.switch("FEWEST_HOLD_SUSPECT_RUNS", default=True)
FEWEST_PUBLIC_URL = environment.origin("FEWEST_PUBLIC_URL")
FEWEST_SECOND_FACTOR = environment.switch("FEWEST_SECOND_FACTOR", default=bool(FEWEST_PUBLIC_URL))
FEWEST_METRICS_TOKEN = environment.secret("FEWEST_METRICS_TOKEN")
FEWEST_COPIES = environment.switch("FEWEST_COPIES", default=True)
FEWEST_SCHEDULE_IN_PROCESS = not REDIS_URL
FEWEST_JOBS_IN_PROCESS = True

DEBUG = environment.switch("FEWEST_DEBUG", default=False)
# A feature keeps its templates and static files in its own folder, as an app would.
_CODE = Path(__file__).resolve().parent.parent
_FEATURE_FOLDERS = sorted([*_CODE.glob("frontend/*/"), *_CODE.glob("games/*/")])
SECRET_KEY = environment.secret("FEWEST_SECRET_KEY") or environment.stored_secret(
    DATA_DIR / "secret-key"
)

INSTALLED_APPS = [
    "config",
    "frontend",
    "games",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
]
MIDDLEWARE = [
    "games.web.caching.private_by_default",
    "config.serving.probes.operator_routes",
    "games.web.language.readers_language",
    "corsheaders.middleware.CorsMiddleware",
    "games.web.middleware.api_errors",
    "games.web.middleware.known_host",
    "django.middleware.security.SecurityMiddleware",
    "games.web.content_policy.ContentPolicyMiddleware",
    "games.web.links.forgive_link_ends",
    "games.web.submissions.send_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.web.sessions.rolling_session",
    "games.web.browsers.browser_cookie",
    "games.web.late_forms.keep_through_sign_in",
    "games.web.middleware.RefusalPages",
    "games.accounts.middleware.ChosenLanguage",
    "games.factors.middleware.SecondFactor",
]
ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [path for folder in _FEATURE_FOLDERS for path in folder.glob("templates")],
        "APP_DIRS": True,
        "OPTIONS": {
            "libraries": {
                "curation": "games.curation.pages.tags",
                "divisions": "frontend.divisions.tags",
                "factors": "frontend.factors.tags",
                "moderation": "frontend.moderation.tags",
                "pictures": "frontend.pictures.tags",
                "races": "frontend.races.tags",
                "reminders": "frontend.reminders.tags",
                "review": "frontend.review.tags",
            },
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "games.site.context.site",
            ],
        },
    }
]
if DEBUG:
    # Unless the loaders are named, Django wraps them in one that reads each template only once.
    TEMPLATES[0]["APP_DIRS"] = False
    TEMPLATES[0]["OPTIONS"]["loaders"] = [
        "django.template.loaders.filesystem.Loader",
        "django.template.loaders.app_directories.Loader",
    ]

# Languages

USE_I18N = True
LANGUAGE_CODE = "en"
# Each is named in its own words, so that a reader can find theirs on a page in any other.
LANGUAGES = [
    ("en", "English"),
    ("de", "Deutsch"),
    ("es", "Español"),
    ("fr", "Français"),
    ("pt-br", "Português (Brasil)"),
    ("ar", "العربية"),
    ("ja", "日本語"),
    ("zh-hans", "简体中文"),
]
FORMAT_MODULE_PATH = "config.formats"
LANGUAGE_COOKIE_NAME = "language"

# Serving

ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *environment.hosts("FEWEST_ALLOWED_HOSTS")]
_proxies = environment.networks("FEWEST_TRUSTED_PROXIES")
_public_host, _ = split_domain_port(urlsplit(FEWEST_PUBLIC_URL).netloc)
if FEWEST_PUBLIC_URL:
    ALLOWED_HOSTS.append(_public_host)
    CSRF_TRUSTED_ORIGINS = [FEWEST_PUBLIC_URL]
    _private_networks = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7"]
    _proxies = _proxies or ["127.0.0.1", "::1", *_private_networks]
if FEWEST_PUBLIC_URL.startswith("https:"):
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(FEWEST_PUBLIC_URL).netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # HSTS for subdomains, and preloading, would bind sites other than this one.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Over plain HTTP, browsers only complain of it.

UVICORN: dict[str, Any] = {
    "ws": "config.serving.socket_protocol:SocketProtocol",
    "ws_max_size": 4096,
    "ws_per_message_deflate": False,  # It would double a socket's memory, for frames this small.
    "proxy_headers": bool(_proxies),
    "forwarded_allow_ips": _proxies,
    "timeout_keep_alive": 75,  # Longer than a proxy's, or it would reuse a closing connection.
    "timeout_graceful_shutdown": 20,
    "timeout_worker_healthcheck": 60,
    "access_log": environment.switch("FEWEST_ACCESS_LOG", default=False),
    "log_config": None,
    "server_header": False,
}

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
if _database := environment.postgres("DATABASE_URL"):
    _database["ENGINE"] = "config.backends.postgres"
    # The writer keeps two connections, and requests need one while a slow job has another.
    _pool_size = environment.whole_number("FEWEST_DATABASE_POOL_SIZE", default=12, least=4, most=99)
    _database["OPTIONS"] = {
        "pool": {"min_size": 2, "max_size": _pool_size, "timeout": 15, "reconnect_timeout": 2},
        # A server that vanishes without a word must not hold a thread for long.
        "connect_timeout": 5,
        "keepalives_idle": 10,
        "keepalives_interval": 2,
        "tcp_user_timeout": 15_000,
        **_database.get("OPTIONS", {}),
    }
else:
    _database = environment.sqlite(DATA_DIR / "fewest.sqlite3")
    _database["CONN_MAX_AGE"] = None
    _database["OPTIONS"] = {
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        # A transaction that starts as a reader fails at once, not in turn, when it goes to write.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
    }
DATABASES = {"default": _database}

CACHES = {
    "default": {
        "BACKEND": "games.infra.cache.SharedCache" if REDIS_URL else "games.infra.cache.LocalCache",
        "LOCATION": REDIS_URL,
    }
}
if REDIS_URL:
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            # Channels span a server's databases, so sites that share one differ by prefix.
            "CONFIG": {
                "hosts": [REDIS_URL],
                "prefix": f"fewest{urlsplit(REDIS_URL).path.strip('/') or 0}",
            },
        }
    }

CELERY_BROKER_URL, CELERY_BROKER_USE_SSL, _transport = for_celery(REDIS_URL)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_connect_timeout": 5,
    "socket_keepalive": True,
} | _transport
CELERY_TASK_ALWAYS_EAGER = not REDIS_URL
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Mail

EMAIL_URL = os.environ.get("EMAIL_URL", "")
EMAIL_HOST, EMAIL_PORT, EMAIL_HOST_USER, EMAIL_HOST_PASSWORD, EMAIL_USE_SSL = (
    environment.mail_server("EMAIL_URL")
)
EMAIL_USE_TLS = bool(EMAIL_HOST_USER) and not EMAIL_USE_SSL  # No password travels in the clear.
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environment.mail_address(
    "FEWEST_EMAIL_FROM", default=f"fewest@{_public_host or 'localhost'}"
)

# Players

AUTH_USER_MODEL = "games.Player"
PASSWORD_HASHERS = ["games.accounts.hashers.PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {
        # Names are public, so the name is anyone's first guess.
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name"], "max_similarity": 1},
    },
]
ACCOUNT_ADAPTER = "games.accounts.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = "name"
ACCOUNT_UNIQUE_EMAIL = False  # A family may share an inbox. allauth's migrations read this.
ACCOUNT_RATE_LIMITS = False  # The site has its own, which allow for a class behind one address.
ACCOUNT_REAUTHENTICATION_TIMEOUT = 600
SOCIALACCOUNT_ADAPTER = "frontend.providers.adapter.ProviderAdapter"
SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": openid_providers()}}
MFA_ADAPTER = "games.factors.adapter.FactorAdapter"
MFA_RECOVERY_CODE_DIGITS = 12
MFA_TOTP_TOLERANCE = 1  # The codes before and after count too, for a slow typist or a wrong clock.
MFA_WEBAUTHN_USER_VERIFICATION = "required"
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "games.web.late_forms.csrf_failure"
SESSION_ENGINE = "games.web.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Static files are served from where they are installed, so there is no collecting step.

STATIC_URL = "/static/"
STATICFILES_DIRS = [path for folder in _FEATURE_FOLDERS for path in folder.glob("static")]
STATIC_ROOT = DATA_DIR / "static"  # Never read. Some hosting services run `collectstatic` unasked.
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.serving.static.VersionedStorage"},
}

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "games.accounts.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["games.web.api.formats.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["games.web.api.formats.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.web.api.formats.FirstRenderer",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "games.web.api.errors.handle_exception",
}
CORS_ALLOW_ALL_ORIGINS = True
CORS_URLS_REGEX = "(?!)"  # It matches nothing, because games.web.cors picks the requests.
CORS_ALLOW_METHODS = ["GET", "HEAD"]
CORS_ALLOW_HEADERS = ["accept", "cache-control", "content-type", "if-none-match"]
CORS_EXPOSE_HEADERS = ["ETag", "Retry-After"]
SPECTACULAR_SETTINGS = {
    "TITLE": "Fewest",
    "DESCRIPTION": "Daily puzzles won by planning. Moves go over the socket at /ws/v1/runs/ID.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
}

LOGGING: dict[str, Any] = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"format": "{asctime} {levelname} {process} {name}: {message}", "style": "{"}
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "config": {"level": "INFO"},
        "games": {"level": "INFO"},
        "uvicorn.access": {"level": "INFO"},
        # games.infra.notifications reports an outage, and only once.
        "channels_redis.pubsub": {"level": "CRITICAL"},
    },
}
if DEBUG:
    # Django's own handler for debugging would print each traceback a second time.
    LOGGING["loggers"]["django"] = {"handlers": []}
