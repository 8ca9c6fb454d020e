"""Who is stored with the party, when rulings rename members, turn them or bring in new ones."""

import json

import pytest

from beastmind.rules.rulings.referee import referee
from beastmind.table.party_store import read_store
from tests.support import EXTRAS
from tests.talking import talk
from tests.test_stored_party import FULL, gm, sheets, write

END = ("end", "x")


def roster():
    (party,) = read_store().parties
    return {name: int(hp.split("/")[0]) for name, hp in party.now.roster.items()}


def hp_in(table):
    return {one.name: one.hp for one in table.combatants() if one.side == "party"}


def edit(path, **keys):
    path.write_text(json.dumps(json.loads(path.read_text()) | keys))


def test_guests_are_not_stored(rules, tmp_path):
    path = write(rules, tmp_path / "one.json", "Ann")
    edit(path, allies=sheets(rules, "Guide"))
    table = gm(path, "add ann", "hp party -3", *END)
    assert (len(hp_in(table)), roster()) == (3, {"Ann": FULL - 3})
    assert hp_in(gm(path)) == {"Ann": FULL - 3, "Guide": FULL}


@pytest.mark.parametrize("next_time", ["Ann", "Queen Anne"])
def test_a_renamed_members_state_goes_to_either_name(rules, tmp_path, next_time):
    path = write(rules, tmp_path / "one.json", "Ann", own_file=True)
    gm(path, "rename ann Queen Anne", "hp queen -3", *END)
    write(rules, path, next_time, own_file=True)
    assert hp_in(gm(path, "hp party -1", *END)) == {next_time: FULL - 4}
    assert set(read_store().parties[0].now.members) - {""} == {next_time}


def test_a_member_who_went_over_is_stored_and_a_foe_who_came_over_is_not(rules, tmp_path):
    path = write(rules, tmp_path / "one.json", "Ann", "Bo")
    gm(path, "hp bo -5", "side bo", "side foe", *END)
    assert roster() == {"Ann": FULL, "Bo": FULL - 5}
    gm(path, "side bo", "end", list(referee(rules.name).rests)[1])
    assert roster() == {"Ann": FULL, "Bo": FULL}


def test_an_absent_member_keeps_their_state_and_joins_with_it(rules, tmp_path):
    path = write(rules, tmp_path / "one.json", "Ann", "Bo", own_file=True)
    gm(path, "hp bo -5", *END)
    table = gm(path, "hp party -1", "end", "", options=["--absent", "bo"])
    assert list(hp_in(table)) == ["Ann"]
    table = gm(path, "join bo", options=["--absent", "bo"])
    assert hp_in(table)["Bo"] == FULL - 5


@pytest.mark.parametrize("line", ["join cy", "join cy from {}", "join from {}"])
def test_a_late_character_becomes_a_member(rules, tmp_path, line):
    path, own = tmp_path / "one.json", tmp_path / "my sheet.json"
    own.write_text(json.dumps(sheets(rules, "Cy")))
    write(rules, path, "Ann", "Bo", own_file=True)

    def typed(damage):
        def lines(sitting):
            if "from" not in line:  # the GM adds the sheet to the party file during the fight
                edit(tmp_path / "party.json", party=sheets(rules, "Ann", "Bo", "Cy"))
            yield from (line.format(own), f"hp cy -{damage}", *END)

        write(rules, path, "Ann", "Bo", own_file=True)
        assert talk(["gm", path, "--dice", "auto"], lines).complaints == []

    typed(3)
    assert roster() == {"Ann": FULL, "Bo": FULL, "Cy": FULL - 3}
    typed(2)
    assert roster()["Cy"] == FULL - 5


def test_add_and_join_take_a_bestiarys_names_after_a_resume(rules, tmp_path, monkeypatch):
    hero, foe = EXTRAS[rules.name]
    own = [foe | {"name": "Foe King"}, hero | {"name": "Cy"}]
    (tmp_path / "beasts.json").write_text(json.dumps(own))
    edit(write(rules, tmp_path / "one.json", "Ann"), bestiary="beasts.json")
    monkeypatch.chdir(tmp_path)
    save = gm("one.json").save.path
    monkeypatch.chdir(tmp_path.parent)
    lines = ["add 2 foe kings", "join cy", "hp foe king 2 -1", *END]
    assert talk(["gm", save], lambda _: lines).complaints == []
    assert list(roster()) == ["Ann", "Cy"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("join ann", "already"),
        ("join zed", "from FILE"),
        ("join from nowhere.json", "nowhere.json"),
        ("join from {}", "already"),
    ],
)
def test_a_bad_join_says_why(rules, tmp_path, line, cause):
    path = write(rules, tmp_path / "one.json", "Ann", own_file=True)
    lines = [line.format(tmp_path / "party.json")]
    (complaint,) = talk(["gm", path, "--dice", "auto"], lambda _: lines).complaints
    assert cause in complaint
