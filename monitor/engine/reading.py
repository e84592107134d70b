"""All that is made of an item's text before it has a topic. A replay has that done on a second core."""

import gc
from collections.abc import Callable, Sequence
from dataclasses import fields
from functools import cache
from itertools import starmap
from operator import attrgetter
from typing import Any, NamedTuple

from monitor.errors import MonitorError
from monitor.item import Item
from monitor.sections.classifier import Classifier
from monitor.sections.names import section_of_link
from monitor.sections.votes import Lessons, Votes
from monitor.system.worker import Worker, WorkerError
from monitor.text.matching.tokens import tokens
from monitor.text.preparing import Preparer
from monitor.text.script import language
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser, PackedTerms

_as_tuple = attrgetter(*(field.name for field in fields(Item)))  # which is pickled five times as fast


class Experience(NamedTuple):
    """What earlier items have taught. The lists have the oldest first."""

    fingerprints: list[list[int]]
    titles: list[str]
    lessons: Lessons


class Readings(NamedTuple):
    """Of a batch of items: each list has an entry for each. Plain lists cross quickly between processes."""

    texts: list[str]  # without boilerplate
    fingerprints: list[list[int]]
    terms: list[PackedTerms]
    headlines: list[str | None]  # None where that is the title
    languages: list[str]
    votes: list[Votes]
    searchable: list[tuple[str, str]]  # the tokens of its title and its summary
    lessons: Lessons  # with only the weights that the batch has changed


class TextReader:
    """It learns as it goes, so it must read every item, in order."""

    def __init__(self, analyser: Analyser, experience: Experience | None = None) -> None:
        fingerprints, titles, lessons = experience or Experience([], [], Lessons())
        self._analyser, self._classifier = analyser, Classifier(lessons)
        self._preparer = Preparer(fingerprints, titles)

    def read(self, items: Sequence[Item]) -> Readings:
        prepared = list(map(self._preparer.prepare, items))
        terms = [self._analyser.terms(text.title, text.summary, text.names) for text in prepared]
        headlines = [item.headline for item in items]
        languages = list(map(language, headlines))
        filings = [item.filed_under or section_of_link(item.url) for item in items]
        return Readings(
            texts=[f"{text.title} {text.summary}".strip() for text in prepared],
            fingerprints=[text.fingerprints for text in prepared],
            terms=[each.packed() for each in terms],
            headlines=[
                None if each == item.title else each for each, item in zip(headlines, items, strict=True)
            ],
            languages=languages,
            votes=list(map(self._classifier.vote, terms, languages, filings)),
            searchable=[(tokens(item.title), tokens(item.summary)) for item in items],
            lessons=self._classifier.take_lessons(),
        )


class ReaderProcess(Worker):
    """A TextReader in a child process. It starts at once, and loads what reading the `sample` takes."""

    def __init__(self, settings: TextSettings, sample: Sequence[Item]) -> None:
        super().__init__()
        self._settings = settings
        self._calls = [self.submit(_warm_up, settings, sample)]

    def take_up(self, experience: Experience) -> None:
        self._calls.append(self.submit(_take_up, self._settings, experience))

    def start(self, items: Sequence[Item]) -> Callable[[], Readings]:
        """Begin on a batch. The function that comes back waits for it."""
        earlier, self._calls = self._calls, []
        reading = self.submit(_read, list(map(_as_tuple, items)))

        def wait() -> Readings:
            try:
                for call in earlier:
                    call.result()
                return reading.result()
            except WorkerError as error:
                raise MonitorError(f"Cannot cut the text into words: {error}.") from None

        return wait


# In the child.
_analyser = cache(Analyser)
_reader: TextReader


def _warm_up(settings: TextSettings, sample: Sequence[Item]) -> None:
    gc.disable()  # reading makes no cycles
    TextReader(_analyser(settings)).read(sample)


def _take_up(settings: TextSettings, experience: Experience) -> None:
    global _reader
    _reader = TextReader(_analyser(settings), experience)


def _read(items: list[tuple[Any, ...]]) -> Readings:
    return _reader.read(list(starmap(Item, items)))
