"""Running compiled code as plain Python, for NUMBA_DISABLE_JIT=1. It does not import Numba.

Compiled code widens every field that it reads to 64 bits, but a NumPy scalar wraps at its own
width. So a kernel sees records and arrays through a `WideView`, which reads Python numbers.
"""

from collections.abc import Callable, Sequence
from functools import update_wrapper
from inspect import signature
from typing import Any

import numpy as np
from numpy.typing import NDArray


class WideView:
    """A record or an array. Its items and fields read and write as they do in compiled code."""

    _array: NDArray[Any]

    def __init__(self, array: NDArray[Any]) -> None:
        self.__dict__.update(_array=array, dtype=array.dtype, shape=array.shape)

    def __getitem__(self, index: Any) -> Any:
        return view(self._part(index))

    def __setitem__(self, index: Any, value: Any) -> None:
        self._part(index)[...] = np.asarray(value)  # as an array, it is truncated to fit

    def __getattr__(self, name: str) -> Any:
        if name not in (self.dtype.fields or ()):
            raise AttributeError(name)
        return self[name]

    __setattr__ = __setitem__

    def __len__(self) -> int:
        return len(self._array)

    def __array__(self, *_: Any, **__: Any) -> NDArray[Any]:
        return self._array

    def __repr__(self) -> str:
        if self._array.ndim:
            return repr([self[index] for index in range(len(self))])
        return repr({name: self[name] for name in self.dtype.names})

    def _part(self, index: Any) -> NDArray[Any]:
        if isinstance(index, str):
            return self._array[index]
        if isinstance(index, int) and index < 0:
            raise IndexError(f"compiled code cannot count from an array's end, as {index} does")
        indices = index if isinstance(index, tuple) else (index,)
        # To NumPy, a bool would be a mask.
        return self._array[*(int(one) if isinstance(one, bool) else one for one in indices), ...]


def view(value: Any) -> Any:
    """An argument or a field as compiled code would see it."""
    if isinstance(value, tuple):
        return tuple.__new__(type(value), map(view, value))
    if not isinstance(value, np.ndarray | np.generic):
        return value
    return WideView(np.asarray(value)) if value.ndim or value.dtype.names else value.item()


def positional(function: Callable[..., Any], args: Sequence[Any], keywords: Any) -> Sequence[Any]:
    """A call's arguments in the order of the parameters, with the defaults filled in."""
    try:
        bound = signature(function).bind(*args, **dict(keywords))
    except TypeError as error:
        raise TypeError(f"in a call of {function.__name__}: {error}") from None
    bound.apply_defaults()
    return bound.args


def call(function: Callable[..., Any], args: Sequence[Any]) -> Any:
    """Call with Python numbers in place of NumPy's integers, which would wrap."""
    widened = [arg.item() if isinstance(arg, np.integer | np.bool_) else arg for arg in args]
    return function(*widened)


class Rule:
    def __init__(self, function: Callable[..., Any], **_options: bool) -> None:
        update_wrapper(self, function)
        self.py_func = function
        self.__code__ = function.__code__  # so that pdb can set a breakpoint by name

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        return call(self.py_func, positional(self.py_func, args, keywords) if keywords else args)


class Kernel(Rule):
    def __call__(self, *args: Any, **keywords: Any) -> Any:
        given = positional(self.py_func, args, keywords) if keywords else args
        return self.py_func(*map(view, given))


class Stub(Rule):
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self.implementations: dict[np.dtype[Any], Rule] = {}

    def __call__(self, *args: Any, **keywords: Any) -> Any:
        given = positional(self.py_func, args, keywords) if keywords else args
        return call(self.implementations.get(given[0].dtype, self).py_func, given)

    def implement(self, dtype: np.dtype[Any], rule: Rule) -> None:
        self.implementations[dtype] = rule


generic_kernel = Kernel
