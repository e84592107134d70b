"""A labelled stream, cut into terms once and then run through the bare sampler as often as needed."""

import runpy
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean, mode
from typing import NamedTuple

import numpy as np

from benchmarks.shared import SHARED, read_rows
from monitor.alerts.emerging import PUBLISHERS
from monitor.files.rows import read_items
from monitor.item import DAY, HOUR
from monitor.semantic.encoder import Encoder
from monitor.text.preparing import Preparer
from monitor.text.script import language
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser
from monitor.topics.kernel.state import REASONS
from monitor.topics.model import Model
from monitor.topics.runs import LONGEST
from monitor.topics.sampler import Document, Placement, Sampler
from monitor.topics.settings import TopicSettings
from monitor.topics.tracker import CLEARLY_APART, SMALL_TOPIC

SCORER = runpy.run_path(str(SHARED / "score.py"))
SPLIT, TURN = REASONS.index("split"), REASONS.index("turn")
ANALYSER = Analyser(TextSettings())


class Figures(NamedTuple):
    bcubed_f1: float
    small_f1: float
    alert_f1: float


class Grouping:
    """Where the sampler has put each item so far. Items are numbered from 0."""

    def __init__(self) -> None:
        self.topic: dict[int, int] = {}
        self.members: defaultdict[int, set[int]] = defaultdict(set)

    def apply(self, placements: list[Placement], oldest: int) -> None:
        for placed in placements:
            self.members[placed.origin].discard(oldest + placed.row)
            self.members[placed.topic].add(oldest + placed.row)
            self.topic[oldest + placed.row] = placed.topic


class Labelled:
    """The labels are the file's own stories, or else the breaking events in the file `events`."""

    def __init__(self, path: Path, events: Path | None = None, encoder: Encoder | None = None) -> None:
        self.name, self.items, preparer = path.stem, read_items(path, 0.0), Preparer()
        self.has_events = events is not None
        self._gold = read_rows(path)
        labels = {row["id"]: row.get("label") for row in self._gold}
        if events:
            labels = {item: event["event"] for event in read_rows(events) for item in event["items"]}
        self.labels = [labels.get(item.id) for item in self.items]
        texts = list(map(preparer.prepare, self.items))
        self.documents = [
            Document(ANALYSER.terms(text.title, text.summary, text.names), item.time, item.publisher)
            for item, text in zip(self.items, texts, strict=True)
        ]
        self.centres = encoder.centres if encoder else None
        if encoder:
            meanings = encoder.encode([f"{text.title} {text.summary}".strip() for text in texts])
            self.documents = [
                each._replace(meaning=meaning, chinese=language(item.headline) == "zh")
                if each.terms
                else each
                for each, item, meaning in zip(self.documents, self.items, meanings, strict=True)
            ]
        self._began: dict[str | None, float] = {}
        for item, label in zip(self.items, self.labels, strict=True):
            self._began[label] = min(item.time, self._began.get(label, item.time))
        self._live = window_starts([item.seen for item in self.items])

    def play(self, sampler: Sampler, run: int = LONGEST) -> Iterator[tuple[list[Placement], int]]:
        """For each arrival, its placements, and the number of the item in the sampler's row 0.

        The sampler is up to `run` arrivals further on, which is quicker.
        """
        oldest = done = 0
        while done < len(self.documents):
            part = slice(done, done + max(1, min(run, sampler.until_refresh)))
            lives = [live - oldest for live in self._live[part]]
            for placements in sampler.add_some(self.documents[part], done + 1, lives):
                done += 1
                yield placements, oldest
            if sampler.refresh_due:
                oldest += sampler.refresh()

    def group(self, model: Model, seed: int = 0) -> Grouping:
        grouping = Grouping()
        for placements, oldest in self.play(Sampler(model, seed, self.centres)):
            grouping.apply(placements, oldest)
        return grouping

    def absorbs(self, members: set[int], event: str) -> bool:
        """Whether a topic already held three items an hour before an event."""
        return sum(self.items[item].time < self._began[event] - HOUR for item in members) >= 3

    def event_figures(self, model: Model) -> tuple[float, float]:
        """`absorbed` and `whole`, as score_events.py has them."""
        grouping, topics = self.group(model), defaultdict(list)
        for item, event in enumerate(self.labels):
            if event:
                topics[event].append(grouping.topic[item])
        return (
            fmean(self.absorbs(grouping.members[mode(of)], event) for event, of in topics.items()),
            fmean(of.count(mode(of)) / len(of) for of in topics.values()),
        )

    def figures(self, model: Model, seed: int = 0) -> Figures:
        """The alerts are those of a bare `emerging` rule, which is several times as quick as a replay."""
        grouping, announced, alerts = Grouping(), set[int](), []
        for placements, oldest in self.play(Sampler(model, seed, self.centres)):
            grouping.apply(placements, oldest)
            if len(placements) > 2:
                announced -= _fresh_starts(grouping, placements, oldest)
            for topic in {grouping.topic[oldest + placed.row] for placed in placements}:
                members = grouping.members[topic]
                if len(members) < 2 or members <= announced:
                    continue
                if len(members & announced) >= min(2, len(members) / 2):
                    announced |= members
                elif len(Counter(self.items[item].publisher_key for item in members)) >= PUBLISHERS:
                    announced |= members
                    alerts.append({"kind": "emerging", "items": [self.items[item].id for item in members]})
        topics = {self.items[item].id: topic for item, topic in grouping.topic.items()}
        scores = SCORER["clustering"](self._gold, topics) | SCORER["alerting"](self._gold, alerts)
        return Figures(*(scores[figure] for figure in Figures._fields))


def window_starts(seen: list[float]) -> list[int]:
    """For each item, the first that is still live when it arrives."""
    return np.searchsorted(seen, np.array(seen) - TopicSettings().window_days * DAY).tolist()


def _fresh_starts(grouping: Grouping, placements: list[Placement], oldest: int) -> set[int]:
    """A step's `turned` and `parted`."""
    fresh = {oldest + placed.row for placed in placements if placed.reason == TURN}
    if split := [
        placed for placed in placements if placed.reason == SPLIT and placed.evidence < CLEARLY_APART
    ]:
        rest, parted = grouping.members[split[0].origin], {oldest + placed.row for placed in split}
        if 0 < len(rest) <= SMALL_TOPIC and min(rest) < min(parted):
            fresh |= parted
    return fresh
