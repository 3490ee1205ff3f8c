#!/usr/bin/env python3
"""Prints the rate at which a unit's walk animation plays, through the C interface.

python3 embed.py /usr/local/lib/libextkit_c.so samples/human.ext
"""

import ctypes
import os
import sys
from contextlib import ExitStack
from ctypes import POINTER, c_char_p, c_double, c_int32, c_uint32, c_void_p

GAIT_WALK = 3
METHOD_RUN = 0


class Motion(ctypes.Structure):
    """`extkit_motion`"""

    _fields_ = [
        ("size", c_uint32),
        ("gait", c_int32),
        ("cause", c_int32),
        ("can_fire", c_int32),
        ("injured", c_int32),
        ("speed", c_double),
        ("rate", c_double),
        ("turn", c_double),
    ]


def load_library(path: str) -> ctypes.CDLL:
    """Declares each function that is used: ctypes would otherwise cut pointers to 32 bits."""
    extkit = ctypes.CDLL(os.path.abspath(path))
    for function, result, arguments in [
        (extkit.extkit_last_error, c_char_p, []),
        (extkit.extkit_read_file, c_void_p, [c_char_p, c_void_p]),
        (extkit.extkit_document_free, None, [c_void_p]),
        (extkit.extkit_locomotion_load, c_void_p, [c_void_p, c_void_p, c_void_p]),
        (extkit.extkit_locomotion_motion, c_int32, [c_void_p, c_int32, c_int32, POINTER(Motion)]),
        (extkit.extkit_locomotion_free, None, [c_void_p]),
    ]:
        function.restype = result
        function.argtypes = arguments
    return extkit


def walk_rate(extkit: ctypes.CDLL, path: str) -> float:
    """Raises ValueError, with the place and the cause, if the file is not that of a unit on foot."""
    with ExitStack() as handles:
        document = extkit.extkit_read_file(os.fsencode(path), None)
        handles.callback(extkit.extkit_document_free, document)
        soldier = extkit.extkit_locomotion_load(document, None, None)
        handles.callback(extkit.extkit_locomotion_free, soldier)
        motion = Motion(size=ctypes.sizeof(Motion))
        if not extkit.extkit_locomotion_motion(soldier, GAIT_WALK, METHOD_RUN, motion):
            raise ValueError(extkit.extkit_last_error().decode())
        return float(motion.rate)


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print("usage: embed.py LIBRARY FILE", file=sys.stderr)
        return 2
    try:
        print(f"{walk_rate(load_library(arguments[0]), arguments[1]):g}")
    except (OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
