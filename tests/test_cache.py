"""The compile cache, under a small copy of the package that holds one kernel and one rule."""

import ast
import os
import shutil
import subprocess
import sys
import time

import pytest

from beastmind.jit.cache import Cache
from beastmind.jit.sources import PACKAGE, sources_of

RULE = """
from beastmind.jit.decorators import compiled
@compiled
def bonus(stage: int) -> int:
    return stage + {}
"""
KERNEL = """
from beastmind.jit.decorators import kernel
from beastmind.rules.rule import bonus
@kernel
def damage(stage):
    return 2 * bonus(stage)
"""
PROGRAM = """
from beastmind.rules.tiny import bonus, damage
{}
print(damage(3), *[f.__name__ for f in (damage, bonus) if f.stats.cache_misses])
"""
COMPILED, LOADED = "8 damage bonus", "8"


class Install:
    def __init__(self, folder):
        self.folder, self.cache = folder / "install", folder / "cache"
        self.rules = self.folder / "beastmind" / "rules"
        self.rules.mkdir(parents=True)
        shutil.copytree(PACKAGE / "jit", self.rules.parent / "jit")
        (self.rules.parent / "__init__.py").touch()
        (self.rules / "rule.py").write_text(RULE.format(1))
        (self.rules / "tiny.py").write_text(KERNEL)

    def start(self, first=""):
        return subprocess.Popen(
            [sys.executable, "-B", "-c", PROGRAM.format(first)],
            cwd=self.folder,
            env=os.environ | {"BEASTMIND_CACHE": str(self.cache)},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )

    def run(self, first=""):
        """The result, and what had to be compiled."""
        return self.start(first).communicate()[0].strip()


@pytest.fixture
def install(tmp_path):
    return Install(tmp_path)


def test_it_survives_two_first_runs_at_once_then_damage_then_an_upgrade(install):
    installed = set(install.folder.rglob("*"))
    for process in [install.start(), install.start()]:
        assert process.communicate()[0].split()[0] == "8"
    assert install.run() == LOADED
    assert set(install.folder.rglob("*")) == installed  # so the install may be read-only

    _, kernel = sorted(install.cache.glob("*/*"), key=lambda path: path.stat().st_size)
    kernel.write_bytes(kernel.read_bytes()[:-2000] + bytes(2000))
    assert install.run() == "8 damage"

    (install.rules / "rule.py").write_text(RULE.format(2))  # the kernel's own file is as it was
    assert install.run() == "10 damage bonus"
    (install.rules / "rule.py").write_text(RULE.format(1))
    assert install.run() == LOADED


def test_an_edit_to_a_file_with_no_compiled_code_of_its_own_is_noticed(install):
    (install.rules / "rule.py").write_text("from .numbers import BONUS" + RULE.format("BONUS"))
    for bonus, result in ((1, COMPILED), (2, "10 damage bonus")):
        (install.rules / "numbers.py").write_text(f"BONUS = {bonus}")
        assert install.run() == result


def test_nothing_is_kept_from_a_process_that_was_upgraded_under_its_feet(install):
    assert install.run("import os; os.utime('beastmind/rules/rule.py', (0, 0))") == COMPILED
    assert not list(install.cache.glob("*/*"))


SHARED_KERNEL = """
from beastmind.jit.decorators import per_game, per_game_kernel
@per_game
def score(state):
    return 0
@per_game_kernel
def play(states):
    return score(states[0])
"""
GAME = """
import numpy
from {} import BONUS
from beastmind.jit.decorators import implements
from beastmind.jit.records import Int32, Record, dtype_of
from beastmind.rules import shared
class State(Record):
    hp: Int32
@implements(shared.score, dtype_of(State))
def score(state):
    return state.hp + BONUS
def play():
    result = shared.play(numpy.zeros(1, dtype_of(State)))
    print(result, *["compiled" for _ in score.stats.cache_misses])
"""


