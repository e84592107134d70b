"""Softmax regression that starts from the seed vocabulary and teaches itself.

Its labels are the sections that items were filed under, and its own guesses pooled over each topic.
"""

import tomllib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import softmax

from monitor.item import SECTIONS, SectionName
from monitor.sections.classifier import scale_of
from monitor.sections.places import Home, chances, countries_in, country_terms
from monitor.sections.weights import UNIT, Shipped
from monitor.text.settings import TextSettings
from monitor.text.terms import Analyser, Terms

SEED_WEIGHT = 14.0
LEAST_ITEMS = 8  # that use a term
ROUNDS, EPOCHS, BATCH = 2, 2, 2000
RATE, DECAY = 0.6, 0.3
DROPPED = 0.3  # of an item's terms in each step, so that the seed words do not explain everything
SURE = 0.5  # the least guess that is learned from
GUESS_WEIGHT = 0.5  # beside a filing's
STEP = 200  # weights ship as bytes, in steps of so many thousandths
SMALLEST = 0.4  # a term with no larger weight is left out

Matrix = NDArray[np.float64]


class Sample(NamedTuple):
    terms: Terms
    filed_under: SectionName | None
    topic: object  # None if it is alone


def seed_weights() -> dict[str, Matrix]:
    analyser, weights = Analyser(TextSettings()), dict[str, Matrix]()
    for section, words in tomllib.loads(Path(__file__).with_name("seeds.toml").read_text("utf-8")).items():
        for word in words.split():
            for term in analyser.terms(word, "").title if word.isascii() else [word]:
                weights.setdefault(term, np.zeros(len(SECTIONS)))[SECTIONS.index(section)] = SEED_WEIGHT
    return weights


def fit(corpora: Sequence[Sequence[Sample]]) -> Shipped:
    """Each corpus has a home country of its own."""
    samples, seeds = [sample for corpus in corpora for sample in corpus], seed_weights()
    uses = Counter(term for sample in samples for term in set(sample.terms.both))
    common = {term for term, items in uses.items() if items >= LEAST_ITEMS and not term[0].isdigit()}
    terms = sorted((common - country_terms().keys()) | seeds.keys())
    features = _features(samples, {term: column for column, term in enumerate(terms)})
    prior = np.array([seeds.get(term, np.zeros(len(SECTIONS))) for term in terms])
    explains, topics = _explaining(corpora, softmax(features @ prior, axis=1)), _topics(corpora)
    is_filed, weights = explains.min(axis=1) < 1, prior.copy()
    for _ in range(ROUNDS):
        own = softmax(features @ weights, axis=1) * explains
        own /= own.sum(axis=1, keepdims=True)
        pooled = topics.T @ (topics @ own)
        pooled /= pooled.sum(axis=1, keepdims=True)
        targets = pooled**3 * explains
        targets /= targets.sum(axis=1, keepdims=True)
        trust = np.where(is_filed, 1, GUESS_WEIGHT * (pooled.max(axis=1) >= SURE))
        weights = _regress(features, targets, trust, prior)
    weights -= np.median(weights, axis=1, keepdims=True)
    rounded = np.rint(weights * UNIT / STEP).clip(-127, 127).astype(np.int32) * STEP
    kept = np.flatnonzero(abs(rounded).max(axis=1) >= SMALLEST * UNIT)
    return Shipped([terms[row] for row in kept], rounded[kept])


def save(shipped: Shipped, path: Path) -> None:
    terms = np.frombuffer("\n".join(shipped.terms).encode(), np.uint8)
    steps = (shipped.weights // STEP).astype(np.int8)
    np.savez_compressed(path, terms=terms, weights=steps, step=STEP)


def _features(samples: Sequence[Sample], columns: dict[str, int]) -> sparse.csr_array:
    rows = [[columns[term] for term in sample.terms.both if term in columns] for sample in samples]
    lengths = [len(row) for row in rows]
    values = np.repeat([scale_of(len(sample.terms.both)) for sample in samples], lengths)
    parts = values, [column for row in rows for column in row], np.cumsum([0, *lengths])
    return sparse.csr_array(parts, shape=(len(samples), len(columns)))


def _explaining(corpora: Sequence[Sequence[Sample]], subjects: Matrix) -> Matrix:
    """(samples, subjects): how likely each subject is to be filed as the sample was."""
    explains, first = np.ones_like(subjects), 0
    for corpus in corpora:
        home, countries = (
            Home({}),
            [countries_in(sample.terms.title, sample.terms.summary) for sample in corpus],
        )
        for row, named in enumerate(countries, first):
            home.note(named, subjects[row])
        for row, (sample, named) in enumerate(zip(corpus, countries, strict=True), first):
            if sample.filed_under:
                abroad = home.share_abroad(named)
                if sample.filed_under == "world" and not abroad:
                    abroad = 0.5  # it names a place that the list lacks
                explains[row] = chances(SECTIONS.index(sample.filed_under), abroad)
        first += len(corpus)
    return explains


def _topics(corpora: Sequence[Sequence[Sample]]) -> sparse.csr_array:
    """(topics, samples): which belongs to which."""
    numbers: dict[object, int] = {}
    rows = [
        numbers.setdefault(object() if sample.topic is None else (index, sample.topic), len(numbers))
        for index, corpus in enumerate(corpora)
        for sample in corpus
    ]
    return sparse.csr_array((np.ones(len(rows)), (rows, np.arange(len(rows)))))


def _regress(features: sparse.csr_array, targets: Matrix, trust: Matrix, prior: Matrix) -> Matrix:
    """By AdaGrad, with every section counting alike and the weights drawn toward the prior."""
    random, weights, squares = np.random.default_rng(0), prior.copy(), np.full((len(prior), 1), 0.02)
    sizes = trust @ targets
    trust = trust * (targets @ np.sqrt(sizes.mean() / sizes))
    used = np.flatnonzero(trust)
    for _ in range(EPOCHS):
        for rows in np.array_split(random.permutation(used), len(used) // BATCH + 1):
            batch = features[rows]
            batch.data *= (random.random(batch.nnz) > DROPPED) / (1 - DROPPED)
            slope = batch.T @ ((softmax(batch @ weights, axis=1) - targets[rows]) * trust[rows, None])
            squares += np.square(slope).mean(axis=1, keepdims=True)
            slope += DECAY * len(rows) / len(used) * (weights - prior)
            weights -= RATE * slope / np.sqrt(squares)
    return weights
