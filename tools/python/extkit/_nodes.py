"""The blocks and values of a document."""

from __future__ import annotations

import ctypes
from collections.abc import Iterator
from pathlib import Path
from typing import Callable

from . import _c
from ._findings import Location, get_list, get_text
from ._library import Handle, encode, lib, name_of


class Node:
    """A block or a value, after macros, includes and arithmetic. It is immutable, and keeps its document alive.

    A block is a sequence of the values and blocks that follow its key, without disabled blocks. `node[0]` is the first
    of them, and `node["run"]` is the last block with that key in any letter case, since later blocks win.
    """

    def __init__(self, document: Handle, number: int) -> None:
        """Internal: nodes come from a `Document`."""
        self._document = document
        self._number = number

    @property
    def kind(self) -> _c.NodeName:
        """`block`, `word`, `string`, `integer`, `real`, or `invalid` for text that could not be read."""
        kind: _c.NodeName = name_of(_c.NodeName, lib.extkit_node_kind(self._document, self._number))
        return kind

    @property
    def text(self) -> str:
        """The key of a block, or a value as it is spelt: a string without its quotes and escapes."""
        return get_text(lib.extkit_node_text, self._document, self._number)

    @property
    def value(self) -> int | float | str:
        """A value as a number or a text. Of a block, its first value; ValueError if it has none."""
        kind = self.kind
        if kind == "block":
            first = lib.extkit_node_value(self._document, self._number, 0)
            if first == _c.NO_NODE:
                raise ValueError(f"{self._described()} has no value")
            return Node(self._document, first).value
        number = ctypes.c_double()
        if not lib.extkit_node_number(self._document, self._number, ctypes.byref(number)):
            return self.text
        if kind == "real":
            return number.value
        # A double would round a long id.
        text = self.text
        return int(text) if text.lstrip("+-").isdigit() else int(number.value)

    @property
    def values(self) -> list[int | float | str]:
        """The values of a block, as numbers and texts."""
        return [node.value for node in self._list(lib.extkit_node_values)]

    @property
    def blocks(self) -> list[Node]:
        """The blocks in a block."""
        return self._list(lib.extkit_node_blocks)

    @property
    def location(self) -> Location:
        """Where it was written. A value that came from a macro argument points at the argument."""
        line, column = ctypes.c_uint32(), ctypes.c_uint32()
        node = (self._document, self._number)
        file = get_text(lib.extkit_node_location, *node, ctypes.byref(line), ctypes.byref(column))
        return Location(Path(file), line.value, column.value, lib.extkit_node_length(*node))

    def get(self, key: str) -> Node | None:
        """As `node[key]`, but None if there is no such block."""
        number = lib.extkit_node_block(self._document, self._number, encode(key))
        return None if number == _c.NO_NODE else Node(self._document, number)

    def query(self, query: str) -> list[Node]:
        """The blocks that a path such as `chassis[foot]/*/walk` leads to. Raises `Error` if it is no query."""
        return self._list(lib.extkit_node_query, encode(query))

    def __getitem__(self, key: str | int) -> Node:
        if isinstance(key, str):
            block = self.get(key)
            if block is None:
                raise KeyError(f"{self._described()} has no block `{key}`")
            return block
        if not isinstance(key, int):
            raise TypeError(f"a node is indexed by a key or a position, not by {key!r}")
        items = self._items()
        if not -len(items) <= key < len(items):
            raise IndexError(f"{self._described()} has no item {key}")
        return items[key]

    def __contains__(self, key: str) -> bool:
        return self.get(key) is not None

    def __iter__(self) -> Iterator[Node]:
        return iter(self._items())

    def __len__(self) -> int:
        return len(self._items())

    def __bool__(self) -> bool:
        """True even for an empty block, so that `if node.get("flag")` works."""
        return True

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and (self._document, self._number) == (other._document, other._number)

    def __hash__(self) -> int:
        return hash((self._document, self._number))

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text!r} at {self.location}>"

    def _list(self, function: Callable[..., int], *arguments: object) -> list[Node]:
        numbers = get_list(_c.Node, function, self._document, self._number, *arguments)
        return [Node(self._document, number) for number in numbers]

    def _items(self) -> list[Node]:
        # Numbers rise in the order of the document.
        return sorted(self._list(lib.extkit_node_values) + self.blocks, key=lambda node: node._number)

    def _described(self) -> str:
        return f"{self.location}: `{self.text}`"
