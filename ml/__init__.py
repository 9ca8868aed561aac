"""Models and algorithms. Plain data in, plain data out; nothing here imports Django."""

import os

# The libraries read these when they load, so they are set before any can be imported.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
# By default idle model threads spin so long that any other busy process slows them many times over.
os.environ.setdefault("GOMP_SPINCOUNT", "5000")
