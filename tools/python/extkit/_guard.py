"""Keeps the C library's rules on threads and callbacks, so that breaking one is an exception and not a crash."""

from __future__ import annotations

import enum
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Callable


class Access(enum.IntEnum):
    """How much a call does with its object. Each level includes those below it."""

    NONE = 0
    READ = 1
    SEND = 2
    ALL = 3


class Guard:
    """Lets one thread at a time use a handle, and carries an exception out of a callback."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._allowed = Access.ALL
        self._raised: BaseException | None = None

    @contextmanager
    def __call__(self, access: Access = Access.ALL) -> Iterator[None]:
        with self._lock:
            if access > self._allowed:
                raise RuntimeError("this cannot be done from within this callback")
            try:
                yield
            finally:
                if self._raised is not None:
                    raise self._take_raised()

    def callback(self, function: Callable[..., Any], allowed: Access, failure: object = None) -> Callable[..., Any]:
        """Wraps a function for C. Once one has raised, C gets `failure` from all until the call that led there ends."""

        def call(_user: object, *arguments: object) -> Any:
            if self._raised is not None:
                return failure
            outer = self._allowed
            try:
                self._allowed = allowed
                return function(*arguments)
            except BaseException as error:
                self._raised = error
                return failure
            finally:
                self._allowed = outer

        return call

    def _take_raised(self) -> BaseException:
        raised, self._raised = self._raised, None
        assert raised is not None
        return raised
