import os
import subprocess
import sys

from beastmind.jit.sources import PACKAGE


def test_random_fights_stay_within_every_array(rules, tmp_path):
    """Compiled afresh with bounds checks, which also shows that a first run works."""
    program = f"""
import gymnasium, numpy, beastmind.rules.registry
from beastmind.policies.scripts import Script
scripts = [script.name for script in Script]
env_id = beastmind.rules.registry.SYSTEMS["{rules.name}"].env_id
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
