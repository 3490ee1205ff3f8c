"""A file that has been read, and the runtimes that are loaded from it."""

from __future__ import annotations

from pathlib import Path
from typing import Any

from . import _c
from ._findings import Finding, checked, errors_among, raise_errors, take_findings, with_findings
from ._guard import Guard
from ._library import Handle, encode, lib
from ._locomotion import Locomotion
from ._machine import Chart
from ._nodes import Node
from ._playbook import Playbook


class Document(Node):
    """One file, expanded: a block without a key that holds the top level.

    Its loaders raise `Error`, with findings, if what they read has an error.
    """

    findings: tuple[Finding, ...]
    """What went wrong in reading. `check` finds much more."""

    def __init__(self, pointer: Any, file: Path, strict: bool, workspace: Handle | None, guard: Guard) -> None:
        """Internal: documents come from `read_file`, `read_text` and `Workspace.read`."""
        super().__init__(Handle(checked(pointer), lib.extkit_document_free), _c.ROOT)
        self._file = file
        self._workspace = workspace
        self._guard = guard
        self.findings = take_findings(checked(lib.extkit_document_findings(self._document)))
        if strict:
            raise_errors(self.findings)

    @property
    def ok(self) -> bool:
        """Whether no finding is an error."""
        return not errors_among(self.findings)

    def locomotion(self) -> Locomotion:
        """Its foot chassis and vitality, with the animation scales of its workspace."""
        with self._guard():
            pointer, findings = with_findings(
                lambda to: lib.extkit_locomotion_load(self._document, self._workspace, to)
            )
        return Locomotion(Handle(pointer, lib.extkit_locomotion_free), findings)

    def chart(self, name: str = "") -> Chart:
        """The `{Machine}` of that name, or the only one."""
        pointer, findings = with_findings(lambda to: lib.extkit_chart_load(self._document, encode(name), to))
        return Chart(Handle(pointer, lib.extkit_chart_free), findings)

    def playbook(self) -> Playbook:
        """Its interactions, scenes and scenarios."""
        pointer, findings = with_findings(lambda to: lib.extkit_playbook_load(self._document, to))
        return Playbook(Handle(pointer, lib.extkit_playbook_free), findings)

    def __repr__(self) -> str:
        return f"<document {self._described()}>"

    def _described(self) -> str:
        return self._file.as_posix()
