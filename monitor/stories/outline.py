"""Telling a story by its topics: its name, its turning points and its latest turn."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from heapq import nlargest
from operator import itemgetter
from typing import NamedTuple
from unicodedata import east_asian_width

from monitor.item import shortened
from monitor.topics.standing import Activity

NAMING_TOPICS = 40  # the largest, which name a story
NAME_WORDS = 3
NAME_WIDTH = 30  # terminal cells
COMMON_WORD = 0.6  # its weight beside a name's
FAINTEST_WORD = 0.2  # of the first word's weight
TURNING_POINTS = 8
PERIODS = 64  # into which a story's life is cut; each puts forward one topic as a turning point


class Keyworded(NamedTuple):
    keywords: list[str]  # the most telling first
    size: int
    title: str


class Chapter(NamedTuple):
    topic: int
    born: float
    publishers: int
    size: int

    @property
    def weight(self) -> float:
        """Never more than its size."""
        return (self.publishers * self.size) ** 0.5


def name(topics: Sequence[Keyworded]) -> tuple[str, ...]:
    """The keywords that run through most of its topics, which come largest first."""
    weights: defaultdict[str, float] = defaultdict(float)
    written: dict[str, str] = {}
    for topic in topics:
        for rank, keyword in enumerate(topic.keywords):
            weights[keyword.casefold()] += topic.size**0.5 / (rank + 3)
            if keyword.islower() or keyword.casefold() not in written:  # else the capital was a headline's
                written[keyword.casefold()] = keyword
    for word in weights:
        weights[word] *= COMMON_WORD if written[word].islower() else 1
    ranked, chosen = nlargest(4 * NAME_WORDS, weights.items(), key=itemgetter(1)), list[str]()
    for word, weight in ranked:
        is_new = not any(word in other or other in word for other in chosen)
        fits = weight >= FAINTEST_WORD * ranked[0][1] and _width(" ".join([*chosen, word])) <= NAME_WIDTH
        if not chosen or (is_new and fits):
            chosen.append(word)
    return tuple(map(written.__getitem__, chosen[:NAME_WORDS])) or (shortened(topics[0].title, NAME_WIDTH),)


def least_weight(chapters: Collection[Chapter], limit: int = TURNING_POINTS) -> float:
    """Of a turning point, given at least the story's `limit` heaviest topics."""
    return min(nlargest(limit, (chapter.weight for chapter in chapters))) / 3


def turning_points(chapters: Collection[Chapter], limit: int = TURNING_POINTS) -> list[Chapter]:
    """In order: how it began, where it stands, and between them the most reported, spread over its life."""
    ordered = sorted(chapters, key=lambda chapter: (chapter.born, chapter.topic))
    if len(ordered) <= limit:
        return ordered
    least = least_weight(ordered, limit)
    notable = [chapter for chapter in ordered if chapter.weight >= least]
    chosen, reach = [notable[0], notable[-1]], (notable[-1].born - notable[0].born) / limit or 1

    def worth(chapter: Chapter) -> float:
        return chapter.weight * min(1, *(abs(chapter.born - other.born) / reach for other in chosen))

    while len(chosen) < limit:
        chosen.append(max((chapter for chapter in notable if chapter not in chosen), key=worth))
    return [chapter for chapter in notable if chapter in chosen[:limit]]


def latest_turn(active: Collection[Activity]) -> Activity:
    """The newest topic that had at least half as many publishers in a period as the story's widest."""
    reach = {topic: min(topic.publishers, topic.gained) for topic in active}
    widest = max(reach.values())
    return max((topic for topic in active if 2 * reach[topic] > widest), key=lambda t: (t.born, t.id))


def _width(text: str) -> int:
    return sum(1 + (east_asian_width(character) == "W") for character in text)
