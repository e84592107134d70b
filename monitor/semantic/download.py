"""Fetching a model from Hugging Face."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from monitor.errors import MonitorError
from monitor.semantic.layout import Layout, files_in, read_layout, settings_files


def download(model: str, check: Callable[[Layout], None]) -> tuple[Path, Layout]:
    """Its folder in the Hugging Face cache. `check` may refuse it before its weights are fetched."""
    from huggingface_hub import HfApi, hf_hub_download, snapshot_download

    # The client refuses `socks://`, which is how GNOME and some proxy programs write SOCKS 5.
    for name, value in os.environ.items():
        if name.lower().endswith("_proxy") and value.startswith("socks://"):
            os.environ[name] = value.replace("socks", "socks5", 1)
    try:
        with _explained(model):
            names = HfApi().list_repo_files(model)
    except MonitorError:
        if not (folder := _cached(model)):
            raise
        check(layout := read_layout(folder, files_in(folder)))
        return folder, layout
    if not (settings := settings_files(names)):
        raise MonitorError(f"{model} is no sentence model: it has no modules.json or config.json.")
    with _explained(model):
        folder = [Path(hf_hub_download(model, name)).parents[name.count("/")] for name in settings][-1]
    check(layout := read_layout(folder, names))
    with _explained(model):
        plan = [hf_hub_download(model, file, dry_run=True) for file in layout.files]
        if size := sum(file.file_size for file in plan if file.will_download):
            click.echo(f"Downloading {model}, once: {size / 1e6:,.0f} MB.", err=True)
        return Path(snapshot_download(model, allow_patterns=layout.files)), layout


def _cached(model: str) -> Path | None:
    """The folder that an earlier download left, by any program, if it got as far as the weights."""
    from huggingface_hub import try_to_load_from_cache

    with _explained(model):
        config = try_to_load_from_cache(model, "config.json")
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    return (
        folder if any(name.endswith((".safetensors", ".bin", ".onnx")) for name in files_in(folder)) else None
    )


@contextmanager
def _explained(model: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # the client passes on the errors of its HTTP library, which varies
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise MonitorError(
            f"Cannot download the model {model}: {cause}\n"
            "Check `semantic.model` and the connection (HTTPS_PROXY, ALL_PROXY and HF_ENDPOINT apply), "
            "or name a local folder."
        ) from error
