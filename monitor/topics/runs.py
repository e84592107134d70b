"""Giving the sampler many items a call, and on a second core when there are enough."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from monitor.system.ahead import run_ahead
from monitor.topics.sampler import Document, Placement, Sampler
from monitor.topics.vectors import TermVectors

LONGEST = 128  # items
AHEAD = 16  # runs


@dataclass
class Run:
    """What the sampler made of some items in a row."""

    placements: list[list[Placement]]  # for each
    vectors: TermVectors
    refreshed: TermVectors | None = None  # if the last of them led to a refresh
    forgotten: int = 0  # and the rows that went in it


def seat_in_runs(
    sampler: Sampler, documents: Sequence[Document], arrival: int, lives: Sequence[int]
) -> Iterator[Run]:
    """As `Sampler.add` for each, with the refreshes that fall due. Leave the sampler alone until the end."""

    def runs() -> Iterator[Run]:
        done = forgotten = 0
        while done < len(documents):
            part = slice(done, done + max(1, min(LONGEST, sampler.until_refresh)))
            rows = [live - forgotten for live in lives[part]]
            run = Run(sampler.add_some(documents[part], arrival + done, rows), sampler.vectors)
            if sampler.refresh_due:
                run.forgotten, run.refreshed = sampler.refresh(), sampler.vectors
            done, forgotten = done + len(run.placements), forgotten + run.forgotten
            yield run

    return run_ahead(runs(), AHEAD) if len(documents) > LONGEST else runs()
