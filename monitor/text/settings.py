from dataclasses import dataclass


@dataclass(frozen=True)
class TextSettings:
    """The `text` section of the config."""

    dictionary: tuple[str, ...] = ()  # names and phrases to keep whole
    stop_words: tuple[str, ...] = ()
