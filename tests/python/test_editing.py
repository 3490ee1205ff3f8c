import unittest

from support import copy_of, scratch_folder

import extkit


class EditTest(unittest.TestCase):
    def file_with(self, contents):
        path = scratch_folder(self) / "a.ext"
        path.write_bytes(contents)
        return path

    def test_edits_keep_every_other_byte(self):
        path = self.file_with('; Ёж\r\n{a\r\n  {b   1 "x"}\r\n  {c}\r\n  {d}\r\n}\r\n'.encode("cp1251"))
        with extkit.edit(path) as file:
            nodes = file.read()["a"]
            file.insert("a/b", '{name "Уж"}', "before")
            file.set(nodes["b"][1], "y} {z")
            file.replace(nodes["c"], "{e 2}")
            file.remove("a/d")
            self.assertIn("+  {e 2}", file.session.diff())
        expected = '; Ёж\r\n{a\r\n  {name "Уж"}\r\n  {b   1 "y} {z"}\r\n  {e 2}\r\n}\r\n'
        self.assertEqual(path.read_bytes(), expected.encode("cp1251"))

    def test_an_exception_in_the_block_writes_nothing(self):
        path = self.file_with(b"{a 1}")
        with self.assertRaises(extkit.Error) as caught, extkit.edit(path) as file:
            file.set("a", 2)
            file.remove("b")
        self.assertEqual(caught.exception.findings[0].rule, "no-match")
        self.assertEqual(path.read_bytes(), b"{a 1}")

    def test_a_long_id_is_not_rounded(self):
        path = self.file_with(b"{a 1}")
        with extkit.edit(path) as file:
            self.assertRaisesRegex(ValueError, "lose digits", file.set, "a", 76561198000000001)
            file.set("a", 3_000_000_001)
        self.assertEqual(path.read_bytes(), b"{a 3000000001}")

    def test_a_new_error_is_refused(self):
        text = b'{Machine "m" {State "a" {On "go" {To "b"}}} {State "b"}}'
        path = self.file_with(text)
        with self.assertRaisesRegex(extkit.Error, "unknown-state"), extkit.edit(path) as file:
            file.remove("machine/state[b]")
            self.assertIn("unknown-state", [finding.rule for finding in file.session.check()])
        self.assertEqual(path.read_bytes(), text)

    def test_a_new_warning_is_issued_at_the_callers_line(self):
        path = copy_of(self, "human.ext")
        with self.assertWarns(extkit.EditWarning) as caught, extkit.edit(path) as file:
            file.set("chassis[foot]/injured", 2)
        self.assertEqual((caught.warning.finding.rule, caught.filename), ("injured-out-of-range", __file__))
        self.assertEqual(extkit.read_file(path)["chassis"]["injured"].value, 2)

    def test_a_file_that_changed_meanwhile_is_not_overwritten(self):
        path = self.file_with(b"{a 1}")
        with self.assertRaises(extkit.Error), extkit.edit(path) as file:
            file.set("a", 2)
            path.write_bytes(b"{a 3}")
        self.assertEqual(path.read_bytes(), b"{a 3}")

    def test_several_files_are_written_together(self):
        mod = extkit.Workspace(copy_of(self, "guns"))
        guns = ["res:/set/stuff/gun/40mm_wasp", "res:/set/stuff/gun/90mm_ox"]
        session = mod.edit()
        for path in guns:
            session.file(path).insert("from", "{mass 900}")
        preview = session.diff()
        new_warnings = session.commit()

        self.assertEqual((preview.count("+\t{mass 900}"), new_warnings), (2, ()))
        self.assertEqual([mod.read(path)["from"]["mass"].value for path in guns], [900, 900])

    def test_the_workspace_sees_a_shared_edit(self):
        mod = extkit.Workspace(copy_of(self, "mod"))
        scout = "res:/entity/scout/scout.def"
        self.assertEqual(mod.read(scout)[0]["props"].value, "flesh")
        self.assertRaises(extkit.Error, mod.edit().file(scout).set, "*/props", "steel")
        with mod.edit(shared=True) as session:
            session.file(scout).set("*/props", "steel")
        self.assertEqual(mod.read("res:/entity/porter/porter.def")[0]["props"].value, "steel")

    def test_a_file_of_the_game_is_copied_into_the_mod(self):
        folder, game = copy_of(self, "jobs/mod"), copy_of(self, "jobs/game")
        mod = extkit.Workspace(folder, bases=[game])
        van = "res:/entity/van/van.def"
        with mod.edit(into=folder) as session:
            session.file(van).insert("actor", "{mass 900}")
        self.assertEqual(mod.read(van)["actor"]["mass"].location.file, folder / "resource/entity/van/van.def")
        self.assertNotIn("900", (game / "resource/entity/van/van.def").read_text())
