"""Whole rows of an array as single values, which the compiler keeps in vector registers.

The array must be a field of a record, so that the length of its rows is known when compiling.
"""

from collections.abc import Callable
from typing import Any, NewType, cast

from llvmlite import ir
from numba import int16, int64, types, void
from numba.extending import intrinsic, models, register_model

Vector = NewType("Vector", object)

_vector = cast(Callable[[Any], Callable[..., Vector]], intrinsic)
_number = cast(Callable[[Any], Callable[..., int]], intrinsic)
_action = cast(Callable[[Any], Callable[..., None]], intrinsic)
_BITS = 64


class _VectorType(types.Type):
    def __init__(self, element: Any, lanes: int) -> None:
        self.element, self.lanes = element, lanes
        cast(Any, super()).__init__(f"Vector({element}, {lanes})")


class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: _VectorType) -> None:
        element = manager.lookup(kind.element).get_value_type()
        cast(Any, super()).__init__(manager, kind, ir.VectorType(element, kind.lanes))


cast(Any, register_model)(_VectorType)(_VectorModel)


def _row_type(array: Any) -> _VectorType:
    return _VectorType(array.dtype, array.shape[-1])


def _address(target: Any, builder: Any, array_type: Any, array: Any, row: Any) -> Any:
    data = target.make_array(array_type)(target, builder, array).data
    start = builder.gep(data, [builder.mul(row, row.type(array_type.shape[-1]))])
    return builder.bitcast(start, target.get_value_type(_row_type(array_type)).as_pointer())


def _repeated(builder: Any, kind: Any, number: Any) -> Any:
    first = builder.insert_element(kind(None), builder.trunc(number, kind.element), number.type(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), kind.count)(None))


@_vector
def load(_context: Any, array: Any, _row: Any) -> Any:
    def build(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.load(_address(target, builder, array, *arguments), align=1)

    return _row_type(array)(array, int64), build


@_action
def store(_context: Any, array: Any, _row: Any, vector: Any) -> Any:
    def build(target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        builder.store(arguments[2], _address(target, builder, array, *arguments[:2]), align=1)

    return void(array, int64, vector), build


@_vector
def plus(_context: Any, vector: Any, _other: Any) -> Any:
    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return (builder.add if vector.element in types.integer_domain else builder.fadd)(*arguments)

    return vector(vector, vector), build


@_vector
def clipped(_context: Any, vector: Any, _most: Any, _shift: Any) -> Any:
    """Each lane held between 0 and `most`, then shifted right."""

    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        lanes = arguments[0]
        most, shift = (_repeated(builder, lanes.type, number) for number in arguments[1:])
        for test, bound in (("<", lanes.type(None)), (">", most)):
            lanes = builder.select(builder.icmp_signed(test, lanes, bound), bound, lanes)
        return builder.ashr(lanes, shift)

    return vector(vector, int64, int64), build


@_vector
def where(_context: Any, _word: Any, _number: Any) -> Any:
    """A lane for each bit of a word: the number where the bit is set, and 0 elsewhere."""

    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind = ir.VectorType(ir.IntType(16), _BITS)
        chosen = builder.bitcast(arguments[0], ir.VectorType(ir.IntType(1), _BITS))
        return builder.select(chosen, _repeated(builder, kind, arguments[1]), kind(None))

    return _VectorType(int16, _BITS)(int64, int64), build


@_number
def dot(_context: Any, vector: Any, _other: Any) -> Any:
    """The dot product of two vectors of integers, in 32 bits."""

    def build(_target: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        wide = ir.VectorType(ir.IntType(32), vector.lanes)
        products = builder.mul(*(builder.sext(lanes, wide) for lanes in arguments))
        total = builder.module.declare_intrinsic(
            f"llvm.vector.reduce.add.v{vector.lanes}i32", fnty=ir.FunctionType(wide.element, [wide])
        )
        return builder.sext(builder.call(total, [products]), ir.IntType(64))

    return int64(vector, vector), build
