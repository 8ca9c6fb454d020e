"""Finding games through entry points, with plug-ins that are broken, clash, or get in the way."""

import os
import subprocess
import sys

import pytest

import beastmind
from beastmind.errors import InputError
from beastmind.rules.ruleset import ruleset

PLAIN_GAME = """
from beastmind.games.arkanthia.game import Arkanthia
class Mine(Arkanthia):
    name = "mine"
GAME = Mine()
"""
ATTEMPT = """
import beastmind
from beastmind.rules.ruleset import ruleset
def attempt(name):
    try:
        print(type(ruleset(name)).__name__)
    except beastmind.InputError as error:
        print(error)
"""


def install(folder, package, source, **entry_points):
    """Write what pip would: a package, and metadata that declares its games."""
    (folder / package).mkdir()
    (folder / package / "__init__.py").write_text(source)
    metadata = folder / f"{package}-1.0.dist-info"
    metadata.mkdir()
    (metadata / "METADATA").write_text(f"Name: {package}\nVersion: 1.0\n")
    lines = (f"{name} = {reference}\n" for name, reference in entry_points.items())
    (metadata / "entry_points.txt").write_text("[beastmind.games]\n" + "".join(lines))


def python(folder, program):
    path = os.pathsep.join([str(folder), *sys.path])
    result = subprocess.run(
        [sys.executable, "-c", ATTEMPT + program],
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stderr
    return result


def test_importing_registers_every_environment_and_loads_no_game(tmp_path):
    install(tmp_path, "mine", "raise SystemExit('imported')", mine="mine.game:GAME")
    program = """
import sys, gymnasium, beastmind
assert {"beastmind/Mine-v0", "beastmind/ArcanaBeastAdventure-v0"} <= set(gymnasium.registry)
heavy = ("beastmind.games", "numba", "pydantic")
assert not [name for name in sys.modules if name.startswith(heavy)]
from beastmind.rules.ruleset import ruleset
ruleset("arkanthia")
print({name.split(".")[2] for name in sys.modules if name.startswith("beastmind.games.")})
assert "beastmind.games.arkanthia.adventure_rules" not in sys.modules
"""
    variables = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])}
    printed = subprocess.check_output([sys.executable, "-c", program], env=variables, text=True)
    assert printed.strip() == "{'arkanthia'}"


def test_a_broken_or_clashing_plugin_is_explained_and_harms_no_other_game(tmp_path):
    install(tmp_path, "crashes", "1 / 0", crashes="crashes:GAME", absent="nowhere.game:GAME")
    install(tmp_path, "mine", PLAIN_GAME, mine="mine:GAME", klass="mine:Mine", other="mine:GAME")
    install(tmp_path, "first", "", twice="first:GAME", Arkanthia="first:GAME")
    install(tmp_path, "second", "", Twice="second:GAME")
    names = ["crashes", "absent", "klass", "other", "twice", "mine", "arkanthia"]
    result = python(tmp_path, f"for name in {names}: attempt(name)")
    crashes, absent, klass, other, twice, *working = result.stdout.splitlines()
    assert crashes.startswith("cannot load the game crashes from crashes:GAME: ZeroDivisionError")
    assert "No module named 'nowhere'" in absent
    assert "not an instance of a beastmind.Game subclass" in klass
    assert 'its name must be "other"' in other
    assert "first:GAME" in twice and "second:GAME" in twice and "Keep only one" in twice
    assert working == ["Mine", "Arkanthia"]
    assert "arkanthia is a built-in game, so the plug-in first:GAME is ignored" in result.stderr


def test_a_plugin_changes_no_file_and_shadows_no_built_in_name(tmp_path):
    """It is first in the alphabet, and importing it would end the process."""
    install(tmp_path, "aaa", "raise SystemExit('imported')", aaa="aaa:GAME")
    for name in ("encounters/Ford", "encounters/salt_road", "adventures/wolves", "encounters/own"):
        path = tmp_path / "aaa" / "content" / f"{name}.yaml"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("system: aaa")
    program = """
from beastmind.adventures.catalog import built_in_adventures
from beastmind.rules.encounters import built_in_encounters
found = built_in_encounters() | built_in_adventures()
print([name for name, path in found.items() if "aaa" in path.parts])
print(beastmind.load_encounter("Ford").rules.name)
print(beastmind.load_encounter({"party": ["Footpad"], "foes": ["Footpad"]}).rules.name)
"""
    assert python(tmp_path, program).stdout.split() == ["['own']", "arcana-beast", "arkanthia"]


def test_a_game_registered_at_run_time_gets_a_name_and_an_environment(tmp_path):
    program = f"""{PLAIN_GAME}
import gymnasium, pickle
beastmind.register_game(GAME)
beastmind.register_game(GAME)
assert ruleset("Mine") is GAME is pickle.loads(pickle.dumps(GAME))
assert gymnasium.spec("beastmind/Mine-v0").kwargs == {{"system": "mine"}}
duel = {{"system": "mine", "party": "Footpad", "foes": "Footpad"}}
assert beastmind.load_encounter(duel).rules is GAME
"""
    python(tmp_path, program)


def test_a_name_cannot_be_taken_over_at_run_time():
    with pytest.raises(InputError, match="already a game called arkanthia"):
        beastmind.register_game(type(ruleset("arkanthia"))())
    with pytest.raises(InputError, match="takes an instance"):
        beastmind.register_game(type(ruleset("arkanthia")))
