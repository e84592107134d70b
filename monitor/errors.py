class MonitorError(Exception):
    """A failure that the user can act on. Its message names the cause and is shown without a traceback."""
