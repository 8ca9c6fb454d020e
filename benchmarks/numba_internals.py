"""What each use of Numba's private internals buys, by switching it off.

Each variant compiles into a cache of its own, which takes about half a minute. Then all of them
take turns at the same work, so that a busy machine slows each alike. Times are CPU time.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from statistics import median

from numba.core.codegen import JITCodeLibrary
from numba.extending import register_jitable

from beastmind.jit import compiler, decorators, dispatchers, intrinsics, stores

ROUNDS = 20
STARTS = 5


def no_widening():
    del dispatchers.Rule.get_call_template


def no_bitcode():
    def compile_extra(self, function):
        self.state.flags.no_cpython_wrapper = False
        self.state.library = JITCodeLibrary(self.state.targetctx.codegen(), function.__qualname__)
        self.state.library.enable_object_caching()
        return compiler.KernelCompiler.compile_extra(self, function)

    compiler.RuleCompiler.compile_extra = compile_extra
    del stores.RuleStore._reduce, stores.RuleStore._rebuild, dispatchers.Rule.add_overload


def no_single_pass():
    del compiler._MachineCode._optimize_final_module


def no_unsigned_indices():
    compiler._UnsignedIndices.run_pass = lambda self, state: False


def allow_aliasing():
    del compiler.NoAliasCompiler.compile_extra


def all_passes():
    compiler.SKIPPED_PASSES.clear()
    compiler._ArgumentTypes = tuple


def load_runtime():
    load = stores.KernelStore.load_overload

    def load_overload(self, signature, context):
        context.refresh()
        return load(self, signature, context)

    stores.KernelStore.load_overload = load_overload


def count_references():
    load_runtime()
    dispatchers._OPTIONS["_nrt"] = True


def no_bit_iterator():
    @register_jitable(_nrt=False, forceinline=True)
    def generator(members):
        member = 0
        while members:
            if members & 1:
                yield member
            members, member = members >> 1, member + 1

    def replace(function):
        is_iterator = intrinsics._INTRINSICS[function.__name__][0] is intrinsics._set_bits
        return generator if is_iterator else intrinsic(function)

    intrinsic, decorators.intrinsic = decorators.intrinsic, replace


SWITCHES = {
    "nothing": lambda: None,
    "widening": no_widening,
    "bitcode": no_bitcode,
    "single-pass": no_single_pass,
    "unsigned": no_unsigned_indices,
    "passes": all_passes,
    "noalias": allow_aliasing,
    "skip-runtime": load_runtime,
    "no-refcounts": count_references,
    "bit-iterator": no_bit_iterator,
}


def work(variant, system):
    """Print the time to start, and then the time of each job once for every line of input."""
    for name in variant.split("+"):
        SWITCHES[name]()
    import gymnasium  # the rules must be imported after the switches

    from beastmind.agents.matches import play_match
    from beastmind.agents.roster import load_agent
    from beastmind.rules.core import Suite
    from beastmind.rules.fights import recipe_for
    from beastmind.rules.registry import SYSTEMS
    from beastmind.rules.ruleset import ruleset

    rules = ruleset(system)
    sources = [(rules.empty(), recipe_for(Suite.STANDARD, 3, 3))]
    env = gymnasium.make_vec(SYSTEMS[system].env_id, 128, opponent="random", team_size=3)

    def fights(name, count):
        agent = load_agent(name, rules)
        play_match(agent, agent, sources, count)

    def steps(count):
        info = env.reset(seed=0)[1]
        for _ in range(count):
            info = env.step(info["action_mask"].argmax(axis=1))[-1]

    fights("greedy", 2)
    steps(1)
    print(time.process_time(), flush=True)
    jobs = {
        "`greedy` fights": lambda: fights("greedy", 1500),
        "`make_vec` steps": lambda: steps(100),
        "`expert` fights": lambda: fights("expert", 10),
    }
    for _ in sys.stdin:
        times = {}
        for title, job in jobs.items():
            start = time.process_time()
            job()
            times[title] = time.process_time() - start
        print(json.dumps(times), flush=True)


def start_worker(variant, system, folder):
    """The process, and the seconds that it took to start."""
    worker = subprocess.Popen(
        [sys.executable, __file__, variant, "--system", system, "--worker"],
        env=os.environ | {"BEASTMIND_CACHE": f"{folder}/{variant}"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    return worker, float(worker.stdout.readline())


def compare(variants, system, folder):
    times = {variant: {"First compile": [], "Warm start": []} for variant in variants}
    workers = {}
    for title in ["First compile"] + ["Warm start"] * STARTS:
        for variant in variants:
            if variant in workers:
                workers[variant].communicate()
            workers[variant], seconds = start_worker(variant, system, folder)
            times[variant][title].append(seconds)
    for _ in range(ROUNDS):
        for variant, worker in workers.items():
            print(file=worker.stdin, flush=True)
            for title, seconds in json.loads(worker.stdout.readline()).items():
                times[variant].setdefault(title, []).append(seconds)
    base = times.pop("nothing")
    print("| Switched off |", " | ".join(base), "|\n" + "|---" * (len(base) + 1) + "|")
    for variant, own in times.items():
        ratios = [median(a / b for a, b in zip(own[key], base[key], strict=True)) for key in base]
        print(f"| {variant} |", " | ".join(f"{ratio - 1:+.0%}" for ratio in ratios), "|")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("variants", nargs="*", default=SWITCHES, help="join several with +")
    parser.add_argument("--system", default="arcana-beast")
    parser.add_argument("--worker", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.worker:
        work(options.variants[0], options.system)
        return
    with tempfile.TemporaryDirectory() as folder:
        compare([*dict.fromkeys(["nothing", *options.variants])], options.system, folder)


if __name__ == "__main__":
    main()
