import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "mhmonitor.settings")
app = Celery("mhmonitor", include=["mhmonitor.jobs.worker"])
app.config_from_object("django.conf:settings", namespace="CELERY")
