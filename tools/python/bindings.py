#!/usr/bin/env python3
"""Writes extkit/_c.py, the ctypes declarations, from extkit.h. Run it after a change to the header."""

from __future__ import annotations

import os.path
import re
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).resolve().parent
HEADER = HERE.parents[1] / "include/extkit/extkit.h"

PREAMBLE = '''"""The declarations of extkit.h. Do not edit: tools/python/bindings.py writes this file."""

import ctypes as c
from typing import Any, Literal
'''

PLAIN_TYPES = {
    "void": "None",
    "void*": "c.c_void_p",
    "char": "c.c_char",
    "char*": "c.c_char_p",
    "double": "c.c_double",
    "int32_t": "c.c_int32",
    "int64_t": "c.c_int64",
    "uint32_t": "c.c_uint32",
    "uint64_t": "c.c_uint64",
}


def class_name(name: str) -> str:
    """`extkit_read_options` is `ReadOptions`."""
    return name.lower().removeprefix("extkit_").title().replace("_", "")


def python_type(c_type: str) -> str:
    bare = re.sub(r"\bconst\b|\s", "", c_type)
    if bare in PLAIN_TYPES:
        return PLAIN_TYPES[bare]
    if bare.endswith("*"):
        return f"c.POINTER({python_type(bare[:-1])})"
    if not re.fullmatch(r"extkit_\w+", bare):
        raise ValueError(f"{HEADER}: the type `{c_type}` has no ctypes counterpart in {__file__}")
    return class_name(bare)


def declarations(text: str, separator: str) -> Iterator[tuple[str, str]]:
    """The name and type of each field or parameter."""
    for declaration in text.split(separator):
        if declaration.strip() not in ("", "void"):
            c_type, name, _ = re.split(r"(\w+)\s*$", declaration)
            yield name, python_type(c_type)


def signature(result: str, parameters: str) -> str:
    return ", ".join([python_type(result), *(each for _, each in declarations(parameters, ","))])


def enum(body: str) -> str:
    """Numbers that count from 0 become a type of their lower-case names, in order. Others become constants."""
    members = [member.strip().removeprefix("EXTKIT_") for member in body.split(",") if member.strip()]
    if "=" in body:
        return "\n".join(members)
    prefix = os.path.commonprefix(members).rpartition("_")[0]
    words = ", ".join(f'"{member[len(prefix) + 1 :].lower()}"' for member in members)
    return f"{class_name(prefix)}Name = Literal[{words}]"


def struct(name: str, body: str) -> str:
    fields = "".join(f'        ("{field}", {each}),\n' for field, each in declarations(body, ";"))
    return f"class {class_name(name)}(c.Structure):\n    _fields_ = (\n{fields}    )"


def generate(header: str) -> str:
    """Raises ValueError for a declaration that it does not understand, so that none is left out."""
    code = re.sub(r"/\*.*?\*/", "", header, flags=re.DOTALL)
    constants = re.findall(r"#define EXTKIT_(\w+) UINT32_C\((\w+)\)", code)
    parts = ["\n".join(f"{name} = {value}" for name, value in constants)]
    functions = ""
    code = re.sub(r'^(#.*|extern "C" \{|\})$', "", code, flags=re.MULTILINE)
    for statement in re.findall(r"[^;{]+(?:\{[^}]*\}[^;]*)?(?=;)", code):
        text = " ".join(statement.split())
        if found := re.fullmatch(r"EXTKIT_API (.+?) (\w+)\((.*)\)", text):
            functions += f'    "{found[2]}": ({signature(found[1], found[3])},),\n'
        elif found := re.fullmatch(r"enum \{(.*)\}", text):
            parts.append(enum(found[1]))
        elif found := re.fullmatch(r"typedef struct (\w+) \{(.*)\} \1", text):
            parts.append(struct(found[1], found[2]))
        elif found := re.fullmatch(r"typedef struct (\w+) \1", text):
            parts.append(f"class {class_name(found[1])}(c.Structure):\n    pass")
        elif found := re.fullmatch(r"typedef (.+?) \(\*(\w+)\)\((.*)\)", text):
            parts.append(f"{class_name(found[2])} = c.CFUNCTYPE({signature(found[1], found[3])})")
        elif found := re.fullmatch(r"typedef (\w+) (\w+)", text):
            parts.append(f"{class_name(found[2])} = {python_type(found[1])}")
        else:
            raise ValueError(f"{HEADER}: cannot translate `{text}`")
    parts.append(f"# The result, and then the parameters.\nFUNCTIONS: dict[str, tuple[Any, ...]] = {{\n{functions}}}")
    return PREAMBLE + "\n" + "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    (HERE / "extkit/_c.py").write_bytes(generate(HEADER.read_text(encoding="utf-8")).encode())
