"""What every front end does before it loads the facade."""

from monitor.system.imports import import_without


def skip_numpy() -> None:
    """sqlite-utils would load these only to learn their types, in a quarter of a search's time."""
    import_without("sqlite_utils", "numpy", "pandas")
