"""Handing a named tuple of arrays to compiled code as one pointer.

numba would check and unpack every array at each call from Python, and copy them all at each call within
compiled code. That takes longer than many of the calls, and a quarter of the time to compile them.
"""

from functools import cache, reduce
from typing import Any, NamedTuple, TypeVar, cast

import numba
import numpy as np
from numba.core import cgutils, types
from numba.core.datamodel import models, register_default
from numba.core.imputils import lower_getattr_generic
from numba.core.pythonapi import NativeValue, unbox
from numba.core.typing.templates import AttributeTemplate, infer_getattr
from numba.np.numpy_support import as_dtype

T = TypeVar("T", bound=NamedTuple)

_ROW = 3  # numbers in the table for each array: its address, and one or two dimensions


def by_reference(arrays: T) -> T:
    """Python and compiled code read the same fields from it. Arrays are in C order, and never replaced."""
    return cast(T, _Referred(arrays))


class _Referred:
    def __init__(self, arrays: NamedTuple) -> None:
        fields = arrays._asdict()
        vars(self).update(fields)
        self._arrays = arrays
        self._table = np.array([(each.ctypes.data, *each.shape, 0)[:_ROW] for each in arrays], np.uintp)
        self._address = self._table.ctypes.data
        layout = tuple((name, each.dtype, each.ndim) for name, each in fields.items())
        self._numba_type_ = _reference(type(arrays).__name__, layout)

    def __reduce__(self) -> tuple[object, ...]:
        """A copy has other addresses."""
        return _Referred, (self._arrays,)


@cache
def _reference(name: str, layout: tuple[tuple[str, np.dtype, int], ...]) -> "_Reference":
    return _Reference(
        name, {field: types.Array(numba.from_dtype(of), ndim, "C") for field, of, ndim in layout}
    )


class _Reference(types.Type):
    def __init__(self, name: str, fields: dict[str, types.Array]) -> None:
        self.fields = fields
        super().__init__(name)

    @property
    def key(self) -> object:
        return self.name, *self.fields.items()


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
