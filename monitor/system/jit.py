"""Compiling hot loops with numba, cached in the user's cache folder.

This uses parts of numba that are not public, so pyproject.toml allows only the versions that were tested.
"""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self, TypeVar

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

from monitor.system.paths import cache_folder, cache_path

F = TypeVar("F", bound=Callable[..., Any])

_PACKAGE = Path(__file__).parents[1]


def is_compiled(package: str = "kernel", function: str = "") -> bool:
    return any((cache_folder() / _edition()).glob(f"{package}/*.{function}*.nbc"))


def compile_for(function: Any, *arguments: object) -> None:
    """As a call with such arguments would, but without the call."""
    function.compile(tuple(map(numba.typeof, arguments)))


@cache
def _edition() -> str:
    # numba notices a change to an entry point's own file, but not to the files of what it calls.
    sources = sorted(
        path for folder in ("system", "topics/kernel") for path in _PACKAGE.glob(f"{folder}/*.py")
    )
    digest = zlib.crc32(b"".join([bytes(_PACKAGE), *(source.read_bytes() for source in sources)]))
    return f"kernels-{numba.__version__}-{digest:08x}"


class _Locator:
    """Where a function is cached. numba's own locators need a global setting, and make folders at import."""

    def __init__(self, function: Any, file: str) -> None:
        self._py_file, self._line = file, function.__code__.co_firstlineno
        self._folder = cache_path() / _edition() / Path(file).parent.name

    @classmethod
    def from_function(cls, function: Any, file: str) -> Self:
        return cls(function, file)

    def get_cache_path(self) -> str:
        return str(self._folder)

    def ensure_cache_path(self) -> None:
        self._folder.mkdir(parents=True, exist_ok=True)

    def get_source_stamp(self) -> int:
        return zlib.crc32(Path(self._py_file).read_bytes())

    def get_disambiguator(self) -> str:
        # numba unpickles an old index before it sees that it is stale, and its types may be gone.
        return f"{self._line}-{self.get_source_stamp():08x}"


class _Cache(FunctionCache):
    """A cache that cannot be read or written only costs time."""

    class _impl_class(CompileResultCacheImpl):
        _locator_classes = [_Locator]  # noqa: RUF012

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        self._prepare(target_context)
        with suppress(OSError):
            return self._load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            self._save_overload(sig, data)

    def _prepare(self, target_context: Any) -> None:
        target_context.refresh()


class _QuickCache(_Cache):
    def _prepare(self, target_context: Any) -> None:
        """Code that allocates nothing loads without the compiler and scipy, which take half a second."""


class _Part(JITCodeLibrary):
    """An inner function. It is linked, optimised and made into machine code only within its entry point.

    numba would do that for every function, each time with all that it calls.
    """

    codegen = SimpleNamespace(set_env=lambda name, environment: None)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def finalize(self) -> None:
        self._finalized = True

    def get_pointer_to_function(self, name: str) -> int:
        return 0


class _Whole(JITCodeLibrary):
    """An entry point, with every part that it needs."""

    def finalize(self) -> None:
        callees_first: dict[Any, None] = {}

        def gather(libraries: list[Any]) -> None:
            for library in libraries:
                if library not in callees_first:
                    gather(library._linking_libraries if isinstance(library, _Part) else [])
                    callees_first[library] = None

        gather(self._linking_libraries)
        self._linking_libraries: list[Any] = [
            *reversed(callees_first)
        ]  # the linker drops what nothing calls yet
        super().finalize()


@cache
def _compiler(library: type[JITCodeLibrary]) -> type[Compiler]:
    class Into(Compiler):
        def compile_extra(self, function: Any) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

    return Into


_njit: Callable[..., Callable[[Any], Any]] = numba.njit  # its stubs lack the options below
# The sampler allocates nothing, so it need count no references.
_SAMPLER = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inner(function: F) -> F:
    """A function of the sampler that only compiled code calls."""
    return _njit(no_cpython_wrapper=True, pipeline_class=_compiler(_Part), **_SAMPLER)(function)


def entry(function: F) -> F:
    """A function of the sampler that Python calls."""
    compiled = _njit(nogil=True, pipeline_class=_compiler(_Whole), **_SAMPLER)(function)
    compiled._cache = _QuickCache(function)
    return compiled


def kernel(function: F) -> F:
    """A function that stands alone, may allocate, and may sum in any order."""
    compiled = _njit(fastmath={"reassoc", "contract", "nsz"})(function)
    compiled._cache = _Cache(function)
    return compiled
