"""`beastmind gm`, `balance` and `new`, through the real commands."""

import json
import re
import shutil
import subprocess
from collections import Counter
from contextlib import nullcontext

import numpy as np
import pexpect
import pytest

from beastmind.analysis import tuning
from beastmind.analysis.simulation import FightStats
from beastmind.errors import InputError
from beastmind.rules.core import Winner
from beastmind.rules.encounters import built_in_encounters, load_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from tests.support import COMMAND, run
from tests.talking import talk


@pytest.fixture
def ford(tmp_path):
    return shutil.copy(built_in_encounters()["ford"], tmp_path)


def gm(*args, typed):
    result = run("gm", *args, "--plain", typed=typed)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def hp(output, name):
    return int(re.findall(rf"{name} +[#.]{{10}} +(\d+)/", output)[-1])


def test_an_evening_on_a_terminal_with_tab_and_history():
    table = pexpect.spawn(
        COMMAND[0], [*COMMAND[1:], "gm", "ford", "--seed", "3"], encoding="utf-8", timeout=200
    )
    for name, faces in (("Ember", "666"), ("Moss", "1/0"), ("Zip", "1111")):
        table.expect(f"{name}, Initiative [^:]*>")
        table.sendline(faces)
    table.expect("R1 Ember >")
    table.send("hp need\t -2\r")
    table.expect("Needler: 6 HP becomes 4")
    table.expect("R1 Ember >")
    table.send("\x1b[A\r")
    table.expect("Needler: 4 HP becomes 2")
    table.expect("R1 Ember >")
    table.sendline("d a f1 +1")
    table.expect(r"Attack 6d6 4\+ \(4 base, \+1 Direct, \+1 GM\) >")
    table.sendcontrol("c")
    table.expect(pexpect.EOF)
    assert "waiting for Ember's Attack?" in gm(typed="")


def test_go_plays_npcs_up_to_the_next_player():
    players_last = "".join(f"order {name} last\n" for name in ("ember", "moss", "zip"))
    output = gm("ford", "--seed", 1, typed=f"{players_last}111\n11\n1111\nrolls party auto\ngo\n")
    played = output.split("> go\n")[1]
    assert all(name in played for name in ("Alpha", "Fang 1", "Fang 2", "Needler"))
    assert " plans: " not in played
    assert re.search(r"R1 (Ember|Moss|Zip) >", played)


def test_autopilot_acts_asks_or_stays_off():
    start = ("ford", "--dice", "auto", "--seed", 1, "--fresh")
    assert "R1 Alpha >" in gm(*start, typed="auto foes off\n" + "pass\n" * 7)
    acting = gm(*start, typed="auto foes act\nauto moss ask\n" + "pass\n" * 4).split(
        "> auto moss ask"
    )[1]
    assert set(re.findall(r"R\d (.*) plans", acting)) == {"Moss"}


def test_undo_and_redo_last_across_resumes():
    gm("ford", "--seed", 1, typed="hp ember 5\nhp ember -3\n")
    assert hp(gm(typed="\nundo\nundo\nlook\n"), "Ember") == 14
    assert hp(gm(typed="\nredo\nlook\n"), "Ember") == 5


