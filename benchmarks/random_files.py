"""Each game's generator of random home-made encounter files, which its tests also use."""

import sys
from importlib import import_module
from pathlib import Path

ROOT = Path(__file__).parent.parent


def file_generator(rules):
    """A function from a `random.Random` to a file's data. None for a plug-in."""
    if not (ROOT / "tests" / rules.folder.name / "home_made.py").exists():
        return None
    sys.path.append(str(ROOT))
    return import_module(f"tests.{rules.folder.name}.home_made").random_encounter
