"""The decorators that mark compiled code. With NUMBA_DISABLE_JIT=1 it all runs as plain Python.

A kernel is an entry point, which Python calls. A rule is any function that compiled code calls.
Each has a `per_game` form for shared code, compiled anew for each type of its first argument.
"""

import os
from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np

F = TypeVar("F", bound=Callable[..., Any])

_DISJOINT: set[object] = set()

JIT_ENABLED = not int(os.environ.get("NUMBA_DISABLE_JIT") or 0)
if JIT_ENABLED:
    from beastmind.jit import dispatchers as backend
    from beastmind.jit import intrinsics
else:
    from beastmind.jit import interpreter as backend  # type: ignore[no-redef]


def compiled(function: F) -> F:
    """A rule. Called from Python, it runs as written."""
    return cast(F, backend.Rule(function))


def inlined(function: F) -> F:
    """A rule that is always inlined, for hot code whose callers use only a part of its result."""
    return cast(F, backend.Rule(function, inline=True))


class _WrappingRule(backend.Rule):
    def __call__(self, *args: Any, **keywords: Any) -> Any:
        with np.errstate(over="ignore"):
            return super().__call__(*args, **keywords)


def wraps_around(function: F) -> F:
    """A rule whose unsigned arithmetic overflows on purpose, which NumPy would warn of."""
    return cast(F, _WrappingRule(function))


def intrinsic(function: F) -> F:
    """Compile this as the LLVM instructions of its name in `intrinsics`. Python runs its body."""
    if JIT_ENABLED:
        intrinsics.register(function)
    return function


def kernel(function: F) -> F:
    return cast(F, backend.Kernel(function))


def per_game(function: F) -> F:
    """A stub: a rule whose body is the default for record types that do not supply their own."""
    return cast(F, backend.Stub(function))


def disjoint_arguments(stub: F) -> F:
    """Promise that no caller of this stub passes arguments that share memory."""
    _DISJOINT.add(stub)
    return stub


def per_game_kernel(function: F) -> F:
    """A kernel that calls stubs. Its first argument is an array of records."""
    return cast(F, backend.generic_kernel(function))


def implements(stub: Any, dtype: np.dtype[Any]) -> Callable[[F], F]:
    """Make a function the implementation of a stub for one record type."""

    def register(function: F) -> F:
        if dtype in stub.implementations:
            raise TypeError(f"{stub.__name__} is supplied twice for one record class.")
        rule = backend.Rule(function, noalias=stub in _DISJOINT)
        stub.implement(dtype, rule)
        return cast(F, rule)

    return register
