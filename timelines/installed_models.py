"""The models that the settings name, shared by everything in this process."""

from functools import cache

from django.conf import settings

from ml.analysis.bundle import Bundle
from ml.models import Models


@cache
def installed_models() -> Models:
    return Models(
        Bundle(settings.ANALYSIS_BUNDLE),
        settings.LANGUAGE_MODEL,
        settings.NLI_MODEL,
        settings.EVENT_PACKS,
        settings.EVENT_WEIGHTS,
    )
