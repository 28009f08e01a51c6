"""Whole rows of a record's float32 arrays, as values that stay in vector registers.

A loop that adds rows into an array loads and stores its total again for every row. These are
LLVM's own vectors, so they become whichever instructions the processor has. A row is numbered as
if the array had two axes, and nothing is checked against its bounds.
"""

from collections.abc import Callable, Iterator
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

Vector = Any
Lowering = tuple[Any, Callable[..., Any]]
"""An operation's signature, and the function that writes its LLVM instructions."""
LANES = 8
"""A row is held in runs of so many values: LLVM takes a vector of 48 apart into single ones."""
_FLOAT = ir.FloatType()
_RUN = ir.VectorType(_FLOAT, LANES)
_FLAGS = ("reassoc", "contract", "nsz")

operation: Callable[[Callable[..., Lowering]], Callable[..., Any]] = intrinsic


class VectorType(types.Type):  # type: ignore[misc]
    def __init__(self, runs: int) -> None:
        self.runs = runs
        super().__init__(f"Vector({runs * LANES})")


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, ir.ArrayType(_RUN, vector.runs))


def _row_type(array: Any) -> VectorType:
    is_field = isinstance(array, types.NestedArray) and array.dtype == types.float32
    if not is_field or array.shape[-1] % LANES:
        raise TypeError(f"{array} is not a record’s float32 rows, in runs of {LANES}.")
    return VectorType(array.shape[-1] // LANES)


def _start(context: Any, builder: Any, signature: Any, args: Any, unit: Any) -> Any:
    """The first argument's data, as a pointer to `unit`."""
    data = context.make_array(signature.args[0])(context, builder, args[0]).data
    return builder.bitcast(data, unit.as_pointer())


def _addresses(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """Of each run, given an array and a row as the first two arguments."""
    runs, index = _row_type(signature.args[0]).runs, args[1].type
    start = _start(context, builder, signature, args, _RUN)
    first = builder.gep(start, [builder.mul(args[1], index(runs))])
    return [builder.gep(first, [index(run)]) for run in range(runs)]


@operation
def load(typing: Any, array: Any, row: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        addresses = _addresses(context, builder, signature, args)
        return cgutils.pack_array(builder, [builder.load(each, align=4) for each in addresses])

    return _row_type(array)(array, types.intp), lower


@operation
def store(typing: Any, array: Any, row: Any, vector: Any) -> Lowering:
    def lower(context: Any, builder: Any, signature: Any, args: Any) -> None:
        for run, address in enumerate(_addresses(context, builder, signature, args)):
            builder.store(builder.extract_value(args[2], run), address, align=4)

    return types.none(array, types.intp, _row_type(array)), lower


def _pairs(builder: Any, one: Any, other: Any) -> Iterator[tuple[Any, Any]]:
    return zip(
        cgutils.unpack_tuple(builder, one), cgutils.unpack_tuple(builder, other), strict=True
    )


@operation
def add_scaled(typing: Any, total: Any, scale: Any, vector: Any) -> Lowering:
    """total + scale × vector."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        first = builder.insert_element(_RUN(None), args[1], cgutils.int32_t(0))
        scales = builder.shuffle_vector(first, first, ir.VectorType(cgutils.int32_t, LANES)(None))
        sums = [
            builder.fadd(so_far, builder.fmul(scales, run, flags=_FLAGS), flags=_FLAGS)
            for so_far, run in _pairs(builder, args[0], args[2])
        ]
        return cgutils.pack_array(builder, sums)

    return total(total, types.float32, total), lower


@operation
def relu_dot(typing: Any, levels: Any, weights: Any) -> Lowering:
    """relu(levels) · weights."""

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        total = zeros = _RUN(None)
        for level, weight in _pairs(builder, *args):
            active = builder.select(builder.fcmp_ordered(">", level, zeros), level, zeros)
            total = builder.fadd(total, builder.fmul(active, weight, flags=_FLAGS), flags=_FLAGS)
        name, shape = (
            f"llvm.vector.reduce.fadd.v{LANES}f32",
            ir.FunctionType(_FLOAT, [_FLOAT, _RUN]),
        )
        add_up = cgutils.get_or_insert_function(builder.module, shape, name)
        return builder.call(add_up, [_FLOAT(0), total], fastmath=_FLAGS)

    return types.float32(levels, levels), lower


@operation
def positive_bits(typing: Any, array: Any, run: Any) -> Lowering:
    """A bit for each value above zero in one run, counting runs from the start of the array."""
    _row_type(array)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        address = builder.gep(_start(context, builder, signature, args, _RUN), [args[1]])
        is_positive = builder.fcmp_ordered(">", builder.load(address, align=4), _RUN(None))
        return builder.zext(builder.bitcast(is_positive, ir.IntType(LANES)), ir.IntType(64))

    return types.int64(array, types.intp), lower


@operation
def value_at(typing: Any, array: Any, index: Any) -> Lowering:
    """As `array.flat[index]`."""
    _row_type(array)

    def lower(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        start = _start(context, builder, signature, args, _FLOAT)
        return builder.load(builder.gep(start, [args[1]]))

    return types.float32(array, types.intp), lower
