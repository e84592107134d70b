"""A made-up stream with the troubles of a real one: overlapping stories, wire copies, suffixes and gaps."""

import random

from tests.items import START, item

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]


def made_up_stream(seed, length):
    rng = random.Random(seed)

    def words(count):
        return ["".join(rng.choices(SYLLABLES, k=3)) for _ in range(count)]

    common, stories, items, now = words(40), [], [], START
    for number in range(length):
        now += rng.choice([0, 0, 60, 600, 1800]) + 200_000 * (rng.random() < 0.003)
        if not stories or rng.random() < 0.15:
            borrowed = rng.sample(rng.choice(stories[-5:]), rng.randrange(6)) if stories else []
            stories.append(borrowed + words(9 - len(borrowed)))
        publisher = f"Paper {rng.randrange(6)}"
        title = " ".join(rng.sample(rng.choice(stories[-8:]), 4) + rng.sample(common, 2))
        if items and rng.random() < 0.1:
            title = rng.choice(items[-10:]).title.split(" | ")[0]
        items.append(item(f"{title} | {publisher} online", publisher, now, id=f"n{number}"))
    return items
