import re
import tomllib
from pathlib import Path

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
    assert PACKAGE / "agents/models/levels.json" in data
    assert data - packaged == set()


def test_every_file_name_also_works_on_windows_and_macos():
    assert len({str(path).lower() for path in FILES}) == len(FILES)
    for part in {part for path in FILES for part in path.relative_to(PACKAGE).parts}:
        assert re.fullmatch(r"[\w.-]+", part, re.ASCII)
        assert not re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", part.split(".")[0], re.I)
