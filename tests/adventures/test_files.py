"""Adventure files: what is forgiven, and what is refused with its line."""

import re
from pathlib import Path

import pytest

from beastmind.adventures.catalog import built_in_adventures
from beastmind.adventures.loading import load_adventure
from beastmind.errors import InputError
from tests.adventures.support import Walk
from tests.test_docs import ROOT, blocks

pytestmark = pytest.mark.xdist_group("arcana-beast")
CLEAN = """\
format: 1
party: [Ember]
scenes:
  gate:
    choices:
      - do: Climb
        test: {stat: brawn, difficulty: 2, helped_by: Hooked Claws}
        success: {set: high up, go: old yard}
        failure: old yard
  old yard:
    choices:
      - do: Fight
        fight:
          foes:
            - {based_on: Mudpup, count: 2}
        twists:
          - needs: high up
            fight: {surprised: foes}
        go: end
  end:
    ending: victory
"""


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "a.yaml").write_bytes(text.encode(encoding))
    return load_adventure(tmp_path / "a.yaml")


def test_a_file_as_people_type_it_plays_the_same(tmp_path):
    messy = CLEAN.replace("go: old yard", "Go: Old_Yard").replace(
        "needs: high up", "NEEDS: High-Up"
    )
    messy = messy.replace("scenes", "Scenes").replace("helped_by", "Helped by")
    messy = messy.replace("difficulty: 2", 'difficulty: "2"').replace("fight: {s", "Fight: {S")
    for text, encoding in ((CLEAN, "utf-8"), (messy.replace("\n", "\r\n"), "utf-16")):
        walk = Walk(load(tmp_path, text, encoding))
        assert walk.options[1].roll.text.startswith("4d6 4+")
        assert walk.score(1, 2).take(1).fight().teams[1].surprised


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        (
            "test: {stat: brawn, difficulty: 2, helped_by: Hooked Claws}",
            "wild: {beast: {binder: {name: Kit}}}\n        flight: old yard",
            7,
            "expected the sheet of one creature",
        ),
        ("go: end", "go: ned", 19, 'no scene "ned". Did you mean "end"?'),
        ("failure: old yard", "failure: yard", 9, 'Did you mean "old yard"?'),
        ("go: end", "go: gate", 4, "the loop gate -> old yard -> gate has no way out"),
        ("needs: high up", "needs: high", 17, 'flag "high". Did you mean "high up"?'),
        ("- do: Fight", "- do: Fight\n        needs: seen\n        set: seen", 10, "no way out"),
        ("        failure: old yard\n", "", 4, '"gate" can run out of choices'),
        ("ending: victory", "ending: victory\n  spare: {ending: defeat}", 22, "nothing leads to"),
        ("ending: victory", "text: Hm", 20, 'needs "choices" or an "ending"'),
        ("stat: brawn", "stat: brwan", 7, 'Did you mean "brawn"?'),
        ("difficulty: 2", "difficulty: 6", 7, "Difficulty is from 1 to 5, not 6"),
        ("Mudpup", "Mudpop", 15, 'Did you mean "Mudpup"?'),
        ("surprised: foes", "surprised: fos", 18, 'Did you mean "foes"?'),
        ("[Ember]", "[Embr]", 2, 'Did you mean "Ember"?'),
        ("[Ember]", "[{based_on: Ember, count: 9}]", 2, "at most 8"),
        ("format: 1", "format: 2", 1, "format 1"),
        ("        go: end", "        go: end\n        social: {npc: Al}", 20, "not both"),
        ("        go: end", "        go: end\n        flight: end", 20, "cannot come of a fight"),
        ("  end:", "  Old-Yard: {ending: defeat}\n  end:", 20, "given twice"),
        ("  gate:", "  gate:\n    extended: true\n    rest: long", 6, "no one rests"),
        (
            "test: {stat: brawn,",
            "wild: {beast: Nobody}\n        flight: end\n#",
            7,
            'sheet "Nobody"',
        ),
    ],
)
def test_a_broken_file_is_refused_with_its_line(tmp_path, old, new, line, cause):
    assert old in CLEAN
    with pytest.raises(InputError, match=f"a.yaml line {line}: .*{re.escape(cause)}"):
        load(tmp_path, CLEAN.replace(old, new))


def test_a_loop_with_a_way_out_is_allowed(tmp_path):
    walk = Walk(load(tmp_path, CLEAN.replace("failure: old yard", "failure: gate")))
    assert list(walk.score(1, 0).options) == [1]


def test_an_adventure_reads_back_from_its_own_data_without_its_party_file(tmp_path):
    (tmp_path / "us.yaml").write_text("- {Based on: Zip, count: 2}")
    data = load(tmp_path, CLEAN.replace("[Ember]", "us.yaml")).data
    (tmp_path / "us.yaml").unlink()
    assert list(load_adventure(data).party) == ["Zip 1", "Zip 2"]
    assert load_adventure(data).data == data


def test_our_two_adventures_have_their_size_and_a_boss_with_phases():
    paths = built_in_adventures("arcana-beast")
    assert list(paths) == ["lantern-road", "stolen-thaw"]
    for path in paths.values():
        scenes = load_adventure(path).scenes.values()
        fights = [one.fight for scene in scenes for one in scene.choices if one.fight]
        assert 8 <= len(scenes) <= 12
        assert set(fights[-1]["critical_moves"]) == {3, 6, 9}


def test_the_manuals_examples_load_and_run(tmp_path):
    page = Path(ROOT, "docs/adventures.md")
    assert [len(load(tmp_path, text).scenes) for text in blocks(page, "yaml")] == [5, 2]
    names = {}
    exec(blocks(page, "python")[0], names)
    assert names["reward"] in (-1, 1)
