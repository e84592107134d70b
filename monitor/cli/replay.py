"""`monitor replay`."""

import gc
import time
from dataclasses import replace
from pathlib import Path

import click

from monitor.cli.options import FILE, db_option

BATCH = 2000  # items a commit


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@db_option
@click.option("--config", "config_path", type=FILE, help="A config to take settings from. None is needed.")
@click.option("--seed", type=int, help="The sampler's seed.")
def replay(file: Path, db_path: Path, config_path: Path | None, seed: int | None) -> None:
    """Run a JSONL or CSV file through the pipeline, on the file's own clock. Never pushes.

    \b
    Example:
      monitor replay news.jsonl --db scratch.db
    """
    from monitor.config import Config
    from monitor.ingest.files import read_items
    from monitor.pipeline import Pipeline
    from monitor.store.database import open_database
    from monitor.store.lock import sampler_lock
    from monitor.store.topics import stored_texts

    config = Config()
    if config_path:
        from monitor.config.loading import load_config

        config = load_config(config_path)
    if seed is not None:
        config = replace(config, topics=replace(config.topics, seed=seed))
    items = read_items(file, time.time())
    db = open_database(db_path, create=True)
    with sampler_lock(db_path):
        stored = stored_texts(db, (item.id for item in items))
        items = [item for item in items if item.id not in stored]
        pipeline = Pipeline(db, config)
        for start in range(0, len(items), BATCH):
            with pipeline.transaction():
                pipeline.add(items[start : start + BATCH])
