"""Speeds, gaits and stamina."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _c
from ._findings import Finding, checked, counted
from ._library import Handle, decode, lib, name_of, number_of, sized


@dataclass(frozen=True)
class Motion:
    """How a unit moves: `speed` in km/h, the playback `rate` of its legs, and `turn` in degrees a second.

    The last two are 0 if no file writes the row. `cause` says why `gait` is not the one that was asked for.
    """

    gait: _c.GaitName
    cause: _c.GaitCauseName
    speed: float
    rate: float
    turn: float
    can_fire: bool
    injured: bool


@dataclass(frozen=True)
class Situation:
    """What the caller knows of one unit at one moment.

    `load` is in kg, and `slowdown` is 1 less the pather's factor for the terrain. `tired` and `wounded` leave the slow
    gait, and `heavy_item` the walk. A unit that is `standing` recovers; one that is `down` does not.
    """

    gait: _c.GaitName = "normal"
    method: _c.MethodName = "run"
    ground: _c.GroundName = "easy"
    load: float = 0
    slowdown: float = 0
    standing: bool = False
    tired: bool = False
    wounded: bool = False
    heavy_item: bool = False
    down: bool = False


@dataclass
class Vitals:
    """What changes over time in one unit. Copy it or change it freely. Stamina limits it to the gait `cap`."""

    stamina: float
    health: float
    cap: _c.GaitName
    since_update: float


@dataclass(frozen=True)
class Strafe:
    """The strafe row, counted from 0, that serves a short move: its km/h, and the clips of the torso and the legs."""

    row: int
    speed: float
    upper: str
    upper_rate: float
    lower: str
    lower_rate: float


class Locomotion:
    """The rules of movement for one kind of soldier or animal, from `Document.locomotion`. It is immutable."""

    def __init__(self, handle: Handle, findings: tuple[Finding, ...]) -> None:
        """Internal. `findings` keeps the warnings of the loader."""
        self._handle = handle
        self.findings = findings

    def motion(self, gait: _c.GaitName, method: _c.MethodName = "run") -> Motion:
        """How a new unit without a load moves on easy ground."""
        motion = sized(_c.Motion)
        row = number_of(_c.GaitName, gait, "gait"), number_of(_c.MethodName, method, "method")
        checked(lib.extkit_locomotion_motion(self._handle, *row, motion))
        return _motion_of(motion)

    def start(self) -> Vitals:
        """A new unit."""
        vitals = sized(_c.Vitals)
        checked(lib.extkit_locomotion_start(self._handle, vitals))
        return _vitals_of(vitals)

    def advance(self, vitals: Vitals, situation: Situation, seconds: float) -> Motion:
        """Lets time pass, which changes `vitals`, and gives the motion after that."""
        unit, motion = _vitals_for_c(vitals), sized(_c.Motion)
        checked(lib.extkit_locomotion_advance(self._handle, unit, _situation_for_c(situation), seconds, motion))
        vars(vitals).update(vars(_vitals_of(unit)))
        return _motion_of(motion)

    def strafe(
        self, vitals: Vitals, situation: Situation, direction: _c.StrafeName, distance: float, counter: int = 0
    ) -> Strafe | None:
        """The row for a move of `distance` metres by a unit that has strafed `counter` times, if one serves."""
        row = sized(_c.Strafe)
        unit = _vitals_for_c(vitals), _situation_for_c(situation)
        way = number_of(_c.StrafeName, direction, "direction")
        if not counted(lib.extkit_locomotion_strafe(self._handle, *unit, way, distance, counter, row)):
            return None
        return Strafe(row.row, row.speed, decode(row.upper), row.upper_rate, decode(row.lower), row.lower_rate)


def _motion_of(motion: Any) -> Motion:
    gait, cause = name_of(_c.GaitName, motion.gait), name_of(_c.GaitCauseName, motion.cause)
    return Motion(gait, cause, motion.speed, motion.rate, motion.turn, bool(motion.can_fire), bool(motion.injured))


def _vitals_of(vitals: Any) -> Vitals:
    return Vitals(vitals.stamina, vitals.health, name_of(_c.GaitName, vitals.cap), vitals.since_update)


def _vitals_for_c(vitals: Vitals) -> Any:
    return sized(_c.Vitals, **{**vars(vitals), "cap": number_of(_c.GaitName, vitals.cap, "gait")})


def _situation_for_c(situation: Situation) -> Any:
    enums = {
        "gait": number_of(_c.GaitName, situation.gait, "gait"),
        "method": number_of(_c.MethodName, situation.method, "method"),
        "ground": number_of(_c.GroundName, situation.ground, "ground"),
    }
    return sized(_c.Situation, **{**vars(situation), **enums})
