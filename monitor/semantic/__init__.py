"""Sentence vectors that join items across languages. Needs the `semantic` extra."""

import os

# Both libraries report usage to their makers unless they are told not to before they load.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
