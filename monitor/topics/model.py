"""The sampler's constants. docs/model.md has the equations in which they stand."""

import math
from typing import NamedTuple

from monitor.topics.settings import TopicSettings
from monitor.topics.weights import (
    JOIN,
    JOIN_MEANING,
    MERGE,
    MERGE_MEANING,
    SPLIT_MARGIN,
    TURN,
    JoinMeaning,
    JoinScore,
    MergeMeaning,
    MergeScore,
    TurnScore,
)


class Model(NamedTuple):
    """One setting for every stream. Scores are in nats."""

    # Fitted to labelled data.
    join: JoinScore = JOIN
    merge: MergeScore = MERGE
    turn: TurnScore = TURN
    join_meaning: JoinMeaning = JOIN_MEANING  # these two count only with sentence vectors
    merge_meaning: MergeMeaning = MERGE_MEANING
    split_margin: float = SPLIT_MARGIN  # how far below 0 two halves' merge score must be
    examples: int = 0  # the scores of each arrival that are kept, for that fit

    # The Pitman-Yor prior.
    concentration: float = 60.0  # a new database takes every word for rare, and would join too much
    discount: float = 0.5
    margin: float = 0.0  # the lead in evidence that protects a smaller topic from a bigger one
    shrink: float = 300.0  # the number of topics from which that protection fades
    crowding: float = 0.5  # the power to which the weight of a new topic is raised
    novelty: float = 1.6  # the evidence for a new topic
    temperature: float = 0.1

    # The weight of a term. A title word weighs 1.
    pair_weight: float = 0.35
    summary_weight: float = 0.9
    summary_half: float = 32.0  # the position at which a summary word's weight has halved
    repeat_weight: float = 0.55

    # The news likelihood.
    rarity_power: float = 0.68
    smoothing: float = 130.0
    length_power: float = 0.36

    # Upkeep.
    sweeps: int = 1  # earlier items re-seated at each arrival
    copy: float = 0.9  # the share of its terms that a wire copy has in common with the original
    splits: float = 6.0  # attempts while a topic grows e-fold

    # The paper's Dirichlet-multinomial likelihood, in place of the news likelihood.
    multinomial: bool = False
    beta: float = 1.0


# With these the sampler is the textbook collapsed Gibbs sampler, at the paper's alpha = beta = 1.
MULTINOMIAL = Model(
    multinomial=True,
    concentration=1.0,
    margin=3.0,  # without one, at this temperature, the discount shatters a big topic
    crowding=1.0,
    novelty=0.0,
    temperature=1.0,
    pair_weight=1.0,
    summary_weight=1.0,
    summary_half=math.inf,
    repeat_weight=1.0,
)


def model_for(settings: TopicSettings) -> Model:
    model = MULTINOMIAL if settings.likelihood == "multinomial" else Model()
    if settings.prior != "dapyp":
        model = model._replace(margin=math.inf, merge=model.merge._replace(imbalance=0.0))
    return model._replace(discount=0.0) if settings.prior == "dpm" else model
