"""A pytest plugin that runs before the settings load, and keeps tests off any real installation."""

import atexit
import os
import shutil
import tempfile

for name in list(os.environ):
    if name.startswith("MHMONITOR_") or name in ("DATABASE_URL", "CELERY_BROKER_URL"):
        del os.environ[name]

os.environ["MHMONITOR_DATA_DIR"] = tempfile.mkdtemp(prefix="mhmonitor-")
os.environ["MHMONITOR_LANGUAGE_MODEL"] = "HuggingFaceTB/SmolLM2-135M-Instruct"
os.environ["MHMONITOR_NLI_MODEL"] = "cross-encoder/nli-deberta-v3-small"
atexit.register(shutil.rmtree, os.environ["MHMONITOR_DATA_DIR"], ignore_errors=True)
