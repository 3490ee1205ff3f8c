"""Statecharts."""

from __future__ import annotations

import ctypes
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Callable

from . import _c
from ._findings import Finding, checked, counted, get_text, get_texts, last_error
from ._guard import Access, Guard
from ._library import Handle, array, decode, encode, lib, name_of, text_array
from ._values import Value, from_c, to_c


@dataclass(frozen=True)
class Trace:
    """One thing that a machine does. It prints as a line for people.

    `name` is the event, state, action or expression. For `take` and `refuse`, `transition` is its place among those of
    the state, from 0, and `guard` is its condition.
    """

    kind: _c.TraceName
    name: str
    transition: int
    guard: str
    text: str

    def __str__(self) -> str:
        return self.text


class Chart:
    """A compiled `{Machine}`, from `Document.chart`. It is immutable, and serves any number of machines."""

    def __init__(self, handle: Handle, findings: tuple[Finding, ...]) -> None:
        """Internal. `findings` keeps the warnings of the loader."""
        self._handle = handle
        self.findings = findings


class Machine:
    """One run of a chart. `machine["hp"]` reads or sets a variable. A fault that stops it raises `Error`.

    An exception in a callback is raised by the method that led to it. The machine first finishes that step, without
    calling back again.
    """

    def __init__(
        self,
        chart: Chart,
        *,
        on_call: Callable[..., object] | None = None,
        on_function: Callable[[str], Value | None] | None = None,
        on_trace: Callable[[Trace], object] | None = None,
        seed: int = 0,
    ) -> None:
        """Makes a machine that is ready to `start` or `restore`.

        `on_call(name, *arguments)` carries out a `{Do}`. `on_function(name)` answers for a `{Function}`, and None keeps
        the declared value. `on_trace(trace)` is for logs, and slow. `on_call` and `on_trace` may read the machine, set
        variables and send events; `on_function` may only read. `seed` starts the sequence of `random()`.
        """
        self._guard = Guard()
        # C holds these callbacks only by their addresses.
        self._on_call = self._for_c(_c.CallFunction, on_call and _forward_calls(on_call), Access.SEND)
        self._on_function = self._for_c(_c.AnswerFunction, on_function and _Answers(on_function), Access.READ)
        self._on_trace = self._for_c(_c.TraceFunction, on_trace and _forward_traces(on_trace), Access.SEND)
        pointer = checked(lib.extkit_machine_create(chart._handle, self._on_call, None))
        self._handle = Handle(pointer, lib.extkit_machine_free)
        checked(lib.extkit_machine_on_function(self._handle, self._on_function, None))
        checked(lib.extkit_machine_on_trace(self._handle, self._on_trace, None))
        checked(lib.extkit_machine_seed(self._handle, seed))

    def start(self) -> None:
        """Enters the initial states."""
        with self._guard():
            checked(lib.extkit_machine_start(self._handle))

    def advance(self, seconds: float) -> None:
        """Lets time pass, and fires the timers that are due."""
        with self._guard():
            checked(lib.extkit_machine_advance(self._handle, seconds))

    def send(self, event: str, /, **fields: Value) -> bool:
        """Whether a transition took the event. If a field does not fit, it raises `Error` and sends nothing."""
        with self._guard(Access.SEND):
            if not fields:
                return bool(counted(lib.extkit_machine_send(self._handle, encode(event))))
            return bool(counted(lib.extkit_machine_send_fields(self._handle, encode(event), *_named(fields))))

    def update(self, variables: Mapping[str, Value]) -> None:
        """Sets all these variables before any transition is tried, or none of them."""
        with self._guard(Access.SEND):
            checked(lib.extkit_machine_set_all(self._handle, *_named(variables)))

    def __setitem__(self, variable: str, value: Value) -> None:
        with self._guard(Access.SEND):
            checked(lib.extkit_machine_set(self._handle, encode(variable), to_c(value)))

    def __getitem__(self, variable: str) -> Value:
        value = _c.Value()
        with self._guard(Access.READ):
            if not lib.extkit_machine_get(self._handle, encode(variable), ctypes.byref(value)):
                raise KeyError(str(last_error()))
            return from_c(value)

    @property
    def status(self) -> _c.StatusName:
        """`ready`, `running`, `done` or `failed`."""
        with self._guard(Access.READ):
            status: _c.StatusName = name_of(_c.StatusName, lib.extkit_machine_status(self._handle))
            return status

    @property
    def active(self) -> list[str]:
        """The names of the active leaves."""
        with self._guard(Access.READ):
            return get_texts(lib.extkit_machine_active, self._handle)

    def is_in(self, state: str) -> bool:
        """Whether a state, leaf or not, is active."""
        with self._guard(Access.READ):
            return bool(lib.extkit_machine_in(self._handle, encode(state)))

    def save(self) -> str:
        """All that a running or finished machine holds, as JSON that every later release can restore."""
        with self._guard():
            return str(checked(get_text(lib.extkit_machine_save, self._handle)))

    def restore(self, saved: str) -> None:
        """Goes on from there, without running entry actions. If it raises, nothing has changed."""
        with self._guard():
            checked(lib.extkit_machine_restore(self._handle, encode(saved)))

    def _for_c(self, prototype: Any, function: Any, allowed: Access) -> Any:
        return prototype() if function is None else prototype(self._guard.callback(function, allowed))


def _named(values: Mapping[str, Value]) -> tuple[Any, Any, int]:
    return text_array(values), array(_c.Value, map(to_c, values.values())), len(values)


def _forward_calls(on_call: Callable[..., object]) -> Callable[[bytes, Any, int], None]:
    def forward(name: bytes, arguments: Any, count: int) -> None:
        on_call(decode(name), *map(from_c, arguments[:count]))

    return forward


def _forward_traces(on_trace: Callable[[Trace], object]) -> Callable[[Any], None]:
    def forward(pointer: Any) -> None:
        trace = pointer.contents
        kind = name_of(_c.TraceName, trace.kind)
        on_trace(Trace(kind, decode(trace.name), trace.transition, decode(trace.guard), decode(trace.text)))

    return forward


class _Answers:
    """Keeps the last answer, since C copies its string only after the callback has returned."""

    def __init__(self, on_function: Callable[[str], Value | None]) -> None:
        self._on_function = on_function
        self._last = _c.Value()

    def __call__(self, name: bytes, answer: Any) -> None:
        value = self._on_function(decode(name))
        if value is None:
            return
        self._last = to_c(value)
        if self._last.type != answer.contents.type:
            raise TypeError(f"`{decode(name)}` gives a {name_of(_c.TypeName, answer.contents.type)}, not {value!r}")
        answer[0] = self._last
