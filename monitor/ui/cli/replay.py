"""`monitor replay`."""

import gc
import sys
from dataclasses import replace
from pathlib import Path

import click

from monitor.ui.cli.options import EXISTING_FILE, FILE, encoding_option
from monitor.ui.cli.output import STDERR


@click.command()
@click.argument("file", type=EXISTING_FILE)
@click.option("--db", "db_path", type=FILE, required=True, help="The database to add the items to.")
@click.option("--config", "config_path", type=FILE, help="A config to take settings from. None is needed.")
@click.option("--seed", type=click.IntRange(0, 2**32), help="The sampler's seed.")
@click.option("--semantic", is_flag=True, help="Also match items by meaning, across languages.")
@encoding_option
def replay(
    file: Path,
    db_path: Path,
    config_path: Path | None,
    seed: int | None,
    semantic: bool,
    encoding: str | None,
) -> None:
    """Run a JSONL or CSV file through the pipeline, on the file's own clock. Never pushes.

    \b
    Example:
      monitor replay news.jsonl --db scratch.db
    """
    # Items form no cycles, and searching them for some would take a tenth of the time.
    gc.set_threshold(1_000_000)
    sys.setswitchinterval(0.0005)  # or the process that reads ahead waits for its answers to be taken
    from monitor.api.files import NewsFile
    from monitor.config import Config

    config = Config()
    if config_path:
        from monitor.config.loading import load_config

        config = load_config(config_path)
    if seed is not None:
        config = replace(config, topics=replace(config.topics, seed=seed))
    if semantic:
        config = replace(config, semantic=replace(config.semantic, enabled=True))

    with NewsFile(file, STDERR, encoding=encoding) as news:
        done = news.replay(db_path, config)
        known = f"; {done.there_already:,} were there already" if done.there_already else ""
        STDERR.note(f"Items added: {done.added:,}{known}. See them with `monitor dashboard --db {db_path}`.")
