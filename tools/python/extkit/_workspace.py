"""A mod over its bases: reading, checking and the index of names."""

from __future__ import annotations

import ctypes
import errno
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Optional

from . import _c
from ._document import Document
from ._editing import EditSession, FileEdit, commit_and_warn
from ._findings import Finding, Location, Report, checked, get_list, get_texts, location_of, take_findings, take_report
from ._guard import Guard
from ._library import AnyPath, Handle, array, decode, encode, encode_contents, encode_path, lib, number_of, sized

Game = Optional[Literal["as2", "goh"]]


@dataclass(frozen=True)
class Use:
    """A use of a name. It is not `exact` if the name is pasted together, and only a piece of it stands there."""

    location: Location
    exact: bool


@dataclass(frozen=True)
class Symbol:
    """A name of one kind, in all layers. A name that came from a macro argument points at the argument."""

    kind: str
    name: str
    declarations: tuple[Location, ...]
    uses: tuple[Use, ...]


class Workspace:
    """A mod over its bases. Folders are listed and included files parsed once, so keep it to read many files.

    A path is one on disk, or `res:/properties/human.ext` for the file that wins among the layers.
    """

    def __init__(
        self,
        tree: AnyPath | Mapping[str, str | bytes],
        *,
        bases: Iterable[AnyPath] = (),
        root: AnyPath = "",
        standalone: bool = False,
        game: Game = None,
        flags: Iterable[str] = (),
        threads: int = 0,
    ) -> None:
        """Opens the tree that a file or folder belongs to, or one in memory, such as `{"set/a.set": "{a 1}"}`.

        `bases` are the layers beneath, lowest first: games, mods, `resource` folders, archives or `"auto"`. With
        neither a base nor `standalone`, a missing file is only a warning. `root` is the folder that `/` means, and like
        `game` is worked out if absent. `flags` switch on `(mod "name" ...)`. `threads` is 0 for one a core. The mod's
        `extkit.ext` is not read. A tree or a base that does not exist raises FileNotFoundError.
        """
        if isinstance(bases, (str, os.PathLike)) or isinstance(flags, str):
            raise TypeError("`bases` and `flags` each take a list")
        if threads < 0:
            raise ValueError("`threads` cannot be negative")
        base_array = array(ctypes.c_char_p, (b"auto" if base == "auto" else _existing(base) for base in bases))
        flag_array = array(ctypes.c_char_p, map(encode, flags))
        options = sized(
            _c.ReadOptions,
            game=number_of(_c.GameName, game or "detect", "game"),
            standalone=standalone,
            bases=base_array,
            base_count=len(base_array),
            root=encode_path(root),
            flags=flag_array,
            flag_count=len(flag_array),
            threads=threads,
        )
        if isinstance(tree, Mapping):
            self._path: AnyPath = "res:/"
            pointer = _open_in_memory(tree, options)
        else:
            self._path = tree
            pointer = lib.extkit_workspace_open(_existing(tree), options)
        self._handle = Handle(checked(pointer), lib.extkit_workspace_free)
        self._guard = Guard()

    @property
    def findings(self) -> tuple[Finding, ...]:
        """What has gone wrong so far with the layers themselves, such as a missing base or a damaged archive."""
        with self._guard():
            return take_findings(checked(lib.extkit_workspace_findings(self._handle)))

    def read(self, path: AnyPath, *, strict: bool = True) -> Document:
        """Reads a file. An error raises `Error`; without `strict`, the document holds all that could be read."""
        with self._guard():
            pointer = lib.extkit_workspace_read(self._handle, encode_path(path))
            return Document(pointer, Path(path), strict, self._handle, self._guard)

    def check(self, path: AnyPath | None = None) -> Report:
        """Checks the files at or below `path`, by default the one that was opened, against every rule.

        Mistakes do not raise: they are in the report, as is a path that cannot be read.
        """
        with self._guard():
            return take_report(lib.extkit_workspace_check(self._handle, encode_path(path or self._path)))

    def files(self, path: AnyPath | None = None) -> list[Path]:
        """The files in the extender format at or below `path`, by default the one that was opened, sorted."""
        with self._guard():
            names = get_texts(lib.extkit_workspace_files, self._handle, encode_path(path or self._path))
        return [Path(name) for name in names]

    def name_kinds(self) -> list[str]:
        """The kinds of name, such as `entity`, `item` and `macro`. Any other kind raises `Error`."""
        with self._guard():
            return get_texts(lib.extkit_workspace_name_kinds, self._handle)

    def declared_names(self, kind: str) -> list[str]:
        """The names of a kind that any layer declares, sorted. Macros and relative paths are not listed."""
        with self._guard():
            return get_texts(lib.extkit_workspace_declared_names, self._handle, encode(kind))

    def find_name(self, name: str, kind: str = "") -> list[Symbol]:
        """Where a name is declared and used, as `extkit refs` says: for one kind, or for each that has it."""
        question = self._handle, encode(name), encode(kind)
        with self._guard():
            found = get_list(ctypes.POINTER(_c.Symbol), lib.extkit_workspace_find_name, *question)
            return [_symbol_of(symbol[0]) for symbol in found]

    def edit(self, *, shared: bool = False, into: AnyPath = "") -> EditSession:
        """Starts a session of edits, which sees the texts that `set_text` has staged by now.

        `shared` also changes what is written in macros and included files, for all their users. `into` is the folder of
        a mod that gets a copy of each file that is not yet its own.
        """
        options = sized(_c.EditOptions, shared=shared, into=encode_path(into))
        with self._guard():
            return EditSession(checked(lib.extkit_edit_open(self._handle, options)), self._handle, self._guard)

    def set_text(self, path: AnyPath, text: str | bytes) -> None:
        """Lets a text stand in for a file until that is reloaded. Nothing is written."""
        contents = encode_contents(text)
        with self._guard():
            checked(lib.extkit_workspace_set_text(self._handle, encode_path(path), contents, len(contents)))

    def reload(self, path: AnyPath) -> None:
        """Forgets what is known of a file that has changed, appeared or gone. Documents stay as they were read."""
        with self._guard():
            checked(lib.extkit_workspace_reload(self._handle, encode_path(path)))