def test_games_with_one_layout_share_no_code_and_an_edit_recompiles_only_its_game(install):
    files = {
        "beastmind/rules/shared.py": SHARED_KERNEL,
        "beastmind/games/ours/game.py": GAME.format(".numbers"),
        "beastmind/games/ours/numbers.py": "BONUS = 1",
        "plugin/game.py": GAME.format(".numbers"),
        "plugin/numbers.py": "BONUS = 2",
        "script.py": GAME.format("beside"),
        "beside.py": "BONUS = 3",
    }

    def play(edits):
        for name, text in edits.items():
            (install.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (install.folder / name).write_text(text)
        games = "import beastmind.games.ours.game as a, plugin.game as b, script as c"
        return install.run(f"{games}; a.play(); b.play(); c.play(); exit()").splitlines()

    assert play(files) == ["1 compiled", "2 compiled", "3 compiled"]
    assert play({"plugin/numbers.py": "BONUS = 4"}) == ["1", "4 compiled", "3"]
    edits = {"beastmind/games/ours/numbers.py": "BONUS = 5", "beside.py": "BONUS = 6"}
    assert play(edits) == ["5 compiled", "4", "6 compiled"]
    edits = {"beastmind/rules/shared.py": SHARED_KERNEL.replace("return score", "return -score")}
    assert play(edits) == ["-5 compiled", "-4 compiled", "-6 compiled"]


def test_code_with_no_file_is_never_kept(install):
    (install.rules / "shared.py").write_text(SHARED_KERNEL)
    for bonus in (1, 2):
        typed = GAME.replace("from {} import BONUS", f"BONUS = {bonus}")
        assert install.run(f"{typed}play(); exit()") == f"{bonus} compiled"


def test_a_module_that_is_run_with_dash_m_depends_on_its_package(install):
    (install.rules / "shared.py").write_text(SHARED_KERNEL)
    (package := install.folder / "plugin").mkdir()
    (package / "game.py").write_text(GAME.format(".numbers") + "play()")
    run = "import runpy; runpy.run_module('plugin.game', run_name='__main__', alter_sys=True)"
    for bonus, shown in ((1, "1 compiled"), (1, "1"), (2, "2 compiled")):
        (package / "numbers.py").write_text(f"BONUS = {bonus}")
        assert install.run(f"{run}; exit()") == shown


def test_code_that_is_not_in_its_modules_file_is_never_kept(install):
    (install.rules / "shared.py").write_text(SHARED_KERNEL)
    (install.folder / "host.py").touch()
    for bonus in (1, 2):
        typed = GAME.replace("from {} import BONUS", f"BONUS = {bonus}") + "play(); exit()"
        assert install.run(f"import host; exec({typed!r}, vars(host))") == f"{bonus} compiled"


def test_a_stub_cannot_be_supplied_twice_for_one_record_class(install):
    (install.rules / "shared.py").write_text(SHARED_KERNEL)
    game = GAME.replace("from {} import BONUS", "BONUS = 1")
    again = "implements(shared.score, dtype_of(State))(lambda state: 0)"
    assert "score is supplied twice" in install.run(game + again)


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.ImportFrom):
            yield from (node.module, *(f"{node.module}.{alias.name}" for alias in node.names))


def test_the_key_covers_every_file_that_compiled_code_is_in_or_imports():
    files = {
        ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts): file
        for file in PACKAGE.rglob("*.py")
    }
    imports = {module: files.keys() & imported_by(file) for module, file in files.items()}
    compiling = [module for module in files if "beastmind.jit.decorators" in imports[module]]
    assert len(compiling) > 50
    for module in compiling:
        reached = {module}
        while more := set().union(*(imports[one] for one in reached)) - reached:
            reached |= more
        covered = {*sources_of(module).modified, *sources_of("beastmind").modified}
        assert {files[one] for one in reached} <= covered, module


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("BEASTMIND_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_folder_that_cannot_be_written_is_no_error(root):
    root.write_text("a file, since permissions do not bind an administrator")
    cache = Cache("0" * 16)
    cache.write("key", b"code")
    assert (cache.writable, cache.read("key")) == (False, None)


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda kept: kept[:-1], lambda kept: kept.replace(b"code", b"coda")]
)
def test_a_damaged_entry_is_missing_until_it_is_written_again(root, damage):
    cache = Cache("0" * 16)
    cache.write("key", b"code")
    (entry,) = cache.folder.iterdir()
    entry.write_bytes(damage(entry.read_bytes()))
    assert cache.read("key") is None
    cache.write("key", b"code")
    assert cache.read("key") == b"code"


def test_only_our_own_long_unused_folders_are_removed(root):
    old, recent, mine = (Cache(digit * 16).folder for digit in "abc")
    (theirs := root / "compiled-notes").mkdir()
    for folder, days in {old: 31, recent: 29, mine: 99, theirs: 99}.items():
        (folder / "entry").touch()
        os.utime(folder, (time.time() - days * 24 * 3600,) * 2)
    Cache("c" * 16)
    assert {entry.parent for entry in root.glob("*/entry")} == {recent, mine, theirs}
