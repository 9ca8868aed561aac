"""Settings come from the environment; `docs/operations.md` lists them. Unset means safe."""

import os
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs
import psycopg
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured
from psycopg.conninfo import conninfo_to_dict, make_conninfo

from mhmonitor.environment import flag, generated_secret, integer, private_address, private_folder
from mhmonitor.running.database import EmbeddedDatabase
from ml.analysis.bundle import SHIPPED_BUNDLE
from ml.runtime.language_model import LanguageModelChoice
from ml.summarise import tuned
from ml.temporal.events import SHIPPED as SHIPPED_EVENT_WEIGHTS

# Folders

DEMO = flag("MHMONITOR_DEMO")
_data_dir = os.environ.get("MHMONITOR_DATA_DIR") or platformdirs.user_data_dir("mhmonitor")
DATA_DIR = private_folder(Path(_data_dir).expanduser().resolve())
if DEMO:
    DATA_DIR = private_folder(DATA_DIR / "demo")
MEDIA_ROOT = DATA_DIR / "files"
FILE_UPLOAD_PERMISSIONS = 0o600
FILE_UPLOAD_DIRECTORY_PERMISSIONS = 0o700
FILE_UPLOAD_TEMP_DIR = private_folder(DATA_DIR / "incoming")

# The wheel carries templates and static files inside the package; a checkout, beside it.
_package = Path(__file__).parent
_pages = _package if (_package / "templates").is_dir() else _package.parent

# Models

LANGUAGE_MODEL = LanguageModelChoice(
    name=os.environ.get("MHMONITOR_LANGUAGE_MODEL", tuned.WRITER),
    context_tokens=integer("MHMONITOR_CONTEXT_TOKENS", LanguageModelChoice.context_tokens, 2048),
    gpu_layers=integer("MHMONITOR_GPU_LAYERS", LanguageModelChoice.gpu_layers, -1),
    server=private_address("MHMONITOR_LANGUAGE_SERVER"),
    server_key=os.environ.get("MHMONITOR_LANGUAGE_SERVER_KEY", ""),
)
if LANGUAGE_MODEL.server and "MHMONITOR_LANGUAGE_MODEL" not in os.environ:
    raise ImproperlyConfigured("Set MHMONITOR_LANGUAGE_MODEL to the name of the server's model.")
NLI_MODEL = os.environ.get("MHMONITOR_NLI_MODEL", tuned.CHECKER)
ANALYSIS_BUNDLE = Path(os.environ.get("MHMONITOR_ANALYSIS_BUNDLE", SHIPPED_BUNDLE))
EVENT_PACKS = sorted(DATA_DIR.glob("event-packs/*.toml"))
EVENT_WEIGHTS = Path(os.environ.get("MHMONITOR_EVENT_WEIGHTS", SHIPPED_EVENT_WEIGHTS))
GENERATED_QUERIES = DATA_DIR / "symptom-queries.jsonl"

# Database and queue

# The demo never uses a real installation's database or broker.
_database_url = None if DEMO else os.environ.get("DATABASE_URL")
_broker_url = None if DEMO else os.environ.get("CELERY_BROKER_URL")
EMBEDDED_DATABASE = None if _database_url else EmbeddedDatabase(DATA_DIR / "postgres")
DATABASE_CONNINFO = EMBEDDED_DATABASE.conninfo if EMBEDDED_DATABASE else str(_database_url)
try:
    _connection = conninfo_to_dict(DATABASE_CONNINFO)
except psycopg.ProgrammingError:  # Its message would repeat the password.
    raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user@host/name.") from None
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.postgresql",
        "NAME": _connection.pop("dbname", ""),
        **{key.upper(): _connection.pop(key, "") for key in ("user", "password", "host", "port")},
        "OPTIONS": _connection,
        "CONN_MAX_AGE": 300,
        "CONN_HEALTH_CHECKS": True,
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Sign-in rate limits count across processes.
CACHES = {
    "default": {"BACKEND": "django.core.cache.backends.db.DatabaseCache", "LOCATION": "cache"}
}

CELERY_BROKER_URL = _broker_url or "pgmq://localhost"  # `conn_string` overrides the host
if DEMO:
    os.environ.pop("CELERY_BROKER_URL", None)  # Celery prefers the variable to the setting.
if not _broker_url:
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "conn_string": make_conninfo("", **conninfo_to_dict(DATABASE_CONNINFO)),
        "init_extension": False,
        "pool_size": 4,
        "wait_time_seconds": 0,  # A long poll of one empty queue would hold up the others.
        "polling_interval": 0.2,
    }
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# The application

INSTALLED_APPS = [
    "mhmonitor",
    "mhmonitor.accounts",
    "mhmonitor.audit",
    "mhmonitor.jobs",
    "timelines",
    "summaries",
    "evaluation",
    "allauth",
    "allauth.account",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "mhmonitor.middleware.never_store",
    "mhmonitor.middleware.refuse_oversized_requests",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "mhmonitor.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "mhmonitor.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_pages / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "mhmonitor.views.installation",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

STATIC_URL = "/static/"
_plotly = find_spec("plotly")
assert _plotly and _plotly.origin
STATICFILES_DIRS = [_pages / "static", ("plotly", Path(_plotly.origin).with_name("package_data"))]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "en-gb"
TIME_ZONE = "UTC"
USE_I18N = False

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.SessionAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "rest_framework.pagination.PageNumberPagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "PAGE_SIZE": 100,
}
SPECTACULAR_SETTINGS = {"TITLE": "mhmonitor", "VERSION": "1"}

# Signing in

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 12},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]
ACCOUNT_ADAPTER = "mhmonitor.accounts.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_SESSION_REMEMBER = True
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 12 * 60 * 60

# Security

DEBUG = False
SECRET_KEY = os.environ.get("MHMONITOR_SECRET_KEY") or generated_secret(DATA_DIR / "secret-key")
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
if PUBLIC_URL := os.environ.get("MHMONITOR_PUBLIC_URL", "").rstrip("/"):
    _public = urlsplit(PUBLIC_URL)
    if _public.scheme != "https" or not _public.hostname or _public.path:
        raise ImproperlyConfigured("MHMONITOR_PUBLIC_URL must look like https://host.")
    ALLOWED_HOSTS.append(_public.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    ALLAUTH_TRUSTED_PROXY_COUNT = 1
# Browsers share cookies between ports, and the demo may run beside the real thing.
SESSION_COOKIE_NAME = "mhmonitor_demo" if DEMO else "mhmonitor"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [
            SELF,
            # The two style elements that plotly.js adds: an empty one, and one for its maps.
            "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU='",
            "'sha256-+T/hjl2XrgJTzSRmeB5fsPRFBPiVBrjXputZE8EKXwg='",
        ],
        "img-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}
LARGEST_REQUEST_BYTES = 105 * 1000**2

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"class": "mhmonitor.logs.PrivateFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # Refusals are not faults, and their paths can hold an invitation's secret.
    "loggers": {name: {"level": "ERROR"} for name in ("django.request", "django.security.csrf")},
}
