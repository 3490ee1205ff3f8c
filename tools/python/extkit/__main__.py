"""Runs the `extkit` program that lies in the package."""

import os
import subprocess
import sys

from ._library import PROGRAM


def main() -> int:
    command = [str(PROGRAM), *sys.argv[1:]]
    try:
        # Where the process can be replaced, signals reach the program itself.
        if sys.platform != "win32":
            os.execv(PROGRAM, command)
        return subprocess.call(command)
    except OSError as error:
        print(f"error: cannot run {PROGRAM}: {error.strerror}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
