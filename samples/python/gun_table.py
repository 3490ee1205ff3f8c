#!/usr/bin/env python3
"""Prints a mod's guns as CSV, with macros expanded and what they inherit filled in.

python3 gun_table.py samples/guns
python3 gun_table.py my_mod --base "C:/Games/Gates of Hell"
"""

from __future__ import annotations

import argparse
import csv
import sys
from pathlib import Path

import extkit

COLUMNS = ["calibre", "speed", "range", "rechargeTime"]


def patterns_of(mod: extkit.Workspace) -> dict[frozenset[str], Path]:
    """`{from "pattern gun"}` names a file by its words, in any order: here `gun.pattern`."""
    files = mod.files("res:/set/stuff")
    return {frozenset(file.name.lower().split(".")): file for file in files}


def cells_of(mod: extkit.Workspace, file: Path, patterns: dict[frozenset[str], Path]) -> dict[str, str]:
    """The gun's own values, and then those of each file that it starts from."""
    cells: dict[str, str] = {}
    seen = set()
    source: Path | None = file
    while source is not None and source not in seen:
        seen.add(source)
        document = mod.read(source)
        for item in reversed(document.blocks):
            for key in COLUMNS:
                if key in item:
                    cells.setdefault(key, " ".join(value.text for value in item[key]))
        parent = document.get("from")
        source = patterns.get(frozenset(str(parent.value).lower().split())) if parent else None
    return cells


def main() -> int:
    parser = argparse.ArgumentParser(description="Prints a mod's guns as CSV.")
    parser.add_argument("mod", type=Path)
    parser.add_argument("--base", action="append", default=[], help="a layer beneath, lowest first")
    arguments = parser.parse_args()
    try:
        mod = extkit.Workspace(arguments.mod, bases=arguments.base)
    except FileNotFoundError as error:
        parser.error(str(error))

    patterns = patterns_of(mod)
    table = csv.DictWriter(sys.stdout, ["gun", *COLUMNS], lineterminator="\n")
    table.writeheader()
    status = 0
    for file in mod.files("res:/set/stuff/gun"):
        if file.name.startswith(".") or file.suffix in (".pattern", ".presets", ".inc"):
            continue
        try:
            table.writerow({"gun": file.name, **cells_of(mod, file, patterns)})
        except extkit.Error as error:
            print(error, file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
