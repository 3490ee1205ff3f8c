"""Reads, checks, edits and runs the `.ext` config files of the GEM engine.

Start with `read_file`, `check` or `edit`, and keep a `Workspace` to work on many files of a mod. What the library
refuses raises `Error`. Objects free themselves and can be shared between threads. `PROGRAM` is the path of the
command-line program.
"""

from ._document import Document
from ._editing import EditSession, EditWarning, FileEdit
from ._findings import Error, Finding, Location, Note, Report
from ._format import format_text
from ._library import PROGRAM
from ._library import decode as _decode
from ._library import lib as _lib
from ._locomotion import Locomotion, Motion, Situation, Strafe, Vitals
from ._machine import Chart, Machine, Trace
from ._nodes import Node
from ._playbook import Answer, Conflict, Playbook, Solver, Witness
from ._scheduler import Scheduler
from ._workspace import Symbol, Use, Workspace, check, edit, read_file, read_text
from ._world import Actor, Event, Object

__version__ = _decode(_lib.extkit_version())

__all__ = [
    "PROGRAM",
    "Actor",
    "Answer",
    "Chart",
    "Conflict",
    "Document",
    "EditSession",
    "EditWarning",
    "Error",
    "Event",
    "FileEdit",
    "Finding",
    "Location",
    "Locomotion",
    "Machine",
    "Motion",
    "Node",
    "Note",
    "Object",
    "Playbook",
    "Report",
    "Scheduler",
    "Situation",
    "Solver",
    "Strafe",
    "Symbol",
    "Trace",
    "Use",
    "Vitals",
    "Witness",
    "Workspace",
    "check",
    "edit",
    "format_text",
    "read_file",
    "read_text",
]
