"""The labelled set in two languages, as it is and in a crowd of unrelated reports."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.fit.labelled import Labelled, window_starts
from benchmarks.replays import BILINGUAL, both_languages, write_rows
from monitor.item import DAY
from monitor.semantic.encoder import Encoder
from monitor.topics.model import Model

Labels = Counter[str | None]

SPAN = 6 * DAY
CHANCE_COST = 0.2  # of a join by chance for each labelled event, beside an F1 of 1


class Crossing(NamedTuple):
    cross_f1: float
    cross_precision: float
    by_chance: int  # topics with both languages, but no labelled event in both


class Bilingual(Labelled):
    def cross_figures(self, model: Model, seed: int = 0) -> Crossing:
        """The first two are score.py's, which disregards every item without a label."""
        grouping, by_chance, found, right = self.group(model, seed), 0, 0, 0
        for members in grouping.members.values():
            english, chinese = self._labels_by_language(members)
            pairs = sum(count * chinese[label] for label, count in english.items() if label)
            by_chance += bool(english and chinese and not pairs)
            found += (english.total() - english[None]) * (chinese.total() - chinese[None])
            right += pairs
        english, chinese = self._labels_by_language(range(len(self.labels)))
        true = sum(count * chinese[label] for label, count in english.items() if label)
        return Crossing(2 * right / (true + found), right / max(found, 1), by_chance)

    def _labels_by_language(self, items: Iterable[int]) -> tuple[Labels, Labels]:
        labels = Labels(), Labels()
        for item in items:
            labels[self.documents[item].chinese][self.labels[item]] += 1
        return labels

    def merit(self, model: Model, seed: int) -> float:
        """Precision counts again: a wrong join can silence an event, and a missed one only repeats it."""
        f1, precision, by_chance = self.cross_figures(model, seed)
        return f1 + precision / 3 - CHANCE_COST * by_chance / len(set(self.labels))


class Crowded(Bilingual):
    """The labelled events amid a real stream whose two languages are taken from different weeks.

    So no two of its other reports are of one event across languages, and every such join is by chance.
    """

    def __init__(self, labelled: Bilingual, real: Labelled) -> None:
        self.name, self.centres, self.has_events = f"{labelled.name} in a crowd", labelled.centres, False
        first, last = real.items[0].seen, real.items[-1].seen
        placed = []  # each document with its label, and its arrival and time from the start
        for item, document in zip(real.items, real.documents, strict=True):
            start = last - SPAN if document.chinese else first
            if 0 <= item.seen - start <= SPAN:
                placed.append((item.seen - start, document._replace(time=document.time - start), None))
        shifts: dict[str, float] = {}
        for item, document, label in zip(labelled.items, labelled.documents, labelled.labels, strict=True):
            if label:
                start = shifts.setdefault(label, item.seen - item.seen % (SPAN - DAY))
                placed.append((item.seen - start, document._replace(time=document.time - start), label))
        placed.sort(key=lambda each: each[0])
        seen, self.documents, self.labels = map(list, zip(*placed, strict=True))
        self._live = window_starts(seen)


def real_stream(encoder: Encoder) -> Labelled:
    with TemporaryDirectory() as folder:
        return Labelled(write_rows(Path(folder, "both.jsonl"), both_languages()), encoder=encoder)


def bilingual_sets(encoder: Encoder) -> list[Bilingual]:
    labelled = Bilingual(BILINGUAL, encoder=encoder)
    return [labelled, Crowded(labelled, real_stream(encoder))]
