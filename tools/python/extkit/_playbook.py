"""Interactions, and whether they fit together. Units are metres, seconds and degrees."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _c
from ._findings import Finding, checked, get_texts
from ._guard import Guard
from ._library import Handle, decode, encode, lib, name_of, text_array, texts_at


@dataclass(frozen=True)
class Witness:
    """A state of the actor in which all the interactions hold. A text is empty where there is nothing."""

    position: tuple[float, float]
    heading: float
    left: str
    right: str
    slot_kind: str
    slot_object: str
    channels: dict[str, str]


@dataclass(frozen=True)
class Conflict:
    """Interactions that do not fit together, although they do without any one of them.

    `parts` are channel names, `hands`, `place`, `facing` or `surface`.
    """

    interactions: tuple[str, ...]
    parts: tuple[str, ...]


@dataclass(frozen=True)
class Answer:
    """A verdict with its proof. It is true if `compatible`; `undecided` means that the search reached its limit."""

    verdict: _c.VerdictName
    witness: Witness | None
    conflicts: tuple[Conflict, ...]

    def __bool__(self) -> bool:
        return self.verdict == "compatible"


class Playbook:
    """The interactions, scenes and scenarios of a file, from `Document.playbook`. It is immutable."""

    def __init__(self, handle: Handle, findings: tuple[Finding, ...]) -> None:
        """Internal. `findings` keeps the warnings of the loader."""
        self._handle = handle
        self.findings = findings

    @property
    def interactions(self) -> list[str]:
        """Their names."""
        return get_texts(lib.extkit_playbook_interactions, self._handle)


class Solver:
    """Decides whether one state of an actor satisfies several interactions at once. An unknown name raises `Error`."""

    def __init__(self, playbook: Playbook, *, scene: str = "", actor: str = "") -> None:
        """Without names, it is for the only scene and its only actor."""
        pointer = checked(lib.extkit_solver_create(playbook._handle, encode(scene), encode(actor)))
        self._handle = Handle(pointer, lib.extkit_solver_free)
        self._guard = Guard()

    def fits(self, *interactions: str) -> bool:
        """Whether they are known to be compatible. It is quicker than `explain`."""
        with self._guard():
            number = lib.extkit_solver_fits(self._handle, text_array(interactions), len(interactions))
        verdict = name_of(_c.VerdictName, number)
        # A failure is undecided too, and only `explain` tells the two apart.
        return bool(self.explain(*interactions) if verdict == "undecided" else verdict == "compatible")

    def explain(self, *interactions: str) -> Answer:
        """The verdict, with a witness or with the conflicts."""
        with self._guard():
            answer = checked(lib.extkit_solver_explain(self._handle, text_array(interactions), len(interactions)))[0]
            return Answer(
                verdict=name_of(_c.VerdictName, answer.verdict),
                witness=_witness_of(answer.witness[0]) if answer.witness else None,
                conflicts=tuple(_conflict_of(each[0]) for each in answer.conflicts[: answer.conflict_count]),
            )


def _witness_of(witness: Any) -> Witness:
    count = witness.channel_count
    return Witness(
        position=(witness.x, witness.y),
        heading=witness.heading,
        left=decode(witness.left),
        right=decode(witness.right),
        slot_kind=decode(witness.slot_kind),
        slot_object=decode(witness.slot_object),
        channels=dict(zip(texts_at(witness.channels, count), texts_at(witness.channel_values, count))),
    )


def _conflict_of(conflict: Any) -> Conflict:
    interactions = texts_at(conflict.interactions, conflict.interaction_count)
    return Conflict(interactions, texts_at(conflict.parts, conflict.part_count))
