from dataclasses import dataclass


@dataclass(frozen=True)
class MethodScores:
    """How one method did in one rebuild, judged without labels."""

    method: str
    clusters: int
    silhouette: float | None  # undefined for one cluster, and for a cluster an item
    imbalance: float  # the largest cluster over the smallest
    agreement: float  # NMI with the online topics
    intact: float  # the share of pairs in one online topic that are also in one cluster
    lwdi: float | None  # maps only, as is `al`
    al: float | None
    seconds: float
