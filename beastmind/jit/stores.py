"""Saving and loading each function's compiled code, in place of Numba's own cache.

This is for correctness. Numba's cache misses an edit to a callee in another file, trusts what it
reads, and can be corrupted by two processes that compile at once.
"""

import pickle
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

from numba.core import compiler, serialize, types
from numba.core.caching import NullCache
from numba.core.types.containers import BaseTuple

from beastmind.jit.cache import ON_COMPILE
from beastmind.jit.compiler import Bitcode
from beastmind.jit.sources import compile_cache, is_plugin, sources_of

# For each record type, the modules that implement a stub for it.
IMPLEMENTERS: defaultdict[Any, set[str]] = defaultdict(set)


def _modules_behind(kind: Any) -> Iterator[str]:
    """The modules whose code an argument of this Numba type can bring into a function."""
    if isinstance(kind, types.Record):
        yield from IMPLEMENTERS[kind]
        yield from (name.partition(":")[0] for name in kind.fields if ":" in name)
    elif isinstance(kind, types.Array | types.DType):
        yield from _modules_behind(kind.dtype)
    elif isinstance(kind, BaseTuple):
        for item in kind:
            yield from _modules_behind(item)
    if hasattr(kind, "instance_class"):  # a named tuple or an enum
        yield kind.instance_class.__module__


class KernelStore(NullCache):  # type: ignore[misc]
    def __init__(self, function: Any) -> None:
        self._function = function
        sources = sources_of(function.__module__)
        if is_plugin(function.__module__):
            sources.expect(Path(function.__code__.co_filename))

    def _modules(self, signature: Any) -> set[str]:
        return {self._function.__module__, *chain(*map(_modules_behind, signature))}

    def _key(self, signature: Any, context: Any) -> str:
        function = self._function
        closed_over = [serialize.dumps(cell.cell_contents) for cell in function.__closure__ or ()]
        name = function.__module__, function.__qualname__, function.__code__.co_firstlineno
        return repr((name, closed_over, str(signature), context.codegen().magic_tuple()))

    def load_overload(self, signature: Any, context: Any) -> Any:
        modules = self._modules(signature)
        # A plug-in may have been edited and then reloaded.
        current = all(sources_of(name).current for name in modules if is_plugin(name))
        if current and (stored := compile_cache(*modules).read(self._key(signature, context))):
            return self._rebuild(context, pickle.loads(stored))
        for listener in ON_COMPILE:
            listener()
        return None

    def save_overload(self, signature: Any, result: Any) -> None:
        modules = self._modules(signature)
        # Addresses do not outlast the process, and an upgrade during it leaves a mix of versions.
        current = all(sources.current for sources in {*map(sources_of, (__name__, *modules))})
        if current and not result.library.has_dynamic_globals:
            key = self._key(signature, result.target_context)
            compile_cache(*modules).write(key, serialize.dumps(self._reduce(result)))

    def _reduce(self, result: Any) -> Any:
        return result._reduce()

    def _rebuild(self, context: Any, parts: Any) -> Any:
        # Nothing allocates, so skip setting up Numba's runtime, which adds 30% to a warm start.
        return compiler.CompileResult._rebuild(context, *parts)


class RuleStore(KernelStore):
    def _reduce(self, result: Any) -> Any:
        result.fndesc.typemap = result.fndesc.calltypes = None  # these cannot be pickled
        return result.library.bitcode, result.fndesc, result.signature

    def _rebuild(self, context: Any, parts: Any) -> Any:
        bitcode, description, signature = parts
        library = Bitcode(context.codegen(), description.qualname)
        library.hold(bitcode)
        return compiler.compile_result(
            entry_point=description, fndesc=description, signature=signature, library=library
        )
