"""LLVM instructions for the few operations that Numba lacks, through its public extension API.

Their Python forms are the `@intrinsic` functions of the same names.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.core.types.common import SimpleIteratorType
from numba.core.types.misc import EphemeralPointer
from numba.extending import lower_builtin, models, register_model, type_callable

CACHE_LINE = 64
LINES_AHEAD = 3


def _memcpy(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    into, source = signature.args
    if into != source:
        raise TypeError("a record can only be copied over one of its own type")
    cgutils.raw_memcpy(builder, *args, context.get_constant(types.intp, into.size), 1)
    return context.get_dummy_value()


def _memset(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    cgutils.memset(builder, args[0], context.get_constant(types.intp, signature.args[0].size), 0)
    return context.get_dummy_value()


def _memcpy_in_part(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    record, source, kind, _ = signature.args
    if record != source:
        raise TypeError("a record can only be copied over one of its own type")
    size = ir.IntType(64)
    items = context.make_array(kind)(context, builder, args[2]).data
    start = builder.sub(builder.ptrtoint(items, size), builder.ptrtoint(args[1], size))
    used = builder.add(start, builder.mul(args[3], size(kind.dtype.size)))
    end = builder.add(start, size(kind.nitems * kind.dtype.size))
    whole = [builder.bitcast(pointer, cgutils.voidptr_t) for pointer in args[:2]]
    cgutils.raw_memcpy(builder, *whole, used, 1)
    rest = [builder.gep(pointer, [end]) for pointer in whole]
    cgutils.raw_memcpy(builder, *rest, builder.sub(size(record.size), end), 1)
    return context.get_dummy_value()


def _alloca(context: Any, builder: Any, signature: Any, _args: Any) -> Any:
    with builder.goto_entry_block():
        pointer = builder.alloca(context.get_data_type(signature.return_type))
    pointer.align = 16
    return pointer


def _prefetch(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    int32 = ir.IntType(32)
    kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, int32, int32, int32])
    fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
    start = builder.bitcast(args[1], cgutils.voidptr_t)
    for line in range(LINES_AHEAD):
        address = builder.gep(start, [int32(signature.args[0].size + line * CACHE_LINE)])
        builder.call(fetch, [address, int32(0), int32(3), int32(1)])  # to read, soon, as data
    return context.get_dummy_value()


def _not_zero(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    (kind,) = signature.args
    vector = ir.VectorType(context.get_data_type(kind.dtype), kind.nitems)
    data = context.make_array(kind)(context, builder, args[0]).data
    items = builder.load(builder.bitcast(data, vector.as_pointer()), align=1)
    bits = builder.icmp_unsigned("!=", items, vector(None))
    return builder.zext(builder.bitcast(bits, ir.IntType(kind.nitems)), ir.IntType(64))


def _popcount(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    return builder.ctpop(*args)


class _SetBits(SimpleIteratorType):
    """This alone uses private API. As a generator, it makes environments 14% slower."""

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


_FLOAT = ir.FloatType()


class _Vectors:
    """Reads and writes records of floats as LLVM vectors, of the size of the first argument."""

    def __init__(self, builder: Any, signature: Any) -> None:
        self.builder, self.kind = builder, ir.VectorType(_FLOAT, signature.args[0].size // 4)

    def pointer(self, record: Any, index: Any = None) -> Any:
        first = self.builder.bitcast(record, self.kind.as_pointer())
        return first if index is None else self.builder.gep(first, [index])

    def load(self, record: Any, index: Any = None) -> Any:
        return self.builder.load(self.pointer(record, index), align=4)

    def store(self, record: Any, value: Any) -> None:
        self.builder.store(value, self.pointer(record), align=4)

    def call(self, name: str, result: Any, *args: Any) -> Any:
        kind = ir.FunctionType(result, [arg.type for arg in args])
        name = f"llvm.{name}.v{self.kind.count}f32"
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return self.builder.call(function, args, fastmath=("reassoc",))

    def multiply_add(self, vector: Any, scale: Any, total: Any) -> Any:
        lanes = ir.VectorType(ir.IntType(32), self.kind.count)
        first = self.builder.insert_element(self.kind(None), scale, ir.IntType(32)(0))
        spread = self.builder.shuffle_vector(first, first, lanes(None))
        return self.call("fmuladd", self.kind, vector, spread, total)


def _linear(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    """The sum stays in registers, which Numba's own loops do not manage."""
    vectors, (out, layer, inputs), size = _Vectors(builder, signature), args, ir.IntType(64)
    total = cgutils.alloca_once_value(builder, vectors.load(layer))
    numbers = builder.bitcast(inputs, _FLOAT.as_pointer())
    with cgutils.for_range(builder, size(signature.args[2].size // 4)) as loop:
        weights = vectors.load(layer, builder.add(loop.index, size(1)))
        number = builder.load(builder.gep(numbers, [loop.index]), align=4)
        builder.store(vectors.multiply_add(weights, number, builder.load(total)), total)
    vectors.store(out, builder.load(total))
    return context.get_dummy_value()


def _add_scaled(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    vectors, (out, vector, scale) = _Vectors(builder, signature), args
    vectors.store(out, vectors.multiply_add(vectors.load(vector), scale, vectors.load(out)))
    return context.get_dummy_value()


def _relu(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    vectors = _Vectors(builder, signature)
    value, zero = vectors.load(args[0]), vectors.kind(None)
    vectors.store(args[0], builder.select(builder.fcmp_ordered(">", value, zero), value, zero))
    return context.get_dummy_value()


def _dot(context: Any, builder: Any, signature: Any, args: Any) -> Any:
    vectors = _Vectors(builder, signature)
    products = builder.fmul(*map(vectors.load, args))
    return vectors.call("vector.reduce.fadd", _FLOAT, _FLOAT(0), products)


_RECORDS = types.Record, types.Record
# For each: the instructions, the argument types that they take, and a function for the signature.
_INTRINSICS: dict[str, tuple[Any, tuple[Any, ...], Callable[..., Any]]] = {
    "copy_record": (_memcpy, _RECORDS, lambda into, source: types.void),
    "clear_record": (_memset, (types.Record,), lambda record: types.void),
    "copy_in_part": (
        _memcpy_in_part,
        (*_RECORDS, types.NestedArray, types.int64),
        lambda into, source, items, used: types.void(into, source, items, types.int64),
    ),
    "stack_record": (_alloca, (types.DType,), lambda dtype: dtype.dtype),
    "prefetch_next": (_prefetch, _RECORDS, lambda record, part: types.void),
    "nonzero_bits": (_not_zero, (types.NestedArray,), lambda sets: types.int64),
    "bit_count": (_popcount, (types.int64,), lambda bits: types.int64(types.int64)),
    "set_bits": (_set_bits, (types.int64,), lambda bits: _SetBits()(types.int64)),
    "linear": (_linear, (*_RECORDS, types.Record), lambda out, layer, inputs: types.void),
    "add_scaled": (
        _add_scaled,
        (*_RECORDS, types.float32),
        lambda out, vector, scale: types.void(out, vector, types.float32),
    ),
    "relu": (_relu, (types.Record,), lambda vector: types.void),
    "dot": (_dot, _RECORDS, lambda one, other: types.float32),
}


def register(function: Callable[..., Any]) -> None:
    build, arguments, signature = _INTRINSICS[function.__name__]
    type_callable(function)(lambda _context: signature)
    lower_builtin(function, *arguments)(build)
