"""Findings, and the exception that carries them."""

from __future__ import annotations

import ctypes
import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Callable

from . import _c
from ._library import Handle, decode, lib, name_of


@dataclass(frozen=True)
class Location:
    """A range within one line. Lines and columns count from 1, and line 0 means the whole file.

    Columns and the length are in code points. A file in an archive is `x.pak/entry`.
    """

    file: Path
    line: int
    column: int
    length: int

    def __str__(self) -> str:
        file = self.file.as_posix()
        return f"{file}:{self.line}:{self.column}" if self.line else file


@dataclass(frozen=True)
class Note:
    """A further place that explains a finding, such as the macro call that led to it."""

    message: str
    location: Location


@dataclass(frozen=True)
class Finding:
    """One mistake. `effect` is what the game is expected to do about it. It prints as `extkit check` prints it."""

    rule: str
    severity: _c.SeverityName
    effect: _c.EffectName
    message: str
    help: str
    location: Location
    notes: tuple[Note, ...]
    _text: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._text


@dataclass(frozen=True)
class Report:
    """What a check found in so many `files`. `skipped` says why each check that did not run was left out."""

    findings: tuple[Finding, ...]
    files: int
    skipped: dict[str, str]

    @property
    def ok(self) -> bool:
        """Whether no finding is an error."""
        return not errors_among(self.findings)

    def __iter__(self) -> Iterator[Finding]:
        return iter(self.findings)


class Error(Exception):
    """The library has refused something. `findings` has the places, if the cause lies in a file."""

    def __init__(self, message: str, findings: Iterable[Finding] = ()) -> None:
        super().__init__(message)
        self.findings = tuple(findings)


def errors_among(findings: Iterable[Finding]) -> list[Finding]:
    return [finding for finding in findings if finding.severity == "error"]


def raise_errors(findings: tuple[Finding, ...]) -> None:
    errors = errors_among(findings)
    if errors:
        more = f"\nand {len(errors) - 1} more in `findings`" if len(errors) > 1 else ""
        raise Error(f"{errors[0]}{more}", findings)


def last_error() -> Error:
    return Error(decode(lib.extkit_last_error()))


def checked(result: Any) -> Any:
    """For a call that fails with NULL or 0."""
    if not result:
        raise last_error()
    return result


def counted(result: int) -> int:
    """For a call that fails with -1."""
    if result < 0:
        raise last_error()
    return result


def get_text(function: Callable[..., int], *arguments: object) -> str:
    """Calls a function that ends with a buffer and its capacity."""
    buffer = ctypes.create_string_buffer(512)
    while (length := counted(function(*arguments, buffer, len(buffer)))) >= len(buffer):
        buffer = ctypes.create_string_buffer(length + 1)
    return decode(buffer.raw[:length])


def get_list(item_type: Any, function: Callable[..., int], *arguments: object) -> list[Any]:
    """Calls a function that ends with an array and its capacity."""
    items = (item_type * 64)()
    while (count := counted(function(*arguments, items, len(items)))) > len(items):
        items = (item_type * count)()
    return list(items[:count])


def get_texts(function: Callable[..., int], *arguments: object) -> list[str]:
    return [decode(text) for text in get_list(ctypes.c_char_p, function, *arguments)]


def location_of(struct: Any) -> Location:
    return Location(Path(decode(struct.file)), struct.line, struct.column, struct.length)


def _finding_at(findings: Handle, index: int) -> Finding:
    found = lib.extkit_findings_at(findings, index).contents
    notes = (lib.extkit_findings_note(findings, index, note).contents for note in range(found.note_count))
    return Finding(
        rule=decode(found.rule),
        severity=name_of(_c.SeverityName, found.severity),
        effect=name_of(_c.EffectName, found.effect),
        message=decode(found.message),
        help=decode(found.help),
        location=location_of(found),
        notes=tuple(Note(decode(note.message), location_of(note)) for note in notes),
        _text=get_text(lib.extkit_findings_text, findings, index).rstrip("\n"),
    )


def _all_of(findings: Handle) -> tuple[Finding, ...]:
    return tuple(_finding_at(findings, index) for index in range(lib.extkit_findings_count(findings)))


def take_findings(pointer: Any) -> tuple[Finding, ...]:
    """Copies a list and frees it. NULL is an empty one."""
    return _all_of(Handle(pointer, lib.extkit_findings_free))


def take_report(pointer: Any) -> Report:
    findings = Handle(checked(pointer), lib.extkit_findings_free)
    summary = json.loads(get_text(lib.extkit_findings_json, findings))
    return Report(_all_of(findings), summary["files"], {each["check"]: each["why"] for each in summary["skipped"]})


def with_findings(call: Callable[[Any], Any]) -> tuple[Any, tuple[Finding, ...]]:
    """Makes a call that is given a place for findings, and whose result is false if it fails."""
    pointer = ctypes.POINTER(_c.Findings)()
    result = call(ctypes.byref(pointer))
    failure = None if result else str(last_error())
    findings = take_findings(pointer)
    if failure is not None:
        raise_errors(findings)
        raise Error(failure, findings)
    return result, findings
