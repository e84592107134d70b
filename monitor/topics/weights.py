"""The sampler's three scores are weighted sums. Each record here holds a score's features, or their weights.

`python -m benchmarks.fit` makes weights.json from the labelled data, and with `--semantic`
semantic_weights.json. docs/model.md and docs/semantic.md define the features.
"""

import json
from importlib.resources import files
from typing import NamedTuple


class JoinScore(NamedTuple):
    """The evidence, in nats, that an item belongs in a topic."""

    constant: float
    words: float  # how much likelier its words are in the topic than in the stream
    cosine: float  # to the topic's centre
    mean_cosine: float  # to its members
    delay: float
    timely: float
    rivals: float  # how like it the other candidates are; a stock phrase is like them all
    other_names: float
    look_alike: float  # the same words, but of another place, or with other names and numbers
    age: float
    monologue: float


class MergeScore(NamedTuple):
    """Above 0, two topics are one event."""

    constant: float
    cosine: float
    delay: float
    timely: float
    length: float  # long items share more words by chance, so they must be more alike than headlines
    imbalance: float
    other_names: float
    look_alike: float
    age: float


class TurnScore(NamedTuple):
    """Above 0, the recent reports that share a new word are an event of their own."""

    constant: float
    publishers: float
    crowd: float  # among very many publishers, a few mean less
    span: float
    agreement: float
    staleness: float  # how much the topic had used the word before
    youth: float  # in a topic that has only just begun, every word is new
    other_names: float


class JoinMeaning(NamedTuple):
    """What sentence vectors add to the JoinScore. Its own features come again, to make room."""

    constant: float
    words: float
    cosine: float
    delay: float
    timely: float
    rivals: float
    other_names: float
    meaning: float  # the cosine of its sentence vector to the topic's centre
    mean_meaning: float  # to its members
    chance: float  # how near the other topics come in its language
    length: float  # long reports of one event are nearer in meaning than headlines are
    foreign: float  # the share of the members that are in the other language; a factor of the rest
    foreign_cosine: float  # a firm's name in Latin letters has counted in the meaning already
    foreign_delay: float
    foreign_rivals: float
    foreign_mean_meaning: float  # there, meaning stands in for the words
    foreign_chance: float  # in the other language: a piece on AI or diets is near all others on its subject
    foreign_length: float
    foreign_figures: float  # two earthquakes mean much the same, but their numbers differ in any language


class MergeMeaning(NamedTuple):
    """And what they add to the MergeScore."""

    constant: float
    cosine: float
    delay: float
    length: float
    meaning: float
    mean_meaning: float
    size: float  # of the smaller topic; the centres of bigger ones are nearer
    foreign: float
    foreign_cosine: float
    foreign_mean_meaning: float


_FITTED = json.loads(files(__package__).joinpath("weights.json").read_bytes())
JOIN = JoinScore(**_FITTED["join"])
MERGE = MergeScore(**_FITTED["merge"])
TURN = TurnScore(**_FITTED["turn"])
SPLIT_MARGIN: float = _FITTED["split_margin"]

_SEMANTIC = json.loads(files(__package__).joinpath("semantic_weights.json").read_bytes())
JOIN_MEANING = JoinMeaning(**_SEMANTIC["join_meaning"])
MERGE_MEANING = MergeMeaning(**_SEMANTIC["merge_meaning"])
