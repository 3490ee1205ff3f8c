import copy
import gc
import pickle
import unittest
from pathlib import Path

from support import SAMPLES, scratch_folder

import extkit


class NodeTest(unittest.TestCase):
    def test_nodes_are_indexed_and_iterated(self):
        soldier = extkit.read_file(SAMPLES / "human.ext")
        run = soldier["chassis"]["run"]
        speed, animation, turn = run["walk"].values  # 4.8, 4.5, 360
        speeds = {row.text: row.value for row in run}  # {"Sneak": 3.2, "Spot": 4.2, ...}
        sprints = soldier.query("chassis[foot]/*/fast")  # Three nodes.
        place = run["walk"][0].location  # Its file, line, column and length.

        self.assertEqual((speed, animation, turn), (4.8, 4.5, 360))
        self.assertEqual((len(speeds), speeds["Spot"]), (7, 4.2))
        self.assertEqual([row.value for row in sprints], [17.1, 3.6, 3.3])
        self.assertEqual(place, extkit.Location(SAMPLES / "human.ext", 12, 11, 3))

    def test_a_block_is_a_sequence_of_its_items(self):
        block = extkit.read_text('{a "x y" {b} word {## off} (* 2 1.5) 76561198000000001 {b 2}}')["A"]
        self.assertEqual([item.kind for item in block], ["string", "block", "word", "real", "integer", "block"])
        self.assertEqual(block.values, ["x y", "word", 3.0, 76561198000000001])
        self.assertEqual((len(block), block[-1], hash(block[-1])), (6, block["b"], hash(block["b"])))
        self.assertTrue(block[1])
        self.assertIn("b", block)
        self.assertIsNone(block.get("off"))

    def test_long_texts_and_lists_come_whole(self):
        document = extkit.read_text(f'{{a "{"я" * 600}"}}' + "{b}" * 200)
        self.assertEqual(document["a"].value, "я" * 600)
        self.assertEqual(len(document.query("b")), 200)

    def test_windows_1251_is_read_as_text(self):
        self.assertEqual(extkit.read_text('{name "Иван"}'.encode("cp1251"))["name"].value, "Иван")

    def test_a_failed_lookup_names_its_place(self):
        document = extkit.read_text("{a}\n{b {c}}")
        with self.assertRaisesRegex(KeyError, "<text>:2:.*`b` has no block `d`"):
            document["b"]["d"]
        with self.assertRaisesRegex(IndexError, "`b` has no item 1"):
            document["b"][1]
        with self.assertRaisesRegex(ValueError, "`a` has no value"):
            _ = document["a"].value
        with self.assertRaises(extkit.Error):
            document.query("a[")
        with self.assertRaisesRegex(ValueError, "null character"):
            document.get("a\0b")

    def test_a_node_keeps_its_document_alive(self):
        node = copy.copy(extkit.read_text("{a {b 7}}")["a"])
        gc.collect()
        others = [extkit.read_text("{x {y 1}}") for _ in range(20)]
        self.assertEqual((node["b"].value, others[0]["x"]["y"].value), (7, 1))
        with self.assertRaises(TypeError):
            copy.deepcopy(node)

    def test_a_document_is_freed_with_its_last_node(self):
        node = extkit.read_text("{a}")["a"]
        free, freed = node._document._free, []
        node._document._free = lambda pointer: freed.append(free(pointer))
        del node
        self.assertEqual(len(freed), 1)


