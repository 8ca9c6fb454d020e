"""Marking the code that Numba compiles.

`@compiled` marks a function that compiled code calls; called from Python it runs as written.
`@kernel` marks a way in from Python. `@per_game` and `@per_game_kernel` are their forms for
code that the games share: the type of the first argument, a fight or an array of them, says
which game is meant.
"""

import hashlib
import inspect
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from types import FunctionType
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import types
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral

from beastmind.jit.compiler import (
    IMPLEMENTERS,
    KernelCompiler,
    KernelStore,
    RuleCompiler,
    RuleStore,
    StubCompiler,
)

F = TypeVar("F", bound=Callable[..., Any])

_SCALARS = {int: types.int64, bool: types.boolean, float: types.float64}
# Nothing allocates, so reference counting is off.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_numba_type = cache(numba.from_dtype)  # slow for a fight's record


class _Kernel(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        options = _OPTIONS | {"nogil": True}
        super().__init__(function, targetoptions=options, pipeline_class=KernelCompiler)
        self._cache = KernelStore(function)


class _Rule(CPUDispatcher):  # type: ignore[misc]
    def __init__(
        self, function: Callable[..., Any], inline: bool = False, compiler: Any = RuleCompiler
    ) -> None:
        options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": inline}
        super().__init__(function, targetoptions=options, pipeline_class=compiler)
        self._cache = RuleStore(function)

    def add_overload(self, result: Any) -> None:
        self.overloads[tuple(result.signature.args)] = result  # with no way in from Python

    def __call__(self, *args: Any) -> Any:
        # As when compiled, arithmetic must not wrap at the width of a record's field.
        return self.py_func(
            *(arg.item() if isinstance(arg, np.integer | np.bool_) else arg for arg in args)
        )

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Compile for the annotated types, not again for each integer width and constant."""
        declared = []
        for index, parameter in enumerate(inspect.signature(self.py_func).parameters.values()):
            hint = parameter.annotation
            hint = int if isinstance(hint, type) and issubclass(hint, IntEnum) else hint
            declared.append(_SCALARS.get(hint) or unliteral(args[index]))
        return super().get_call_template(tuple(declared), kws)


def _copy_for(function: Any, dtype: np.dtype[Any]) -> Any:
    # Numba's symbol names could otherwise clash between games cached by different processes.
    copy = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    copy.__annotations__ = function.__annotations__
    copy.__qualname__ += "_" + hashlib.sha256(str(dtype).encode()).hexdigest()[:8]
    return copy


class _PerGame(_Rule):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.supplied: dict[Any, Any] = {}

    def _for(self, first: Any) -> Any:
        record = first.dtype if isinstance(first, types.Array) else first
        if record not in self.supplied:
            self.supplied[record] = _Rule(_copy_for(self.py_func, record.dtype))
        return self.supplied[record]

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return self._for(args[0]).get_call_template(args, kws)

    def get_overload(self, sig: Any) -> Any:
        return self._for(sig[0]).get_overload(sig)


def compiled(function: F) -> F:
    return cast(F, _Rule(function))


def inlined(function: F) -> F:
    """As `compiled`, for hot code whose callers use only a part of what it works out."""
    return cast(F, _Rule(function, inline=True))


def kernel(function: F) -> F:
    return cast(F, _Kernel(function))


def per_game(function: F) -> F:
    """The body serves every game that does not supply its own."""
    return cast(F, _PerGame(function))


def supplies(stub: Any, dtype: np.dtype[Any]) -> Callable[[F], F]:
    """Make a function what a `per_game` stub means for fights of this type.

    What it writes through one argument, it must not reach through another.
    """

    def register(function: F) -> F:
        record = _numba_type(dtype)
        if record in stub.supplied:
            raise TypeError(
                f"{stub.__name__} is already supplied or compiled for this record. "
                "Each game needs a record class of its own."
            )
        IMPLEMENTERS[record].add(function.__module__)
        rule = stub.supplied[record] = _Rule(function, compiler=StubCompiler)
        return cast(F, rule)

    return register


def per_game_kernel(function: F) -> F:
    for_game = cache(lambda dtype: kernel(_copy_for(function, dtype)))
    return cast(F, lambda fights, *args: for_game(fights.dtype)(fights, *args))
