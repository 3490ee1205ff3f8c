#!/usr/bin/env python3
"""Writes a light, a heavy and a wounded variant beside a soldier's file, all of them or none.

python3 unit_family.py my_mod/resource/properties/human.ext
python3 unit_family.py samples/human.ext --diff
"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path

import extkit

PACES = {"light": 1.15, "heavy": 0.85, "wounded": 0.6}


def plan_family(template: Path, bases: list[str]) -> extkit.EditSession:
    mod = extkit.Workspace(template, bases=bases)
    files = {name: template.with_stem(f"{template.stem}_{name}") for name in PACES}
    for path in files.values():
        mod.set_text(path, template.read_bytes())

    session = mod.edit()
    for name, path in files.items():
        unit = session.file(path)
        rows = unit.read().query("chassis[foot]/run/*")
        if not rows:
            raise ValueError(f"{template} has no rows in `chassis[foot]/run`")
        # Only the ground speed changes, so the legs play faster or slower with it.
        for row in rows:
            unit.set(row[0], round(float(row.value) * PACES[name], 2))
        unit.insert("chassis[foot]", f"; The {name} variant of {template.name}.", "before")
    return session


def main() -> int:
    parser = argparse.ArgumentParser(description="Writes variants beside a soldier's file, and replaces earlier ones.")
    parser.add_argument("template", type=Path)
    parser.add_argument("--base", action="append", default=[], help="a layer beneath, lowest first")
    parser.add_argument("--diff", action="store_true", help="show the files, and write nothing")
    arguments = parser.parse_args()
    try:
        session = plan_family(arguments.template, arguments.base)
        if arguments.diff:
            print(session.diff(), end="")
            return 0
        for warning in session.commit():
            print(warning, file=sys.stderr)
    except (extkit.Error, OSError, ValueError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
