"""The Prepare page."""

import pytest

import beastmind
from beastmind.analysis.simulation import tier_of
from beastmind.rules.encounters import load_encounter
from beastmind.web.routes import prepare
from tests.web.support import running
from tests.web.test_playing import arcana

FILE = """\
# For Friday.
name: The weir
party: [Ember]
foes:
  # They come from the reeds.
  - based_on: Mudpup
    count: 2  # perhaps three
"""


@pytest.fixture(autouse=True)
def few_fights(monkeypatch):
    monkeypatch.setattr(prepare, "STAGES", (8, 40))


@pytest.fixture
def weir(gm, folder):
    (folder / "weir.yaml").write_text(FILE)
    gm.tap("new", source="weir.yaml")
    return folder / "weir.yaml"


def foes_in(path):
    return [
        (one.name, one.max_hp) for one in beastmind.start(path).combatants() if one.side == "foes"
    ]


def test_a_new_encounter_is_put_together_forecast_saved_and_run(gm, folder, rules):
    gm.tap("new", system=rules.name)
    gm.tap("add", 1)
    gm.tap("foes-0-count", "+")
    gm.open(f"{gm.address}?side=party")
    gm.tap("add", 1)
    numbers = {
        key: value
        for key, value in gm.page.forms["party-0-sheet"].fields.items()
        if key[:2] == "n:"
    }
    key = next(key for key in numbers if key[2:] in ("brawn", "strength"))
    gm.tap("party-0-sheet", behavior="none", **{key: str(int(numbers[key]) + 1)})
    assert gm.page.forms["party-0-sheet"].fields[key] == str(int(numbers[key]) + 1)
    gm.tap("save", text="mine")
    assert load_encounter(folder / "mine.yaml").rows >= 5
    wins = beastmind.forecast(folder / "mine.yaml", fights=40).party_wins
    assert gm.site.jobs["forecast"][1].result.party_wins == wins
    assert "From 40 fights" in gm.page.text
    assert "typed" in gm.tap("run", "Run as GM").forms


@arcana
def test_edits_keep_the_files_comments_and_change_it_only_when_it_is_saved(gm, weir):
    gm.tap("add", name="Thornback")
    gm.tap("foes-0-sheet", behavior="skittish", **{"n:HP": "31"})
    assert weir.read_text() == FILE
    gm.tap("save")
    assert [hp for name, hp in foes_in(weir) if "Mudpup" in name] == [31, 31]
    assert foes_in(weir)[-1][0] == "Thornback"
    assert all(line in weir.read_text() for line in FILE.splitlines())


@arcana
def test_a_bad_edit_gets_its_cause_and_changes_nothing(gm, weir):
    assert "weir.yaml line 7" in gm.refused("rewrite", text=FILE.replace("count: 2", "count: two"))
    assert "or equal to 24" in gm.refused("foes-0-count", count="40")
    assert "each side needs someone" in gm.refused("foes-0-count", count="0")
    assert "Mudpup" in gm.refused("add", name="Mudpupp")
    assert gm.refused("foes-0-sheet", behavior="none", **{"n:brawn": "-4"})
    assert gm.refused("foes-0-sheet", behavior="none", **{"n:brawn": "many"})
    assert gm.open().step == "0"


@arcana
def test_saving_replaces_no_other_file_and_no_later_edit(gm, weir, folder):
    (folder / "other.yaml").write_text("mine")
    gm.tap("add", name="Thornback")
    weir.write_text(f"{FILE}# Edited by hand.\n")
    assert "exists" in gm.refused("save", text="other.yaml")
    assert "edited elsewhere" in gm.refused("save")
    assert ((folder / "other.yaml").read_text(), "by hand" in weir.read_text()) == ("mine", True)


@arcana
def test_a_draft_outlasts_the_server_and_a_stale_edit_changes_nothing(folder):
    with running(folder) as gm:
        stale = gm.tap("new", source="ford")
        gm.tap("add", name="Thornback")
        address, gm.page = gm.address, stale
        assert gm.send("add", name="Thornback").status_code == 409
    with running(folder) as gm:
        assert address in gm.page.links
        assert "Edit Thornback" in gm.open(address).text
        assert "Edit Thornback" not in gm.tap("undo").text
        assert address not in gm.tap("discard").links


@arcana
def test_tuning_offers_changes_that_reach_the_tier(gm, weir):
    gm.tap("foes-0-count", count="1")
    gm.tap("tune", "Tough")
    gm.tap("apply")
    gm.tap("save")
    assert tier_of(beastmind.forecast(weir, party="regular", seed=5).party_wins) == "tough"
