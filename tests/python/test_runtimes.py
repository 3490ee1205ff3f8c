import threading
import unittest

from support import SAMPLES

import extkit


class LocomotionTest(unittest.TestCase):
    def test_a_loaded_soldier_tires(self):
        soldier = extkit.read_file(SAMPLES / "human.ext").locomotion()
        vitals = soldier.start()
        for _ in range(20):
            motion = soldier.advance(vitals, extkit.Situation(gait="fast", load=30), seconds=1)

        self.assertEqual((motion.gait, motion.cause, motion.speed), ("normal", "stamina", 11.7))
        self.assertLess(vitals.stamina, 35)

    def test_rows_are_found_by_name(self):
        soldier = extkit.read_file(SAMPLES / "human.ext").locomotion()
        self.assertAlmostEqual(soldier.motion("walk").rate, 4.8 / 4.5)
        self.assertEqual(soldier.motion("fast", "crawl").speed, 3.6)
        unit = soldier.start(), extkit.Situation()
        self.assertEqual(soldier.strafe(*unit, "left", 3).lower, "aim_left_down")
        self.assertIsNone(soldier.strafe(*unit, "left", 30))
        self.assertRaisesRegex(ValueError, "no gait 'jog'; use one of 'slow'", soldier.motion, "jog")

    def test_a_bad_chassis_raises_its_findings(self):
        with self.assertRaises(extkit.Error) as caught:
            extkit.read_text('{Chassis "foot"\n{Run {Walk x 1 1}}}').locomotion()
        self.assertEqual(caught.exception.findings[0].location.line, 2)


