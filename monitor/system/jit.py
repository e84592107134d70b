"""Compiling hot loops with numba, cached in the user's cache folder.

This uses parts of numba that are not public, so pyproject.toml allows only the versions that were tested.
"""

import zlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Self, TypeVar, cast

import numba
from numba.core import types
from numba.core.caching import CompileResultCacheImpl, FunctionCache
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler
from numba.core.registry import CPUDispatcher

from monitor.system.editions import edition
from monitor.system.paths import cache_path

F = TypeVar("F", bound=Callable[..., Any])


def compile_for(function: Any, *arguments: object) -> None:
    """As a call with such arguments would, but without the call."""
    function.compile(tuple(map(numba.typeof, arguments)))


def remember_typing() -> None:
    """numba works out the type of every `a + b` afresh. For a process that compiles only the sampler."""
    work_out, known = types.BaseFunction.get_call_type, dict[object, Any]()

    def recall(function: Any, context: Any, args: Any, kws: Any) -> Any:
        if (call := (function, tuple(args), *dict(kws).items())) not in known:
            known[call] = work_out(function, context, args, kws)
        return known[call]

    types.BaseFunction.get_call_type = recall  # type: ignore[method-assign, assignment]


class _Locator:
    """Where a function is cached. numba's own locators need a global setting, and make folders at import."""

    def __init__(self, function: Any, file: str) -> None:
        self._py_file, self._line = file, function.__code__.co_firstlineno
        self._folder = cache_path() / edition() / Path(file).parent.name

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


class _Inner(CPUDispatcher):
    """numba would compile a function again for each constant and each width of integer that it is passed."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(tuple(map(_widened, args)), kws)


def _widened(kind: Any) -> Any:
    return types.int64 if isinstance(kind, types.Integer) else types.unliteral(kind)


# These look for closures, comprehensions, array expressions and calls to inline. The sampler has none.
_IDLE_PASSES = {"inline_closure_likes", "nopython_rewrites", "inline_overloads", "inline_inlinables"}


@cache
def _compiler(library: type[JITCodeLibrary]) -> type[Compiler]:
    class Into(Compiler):
        def compile_extra(self, function: Any) -> Any:
            self.state.library = library(self.state.targetctx.codegen(), function.__qualname__)
            self.state.library.enable_object_caching()
            return super().compile_extra(function)

        def define_pipelines(self) -> list[Any]:
            (pipeline,) = super().define_pipelines()
            pipeline.passes[:] = [each for each in pipeline.passes if each[0].name() not in _IDLE_PASSES]
            pipeline.finalize()
            return [pipeline]

    return Into


_njit: Callable[..., Callable[[Any], Any]] = numba.njit  # its stubs lack the options below
# The sampler allocates nothing, so it need count no references.
_SAMPLER = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inner(function: F) -> F:
    """A function of the sampler that only compiled code calls."""
    options = {"nopython": True, "no_cpython_wrapper": True, **_SAMPLER}
    return cast(F, _Inner(function, targetoptions=options, pipeline_class=_compiler(_Part)))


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
