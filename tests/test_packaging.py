import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PACKAGE = ROOT / "beastmind"
FILES = [path for path in PACKAGE.rglob("*") if path.is_file() and "__pycache__" not in path.parts]


def test_every_data_file_goes_into_the_wheel():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    packaged = {
        path
        for marker in PACKAGE.rglob("__init__.py")
        for pattern in settings["tool"]["setuptools"]["package-data"]["*"]
        for path in marker.parent.glob(pattern)
    }
    data = {path for path in FILES if path.suffix != ".py"}
    assert PACKAGE / "games/arkanthia/model/levels.json" in data
    assert data - packaged == set()


def test_every_file_name_also_works_on_windows_and_macos():
    assert len({str(path).lower() for path in FILES}) == len(FILES)
    for part in {part for path in FILES for part in path.relative_to(PACKAGE).parts}:
        assert re.fullmatch(r"[\w.-]+", part, re.ASCII)
        assert not re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", part.split(".")[0], re.I)


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
@pytest.mark.parametrize("version", ["3.10", "3.15"])
def test_make_names_the_python_that_it_needs_and_sets_nothing_up(tmp_path, version):
    for name in ("Makefile", "pyproject.toml", "requirements-dev.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "python").write_text(f"#!/bin/sh\necho {version}")
    (tmp_path / "python").chmod(0o755)
    command = ["make", "--no-print-directory", "play", "PYTHON=./python"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    (line,) = (result.stdout + result.stderr).splitlines()
    assert f"needs Python 3.11 to 3.14, and ./python is {version}." in line
    assert (result.returncode, (tmp_path / ".venv-play").exists()) == (2, False)