def read_file(path: AnyPath, *, strict: bool = True, **options: Any) -> Document:
    """Reads one file, as `Workspace(path, **options).read(path)` does."""
    return Workspace(path, **options).read(path, strict=strict)


def read_text(text: str | bytes, *, strict: bool = True) -> Document:
    """Reads a text that includes no file. `strict` is as for `Workspace.read`."""
    contents = encode_contents(text)
    return Document(lib.extkit_read_text(contents, len(contents)), Path("<text>"), strict, None, Guard())


def check(path: AnyPath, **options: Any) -> Report:
    """Checks a file, a folder or a mod, as `Workspace(path, **options).check()` does."""
    return Workspace(path, **options).check()


@contextmanager
def edit(path: AnyPath, *, shared: bool = False, into: AnyPath = "", **options: Any) -> Iterator[FileEdit]:
    """For a `with` block that edits one file, and writes it at the end unless an exception leaves the block.

    `shared` and `into` are as for `Workspace.edit`, and the other options as for `Workspace`.
    """
    session = Workspace(path, **options).edit(shared=shared, into=into)
    yield session.file(path)
    commit_and_warn(session, stacklevel=4)


def _existing(path: AnyPath) -> bytes:
    """The library would take a mistyped folder for a new file beside it, and find nothing wrong."""
    encoded = encode_path(path)
    given = Path(path)
    in_archive = any(parent.is_file() for parent in given.parents)
    if not (encoded.startswith(b"res:") or given.exists() or in_archive):
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), os.fspath(path))
    return encoded


def _open_in_memory(files: Mapping[str, str | bytes], options: Any) -> Any:
    paths = array(ctypes.c_char_p, map(encode_path, files))
    contents = [encode_contents(text) for text in files.values()]
    lengths = array(ctypes.c_uint32, map(len, contents))
    return lib.extkit_workspace_from_memory(paths, array(ctypes.c_char_p, contents), lengths, len(paths), options)


def _symbol_of(symbol: Any) -> Symbol:
    return Symbol(
        kind=decode(symbol.kind),
        name=decode(symbol.name),
        declarations=tuple(location_of(place[0]) for place in symbol.declarations[: symbol.declaration_count]),
        uses=tuple(Use(location_of(place[0]), bool(place[0].exact)) for place in symbol.uses[: symbol.use_count]),
    )
