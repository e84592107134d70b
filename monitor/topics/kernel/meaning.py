"""Sentence vectors."""

import math

from monitor.system.jit import inner
from monitor.topics.kernel.state import SKETCH_WORDS, State, Vector

LENGTH = 127
# Below this cosine, what is in the other language is not the same event, even if nothing else is near.
LEAST_FOREIGN = 0.35
UNRELATED = -10.0  # the score of that


@inner
def product(a: Vector, b: Vector) -> int:
    total = 0
    for j in range(len(a)):
        total += a[j] * b[j]
    return total


@inner
def cosine(a: Vector, b: Vector) -> float:
    return product(a, b) / (math.sqrt(product(a, a)) * math.sqrt(product(b, b)) + 1e-9)


@inner
def centre(s: State, row: int) -> None:
    """Take away the language's mean, which says only that this is news in that language."""
    if not s.meanings.shape[1]:
        return
    encoded, mean = s.encoded[row], s.centres[s.items[row].chinese]
    square = 1
    for j in range(len(encoded)):
        square += (encoded[j] - mean[j]) ** 2
    if product(encoded, encoded):
        for j in range(len(encoded)):
            s.meanings[row, j] = math.floor((encoded[j] - mean[j]) * LENGTH / math.sqrt(square) + 0.5)


@inner
def kin(s: State, row: int, k: int) -> int:
    """The originals of topic `k` in an item's language. Without sentence vectors, all count as such."""
    topic = s.topics[k]
    return topic.chinese_sum if s.items[row].chinese else topic.originals - topic.chinese_sum


@inner
def foreignness(s: State, a: int, b: int) -> float:
    """From 0, for two topics in the same mix of languages, to 1."""
    one, other = s.topics[a], s.topics[b]
    return abs(one.chinese_sum / one.originals - other.chinese_sum / other.originals)


@inner
def file_sketch(s: State, row: int) -> None:
    """Add an item to the end of its language's sketches."""
    language, meaning = s.items[row].chinese, s.meanings[row]
    sketch = s.sketches[language, s.tally[0].sketches[language]]
    s.tally[0].sketches[language] += 1
    sketch.row = row
    for word in range(SKETCH_WORDS):
        sketch.signs[word] = signs(meaning, word)


@inner
def signs(meaning: Vector, word: int) -> int:
    """The signs of a vector's `word`th 64 numbers, as bits."""
    bits = 0
    for number in meaning[64 * word : 64 * word + 64]:
        bits = bits << 1 | (number > 0)
    return bits


@inner
def count_bits(bits: int) -> int:
    """The bits that are 1."""
    bits -= bits >> 1 & 0x5555555555555555
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333)
    return ((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56
