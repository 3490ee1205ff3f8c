"""Laying a text out in the one style."""

from __future__ import annotations

import ctypes
from typing import AnyStr

from . import _c
from ._findings import counted, with_findings
from ._library import decode, encode_contents, lib, number_of


def format_text(text: AnyStr, *, brackets: _c.BracketsName = "keep") -> AnyStr:
    """Changes only blanks and line breaks, and brackets if asked, as `extkit fmt` does.

    Bytes keep their encoding. A syntax error raises `Error`.
    """
    contents = encode_contents(text)
    given = contents, len(contents), number_of(_c.BracketsName, brackets, "style of brackets")
    # The room for the NUL also turns the -1 of a failure into 0.
    capacity, _ = with_findings(lambda to: lib.extkit_format(*given, to, None, 0) + 1)
    buffer = ctypes.create_string_buffer(capacity)
    counted(lib.extkit_format(*given, None, buffer, capacity))
    return decode(buffer.raw[:-1]) if isinstance(text, str) else buffer.raw[:-1]
