"""The linker alone, on topics that the tests choose."""

import random
from collections import Counter

import pytest

from monitor.stories.linker import Linker
from monitor.stories.outline import Chapter, Keyworded, name, turning_points
from monitor.text.roles import NAME, WORD
from monitor.text.terms import Terms
from monitor.topics.topic import Member, Step, Topic
from tests.items import item


class Desk:
    """A capital marks a name."""

    def __init__(self, **options):
        self.linker, self.topics, self.arrivals = Linker(**options), {}, 0
        self._rng = random.Random(0)

    def report(self, text, topic=None):
        self.arrivals += 1
        topic, words = topic or self.arrivals, text.split()
        terms = Terms(words, [], words, bytes(NAME if word.istitle() else WORD for word in words))
        member = Member(self.arrivals, item(text), terms, topic)
        self.topics.setdefault(topic, Topic(topic)).members[member.arrival] = member
        self.linker.observe(Step(member, [self.topics[topic]], [member]))
        return topic

    def noise(self, count, prefix=""):
        lines = (" ".join(f"w{self._rng.randrange(10**6)}" for _ in range(8)) for _ in range(count))
        return [self.report(f"{prefix} {line}") for line in lines]

    def stories(self, topics):
        return {self.linker.story_of(topic) for topic in topics}


@pytest.mark.parametrize(("president", "largest"), [("Quillon", 2), ("President Quillon", 20)])
def test_a_name_that_is_in_everything_makes_no_story(president, largest):
    desk = Desk()
    desk.noise(100)
    topics = desk.noise(300, president)
    assert max(Counter(map(desk.linker.story_of, topics)).values()) <= largest
    assert len(desk.stories(topics[-50:])) == 50


def test_a_topic_that_is_split_off_finds_its_own_story():
    desk = Desk()
    desk.noise(50)
    flood, strike = desk.report("Ansel river flood levee"), desk.report("Brevik miners strike pay")
    for _ in range(2):
        desk.report("Brevik miners strike talks", flood)
    moved = list(desk.topics[flood].members.values())[1:]
    part = Topic(999, {member.arrival: desk.topics[flood].members.pop(member.arrival) for member in moved})
    for member in moved:
        member.topic = part.id
    desk.linker.observe(Step(moved[-1], [part], moved, left=dict.fromkeys(part.members, flood)))
    assert desk.stories([part.id]) == desk.stories([strike])
    sizes = {each.story: each.items for each in desk.linker.take_changes(desk.topics).remembered}
    assert sum(sizes.values()) == desk.arrivals


def test_memory_is_bounded_and_a_big_story_outlasts_small_ones():
    desk = Desk(room=64)
    war = [desk.report(f"Ansel Brevik border war day{day}") for day in range(30)]
    small = desk.report("Corvin violin prize awarded")
    desk.noise(500)
    assert len(desk.linker.take_changes(desk.topics).remembered) <= 64
    assert len(desk.stories([*war, desk.report("Ansel Brevik border war truce")])) == 1
    assert len(desk.stories([small, desk.report("Corvin violin prize awarded")])) == 2


def test_a_full_memory_is_restored_exactly():
    steady, restarted = Desk(room=32), Desk(room=32)
    rng, stored = random.Random(1), {}
    for number in range(600):
        text = " ".join(f"t{rng.randrange(150)}" for _ in range(5))
        assert steady.stories([steady.report(text)]) == restarted.stories([restarted.report(text)])
        if number % 50 == 0:
            changes = restarted.linker.take_changes(restarted.topics)
            stored |= {each.story: each for each in changes.remembered}
            stored = {story: each for story, each in stored.items() if story not in changes.forgotten}
            restarted.linker = Linker({}, stored.values(), changes.next_story, room=32)


ENGLISH, CHINESE = "Ansel Brevik border war", "安塞 布雷 边境 战争"


def war(desk, words, topics):
    return [desk.report(f"{words} {words[:2]}{desk.arrivals}") for _ in range(topics)]


def bridge(desk):
    """One topic, with a report in each language."""
    return desk.report(CHINESE, desk.report(ENGLISH))


def test_one_topic_in_both_languages_opens_a_big_story_to_the_other_language():
    desk = Desk(joins_languages=True)
    desk.noise(50)
    topics = [*war(desk, ENGLISH, 200), bridge(desk), *war(desk, CHINESE, 5)]
    assert len(desk.stories(topics)) == 1


@pytest.mark.parametrize(("bridges", "stories"), [(1, 2), (8, 1)])
def test_it_takes_several_such_topics_to_merge_two_stories(bridges, stories):
    desk = Desk(joins_languages=True)
    desk.noise(50)
    topics = [*war(desk, ENGLISH, 40), *war(desk, CHINESE, 40)]
    for _ in range(bridges):
        bridge(desk)
    topics += [*war(desk, ENGLISH, 30), *war(desk, CHINESE, 30)]
    assert len(desk.stories(topics)) == stories


def test_both_halves_of_a_story_outlast_the_sentence_model():
    desk = Desk(joins_languages=True)
    desk.noise(50)
    story = desk.stories([bridge(desk)])
    changes = desk.linker.take_changes(desk.topics)
    desk.linker = Linker({}, changes.remembered, changes.next_story)
    assert desk.stories([*war(desk, CHINESE, 1), *war(desk, ENGLISH, 1)]) == story


def test_a_name_prefers_names_and_repeats_nothing():
    topics = [
        Keyworded(["trial", "Ottoline Varga", "Varga"], 4, ""),
        Keyworded(["Trial", "Ottoline Varga"], 4, ""),
    ]
    assert name(topics) == ("Ottoline Varga", "trial")
    assert name([Keyworded([], 1, "Untitled")]) == ("Untitled",)


def test_turning_points_keep_the_start_the_end_and_the_peak():
    chapters = [Chapter(day, day, 5, 5) for day in range(40)] + [Chapter(99, 20.5, 15, 90)]
    chosen = turning_points([*chapters, Chapter(100, 41, 1, 1)])
    assert len(chosen) == 8 and chosen == sorted(chosen, key=lambda each: each.born)
    assert (chosen[0].topic, chosen[-1].topic) == (0, 39) and chapters[-1] in chosen
