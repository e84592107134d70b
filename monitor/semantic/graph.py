"""Writing an ONNX file. The `onnx` package would be the largest of the extra, for these few messages.

The numbers are the fields of onnx.proto, which never change their meaning.
"""

import struct
from pathlib import Path
from typing import BinaryIO

import numpy as np

IR_VERSION = 8
STANDARD, MICROSOFT = "", "com.microsoft"  # the two sets of operators
OPSETS = {STANDARD: 17, MICROSOFT: 1}
TYPES = {"float32": 1, "uint8": 2, "int8": 3, "int64": 7}
FLOAT_ATTRIBUTE, INT_ATTRIBUTE = 1, 2
PAGE = 1 << 16  # weights that start on a page are mapped into memory, not read

Operand = str | np.ndarray  # the name of a value, "" for none, or a constant


class Graph:
    """From `input_ids`, the tokens of one text, to one result. Large constants go to the file `weights`."""

    INPUT = "input_ids"

    def __init__(self, weights: BinaryIO) -> None:
        self._weights = weights
        self._parts: list[bytes] = []

    def add(self, operator: str, *operands: Operand, domain: str = STANDARD, **attributes: float) -> str:
        """Returns the name of the operator's result."""
        inputs = [_field(1, each if isinstance(each, str) else self._constant(each)) for each in operands]
        result = self._new_name()
        settings = [_field(5, _attribute(name, value)) for name, value in attributes.items()]
        node = [*inputs, _field(2, result), _field(4, operator), *settings, _field(7, domain)]
        self._parts.append(_field(1, b"".join(node)))
        return result

    def save(self, result: str, path: Path) -> None:
        ends = _field(11, _value(self.INPUT, "int64")) + _field(12, _value(result, "float32"))
        graph = b"".join(self._parts) + _field(2, path.stem) + ends
        opsets = [_field(8, _field(1, domain) + _field(2, version)) for domain, version in OPSETS.items()]
        path.write_bytes(_field(1, IR_VERSION) + _field(7, graph) + b"".join(opsets))

    def _new_name(self) -> str:
        return f"v{len(self._parts)}"

    def _constant(self, array: np.ndarray) -> str:
        name = self._new_name()
        tensor = [*(_field(1, size) for size in array.shape), _field(2, TYPES[array.dtype.name])]
        if array.nbytes < PAGE:
            tensor += [_field(8, name), _field(9, array.tobytes())]
        else:
            offset = self._weights.seek(-self._weights.tell() % PAGE, 1)
            length = self._weights.write(np.ascontiguousarray(array).data)
            place = {"location": Path(self._weights.name).name, "offset": offset, "length": length}
            entries = (_field(13, _field(1, key) + _field(2, str(value))) for key, value in place.items())
            tensor += [_field(8, name), *entries, _field(14, 1)]
        self._parts.append(_field(5, b"".join(tensor)))
        return name


def _value(name: str, dtype: str) -> bytes:
    return _field(1, name) + _field(2, _field(1, _field(1, TYPES[dtype])))


def _attribute(name: str, value: float) -> bytes:
    if isinstance(value, int):
        return _field(1, name) + _field(3, value) + _field(20, INT_ATTRIBUTE)
    return _field(1, name) + _field(2, value) + _field(20, FLOAT_ATTRIBUTE)


def _field(number: int, value: float | str | bytes) -> bytes:
    if isinstance(value, int):
        return _varint(number << 3) + _varint(value)
    if isinstance(value, float):
        return _varint(number << 3 | 5) + struct.pack("<f", value)
    data = value.encode() if isinstance(value, str) else value
    return _varint(number << 3 | 2) + _varint(len(data)) + data


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)
