"""The cache of prepared models. A model is fetched and prepared once; later starts need no network."""

import hashlib
import os
import shutil
from collections.abc import Iterable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import click
from filelock import FileLock

from monitor.errors import MonitorError
from monitor.semantic.download import download
from monitor.semantic.layout import Layout, Preparation, files_in, needed_files, read_layout, ready_made
from monitor.semantic.runtime import NAME, ORIGINAL
from monitor.system import paths
from monitor.system.worker import Died, Worker, WorkerError

DEFAULT = "ibm-granite/granite-embedding-107m-multilingual"
FIRST_DEFAULT = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"  # of release 0.1.0
RECIPE = 2  # raise it when prepared folders must be made again
FIRST_RECIPE = 1  # of release 0.1.0, whose folders still run
EXTRAS = {
    "semantic": ("huggingface_hub", "onnxruntime", "tokenizers"),
    "convert": ("onnxscript", "sentence_transformers", "torch"),
}


def default_model() -> str:
    """Whoever relied on the default of release 0.1.0 keeps it, and so their stored vectors."""
    return FIRST_DEFAULT if _folder(FIRST_RECIPE, FIRST_DEFAULT).exists() else DEFAULT


def prepared_folder(model: str) -> Path:
    _require("semantic", "Semantic matching needs")
    # Both libraries report usage to their makers unless they are told not to before they load.
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    local = _local_folder(model)
    names = files_in(local) if local else []
    folder = _folder(FIRST_RECIPE, _stamp(local, needed_files(names)) if local else model)
    if not folder.exists():
        folder = _folder(RECIPE, _stamp(local, needed_files(names) + ready_made(names)) if local else model)
    if not folder.exists():
        try:
            folder.parent.mkdir(exist_ok=True)
            with FileLock(folder.with_suffix(".lock")):
                if not folder.exists():
                    _prepare(model, local, folder)
        except OSError as error:
            raise MonitorError(f"Cannot keep the model in {folder.parent}: {error.strerror}.") from error
    if (folder / ORIGINAL).exists():
        _require("convert", f"{model} runs only on PyTorch, which needs")
    return folder


def _require(extra: str, reason: str) -> None:
    if not all(map(find_spec, EXTRAS[extra])):
        raise MonitorError(
            f"{reason} the `{extra}` extra. In the checkout, with monitor's environment "
            f'active, run: pip install ".[{extra}]"'
        )


def _check(model: str, layout: Layout) -> None:
    if layout.preparation is Preparation.CONVERT:
        _require("convert", f"{model} has no ONNX form that can be used as it is. Converting it, once, needs")


def _folder(recipe: int, stamp: object) -> Path:
    return paths.cache_folder() / "models" / _digest(repr((recipe, stamp)).encode())


def _stamp(folder: Path, names: Iterable[str]) -> object:
    return [(file, file.stat().st_size, file.stat().st_mtime_ns) for file in map(folder.joinpath, names)]


def _local_folder(model: str) -> Path | None:
    path = Path(model).expanduser()
    if path.is_dir():
        if not any((path / name).exists() for name in ("modules.json", "config.json")):
            raise MonitorError(f"{path} holds no sentence model: it has no modules.json or config.json.")
        return path.resolve()
    if path.is_absolute() or path.exists() or model.startswith("."):
        raise MonitorError(f"There is no model folder at {path}. Check `semantic.model`.")
    return None


def _prepare(model: str, source: Path | None, folder: Path) -> None:
    if source:
        _check(model, layout := read_layout(source, files_in(source)))
    else:
        source, layout = download(model, partial(_check, model))
    click.echo(f"Preparing {model}, once. This takes up to a minute.", err=True)
    draft = folder.with_suffix(".draft")  # so that an interrupted preparation is never taken for a model
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        with Worker() as worker:
            worker.call(_fill, source, layout, draft)
    except WorkerError as error:
        shutil.rmtree(draft)
        hint = ", perhaps for lack of memory" if isinstance(error, Died) else ""
        raise MonitorError(f"Cannot prepare the model {model}: {error}{hint}") from None
    if (draft / ORIGINAL).exists():
        click.echo(f"{model} has no faithful 8-bit form, so it will run as it is, on PyTorch.", err=True)
    (draft / NAME).write_text(_digest(b"".join(_checksum(source / name) for name in layout.files)))
    draft.rename(folder)


def _fill(source: Path, layout: Layout, draft: Path) -> None:
    """In a child process, which gives its memory back and alone carries PyTorch."""
    if layout.preparation is Preparation.CONVERT:
        from monitor.semantic.convert import convert

        convert(source, draft)
    else:
        from monitor.semantic.assemble import assemble

        assemble(source, layout, draft)


def _checksum(path: Path) -> bytes:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").digest()


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]
