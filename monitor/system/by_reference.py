"""Handing a named tuple of arrays to compiled code as one pointer.

numba would check and unpack every array at each call from Python, and copy them all at each call within
compiled code. That takes longer than many of the calls, and a quarter of the time to compile them.
"""

import operator
from functools import cache, reduce
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils, ir, types
from numba.core.datamodel import models, register_default
from numba.core.imputils import lower_builtin, lower_getattr_generic
from numba.core.ir_utils import get_definition, guard
from numba.core.pythonapi import NativeValue, unbox
from numba.core.rewrites import Rewrite, register_rewrite
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.np.arrayobj import getitem_arraynd_intp, load_item
from numba.np.numpy_support import as_dtype

T = TypeVar("T", bound=NamedTuple)

_ROW = 3  # numbers in the table for each array: its address, and one or two dimensions


def by_reference(arrays: T) -> T:
    """Python and compiled code read the same fields from it. Arrays are in C order, and never replaced.

    Where an array has no columns, code under `if arrays.it.shape[1]:` is not compiled at all.
    """
    return cast(T, _Referred(arrays))


class _Referred:
    def __init__(self, arrays: NamedTuple) -> None:
        fields = arrays._asdict()
        vars(self).update(fields)
        self._arrays = arrays
        self._table = np.array([(each.ctypes.data, *each.shape, 0)[:_ROW] for each in arrays], np.uintp)
        self._address = self._table.ctypes.data
        layout = tuple((name, each.dtype, each.ndim) for name, each in fields.items())
        unused = tuple(name for name, each in fields.items() if each.shape[1:] == (0,))
        self._numba_type_ = _reference(type(arrays).__name__, layout, unused)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy has other addresses."""
        return _Referred, (self._arrays,)


@cache
def _reference(
    name: str, layout: tuple[tuple[str, np.dtype, int], ...], unused: tuple[str, ...]
) -> "_Reference":
    fields = {field: _Field(numba.from_dtype(of), ndim, "C") for field, of, ndim in layout}
    return _Reference(name, fields, unused)


class _Field(types.Array):
    """An array like any other, except that `_element` indexes it."""


register_default(_Field)(models.ArrayModel)


class _Reference(types.Type):
    def __init__(self, name: str, fields: dict[str, _Field], unused: tuple[str, ...]) -> None:
        self.fields, self.unused = fields, unused
        super().__init__(f"{name} without {len(unused)}")  # numba makes its symbols from this

    @property
    def key(self) -> object:
        return self.name, self.unused, *self.fields.items()


@register_default(_Reference)
class _Pointer(models.PrimitiveModel):
    def __init__(self, manager: Any, reference: _Reference) -> None:
        super().__init__(manager, reference, cgutils.intp_t.as_pointer())


@unbox(_Reference)
def _from_python(reference: _Reference, value: Any, call: Any) -> NativeValue:
    address = call.pyapi.object_getattr_string(value, "_address")
    table = call.pyapi.long_as_voidptr(address)
    call.pyapi.decref(address)
    return NativeValue(call.builder.bitcast(table, cgutils.intp_t.as_pointer()))


@infer_getattr
class _FieldTypes(AttributeTemplate):
    key = _Reference

    def generic_resolve(self, reference: _Reference, name: str) -> Any:  # type: ignore[override]
        return reference.fields.get(name)


@register_rewrite("before-inference")
class _NoColumns(Rewrite):
    """Puts a constant for the width of an array without columns. numba then prunes the branches on it."""

    def __init__(self, state: Any) -> None:
        self._arguments = state.args or ()

    def match(self, function: Any, block: Any, *_: object) -> bool:
        def is_width(value: Any) -> bool:
            match _path(function, value):
                case [ir.Arg(index=argument), field, "shape", 1]:
                    return field in getattr(self._arguments[argument], "unused", ())
            return False

        self._block = block
        self._widths = [each for each in block.find_insts(ir.Assign) if is_width(each.value)]
        return bool(self._widths)

    def apply(self) -> Any:
        for width in self._widths:
            width.value = ir.Const(0, width.loc)
        return self._block


def _path(function: Any, value: Any) -> list[Any]:
    """What an expression such as `a.b[1]` begins with, and then each attribute or constant index."""
    if isinstance(value, ir.Expr) and value.op in ("getattr", "static_getitem"):
        step = value.attr if value.op == "getattr" else value.index
        return [*_path(function, guard(get_definition, function, value.value)), step]
    return [value]


@lower_getattr_generic(_Reference)
def _field(context: Any, builder: Any, reference: _Reference, table: Any, name: str) -> Any:
    def read(column: int) -> Any:
        at = cgutils.intp_t(list(reference.fields).index(name) * _ROW + column)
        number = builder.load(builder.gep(table, [at]))
        number.set_metadata("invariant.load", builder.module.add_metadata([]))  # so it can leave a loop
        return number

    kind = reference.fields[name]
    element, layout = context.get_data_type(kind.dtype), context.data_model_manager[kind]
    size = cgutils.intp_t(as_dtype(kind.dtype).itemsize)
    shape = [read(1 + axis) for axis in range(kind.ndim)]
    parts = {
        "data": builder.inttoptr(read(0), element.as_pointer()),
        "itemsize": size,
        "nitems": reduce(builder.mul, shape),
        "shape": cgutils.pack_array(builder, shape),
        "strides": cgutils.pack_array(
            builder, [*(builder.mul(columns, size) for columns in shape[1:]), size]
        ),
    }
    array = layout.get_value_type()(None)
    for part, value in parts.items():
        array = layout.set(builder, array, value, part)
    return array


@lower_builtin(operator.getitem, _Field, types.Integer)
def _element(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """numba's way suits any array and index, and writes far more code, which then has to be compiled."""
    (kind, index_kind), (array, index) = signature.args, arguments
    if kind.ndim > 1 or context.enable_boundscheck:
        return getitem_arraynd_intp(context, builder, signature, arguments)
    layout, index = context.data_model_manager[kind], context.cast(builder, index, index_kind, types.intp)
    from_end = builder.add(index, layout.get(builder, array, "nitems"))
    index = builder.select(cgutils.is_neg_int(builder, index), from_end, index)
    return load_item(
        context, builder, kind, builder.gep(layout.get(builder, array, "data"), [index], inbounds=True)
    )
