import os
import subprocess
import sys
import unittest

from support import SAMPLES, copy_of

import extkit


def run(*arguments):
    environment = {**os.environ, "PYTHONUTF8": "1"}
    return subprocess.run([sys.executable, *arguments], capture_output=True, encoding="utf-8", env=environment)


class SampleTest(unittest.TestCase):
    def output_of(self, sample, *arguments):
        result = run(SAMPLES / "python" / sample, *arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_the_walk_is_tuned(self):
        path = copy_of(self, "human.ext")
        self.assertAlmostEqual(float(self.output_of("tune_walk.py", path)), 4.8 / 4.5)
        chassis = extkit.read_file(path)["chassis"]
        self.assertEqual((chassis["run"]["walk"].values, chassis["injured"].value), ([6, 1.8, 400], 0.5))
        self.assertNotIn("swim", chassis)

    def test_guns_are_tabulated(self):
        rows = ["gun,calibre,speed,range,rechargeTime", "40mm_wasp,40,395.0,100 120,3.5", "90mm_ox,90,320.0,150 180,6"]
        self.assertEqual(self.output_of("gun_table.py", SAMPLES / "guns").splitlines(), rows)

    def test_a_family_is_generated(self):
        template = copy_of(self, "human.ext")
        self.assertIn("human_heavy.ext", self.output_of("unit_family.py", template, "--diff"))
        self.assertEqual(list(template.parent.iterdir()), [template])
        for _ in range(2):
            self.output_of("unit_family.py", template)
            units = map(extkit.read_file, sorted(template.parent.iterdir()))
            self.assertEqual([unit.locomotion().motion("walk").speed for unit in units], [4.8, 4.08, 5.52, 2.88])

    @unittest.skipIf("EXTKIT_LIBRARY" in os.environ, "only a wheel holds the program")
    def test_the_program_runs_and_gives_its_status(self):
        result = run("-m", "extkit", "check", SAMPLES / "broken-mod", "--standalone")
        self.assertEqual(result.returncode, 1)
        self.assertIn("unfilled-placeholder", result.stdout)