def test_a_new_fight_leaves_an_unfinished_one_and_two_processes_never_share_it(home):
    gm("ford", typed="hp ember 5\n")
    (path,) = home.glob("saves/*.jsonl")
    gm("minor", typed="end\n\n")
    with subprocess.Popen(
        [*COMMAND, "gm", path], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as first:
        first.stdout.read(1)
        second = run("gm", path, typed="hp ember 9\n")
        first.communicate(b"")
    assert (second.returncode, "open in another" in second.stderr) == (2, True)
    assert hp(gm(typed="\nlook\n"), "Ember") == 5


def test_a_finished_fight_can_be_reopened_and_its_end_undone(home):
    gm("ford", "--dice", "auto", typed="end\n\n")
    assert "Undone: The fight ends" in gm(*home.glob("finished/*.jsonl"), typed="undo\n" * 2)


def test_a_full_disk_loses_only_the_step_being_written(monkeypatch):
    table = RecordedFight.begin(load_encounter("ford"), 1, {}, FightSave.create("gm"))
    table.rule("hp ember 5")

    def full(path, mode, content):
        with path.open(mode) as file:
            file.write(content[:20])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("beastmind.formats.saves.write_to_disk", full)
    with pytest.raises(OSError, match="No space"):
        table.rule("hp ember 1")
    table.save.close()
    assert RecordedFight.resume(FightSave(table.save.path)).history == table.history


@pytest.mark.parametrize(
    ("answer", "ember", "stamina", "uses", "gauge"),
    [
        ("\n", 3 + 1 + 3, 1, 2, 0),
        ("x\n", 3, 1, 0, 5),
        ("", 3, 1, 0, 5),
        ("long\n", 14, 4, 2, 0),
        ("unsafe\n", 3 + 6, 1 + 2, 2, 0),
    ],
    ids=["breath", "scene goes on", "no answer", "long", "unsafe"],
)  # fmt: skip
def test_the_party_carries_over_and_the_file_is_untouched(
    ford, answer, ember, stamina, uses, gauge
):
    gm(ford, typed=f"hp ember 3\nstamina mira 1\nuses ember 0\ngauge 5\nend\n{answer}")
    output = gm(ford, typed="look\n")
    assert hp(output, "Ember") == ember
    assert re.search(rf"Gauge {gauge}\n.*Ember .*Specials {uses}  Stamina {stamina}", output)
    assert load_encounter(ford).fight.tobytes() == load_encounter("ford").fight.tobytes()


def test_harm_carries_but_not_to_another_party_or_a_fresh_start(ford):
    gm(ford, "--dice", "auto", "--seed", 1, typed="hp zip 0\nend\n\n")
    assert "Zip: 3/11 HP, 1 Harm" in gm(ford, typed="")
    fresh, worn = (
        run("balance", ford, "--fights", 20, *flag).stdout for flag in ([], ["--carried"])
    )
    assert ("--carried" in fresh, "Zip: 3/11 HP" in worn) == (True, True)
    assert "Carried" not in gm(ford, "--fresh", typed="") + gm("ford", typed="")


def test_balance_gives_intervals_what_ifs_and_a_page_where_names_stay_text(ford, tmp_path):
    text = (tmp_path / "ford.yaml").read_text().replace("name: Zip", "name: <script>Zip")
    (tmp_path / "ford.yaml").write_text(text)
    page = tmp_path / "page.html"
    result = json.loads(run("balance", ford, "--json", "--fights", 400, "--html", page).stdout)
    assert result["fights"] == 400
    assert result["interval"][0] < result["party_wins"] < result["interval"][1]
    assert result["not_simulated"] == ['Moss\'s "Keen Nose"']
    assert [play["party"] for play in result["plays"]] == ["regular", "expert"]
    assert [one["change"] for one in result["what_ifs"]] == ["One Fang fewer", "One Fang more"]
    assert "&lt;script&gt;Zip" in page.read_text()
    assert not re.search(r"<script|https?:|src=", page.read_text())
    assert run("balance", ford, "--html", ford).returncode == 2


def test_new_writes_a_commented_working_file_and_never_overwrites(rules, tmp_path):
    out = tmp_path / "mine.yaml"
    assert run("new", out, "--system", rules.name).returncode == 0
    written = out.read_text()
    assert (load_encounter(out).rules, written.count("# ") > 3) == (rules, True)
    assert (run("new", out).returncode, out.read_text()) == (2, written)


def test_new_says_so_when_no_encounter_fits(tmp_path):
    (tmp_path / "gods.yaml").write_text(
        "- {based_on: Sunderwing, brawn: 30, agility: 30, hp: 9999}"
    )
    result = run("new", tmp_path / "out.yaml", "--party", tmp_path / "gods.yaml", "--tier", "boss")
    assert (result.returncode, "cannot build" in result.stderr) == (2, True)
    assert not (tmp_path / "out.yaml").exists()


def sit(*args, typed=()):
    return talk(args, lambda _: typed)


def test_options_given_on_resuming_are_obeyed(home):
    sit("gm", "ford")
    sit("gm", "--level", "Expert", "--dice", "auto", typed=["y"])
    table = RecordedFight.resume(FightSave(*home.glob("saves/*.jsonl")))
    assert (table.now.settings["level"], table.waiting) == ("expert", "choice")


def test_a_word_that_means_nothing_now_gets_advice_that_fits():
    typed = ["order ember first", "666", "11", "1111", "udno", "note", "why", "xyzzy"]
    typo, empty, why, nonsense = sit("gm", "ford", "--seed", 3, typed=typed).complaints
    assert typo.endswith('Did you mean "undo"?')
    assert (empty, why.startswith("Ember is a player's")) == ("type it as: note TEXT", True)
    assert ("attack" in nonsense, "stamina" in nonsense) == (True, False)


@pytest.mark.parametrize("text", ["[{0}]", "based_on: {0}", "party: {0}", "party: other.yaml"])
def test_every_form_of_party_file_opens_a_table_with_no_fight(tmp_path, capsys, text):
    (tmp_path / "other.yaml").write_text("[Ember]")
    (tmp_path / "party.yaml").write_text(text.format("Ember"))
    table = sit("gm", tmp_path / "party.yaml", typed=["log"]).table
    assert [sheet.name for sheet in table.combatants()] == ["Ember"]
    assert "Initiative" not in capsys.readouterr().out


def test_a_party_file_names_its_game(rules, tmp_path):
    partner, *_ = rules.partners()
    (tmp_path / "party.yaml").write_text(f"system: {rules.name}\nparty: {partner}")
    for command in ("gm", "play"):
        assert sit(command, tmp_path / "party.yaml").table.rules is rules


def test_a_party_taken_from_another_encounter_is_the_same_party(ford, tmp_path, capsys):
    sit("gm", ford, typed=["hp ember 3", "end", "x"])
    (tmp_path / "second.yaml").write_text("party: ford.yaml\nfoes: Mudpup")
    (tmp_path / "third.yaml").write_text("party: second.yaml\nfoes: Mudpup")
    sit("gm", tmp_path / "third.yaml")
    assert "Ember: 3/14 HP" in capsys.readouterr().out
    (tmp_path / "second.yaml").write_text("party: third.yaml\nfoes: Mudpup")
    with pytest.raises(InputError, match="line 1: 5 files in a row"):
        load_encounter(tmp_path / "third.yaml")


def test_what_was_spent_before_a_fight_is_not_spent_in_it(ford, capsys):
    harms = []
    for rulings in ([], ["harm mira 9"]):
        sit("gm", ford, typed=[*rulings, "end", "x"])
        capsys.readouterr()
        sit("balance", ford, "--carried", "--json", "--fights", 8, "--party", "greedy")
        harms.append(json.loads(capsys.readouterr().out)["spent"]["Harm"])
    assert max(harms) < 9


def test_a_forecast_counts_a_stand_off_as_a_win_for_no_one():
    winners = Counter({Winner.PARTY: 5, Winner.FOES: 2, Winner.STANDOFF: 3})
    figures = FightStats(10, winners, Counter({4: 10})).figures()
    assert [figures.party_wins, figures.foe_wins, figures.standoffs] == [0.5, 0.2, 0.3]


def test_new_writes_json_under_that_name(tmp_path):
    sit("new", tmp_path / "fight.json")
    assert load_encounter(json.loads((tmp_path / "fight.json").read_text())).rows > 1


@pytest.mark.parametrize(("truth", "passes"), [(0.78, False), (0.875, True), (0.97, False)])
def test_fitting_in_stages_passes_only_what_is_in_the_band(monkeypatch, tmp_path, truth, passes):
    dice, played = np.random.default_rng(0), []

    def coin(encounter, party, foes, fights, *_):
        played.append(fights)
        return FightStats(fights, Counter({Winner.PARTY: dice.binomial(fights, truth)}))

    monkeypatch.setattr(tuning, "simulate", coin)
    (tmp_path / "party.yaml").write_text("[Ember]")
    with nullcontext() if passes else pytest.raises(InputError, match="cannot build"):
        tuning.fit_encounter(ruleset("arcana-beast"), tmp_path / "party.yaml", "standard", 1)
        assert sum(played) < sum(tuning.PROBE + tuning.CONFIRMATION)
