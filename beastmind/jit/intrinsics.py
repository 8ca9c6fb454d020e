"""The few operations that compiled code needs and Numba lacks, written as LLVM instructions.

A Python function takes one on with `@compiled_as`, and its own body serves Python.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.types.common import SimpleIteratorType
from numba.core.types.misc import EphemeralPointer
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from beastmind.jit.decorators import F

CACHE_LINE = 64
LINES_AHEAD = 3


class Intrinsic(NamedTuple):
    result: Any  # called with the types of the arguments, it gives the signature
    arguments: tuple[Any, ...]
    build: Callable[[Any, Any, Any, Any], Any]


def compiled_as(intrinsic: Intrinsic) -> Callable[[F], F]:
    def register(function: F) -> F:
        class Signature(AbstractTemplate):  # type: ignore[misc]
            key = function

            def generic(self, given: Any, _keywords: Any) -> Any:
                widened = (types.int64 if isinstance(one, types.Integer) else one for one in given)
                return intrinsic.result(*widened)

        infer_global(function, types.Function(Signature))
        lower_builtin(function, *intrinsic.arguments)(intrinsic.build)
        return function

    return register


def _memcpy(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    into, source = signature.args
    if into != source:
        raise TypeError("a record can only be copied over one of its own type")
    cgutils.raw_memcpy(builder, *args, context.get_constant(types.intp, into.size), 1)
    return context.get_dummy_value()


def _alloca(context: Any, builder: Any, signature: Any, _args: Any) -> Any:
    with builder.goto_entry_block():
        room = builder.alloca(context.get_data_type(signature.return_type))
    room.align = 16
    return room


def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    word = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, word, word, word])
    fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    start = builder.bitcast(args[1], cgutils.voidptr_t)
    for line in range(LINES_AHEAD):
        address = builder.gep(start, [word(signature.args[0].size + line * CACHE_LINE)])
        builder.call(fetch, [address, word(0), word(3), word(1)])  # to read, soon, as data
    return context.get_dummy_value()


def _not_zero(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    (kind,) = signature.args
    vector = ir.VectorType(context.get_data_type(kind.dtype), kind.nitems)
    data = context.make_array(kind)(context, builder, args[0]).data
    items = builder.load(builder.bitcast(data, vector.as_pointer()), align=1)
    bits = builder.icmp_unsigned("!=", items, vector(None))
    return builder.zext(builder.bitcast(bits, ir.IntType(kind.nitems)), ir.IntType(64))


class _SetBits(SimpleIteratorType):
    def __init__(self) -> None:
        super().__init__("set_bits", types.int64)


@register_model(_SetBits)
class _SetBitsModel(models.StructModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, [("left", EphemeralPointer(types.int64))])


def _set_bits(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    iterator = context.make_helper(builder, signature.return_type)
    iterator.left = cgutils.alloca_once_value(builder, args[0])
    return iterator._getvalue()


@lower_builtin("iternext", _SetBits)  # type: ignore[untyped-decorator]
@iternext_impl(RefType.UNTRACKED)  # type: ignore[untyped-decorator]
def _next_bit(context: Any, builder: Any, signature: Any, args: Any, result: Any) -> None:
    iterator = context.make_helper(builder, signature.args[0], args[0])
    left = builder.load(iterator.left)
    result.set_valid(cgutils.is_true(builder, left))
    result.yield_(builder.cttz(left, cgutils.false_bit))
    builder.store(builder.and_(left, builder.sub(left, left.type(1))), iterator.left)


MEMCPY = Intrinsic(types.void, (types.Record, types.Record), _memcpy)
ALLOCA = Intrinsic(lambda kind: kind.dtype(kind), (types.DType,), _alloca)
PREFETCH = Intrinsic(types.void, (types.Record, types.Record), _prefetch)
NOT_ZERO = Intrinsic(types.int64, (types.NestedArray,), _not_zero)
POPCOUNT = Intrinsic(
    types.int64, (types.int64,), lambda _c, builder, _s, args: builder.ctpop(*args)
)
SET_BITS = Intrinsic(_SetBits(), (types.int64,), _set_bits)
