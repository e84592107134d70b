"""Seeded property tests of the sampler's counts, against sums taken afresh."""

from collections import Counter, defaultdict

import numpy as np
import pytest

from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser
from monitor.topics import sampler
from monitor.topics.settings import TopicSettings
from monitor.topics.topic import Member
from monitor.topics.tracker import Tracker
from tests.topics.stream import made_up_stream


def members_of(items):
    terms = Analyser(TextSettings()).terms
    return [Member(at, item, terms(item.title.split(" | ")[0], "")) for at, item in enumerate(items, 1)]


def feed(tracker, items):
    return map(tracker.add, members_of(items))


def assert_counts_are_true(tracker):
    state, first = tracker._sampler._state, tracker.remembered[0].arrival
    cells, originals = defaultdict(lambda: np.zeros(2)), Counter()
    for member in tracker.members.values():
        row = state.items[member.arrival - first]
        assert state.topics[row["topic"]]["id"] == member.topic
        if member.copy_of is None:
            originals[row["topic"]] += 1
            for token in state.tokens[row["start"] : row["end"]]:
                cells[row["topic"], token["term"]] += token["weight"], token["value"]

    used = state.cells[state.cells["key"] != 0].tolist()
    assert {((key >> 32) - 1, key % 2**32): sums for key, *sums in used} == {
        k: list(v) for k, v in cells.items()
    }
    assert state.tally["topics"] == len(tracker.topics)
    for topic, count in originals.items():
        assert state.topics[topic]["originals"] == count
        assert state.topics[topic]["square"] == sum(v[1] ** 2 for (k, _), v in cells.items() if k == topic)


@pytest.mark.parametrize("likelihood", ["news", "multinomial"])
@pytest.mark.parametrize("seed", range(3))
def test_counts_stay_true_through_every_kind_of_move(seed, likelihood):
    tracker = Tracker(TopicSettings(likelihood=likelihood, seed=seed, window_items=150))
    for step in feed(tracker, made_up_stream(seed, 1000)):
        if step.member.arrival % 97 == 0:
            assert_counts_are_true(tracker)
    reasons = {decision.reason for decision in tracker.take_changes().decisions}
    assert reasons == {"arrival", "sweep"} | ({"merge", "split", "turn"} if likelihood == "news" else set())


def test_memory_and_vocabulary_stop_growing(monkeypatch):
    monkeypatch.setattr(sampler, "MEMORY", 200)
    tracker = Tracker(TopicSettings(window_items=100))
    terms = [tracker._sampler._state.tally["terms"][0] for _ in feed(tracker, made_up_stream(0, 3000))]

    assert len(tracker.members) <= 100
    assert len(tracker.remembered) <= 225
    assert max(terms[2000:]) < 1.5 * max(terms[:500])


def test_ids_are_never_reused_and_the_older_survives_a_merge():
    tracker, gone, live = Tracker(TopicSettings(window_items=150)), set(), set()
    for _ in feed(tracker, made_up_stream(4, 1000)):
        assert not gone & tracker.topics.keys()
        gone |= live - tracker.topics.keys()
        live = set(tracker.topics)
    merges = tracker.take_changes().merges
    assert merges
    assert all(survivor < merged for merged, survivor in merges.items())


def test_the_larger_part_of_a_split_keeps_the_id():
    tracker, splits = Tracker(TopicSettings()), 0
    for _ in feed(tracker, made_up_stream(5, 600)):
        last = tracker.take_changes().decisions[-1]
        if last.reason == "split":
            splits += 1
            kept, parted = (tracker.topics[topic].members.values() for topic in (last.origin, last.topic))
            assert sum(m.copy_of is None for m in kept) >= sum(m.copy_of is None for m in parted)
    assert splits


def test_each_step_shows_the_same_though_the_sampler_is_ahead(monkeypatch):
    monkeypatch.setattr(sampler, "MEMORY", 200)

    def seen(tracker, steps):
        return [
            (
                [(member.arrival, member.topic) for member in step.joined],
                [tracker.headline(topic).arrival for topic in step.grown],
                tracker.vector(step.member),
                list(tracker.members),
            )
            for step in steps
        ]

    items = made_up_stream(2, 1200)
    singly, at_once = (Tracker(TopicSettings(window_items=150)) for _ in range(2))
    assert seen(singly, feed(singly, items)) == seen(at_once, at_once.add_all(members_of(items), {}))
    assert singly.position == at_once.position
