"""The numbers, texts and truths that statecharts hold."""

from __future__ import annotations

from typing import Any, Union

from . import _c
from ._library import decode, encode, name_of, number_of

Value = Union[float, str, bool]


def to_c(value: Value) -> _c.Value:
    if isinstance(value, bool):
        return _c.Value(type=number_of(_c.TypeName, "boolean", "type"), boolean=value)
    if isinstance(value, str):
        return _c.Value(type=number_of(_c.TypeName, "string", "type"), string=encode(value))
    if not hasattr(value, "__float__"):
        raise TypeError(f"expected a number, a str or a bool, not {value!r}")
    return _c.Value(type=number_of(_c.TypeName, "number", "type"), number=float(value))


def from_c(value: Any) -> Value:
    kind = name_of(_c.TypeName, value.type)
    if kind == "string":
        return decode(value.string)
    return bool(value.boolean) if kind == "boolean" else float(value.number)
