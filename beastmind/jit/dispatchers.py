"""What the decorators return when the JIT is on: subclasses of Numba's private dispatcher.

The public `numba.jit` has no way to choose the cache, the argument types or the code to generate.
"""

import hashlib
import inspect
from collections.abc import Callable
from enum import IntEnum
from functools import cache
from types import FunctionType
from typing import Any

import numba
import numpy as np
from numba.core import types
from numba.core.errors import TypingError
from numba.core.registry import CPUDispatcher
from numba.core.types.misc import unliteral

from beastmind.jit import interpreter
from beastmind.jit.compiler import KernelCompiler, NoAliasCompiler, RuleCompiler
from beastmind.jit.stores import IMPLEMENTERS, KernelStore, RuleStore

_SCALARS = {int: types.int64, bool: types.boolean, float: types.float64}
# Nothing allocates, so `_nrt` turns reference counting off. With it, environments are 16% slower.
_OPTIONS = {"nopython": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_numba_type = cache(numba.from_dtype)  # slow for a large record
_array_type = cache(lambda dtype, ndim: types.Array(_numba_type(dtype), ndim, "C"))


class Kernel(CPUDispatcher):  # type: ignore[misc]
    def __init__(self, function: Callable[..., Any]) -> None:
        options = _OPTIONS | {"nogil": True}
        super().__init__(function, targetoptions=options, pipeline_class=KernelCompiler)
        self._cache = KernelStore(function)

    def typeof_pyval(self, value: Any) -> Any:
        """Reuse a record's Numba type. Numba would convert it again several times at each start."""
        if isinstance(value, np.ndarray) and value.dtype.names and value.flags.carray:
            return _array_type(value.dtype, value.ndim)
        return super().typeof_pyval(value)


class Rule(CPUDispatcher):  # type: ignore[misc]
    def __init__(
        self, function: Callable[..., Any], inline: bool = False, noalias: bool = False
    ) -> None:
        options = _OPTIONS | {"no_cpython_wrapper": True, "forceinline": inline}
        pipeline = NoAliasCompiler if noalias else RuleCompiler
        super().__init__(function, targetoptions=options, pipeline_class=pipeline)
        self._cache = RuleStore(function)

    def add_overload(self, result: Any) -> None:
        self.overloads[tuple(result.signature.args)] = result  # Python cannot call bitcode

    __call__ = interpreter.Rule.__call__

    def get_call_template(self, args: Any, kws: Any) -> Any:
        """Compile for the annotated types, not again for each integer width and constant.

        Without this, the first compile is 37% longer.
        """
        parameters = inspect.signature(self.py_func).parameters.values()
        declared = []
        for parameter, given in zip(parameters, self._in_order(args, kws), strict=True):
            hint = parameter.annotation
            hint = int if isinstance(hint, type) and issubclass(hint, IntEnum) else hint
            declared.append(_SCALARS.get(hint) or unliteral(given))
        return super().get_call_template(tuple(declared), {})

    def _in_order(self, args: Any, kws: Any) -> list[Any]:
        """The type of the argument for each parameter, however the call passes it."""
        try:
            given = interpreter.positional(self.py_func, args, kws)
        except TypeError as error:
            raise TypingError(str(error)) from None  # Numba adds the file and line of the call
        return [one if isinstance(one, types.Type) else numba.typeof(one) for one in given]


def _copy_for(function: Any, dtype: np.dtype[Any]) -> Any:
    """A copy with a name of its own, so that symbols cached by different processes cannot clash."""
    copy = FunctionType(function.__code__, function.__globals__, argdefs=function.__defaults__)
    copy.__annotations__ = function.__annotations__
    copy.__qualname__ += "_" + hashlib.sha256(str(dtype).encode()).hexdigest()[:8]
    return copy


def generic_kernel(function: Callable[..., Any]) -> Callable[..., Any]:
    kernel_for = cache(lambda dtype: Kernel(_copy_for(function, dtype)))
    return lambda records, *args, **kws: kernel_for(records.dtype)(records, *args, **kws)


class Stub(Rule):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.implementations: dict[np.dtype[Any], Rule] = {}
        self._by_type: dict[Any, Rule] = {}  # by Numba's type, with the copies of the default

    __call__ = interpreter.Stub.__call__

    def implement(self, dtype: np.dtype[Any], rule: Rule) -> None:
        record = _numba_type(dtype)
        if record in self._by_type:
            raise TypeError(f"the default {self.__name__} was compiled before this was imported.")
        self.implementations[dtype] = self._by_type[record] = rule
        IMPLEMENTERS[record].add(rule.py_func.__module__)

    def _rule_for(self, first: Any) -> Rule:
        record = first.dtype if isinstance(first, types.Array) else first
        if record not in self._by_type:
            self._by_type[record] = Rule(_copy_for(self.py_func, record.dtype))
        return self._by_type[record]

    def get_call_template(self, args: Any, kws: Any) -> Any:
        # Keywords are the stub's names, since a game may name the parameters differently.
        given = self._in_order(args, kws)
        template, _, *rest = self._rule_for(given[0]).get_call_template(given, {})
        return template, inspect.signature(self.py_func), *rest

    def get_overload(self, sig: Any) -> Any:
        return self._rule_for(sig[0]).get_overload(sig)
