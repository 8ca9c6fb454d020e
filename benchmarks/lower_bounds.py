"""Install the oldest version of each dependency that pyproject.toml allows, and run the tests.

Arguments that it does not know go to pytest.
"""

import argparse
import os
import re
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

ROOT = Path(__file__).parent.parent
TEST_TOOLS = ["hypothesis", "icepool", "jsonschema", "pexpect", "pytest", "pytest-xdist"]


def oldest():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    bounds = (re.match(r"([\w.-]+)>=([\d.]+)", one) for group in groups for one in group)
    return ["==".join(bound.groups()) for bound in bounds]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--venv", type=Path, default=ROOT / ".venv-oldest")
    options, for_pytest = parser.parse_known_args()
    python = options.venv.absolute() / ("Scripts" if os.name == "nt" else "bin") / "python"
    if not options.venv.exists():
        venv.create(options.venv, with_pip=True)
    print(*oldest(), flush=True)
    install = ["install", "--quiet", *oldest(), *TEST_TOOLS]
    variables = os.environ | {"PYTHONPATH": str(ROOT.absolute())}
    for command in (["pip", *install], ["pip", "check"], ["pytest", *for_pytest]):
        if status := subprocess.call([python, "-m", *command], cwd=ROOT, env=variables):
            sys.exit(status)


if __name__ == "__main__":
    main()
