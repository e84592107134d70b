"""The terminal dashboard. Pages say what to show, with Rich alone; screens and widgets add the keys."""

from monitor.ui.startup import skip_numpy

skip_numpy()
