"""The setuptools commands that put the library and the program into the wheel.

They build both with CMake, unless EXTKIT_BUILD_DIR names a finished build, which may be one for Windows.
"""

from __future__ import annotations

import os
import re
import shutil
import subprocess
import sysconfig
from pathlib import Path

from setuptools.command.build_py import build_py
from setuptools.errors import SetupError

try:
    from setuptools.command.bdist_wheel import bdist_wheel
except ImportError:  # Before setuptools 70.1.
    from wheel.bdist_wheel import bdist_wheel

TOP = Path(__file__).resolve().parents[2]
VERSION = re.findall(r"project\(extkit VERSION (\S+)", (TOP / "CMakeLists.txt").read_text(encoding="utf-8"))[0]
GIVEN_BUILD = os.environ.get("EXTKIT_BUILD_DIR")
BUILD = Path(GIVEN_BUILD).resolve() if GIVEN_BUILD else TOP / "build-python"

# The binaries hold the code of these Debian packages, so their licences go with them.
PACKAGES_INSIDE = ["tao-pegtl-dev", "libcli11-dev", "libfmt-dev", "libfast-float-dev", "nlohmann-json3-dev"]
PACKAGES_INSIDE_ON_WINDOWS = ["zlib1g-dev", "mingw-w64-common"]


def run(*command: str | Path) -> None:
    subprocess.run([str(word) for word in command], check=True)


def compile_binaries() -> None:
    if not shutil.which("cmake"):
        raise SetupError("building extkit needs CMake 3.21 or later and a C++20 compiler; see docs/installing.md")
    jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL") or str(os.cpu_count() or 1)
    run("cmake", "-S", TOP, "-B", BUILD, "-DCMAKE_BUILD_TYPE=Release", "-DEXTKIT_BUILD_TESTS=OFF")
    run("cmake", "--build", BUILD, "--config", "Release", "--parallel", jobs, "--target", "extkit", "extkit_c")


def find_binary(folder: Path, *names: str) -> Path:
    # Visual Studio has a subfolder for each configuration.
    for path in (parent / name for parent in (folder, folder / "Release") for name in names):
        if path.is_file():
            return path
    raise SetupError(f"{folder} has no {' or '.join(names)}; build the targets extkit and extkit_c first")


def strip(binary: Path) -> None:
    """Uses the build's own tool, since a cross build needs another than the system's."""
    cache = (BUILD / "CMakeCache.txt").read_text(encoding="utf-8")
    for tool in re.findall(r"^CMAKE_STRIP:\w+=(.+)$", cache, re.MULTILINE):
        if shutil.which(tool):
            run(tool, "-x", binary)


def bundle_fmt(binaries: list[Path], folder: Path) -> None:
    """Few systems have fmt in the version that was linked. Without patchelf the wheel needs the system's."""
    if not shutil.which("patchelf"):
        return
    needed = subprocess.run(["ldd", binaries[0]], check=False, capture_output=True, text=True).stdout
    for name, path in re.findall(r"(libfmt\.\S+) => (/.+) \(", needed):
        shutil.copyfile(path, folder / name)
        for binary in binaries:
            run("patchelf", "--set-rpath", "$ORIGIN", binary)


def copy_licences(packages: list[str], folder: Path) -> None:
    folder.mkdir()
    for package in packages:
        notice = Path("/usr/share/doc", package, "copyright")
        if notice.is_file():
            shutil.copyfile(notice, folder / f"{package.removesuffix('-dev')}.txt")


class BuildPackage(build_py):
    """Adds the folder `extkit/native`."""

    def run(self) -> None:
        if self.editable_mode:
            raise SetupError("extkit has no editable install; see `The Python package` in docs/development.md")
        if not GIVEN_BUILD:
            compile_binaries()
        program = find_binary(BUILD, "extkit.exe", "extkit")
        library = find_binary(BUILD / "src/c_api", "extkit_c.dll", "libextkit_c.so", "libextkit_c.dylib")

        # The last wheel may have been for another system.
        package = Path(self.build_lib, "extkit")
        shutil.rmtree(package, ignore_errors=True)
        super().run()
        native = package / "native"
        native.mkdir()
        binaries = [Path(shutil.copy(binary, native)) for binary in (library, program)]
        for binary in binaries:
            strip(binary)
        if library.suffix == ".so":
            bundle_fmt(binaries, native)
        more = PACKAGES_INSIDE_ON_WINDOWS if library.suffix == ".dll" else []
        copy_licences(PACKAGES_INSIDE + more, native / "licences")


class BuildWheel(bdist_wheel):
    """Tags the wheel for one system and every Python, since it uses no Python ABI."""

    def get_tag(self) -> tuple[str, str, str]:
        platform = re.sub(r"[-.]", "_", sysconfig.get_platform())
        is_cross_build = os.name != "nt" and (BUILD / "extkit.exe").is_file()
        return "py3", "none", "win_amd64" if is_cross_build else platform
