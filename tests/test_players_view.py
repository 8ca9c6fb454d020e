"""Nothing reaches players but what they may know, whatever the GM rules."""

import json
import random
import re
from contextlib import closing, suppress
from pathlib import Path
from shutil import copy

import numpy as np
import pytest

from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.rulings.referee import referee
from beastmind.table.players_view import players_log
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.rulings import rulings_for
from beastmind.table.saved_games import FightSave
from tests.support import crowd, players_state, random_step
from tests.talking import talk

SETTINGS = {"players_view": True, "level": "greedy"}
# Marked numbers and words, which no line for players has any other reason to hold.
SECRETS = {
    "arcana-beast": {"hp": 977, "technique": 17, "behavior": "skittish", "notes": "SECRET"},
    "arkanthia": {"hp": 977, "behavior": "skittish", "notes": "SECRET"},
    "blood-aria": {"behavior": "skittish", "notes": "SECRET"},
}
LEAK = r"SECRET|Lurker|kittish|ggressive|\b9\d\d\b|\b17d\d|against \d| vs \d|to go\b|chances"
# Blood Aria's numbers are too small to mark, and Arkanthia's party has skills of its own.
ALSO_THE_PARTYS = {"arkanthia": "against \\d|"}
# A line or more for every ruling, about {} and the foe Ogre.
RULINGS = {
    "": ["hp {} -1", "hp {} 0", "hp {} 1", "behavior {} aggressive", "add ogre", "remove {}",
         "other waits", "order {} last", "note SECRET", "announce It rains", "auto {} act",
         "maxhp {} +1", "level greedy", "rolls party own", "rolls foes own", "rolls foes auto",
         "set {}", "set {} maxhp +1", "condition {} soaked 2", "side bo", "surrender troll",
         "hide {}", "reveal {}", "rename bo Bob", "join troll", "event", "hp foes -1"],
    "arcana-beast": [
        "stamina {} 1", "uses {} 1", "harm {} 1", "condition {} dazed", "cure {}",
        "place {} near", "benefit {} cover", "flanking {} ogre", "terrain cover", "dice {} +1",
        "boost {}", "setback {}", "trigger {}", "stage {} 0", "element {} fire", "gauge 2",
        "critical", "rest short", "test {} technique 2", "social {} 2", "approach {} 2",
        "odds test {} technique 2", "costly hp", "challenge 3", "opposed {} technique vs ann",
        "opposed bo brawn vs {} technique", "downtime {} train scholar technique", "cornered {}",
        "weather rain", "item {} salve", "surprise foes", "shield {} 9", "damage {} 1",
        "group ogre, troll", "set {} technique +0", "test party technique 2",
    ],
    "arkanthia": [
        "condition {} down", "place {} 3 3", "place ann near {}", "range {} 5", "initiative {} 4",
        "turn {} +1", "ammo {} 3", "bonus {} +2", "protect {} ogre", "rest short", "join ogre",
        "walk 2 2", "distance {}", "hit {} 3", "hit {} d4", "test {} 10", "group",
    ],
    "blood-aria": [
        "composure {} 2", "progress {} 1", "wound {}", "heal {}", "debts {} 1", "blood 3",
        "reputation {} +1", "feed {}", "oath {}", "cut {}", "edge {} +1", "threshold {} 13",
        "intensity {} 4", "condition {} read", "aim {} ann", "scene cornered", "limit 9",
        "rest scene", "roll {} wisdom 13", "roll {} again", "hit {}", "frame party", "group foes",
        "grudge {} A slight", "objective protect ann", "objective none", "countdown {} 9",
    ],
}  # fmt: skip


def ambush(rules):
    """Lurker is not due for a long time."""
    data = crowd(rules, ["Ann", "Bo"], ["Ogre", "Troll"], **SECRETS[rules.name])
    lurker = data["foes"][0] | {"name": "Lurker"}
    data["party"] = [one | {"behavior": "none"} for one in data["party"]]
    if rules.name == "arkanthia":
        data["foes"].append(lurker | {"joins_at": 900})
    else:
        data["events"] = [{"when": "round 900", "reinforce": lurker}]
    return data


def test_the_random_rulings_below_take_in_every_ruling_and_the_open_ones_exist(rules):
    tried = {line.split()[0] for line in RULINGS[""] + RULINGS[rules.name]}
    assert set(rulings_for(rules.name)) - tried == {"end"}
    assert set(referee(rules.name).open_rulings) <= tried


@pytest.mark.parametrize("seed", range(4))
def test_no_secret_reaches_players_in_a_random_fight_with_random_rulings(rules, seed):
    table = RecordedFight.begin(load_encounter(ambush(rules)), seed, SETTINGS)
    lots, dice = random.Random(seed), np.random.default_rng(seed)
    leak = LEAK.replace(ALSO_THE_PARTYS.get(rules.name, "\0"), "")
    lines = RULINGS[""] + RULINGS[rules.name]
    for ruling in lots.sample(lines * 3, 3 * len(lines)):
        line = ruling.format(lots.choice(["ann", "ogre", "troll", "lurker"]))
        if line != "behavior ann aggressive":  # which is on their own sheet
            with suppress(InputError):
                table.rule(line)
        if any((one.name, one.status) == ("Lurker", "active") for one in table.combatants()):
            leak = leak.replace("Lurker|", "")  # a ruling has brought it on
        if table.waiting != "over":
            random_step(table, dice)
        view = players_state(table)
        view["choices"] = [one | {"id": 0} for one in view["choices"]]
        assert not re.findall(f".{{0,60}}(?:{leak}).{{0,60}}", json.dumps(view)), line
    assert "SECRET" in table.log()
    assert "It rains" in view["events"]


def test_gm_shows_players_an_announcement_but_no_note(rules, tmp_path, capsys):
    (tmp_path / "fight.json").write_text(json.dumps(ambush(rules)))
    typed = ["note SECRET", "announce It rains", "players log"]
    talk(["gm", tmp_path / "fight.json", "--dice", "auto"], lambda _: typed)
    shown = capsys.readouterr().out.split("> players log")[1]
    assert ("SECRET" in shown, "It rains" in shown) == (False, True)


@pytest.mark.xdist_group("arkanthia")
@pytest.mark.parametrize("ruling", ["place {} 7 7", "order {} first", "hp {} 0", "remove {}"])
def test_a_foe_is_unknown_to_players_until_it_arrives(ruling):
    fight = {
        "system": "arkanthia",
        "party": "Hedda",
        "foes": ["Wolf", {"based_on": "Footpad", "joins_at": 9}],
    }
    table = RecordedFight.begin(load_encounter(fight), 1, SETTINGS)
    table.rule(ruling.format("footpad"))
    for _ in range(12 * (ruling[0] in "hr")):  # past the count on which it would have come
        table.rule("other waits")
    assert "Footpad" not in json.dumps(players_state(table))
    table.rule("join footpad")
    view = players_state(table)
    assert view["combatants"][-1]["name"] == "Footpad" and "Footpad" in view["events"][-1]


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "released/notes").glob("*")), ids=lambda path: path.stem
)
def test_notes_in_a_save_of_the_first_release_are_kept_from_players(path, tmp_path):
    """Notes were made at Initiative, at a choice, in the middle of an attack and after the end."""
    with closing(FightSave(Path(copy(path, tmp_path)))) as save:
        table = RecordedFight.resume(save)
    stored = [line for moment in table.history for line in moment.public]
    assert sum("SECRET" in line for line in stored) >= 4
    assert players_log(table) == [
        line for line in stored if "SECRET" not in line and not line.startswith("Lurker")
    ]
