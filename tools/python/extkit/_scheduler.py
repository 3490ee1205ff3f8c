"""Running the actors of a scene."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any, Callable, Optional

from . import _c
from ._findings import checked, counted, get_text, get_texts
from ._guard import Access, Guard
from ._library import Handle, decode, encode, lib, text_array
from ._playbook import Playbook
from ._values import Value, from_c, to_c
from ._world import Actor, Event, Object, Point, actor_of, event_of, object_of

Router = Callable[[str, Point, Point], Optional[Iterable[Point]]]


class Scheduler:
    """Runs the actors of one scene. The same playbook, seed and orders give the same events, however time is cut up.

    The next `advance` acts on orders and changes. An unknown name, or a change that cannot be made, raises `Error`.
    """

    def __init__(
        self, playbook: Playbook, *, scenario: str = "", scene: str = "", seed: int = 0, on_route: Router | None = None
    ) -> None:
        """A `scenario` brings its scene and gives its orders. With neither name, it runs the only scene.

        `on_route(actor, start, goal)` replaces the search for walks around walls. It gives the corners between the two
        points, or None if there is no way, and must not use the scheduler. An exception in it is raised by the method
        that led to it, which goes on as if there were no way and whose events are lost.
        """
        pointer = checked(lib.extkit_scheduler_create(playbook._handle, encode(scenario), encode(scene), seed))
        self._handle = Handle(pointer, lib.extkit_scheduler_free)
        self._guard = Guard()
        if on_route is not None:
            # C holds the callback only by its address.
            self._router = _c.Router(self._guard.callback(_forward_routes(on_route), Access.NONE, failure=-1))
            self._order(lib.extkit_scheduler_on_route, self._router, None)

    def advance(self, seconds: float) -> list[Event]:
        """Lets time pass, and gives what happened. At a million events it stops short of the goal."""
        with self._guard():
            count = counted(lib.extkit_scheduler_advance(self._handle, seconds))
            return [event_of(lib.extkit_scheduler_event(self._handle, index)[0]) for index in range(count)]

    def queue(self, actor: str, interaction: str, targets: Mapping[str, str] | None = None) -> None:
        """Orders an interaction. `targets` says which object or actor a tag or a kind of slot in it means."""
        order = encode(actor), encode(interaction)
        if targets:
            chosen = text_array(targets), text_array(targets.values()), len(targets)
            self._order(lib.extkit_scheduler_queue_with, *order, *chosen)
        else:
            self._order(lib.extkit_scheduler_queue, *order)

    def cancel(self, actor: str, interaction: str) -> None:
        """Ends an interaction, or takes it off the queue."""
        self._order(lib.extkit_scheduler_cancel, encode(actor), encode(interaction))

    def send(self, actor: str, event: str) -> None:
        """Sends an event to the actor's brain."""
        self._order(lib.extkit_scheduler_send, encode(actor), encode(event))

    @property
    def time(self) -> float:
        """The seconds that have passed."""
        with self._guard():
            return float(lib.extkit_scheduler_time(self._handle))

    @property
    def actors(self) -> list[str]:
        """The names of those that are there now."""
        with self._guard():
            return get_texts(lib.extkit_scheduler_actors, self._handle)

    @property
    def objects(self) -> list[str]:
        """The names of those that are there now."""
        with self._guard():
            return get_texts(lib.extkit_scheduler_objects, self._handle)

    def actor(self, name: str) -> Actor:
        """A copy of its present state."""
        with self._guard():
            return actor_of(checked(lib.extkit_scheduler_actor(self._handle, encode(name)))[0])

    def object(self, name: str) -> Object:
        """A copy of its present state."""
        with self._guard():
            return object_of(checked(lib.extkit_scheduler_object(self._handle, encode(name)))[0])

    def stalls(self) -> list[str]:
        """A line for each group of actors who are stuck. It searches, so ask now and then, not every frame."""
        with self._guard():
            return get_text(lib.extkit_scheduler_stalls, self._handle).splitlines()

    def get_property(self, name: str, key: str) -> str:
        """A property of an object. It is empty if there is no such property or object."""
        with self._guard():
            return get_text(lib.extkit_scheduler_property, self._handle, encode(name), encode(key))

    def set_property(self, name: str, key: str, value: str) -> None:
        """Sets a property of an object."""
        self._order(lib.extkit_scheduler_set_property, encode(name), encode(key), encode(value))

    def get_variable(self, actor: str, variable: str) -> Value:
        """A variable of the actor's brain."""
        with self._guard():
            return from_c(checked(lib.extkit_scheduler_variable(self._handle, encode(actor), encode(variable)))[0])

    def set_variable(self, actor: str, variable: str, value: Value) -> None:
        """Sets a variable of the actor's brain to a value of its type."""
        self._order(lib.extkit_scheduler_set_variable, encode(actor), encode(variable), to_c(value))

    def add(self, name: str, model: str, position: Point, heading: float = 0) -> None:
        """Adds a copy of `model`, an object or actor that any scene declares."""
        self._order(lib.extkit_scheduler_add, encode(name), encode(model), *position, heading)

    def remove(self, name: str) -> None:
        """Removes an object or an actor."""
        self._order(lib.extkit_scheduler_remove, encode(name))

    def move(self, name: str, position: Point, heading: float = 0) -> None:
        """Moves an object."""
        self._order(lib.extkit_scheduler_move, encode(name), *position, heading)

    def place(self, actor: str, position: Point, heading: float = 0) -> None:
        """Puts an actor somewhere outright."""
        self._order(lib.extkit_scheduler_place, encode(actor), *position, heading)

    def add_wall(self, start: Point, end: Point) -> None:
        """Adds a wall, which is known by its ends."""
        self._order(lib.extkit_scheduler_add_wall, *start, *end)

    def remove_wall(self, start: Point, end: Point) -> None:
        """Removes the wall with those ends."""
        self._order(lib.extkit_scheduler_remove_wall, *start, *end)

    def has_wall(self, start: Point, end: Point) -> bool:
        """Whether there is a wall with those ends."""
        with self._guard():
            return bool(lib.extkit_scheduler_has_wall(self._handle, *start, *end))

    def let_host_finish(self, *, walks: bool, steps: bool) -> None:
        """From now on walks, or steps and changes of posture, last until `finish`. Durations are then estimates."""
        self._order(lib.extkit_scheduler_let_host_finish, walks, steps)

    def finish(self, actor: str) -> None:
        """Ends the actor's walk, step or change of posture now, as done."""
        self._order(lib.extkit_scheduler_finish, encode(actor))

    def report_position(self, actor: str, position: Point) -> None:
        """Says how far a walk has come, so that it stops there if it is cut short."""
        self._order(lib.extkit_scheduler_report_position, encode(actor), *position)

    def limit_work(self, work: int) -> None:
        """Makes `advance` return after so much searching. Time then lags, and later calls catch up. 0 is no limit."""
        self._order(lib.extkit_scheduler_limit_work, work)

    def save(self) -> str:
        """A snapshot as JSON. It holds everything but `on_route`, `let_host_finish` and the limit on work."""
        with self._guard():
            return str(checked(get_text(lib.extkit_scheduler_save, self._handle)))

    def restore(self, saved: str) -> list[str]:
        """Goes on from a snapshot of the same scene, and gives a line for each edit that its file has had since.

        If it raises, nothing has changed.
        """
        with self._guard():
            checked(lib.extkit_scheduler_restore(self._handle, encode(saved)))
            return get_text(lib.extkit_scheduler_changes, self._handle).splitlines()

    def _order(self, function: Callable[..., int], *arguments: Any) -> None:
        with self._guard():
            checked(function(self._handle, *arguments))


def _forward_routes(on_route: Router) -> Callable[..., int]:
    def forward(actor: bytes, x0: float, y0: float, x1: float, y1: float, numbers: Any, capacity: int) -> int:
        route = on_route(decode(actor), (x0, y0), (x1, y1))
        if route is None:
            return -1
        corners = list(route)
        for index, corner in enumerate(corners[:capacity]):
            numbers[2 * index], numbers[2 * index + 1] = corner
        return len(corners)

    return forward
