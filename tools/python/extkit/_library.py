"""Loads the C library, and carries text, lists and handles across to it."""

from __future__ import annotations

import ctypes
import os
import sys
from collections.abc import Iterable
from pathlib import Path, PurePath
from typing import Any, Callable, NoReturn, Union, get_args

from . import _c

AnyPath = Union[str, "os.PathLike[str]"]

_NATIVE = Path(__file__).resolve().with_name("native")
_LIBRARY = {"win32": "extkit_c.dll", "darwin": "libextkit_c.dylib"}.get(sys.platform, "libextkit_c.so")
PROGRAM = _NATIVE / ("extkit.exe" if sys.platform == "win32" else "extkit")


def _load() -> ctypes.CDLL:
    path = Path(os.environ.get("EXTKIT_LIBRARY") or _NATIVE / _LIBRARY).resolve()
    try:
        library = ctypes.CDLL(str(path))
        for name, (result, *parameters) in _c.FUNCTIONS.items():
            function = getattr(library, name)
            function.restype = result
            function.argtypes = parameters
    except (OSError, AttributeError) as error:
        raise ImportError(f"cannot use {path}: {error}; install the wheel that was built for this system") from error
    return library


lib = _load()


class Handle:
    """Owns a pointer, stands for it in calls, and frees it when the last reference goes."""

    def __init__(self, pointer: Any, free: Callable[[Any], None]) -> None:
        self._as_parameter_ = pointer
        self._free = free

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def __reduce__(self) -> NoReturn:
        raise TypeError("an object of extkit's library cannot be pickled or deep-copied")


def decode(text: bytes | None) -> str:
    return (text or b"").decode("utf-8", "surrogateescape")


def encode(text: str) -> bytes:
    """Refuses a NUL, at which C would silently cut the text."""
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {text!r}")
    if "\0" in text:
        raise ValueError(f"{text!r} holds a null character")
    return text.encode("utf-8", "surrogateescape")


def encode_path(path: AnyPath) -> bytes:
    return encode(path.as_posix() if isinstance(path, PurePath) else os.fspath(path))


def encode_contents(contents: str | bytes) -> bytes:
    if isinstance(contents, str):
        return contents.encode("utf-8", "surrogateescape")
    return bytes(memoryview(contents))


def array(item_type: Any, items: Iterable[object]) -> Any:
    listed = list(items)
    return (item_type * len(listed))(*listed)


def text_array(texts: Iterable[str]) -> Any:
    return array(ctypes.c_char_p, map(encode, texts))


def texts_at(pointer: Any, count: int) -> tuple[str, ...]:
    return tuple(map(decode, pointer[:count]))


def number_of(names: Any, name: str, noun: str) -> int:
    """The number in C of one of the names of an enum."""
    known = get_args(names)
    if name not in known:
        raise ValueError(f"there is no {noun} {name!r}; use one of {', '.join(map(repr, known))}")
    return known.index(name)


def name_of(names: Any, number: int) -> Any:
    return get_args(names)[number]


def sized(struct: Any, **fields: object) -> Any:
    return struct(size=ctypes.sizeof(struct), **fields)