class FindingTest(unittest.TestCase):
    def test_an_exception_carries_findings(self):
        path = scratch_folder(self) / "a.ext"
        path.write_text("{mass 3}\n{open")
        with self.assertRaisesRegex(extkit.Error, r"a\.ext:2:1: error: .*\[unclosed-block\]") as caught:
            extkit.read_file(path)
        (finding,) = caught.exception.findings
        self.assertEqual((finding.severity, finding.location.file, finding.location.line), ("error", path, 2))
        self.assertEqual(pickle.loads(pickle.dumps(caught.exception)).findings, (finding,))

        document = extkit.read_file(path, strict=False)
        self.assertEqual((document.ok, document.findings, document["mass"].value), (False, (finding,), 3))

    def test_check_reports_and_does_not_raise(self):
        mod = SAMPLES / "broken-mod"
        lines = []
        report = extkit.check(mod, standalone=True)
        for finding in report:
            lines.append(f"{finding.location}: {finding.message} [{finding.rule}]")

        self.assertEqual((report.ok, report.files), (False, 1))
        self.assertRegex(lines[0], r"sniper\.def:6:3: `legs` needs the argument `top` \[unfilled-placeholder\]")
        self.assertEqual(report.findings[0].notes[0].message, "`%top` is used here")
        self.assertIn("texts", extkit.check(SAMPLES / "jobs/mod", bases=[SAMPLES / "jobs/game"]).skipped)

    def test_wrong_arguments_are_refused(self):
        missing = scratch_folder(self) / "missing"
        self.assertRaises(FileNotFoundError, extkit.read_file, missing)
        self.assertRaises(FileNotFoundError, extkit.Workspace, SAMPLES / "mod", bases=[missing])
        self.assertRaises(TypeError, extkit.Workspace, SAMPLES / "mod", bases="game")
        self.assertRaisesRegex(ValueError, "no game 'cta'", extkit.Workspace, SAMPLES / "mod", game="cta")
        self.assertRaises(TypeError, extkit.read_text, 5)


class WorkspaceTest(unittest.TestCase):
    def test_the_index_spans_the_layers(self):
        folder, game = SAMPLES / "jobs/mod", SAMPLES / "jobs/game"
        mod = extkit.Workspace(folder, bases=[game])
        truck = mod.read("res:/entity/truck/truck.def")
        entities = mod.declared_names("entity")
        (rover,) = mod.find_name("rover", "entity")
        users = {use.location.file.name for use in rover.uses}

        self.assertTrue(truck[0].location.file.is_relative_to(game))
        self.assertEqual(entities, ["rover", "rover_x", "truck", "van"])
        self.assertEqual(users, {"0.mi", "vehicles.set"})
        self.assertEqual(rover.declarations[0].file, folder / "resource/entity/rover/rover.def")
        self.assertIn("item", mod.name_kinds())
        self.assertRaisesRegex(extkit.Error, "did you mean `entity`", mod.declared_names, "entyti")

    def test_flags_switch_text_on(self):
        scout = SAMPLES / "mod/resource/entity/scout/scout.def"
        self.assertEqual(len(extkit.read_file(scout).query("*/chassis")), 1)
        self.assertEqual(len(extkit.read_file(scout, flags=["mp"]).query("*/chassis")), 2)

    def test_files_in_memory_are_read_checked_and_changed(self):
        mod = extkit.Workspace({"set/a.set": '(include "b.inc")', "set/b.inc": b"{mass 3}"}, standalone=True)
        self.assertEqual([mod.read(file)["mass"].value for file in mod.files()], [3, 3])
        self.assertEqual((mod.check().ok, mod.findings), (True, ()))
        mod.set_text(Path("res:/set/b.inc"), "{mass")
        self.assertEqual([finding.rule for finding in mod.check()], ["unclosed-block"])
        mod.reload("res:/set/b.inc")
        self.assertTrue(mod.check().ok)
        self.assertRaisesRegex(extkit.Error, "is not a path", extkit.Workspace, {"/a.set": ""})


class FormatTest(unittest.TestCase):
    def test_text_and_bytes_are_laid_out(self):
        self.assertEqual(extkit.format_text("{a   1}", brackets="angle"), "<a 1>\n")
        self.assertEqual(extkit.format_text('{a   "Я"}\r\n'.encode("cp1251")), '{a "Я"}\r\n'.encode("cp1251"))
        self.assertEqual(extkit.format_text(""), "")

    def test_a_syntax_error_is_refused(self):
        with self.assertRaises(extkit.Error) as caught:
            extkit.format_text("{a")
        self.assertEqual(caught.exception.findings[0].rule, "unclosed-block")
