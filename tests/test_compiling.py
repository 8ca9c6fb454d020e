import ast
import os
import subprocess
import sys

from beastmind.rules.machine_code import PACKAGE, compiled_sources


def test_no_compiled_file_takes_a_constant_from_a_file_that_the_cache_key_leaves_out():
    sources = compiled_sources()
    assert PACKAGE / "rules" / "dice.py" in sources
    for path in sources:
        tree = ast.parse(path.read_bytes())
        used = {
            name.id
            for function in ast.walk(tree)
            if isinstance(function, ast.FunctionDef) and function.col_offset == 0
            if any("cache" not in ast.unparse(mark) for mark in function.decorator_list)
            for name in ast.walk(function)
            if isinstance(name, ast.Name) and name.id.isupper()
        }
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom) and node.module.startswith("beastmind."):
                source = PACKAGE.parent / f"{node.module.replace('.', '/')}.py"
                assert source in sources or not used & {one.name for one in node.names}, path


def test_random_fights_stay_within_every_array(rules, tmp_path):
    """Compiled afresh with bounds checks, which also shows that a first run works."""
    program = f"""
import gymnasium, numpy, beastmind.systems
from beastmind.policies.scripts import Script
scripts = [script.name for script in Script]
env_id = beastmind.systems.SYSTEMS["{rules.name}"].env_id
env = gymnasium.make_vec(env_id, 256, team_size=(1, 12), opponent=scripts)
random, ended = numpy.random.default_rng(0), 0
masks = env.reset(seed=0)[1]["action_mask"]
while ended < 3000:
    *_, over, _, info = env.step(((1 + random.random(masks.shape)) * masks).argmax(axis=1))
    masks, ended = info["action_mask"], ended + over.sum()
"""
    variables = os.environ | {"NUMBA_BOUNDSCHECK": "1", "BEASTMIND_CACHE": str(tmp_path)}
    subprocess.run([sys.executable, "-c", program], env=variables, check=True)
    assert list(tmp_path.glob("compiled-*/*"))
    soak = [PACKAGE.parent / "benchmarks" / "soak.py", "--system", rules.name, "--fights", "3000"]
    assert b"3,000 fights" in subprocess.check_output([sys.executable, *soak], env=variables)
