"""Running items through the pipeline on their own clock."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext

from sqlite_utils import Database

from monitor.config import Config
from monitor.engine.reading import ReaderProcess
from monitor.item import Item
from monitor.progress import Progress
from monitor.records.corrections import Correction
from monitor.store.database import cache_pages

BATCH = 4000  # items a commit, and a step of the progress bar
FIRST_BATCH = 250  # small, since nothing can be grouped until it is read
SEMANTIC_BATCH = 200
WORTH_A_PROCESS = 1500  # items
PAGE_CACHE = 2**25  # bytes; it holds what a commit changes
SAMPLE = 20  # items that show what the process will need


def replay_items(
    db: Database, config: Config, items: Sequence[Item | Correction], progress: Progress
) -> None:
    """The caller holds the sampler's lock. Nothing is pushed."""
    news = [each for each in items if isinstance(each, Item)]
    is_long = len(news) >= WORTH_A_PROCESS
    with ReaderProcess(config.text, news[:SAMPLE]) if is_long else nullcontext() as process:
        # Only now, so that both processes load their libraries at the same time.
        from monitor.engine.compiling import compile_kernels
        from monitor.engine.pipeline import Pipeline

        compile_kernels(progress.note, config.semantic.enabled)
        size = SEMANTIC_BATCH if config.semantic.enabled else BATCH
        cache_pages(db, PAGE_CACHE)
        pipeline = Pipeline(db, config)
        pipeline.add_batches(progress.track(list(_batches(items, size)), "Replaying"), process)
    pipeline.tell_held_hits()  # or a daemon that opens the database would push them


def _batches(stream: Sequence[Item | Correction], largest: int) -> Iterator[list[Item] | Correction]:
    batch: list[Item] = []
    size = min(FIRST_BATCH, largest)
    for each in stream:
        if batch and (isinstance(each, Correction) or len(batch) == size):
            yield batch
            batch, size = [], min(size * 3 // 2, largest)
        if isinstance(each, Correction):
            yield each
        else:
            batch.append(each)
    if batch:
        yield batch
