"""The package and extkit.h say the same."""

import ctypes
import re
import runpy
import unittest
from pathlib import Path

from support import TOP

import extkit
from extkit import _c

PACKAGE = Path(extkit.__file__).parent
HEADER = (TOP / "include/extkit/extkit.h").read_text(encoding="utf-8")
generate = runpy.run_path(str(TOP / "tools/python/bindings.py"))["generate"]

# The package does the work of these in another way.
NOT_WRAPPED = {"extkit_findings_ok", "extkit_read_file"}


def words_of_wrappers():
    files = [file for file in PACKAGE.glob("*.py") if file.name != "_c.py"]
    return {word for file in files for word in re.findall(r"\w+", file.read_text(encoding="utf-8"))}


class DriftTest(unittest.TestCase):
    def test_the_declarations_are_those_of_the_header(self):
        declarations = (PACKAGE / "_c.py").read_text(encoding="utf-8")
        self.assertEqual(declarations, generate(HEADER), "run tools/python/bindings.py")

    def test_each_function_is_wrapped(self):
        functions = set(re.findall(r"^EXTKIT_API [^(]*?(\w+)\(", HEADER, re.MULTILINE))
        self.assertEqual(functions, set(_c.FUNCTIONS))
        self.assertEqual(functions - words_of_wrappers(), NOT_WRAPPED)

    def test_each_field_is_named_by_a_wrapper(self):
        structs = [each for each in vars(_c).values() if isinstance(each, type) and issubclass(each, ctypes.Structure)]
        fields = {name for struct in structs for name, _ in getattr(struct, "_fields_", ())}
        self.assertIn("rate", fields)
        self.assertEqual(fields - words_of_wrappers(), set())

    def test_a_change_to_the_header_is_noticed(self):
        changes = {"double slowdown;": "int32_t slowdown;", "uint64_t seed": "uint32_t seed", "_SWIM }": "_FLY }"}
        for old, new in changes.items():
            with self.subTest(old):
                self.assertNotEqual(generate(HEADER.replace(old, new)), generate(HEADER))
        with self.assertRaisesRegex(ValueError, "float"):
            generate(HEADER.replace("double slowdown;", "float slowdown;"))

    def test_the_version_is_that_of_the_project(self):
        self.assertIn(f"project(extkit VERSION {extkit.__version__} ", (TOP / "CMakeLists.txt").read_text())

    def test_all_that_is_public_is_documented(self):
        manual = (TOP / "docs/python.md").read_text(encoding="utf-8")
        for name in extkit.__all__:
            thing = getattr(extkit, name)
            members = vars(thing).items() if isinstance(thing, type) else ()
            methods = [each for key, each in members if key[0] != "_" and (callable(each) or type(each) is property)]
            with self.subTest(name):
                self.assertRegex(manual, rf"\b{name}\b")
                self.assertTrue(all(each.__doc__ for each in [thing, *methods]))