class MachineTest(unittest.TestCase):
    def setUp(self):
        self.chart = extkit.read_file(SAMPLES / "machines/guard.ext").chart()

    def test_a_machine_calls_and_asks_the_host(self):
        calls, senses = [], {"can_see": False}
        chart = extkit.read_file(SAMPLES / "machines/guard.ext").chart()
        guard = extkit.Machine(chart, on_call=lambda *call: calls.append(call), on_function=senses.get)
        guard.start()
        guard.send("hit", damage=30, part="arm")  # Calls back with "bleed", "arm", 70.
        senses["can_see"] = True
        guard.advance(0.1)  # Now guard.active is ["chasing"].

        self.assertEqual((calls, guard.active, guard.status), ([("bleed", "arm", 70)], ["chasing"], "running"))
        self.assertFalse(guard.send("sneeze"))

    def test_variables_are_set_saved_and_restored(self):
        guard, twin = extkit.Machine(self.chart), extkit.Machine(self.chart)
        self.assertRaises(extkit.Error, guard.save)
        guard.start()
        guard["hp"] = 40
        self.assertRaisesRegex(extkit.Error, "`hp` takes a finite number", guard.update, {"armour": 0, "hp": "x"})
        self.assertRaisesRegex(KeyError, "no variable `mp`", guard.__getitem__, "mp")
        self.assertRaisesRegex(extkit.Error, "no field `harm`", guard.send, "hit", harm=1)
        twin.restore(guard.save())
        self.assertEqual((twin["hp"], twin["armour"], twin.is_in("alive")), (40, 5, True))

    def test_traces_name_refused_guards(self):
        traces = []
        guard = extkit.Machine(self.chart, on_trace=traces.append)
        guard.start()
        guard.send("hit", damage=30)
        self.assertIn(("refuse", "event.damage <= armour"), [(trace.kind, trace.guard) for trace in traces])

    def test_an_exception_in_a_callback_reaches_the_caller(self):
        def give_up(*_):
            raise KeyboardInterrupt

        for callback in ["on_call", "on_function", "on_trace"]:
            guard = extkit.Machine(self.chart, **{callback: give_up})
            with self.subTest(callback):
                with self.assertRaises(KeyboardInterrupt):
                    guard.start()
                    guard.send("hit")
                self.assertEqual(guard.active, ["watching"])

    def test_an_answer_has_the_declared_type(self):
        guard = extkit.Machine(self.chart, on_function=lambda _: "yes")
        self.assertRaisesRegex(TypeError, "`can_see` gives a boolean, not 'yes'", guard.start)
        chart = extkit.read_text(
            '{Machine "m" {Var "v" ""} {Function "f" ""} {State "s" {Enter {Set "v" "f()"}}}}'
        ).chart("m")
        machine = extkit.Machine(chart, on_function=lambda name: name * 100)
        machine.start()
        self.assertEqual(machine["v"], "f" * 100)

    def test_a_callback_may_send_but_not_advance(self):
        guard = extkit.Machine(self.chart, on_call=lambda *_: guard.send("die"))
        guard.start()
        guard.send("hit")
        self.assertEqual(guard.status, "done")
        guard = extkit.Machine(self.chart, on_call=lambda *_: guard.advance(1))
        guard.start()
        self.assertRaisesRegex(RuntimeError, "within this callback", guard.send, "hit")

    def test_threads_take_turns(self):
        chart = extkit.read_text('{Machine "m" {Var "n" 0} {State "s" {On "up" {Set "n" "n + 1"}}}}').chart()
        machine = extkit.Machine(chart)
        machine.start()
        threads = [threading.Thread(target=lambda: [machine.send("up") for _ in range(500)]) for _ in range(4)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        self.assertEqual(machine["n"], 2000)


PARLOUR = """
    {Interaction "read" {Hold "book" left} {Repeat 1 {Step "page" 5}}}
    {Machine "mind" {Var "mood" "calm"} {State "idle" {On "poke" {Do "say" "ouch" 2}}}}
    {Scene "parlour" {Object "book" {Position 5 0} {Portable} {Property "open" "no"}} {Actor "ada" {Brain "mind"}}}
"""


def open_parlour(more="", **options):
    return extkit.Scheduler(extkit.read_text(PARLOUR + more).playbook(), **options)


class InteractionTest(unittest.TestCase):
    def test_the_solver_and_the_scheduler_share_a_playbook(self):
        playbook = extkit.read_file(SAMPLES / "interactions/soldier.ext").playbook()
        solver = extkit.Solver(playbook)
        answer = solver.explain("carry", "aim_pistol", "radio")  # False, with a conflict over the hands.

        scheduler = extkit.Scheduler(playbook, seed=1)
        scheduler.queue("private", "radio")
        steps = [event.step for event in scheduler.advance(4) if event.kind == "step"]

        self.assertEqual((bool(answer), answer.conflicts[0].parts), (False, ("hands",)))
        self.assertEqual(steps, ["call", "report"])
        self.assertEqual(solver.explain("radio").witness.channels, {"mouth": "talk"})
        self.assertEqual([solver.fits("carry", "radio"), solver.fits("carry", "aim_rifle")], [True, False])
        self.assertRaisesRegex(extkit.Error, "no interaction `fly`", solver.fits, "fly")
        self.assertIn("check_map", playbook.interactions)

        scheduler.cancel("private", "radio")
        scheduler.advance(10)
        self.assertEqual((scheduler.time, scheduler.actor("private").active, scheduler.stalls()), (14, (), []))

    def test_the_host_changes_the_world(self):
        parlour = open_parlour()
        parlour.add("atlas", "book", (9, 0))
        parlour.move("atlas", (8, 1), 90)
        parlour.remove("book")
        parlour.place("ada", (1, 7))
        parlour.set_property("atlas", "open", "yes")
        self.assertEqual((parlour.actors, parlour.objects), (["ada"], ["atlas"]))
        self.assertEqual(parlour.object("atlas"), extkit.Object((8, 1), 90, "", 0))
        self.assertEqual((parlour.actor("ada").position, parlour.get_property("atlas", "open")), ((1, 7), "yes"))
        parlour.add_wall((20, 0), (20, 1))
        self.assertTrue(parlour.has_wall((20, 1), (20, 0)))
        parlour.remove_wall((20, 0), (20, 1))
        self.assertFalse(parlour.has_wall((20, 1), (20, 0)))
        parlour.send("ada", "poke")
        self.assertEqual([(event.call, event.arguments) for event in parlour.advance(1)], [("say", ("ouch", 2))])
        self.assertRaisesRegex(extkit.Error, "no actor `bo`", parlour.queue, "bo", "read")

    def test_the_host_routes_and_finishes_walks(self):
        corners = [(step / 10, step % 2 / 10) for step in range(1, 41)]
        parlour = open_parlour(on_route=lambda *_: corners)
        parlour.let_host_finish(walks=True, steps=False)
        parlour.limit_work(100_000)
        parlour.add("atlas", "book", (9, 0))
        parlour.queue("ada", "read", {"book": "atlas"})
        (walk,) = parlour.advance(60)
        self.assertEqual(list(walk.path[1:-1]), corners)
        parlour.report_position("ada", (2, 0))
        parlour.finish("ada")
        step = parlour.advance(1)[-1]
        self.assertEqual((step.step, step.targets, step.left), ("page", {"book": "atlas"}, "atlas"))

    def test_an_exception_in_the_router_reaches_the_caller(self):
        parlour = open_parlour(on_route=lambda *_: parlour.remove("ada"))
        parlour.queue("ada", "read")
        self.assertRaisesRegex(RuntimeError, "within this callback", parlour.advance, 1)
        self.assertEqual(parlour.actors, ["ada"])

    def test_a_snapshot_survives_an_edit(self):
        parlour, edited = open_parlour(), open_parlour('{Interaction "hum"}')
        parlour.set_variable("ada", "mood", "cross")
        self.assertRaises(extkit.Error, edited.restore, "{}")
        self.assertEqual(edited.restore(parlour.save()), ["the interaction `hum` is new"])
        self.assertEqual(edited.get_variable("ada", "mood"), "cross")
