"""What can be done with a file of news: replaying it, clustering it, and comparing methods on it."""

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, get_args

from monitor.errors import MonitorError
from monitor.files.rows import BadRows, FileRow, read_rows, read_stream
from monitor.item import Item
from monitor.progress import SILENT, Progress
from monitor.records import Record
from monitor.themes.settings import METHOD_NAMES, MapSettings
from monitor.topics.settings import Prior

if TYPE_CHECKING:
    from monitor.config import Config
    from monitor.themes.corpus import Corpus
    from monitor.themes.methods import Clustering


@dataclass(frozen=True)
class Replayed(Record):
    added: int
    there_already: int


@dataclass(frozen=True)
class Assignment(Record):
    id: str
    cluster: int


@dataclass(frozen=True)
class ClusterSummary(Record):
    cluster: int
    size: int
    keywords: str
    typical: str


class NewsFile:
    """Its good rows are used. Leaving the `with` block then fails if there were others, and names them."""

    def __init__(self, path: Path, progress: Progress = SILENT, *, encoding: str | None = None) -> None:
        self._path, self._progress, self._encoding = path, progress, encoding
        self._bad = BadRows()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None:
            self._bad.check()

    def replay(self, db_path: Path, config: "Config") -> Replayed:
        """Add the rows that the database lacks. It is made if need be."""
        from monitor.engine.replay import replay_items
        from monitor.store.database import open_database, plain_errors
        from monitor.store.items import stored_texts
        from monitor.store.lock import sampler_lock

        stream = read_stream(self._path, time.time(), self._bad, self._encoding)
        items = [each for each in stream if isinstance(each, Item)]
        with plain_errors(), open_database(db_path, create=True) as db, sampler_lock(db_path):
            stored = stored_texts(db, (item.id for item in items))
            for item in items:
                if item.id in stored and (item.title, item.summary) not in stored[item.id]:
                    self._bad.add(f"{self._path}: the id {item.id!r} is already stored with other text.")
            new = [each for each in stream if not (isinstance(each, Item) and each.id in stored)]
            replay_items(db, config, new, self._progress)
        return Replayed(len(items) - len(stored), len(stored))

    def assignments(self, method: str, k: int | None, seed: int, map: MapSettings) -> list[Assignment]:
        rows, found = self._cluster(method, k, seed, map)
        return [Assignment(row.id, label) for row, label in zip(rows, found.labels.tolist(), strict=True)]

    def clusters(self, method: str, k: int | None, seed: int, map: MapSettings) -> list[ClusterSummary]:
        rows, found = self._cluster(method, k, seed, map)
        return [
            ClusterSummary(number, len(members), " ".join(keywords), rows[members[0]].item(0).headline)
            for number, (members, keywords) in enumerate(zip(found.members, found.keywords, strict=True))
        ]

    def evaluate(self, methods: Sequence[str], k: int | None, seeds: range) -> list[dict[str, Any]]:
        """Each method's mean scores against the labels. With no methods named: all that can do it."""
        from monitor.themes.comparison import mean_scores

        rows = read_rows(self._path, self._bad, self._encoding)
        labels = [row.label for row in rows]
        if not (classes := len(set(labels) - {None})):
            raise MonitorError(
                f"No row of {self._path} has a `label`. To cluster it anyway, use `monitor cluster`."
            )
        corpus = self._corpus(rows, classes if k is None else k, methods or METHOD_NAMES)
        results = []
        for method in methods or METHOD_NAMES:
            try:
                results.append(mean_scores(method, corpus, labels, seeds, time.perf_counter))
            except MonitorError as error:
                if methods:
                    raise
                self._progress.note(f"Left out {method}: {error}")
        return results

    def _cluster(
        self, method: str, k: int | None, seed: int, map: MapSettings
    ) -> tuple[list[FileRow], "Clustering"]:
        from monitor.themes.methods import run

        rows = read_rows(self._path, self._bad, self._encoding)
        found = run(method, self._corpus(rows, k, [method]), seed, map)
        if k and found.count < k:
            self._progress.note(f"{method} could tell only {found.count:,} of the {k:,} clusters apart.")
        return rows, found

    def _corpus(self, rows: list[FileRow], k: int | None, methods: Sequence[str]) -> "Corpus":
        from monitor.system.editions import is_compiled
        from monitor.themes.corpus import Corpus

        if not rows:
            raise MonitorError(f"{self._path} has no rows to cluster.")
        if not is_compiled("kernel" if set(methods) & set(get_args(Prior)) else "themes"):
            self._progress.note("First use: compiling. This can take a minute, and happens once.")
        return Corpus((f"{row.title}\n{row.summary}" for row in rows), k)
