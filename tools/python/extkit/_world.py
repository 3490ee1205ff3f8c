"""What a scheduler says of its world. Units are metres, seconds and degrees, and a text is empty where none applies."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from . import _c
from ._library import decode, name_of, texts_at
from ._values import Value, from_c

Point = tuple[float, float]


@dataclass(frozen=True)
class Event:
    """Something that an actor does. A step, a walk or a change of posture is reported when it begins.

    `because` says why it waits, fails or was ended. `call` and `arguments` are a `{Do}` of its brain, for the host to
    carry out. `path` has the points of a walk, with both ends, or the one where it stops. A start or a step has its
    `targets`, and what is in the `left` and `right` hand.
    """

    kind: _c.EventName
    time: float
    duration: float
    actor: str
    interaction: str
    step: str
    posture: str
    because: str
    call: str
    arguments: tuple[Value, ...]
    path: tuple[Point, ...]
    targets: dict[str, str]
    left: str
    right: str


@dataclass(frozen=True)
class Actor:
    """An actor at one moment. `active` has its interactions, oldest first."""

    position: Point
    heading: float
    posture: str
    slot_kind: str
    slot_object: str
    active: tuple[str, ...]
    queue: tuple[str, ...]


@dataclass(frozen=True)
class Object:
    """An object at one moment: the actor who has it in hand, and how many places on its surface stay `taken`."""

    position: Point
    heading: float
    carrier: str
    taken: int


def event_of(event: Any) -> Event:
    path = event.path[: 2 * event.point_count]
    count = event.target_count
    return Event(
        kind=name_of(_c.EventName, event.kind),
        time=event.time,
        duration=event.duration,
        actor=decode(event.actor),
        interaction=decode(event.interaction),
        step=decode(event.step),
        posture=decode(event.posture),
        because=decode(event.because),
        call=decode(event.call),
        arguments=tuple(map(from_c, event.arguments[: event.argument_count])),
        path=tuple(zip(path[::2], path[1::2])),
        targets=dict(zip(texts_at(event.target_names, count), texts_at(event.targets, count))),
        left=decode(event.left),
        right=decode(event.right),
    )


def actor_of(actor: Any) -> Actor:
    return Actor(
        position=(actor.x, actor.y),
        heading=actor.heading,
        posture=decode(actor.posture),
        slot_kind=decode(actor.slot_kind),
        slot_object=decode(actor.slot_object),
        active=texts_at(actor.active, actor.active_count),
        queue=texts_at(actor.queue, actor.queue_count),
    )


def object_of(thing: Any) -> Object:
    return Object((thing.x, thing.y), thing.heading, decode(thing.carrier), thing.taken)
