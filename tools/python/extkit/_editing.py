"""Changing files."""

from __future__ import annotations

import ctypes
import warnings
from pathlib import Path
from typing import Any, Callable

from . import _c
from ._document import Document
from ._findings import Finding, checked, get_list, get_text, take_findings, with_findings
from ._guard import Guard
from ._library import AnyPath, Handle, array, encode, encode_path, lib, number_of, sized
from ._nodes import Node
from ._values import to_c


class EditWarning(UserWarning):
    """A `with` block has written edits that bring a new warning, which is its `finding`."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding)
        self.finding = finding


class EditSession:
    """Edits to any number of files, which are checked and then written together. It comes from `Workspace.edit`.

    Nothing is written before `commit`. A `with` block commits at its end, unless an exception leaves it, and issues an
    `EditWarning` for each new warning.
    """

    def __init__(self, pointer: Any, workspace: Handle, guard: Guard) -> None:
        """Internal."""
        self._handle = Handle(pointer, lib.extkit_edit_free)
        self._workspace = workspace
        self._guard = guard

    def file(self, path: AnyPath) -> FileEdit:
        """The edits of one file within this session."""
        return FileEdit(self, path)

    def diff(self) -> str:
        """What `commit` would write, as a unified diff to read."""
        with self._guard():
            return get_text(lib.extkit_edit_diff, self._handle)

    def check(self) -> tuple[Finding, ...]:
        """The errors and warnings that a check gives with the edits and not without them."""
        with self._guard():
            return take_findings(checked(lib.extkit_edit_check(self._handle)))

    def commit(self) -> tuple[Finding, ...]:
        """Writes all files, reloads them in the workspace, and gives the new warnings.

        If the edits bring an error, or a file has changed or cannot be written, it raises `Error` and writes none.
        """
        with self._guard():
            paths = get_list(ctypes.c_char_p, lib.extkit_edit_files, self._handle)
            _, findings = with_findings(lambda to: lib.extkit_edit_commit(self._handle, to))
            for path in paths:
                checked(lib.extkit_workspace_reload(self._workspace, path))
        return findings

    def __enter__(self) -> EditSession:
        return self

    def __exit__(self, raised: object, *_: object) -> None:
        if raised is None:
            commit_and_warn(self, stacklevel=3)


def commit_and_warn(session: EditSession, stacklevel: int) -> None:
    """`stacklevel` leads from here to the caller's `with`."""
    for finding in session.commit():
        warnings.warn(EditWarning(finding), stacklevel=stacklevel)


class FileEdit:
    """Edits one file within its `session`. Each edit sees those before it, and keeps every other byte.

    `where` is a query, for all blocks that it finds, with "" for the top level. Or it is a node of this file, which may
    have been read before earlier edits. An edit gives its warnings. One that cannot be made, as when the query finds
    nothing, raises `Error` and changes nothing.
    """

    def __init__(self, session: EditSession, path: AnyPath) -> None:
        """Internal: it comes from `edit` or `EditSession.file`."""
        self.session = session
        self.path = Path(path)

    def read(self, *, strict: bool = True) -> Document:
        """The file with the edits so far. `strict` is as for `Workspace.read`."""
        session = self.session
        with session._guard():
            pointer = lib.extkit_edit_read(session._handle, encode_path(self.path))
            return Document(pointer, self.path, strict, session._workspace, session._guard)

    def set(self, where: str | Node, *values: float | str) -> tuple[Finding, ...]:
        """Gives each block all its new values, or a node that is a value its one.

        A string that replaces a word is written as a word if it is one.
        """
        for value in values:
            if isinstance(value, int) and float(value) != value:
                raise ValueError(f"{value} would lose digits; write it as text with `replace`")
        return self._apply(lib.extkit_edit_set, where, array(_c.Value, map(to_c, values)), len(values))

    def insert(self, where: str | Node, text: str, placement: _c.PlacementName = "inside") -> tuple[Finding, ...]:
        """Adds blocks, macro calls, includes or comments: at the end of each block, or `before` or `after` it.

        The text takes the indentation of its neighbours, and the line ends, brackets and encoding of the file.
        """
        number = number_of(_c.PlacementName, placement, "placement")
        return self._apply(lib.extkit_edit_insert, where, encode(text), number)

    def replace(self, where: str | Node, text: str) -> tuple[Finding, ...]:
        """Puts a text, as for `insert`, in the place of each block."""
        return self._apply(lib.extkit_edit_replace, where, encode(text))

    def remove(self, where: str | Node) -> tuple[Finding, ...]:
        """Removes each block, and its line if that holds nothing else."""
        return self._apply(lib.extkit_edit_remove, where)

    def _apply(self, function: Callable[..., int], where: str | Node, *arguments: object) -> tuple[Finding, ...]:
        selection = sized(_c.Selection, path=encode_path(self.path))
        if isinstance(where, Node):
            selection.document, selection.node = where._document._as_parameter_, where._number
        else:
            selection.query = encode(where)
        with self.session._guard():
            return with_findings(lambda to: function(self.session._handle, selection, *arguments, to))[1]
