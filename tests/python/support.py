"""What the tests of the Python package share."""

import shutil
import tempfile
from pathlib import Path

TOP = Path(__file__).resolve().parents[2]
SAMPLES = TOP / "samples"


def scratch_folder(test):
    folder = tempfile.TemporaryDirectory(prefix="мой мод ")
    test.addCleanup(folder.cleanup)
    return Path(folder.name)


def copy_of(test, sample):
    source = SAMPLES / sample
    copy = shutil.copytree if source.is_dir() else shutil.copyfile
    return copy(source, scratch_folder(test) / source.name)
