class MonitorError(Exception):
    """A failure that the user can act on. Its message names the cause and is shown without a traceback."""


class DatabaseTrouble(MonitorError):
    """The database is full, locked or damaged: nothing was wrong with what was asked."""
