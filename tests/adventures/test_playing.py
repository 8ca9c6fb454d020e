"""Adventures and campaigns through `beastmind play`, and tests at the GM's table."""

import io
import json
import re
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from beastmind.adventures.loading import load_adventure, read_party
from beastmind.adventures.running import own_party
from beastmind.cli.commands import gm as gm_command
from beastmind.cli.commands.review import review
from beastmind.errors import InputError
from beastmind.table.campaign import Campaign
from beastmind.table.saved_games import campaign_path
from tests.adventures import support
from tests.adventures.support import ASH, BOTH, RAT, SCRIPTED, saved, written
from tests.support import run

pytestmark = pytest.mark.xdist_group("arcana-beast")
FIGHT = {"do": "Fight", "fight": {"foes": [RAT | {"hp": 12}]}}
CLIMB = {"do": "Climb", "test": {"stat": "agility", "helped_by": "Flight", "difficulty": 1}}


@pytest.fixture
def play(monkeypatch, capsys):
    return partial(support.play, monkeypatch, capsys)


@pytest.fixture
def file(tmp_path):
    def write(data, name="tale"):
        (tmp_path / f"{name}.yaml").write_text(json.dumps(data))
        return tmp_path / f"{name}.yaml"

    return write


def rolls(output):
    return [line for line in output.splitlines() if "] = " in line]


def test_the_real_command_plays_an_adventure_and_refuses_a_broken_one(file):
    played = run("play", file(written(CLIMB)), "--level", "greedy", typed="2\n")
    assert played.returncode == 0
    assert "94%" in played.stdout  # one success on 4d6
    assert "tale: victory." in played.stdout
    broken = run("play", file(written({"do": "Go", "go": "nowhere"})))
    assert (broken.returncode, broken.stdout) == (2, "")
    assert 'line 1: no scene "nowhere"' in broken.stderr


def test_resuming_at_any_step_gives_the_same_dice(play, file, tmp_path):
    path, typed = file(written(CLIMB, FIGHT, CLIMB)), ["1", "2", "1", "1"]
    whole = rolls(play(path, typed, "whole"))
    assert len(whole) > 5
    for stop in (1, 2, 3):
        first = play(path, typed[:stop], f"at {stop}")
        second = play(None, ["y", *typed[stop:]], seed=77)
        assert f'Go on with "at {stop}", tale, at First?' in second
        assert rolls(first) + rolls(second.split("> " + typed[stop] + "\n", 1)[1]) == whole


def test_undo_reaches_back_into_a_fight_and_out_of_it(play, file):
    path = file(written(CLIMB, FIGHT | {"hp": -1}))
    play(path, ["1"], "short")
    output = play(path, ["1", "2", "1", "auto", "u", "u", "u"], "long")
    assert "Short Rest" in output and output.count("Undone") == 3
    assert (saved("long").now, saved("long").state) == (saved("short").now, saved("short").state)
    again = play(None, ["u", "u", "1"], "long")
    assert "nothing to undo" in again
    assert rolls(again)[-1] == rolls(output)[0]


def test_physical_dice_are_asked_for_and_survive_a_resume(play, file, monkeypatch):
    monkeypatch.setattr("beastmind.table.campaign.roll_dice", None)
    path = file(written(CLIMB | BOTH))
    first = play(path, ["1", "7111", "11"], "own", dice="own")
    assert "A d6 has no 7" in first and "takes 4 faces" in first
    second = play(None, ["1114"], "own")
    assert "[1 1 1 4] = 1. Success." in second and "tale: victory." in second


def test_a_campaign_carries_everything_to_the_next_adventure(play, file):
    wild = {"do": "Tame", "wild": {"beast": RAT | {"name": "Wisp"}, "temperament": 1}}
    marks = {"do": "Endure", "hp": -5, "stamina": -2, "harm": 1, "unlock": 2}
    first = file(written(wild, marks, companions=[RAT | {"name": "AdventureRules"}]))
    play(first, ["1", "3", "666", "4", "666", "2", "3"], "Saga", dice="own")
    second = file(written(FIGHT, party=[RAT]), "sequel")
    output = play(second, ["3"], " saga ")
    assert "Ash 9/14 HP, 1 Harm; Bo 4/6 Stamina\n  Wisp 1/3 HP\n" in output.split("SEQUEL")[1]
    state = saved("SAGA").state
    assert (state.party.members, state.flags) == (("Ash", "Wisp"), {"seasoned"})
    assert [form["stage"] for form in state.party.sheets["Ash"]["evolutions"]] == [2]


def test_an_ally_takes_the_companions_turns_and_auto_takes_all(play, file):
    tests = [{"do": stat, "stat": stat} for stat in ("brawn", "agility")]
    task = {"do": "Toil", "challenge": {"successes": 8, "tests": tests}}
    path = file(written(task, companions=[RAT | {"name": "Pal"}]))
    assert "Now Pal" in play(path, ["1", "x", "x", "x"], "alone")
    helped = play(path, ["1", "x", "x", "x"], "helped", ally="greedy")
    assert "Now Pal" not in helped and "Pal, " in helped
    data = written(FIGHT | {"go": "won"})
    data["scenes"]["first"]["choices"].pop(1)
    output = play(file(data), ["auto", "u"], "handed", dice="own", ally="greedy")
    assert "The party wins." in output and "tale: victory." in output
    assert len(saved("handed").log.steps) == 1


def test_the_menu_offers_adventures_and_the_builder_makes_a_pair(play, home):
    answers = ["Nib", "frost", "bird", "my own", "44444", "4 4 4 1 1", "light", "poison", "Peck"]
    answers += ["nib", "Wren", "technique", "1", "tink", "1", "proud", "nothing", "y"]
    output = play(None, ["an adv", "1", "build", *answers])
    assert "must come to 14" in output and "partner has that name" in output
    assert "Nib 17/17 HP; Wren 10/10 Stamina" in output
    (sheet,) = read_party("arcana-beast", home / "partners/nib-1.yaml").values()
    assert (sheet["element"], sheet["specials"][0]["effect"]) == ("frost", "poison")
    assert (sheet["binder"]["technique"], sheet["binder"]["spirit"]) == (4, 3)
    assert saved("Nib").logs[0].name == "The Lantern Road"


def test_markup_and_escape_codes_stay_text(play, file, home):
    nasty = "[red]x\x1b[2J<b>"
    data = written({"do": nasty, "text": nasty}, name=nasty, party=[ASH | {"name": nasty}])
    output = play(file(data), ["1", "p"], f"../../{nasty}")
    assert "\x1b" not in output and output.count("[red]x?[2J<b>") >= 5
    assert len(list(home.glob("campaigns/*/campaign.jsonl"))) == 1


def test_enter_keeps_at_the_same_training(play, file):
    typed = ["1", "6", "6666", "7", "666", "", "6666", "", "666", "p"]
    output = play(file(written({"do": "Stay", "downtime": 2})), typed, dice="own")
    assert "Ash's ranks: Flight 2, Heavy Blows 1" in output
    assert "Persuasive: 2 of 3 toward rank 2." in output


def test_a_built_in_partners_binder_can_raise_a_talent(play, file):
    path = file({"scenes": written({"do": "Stay", "downtime": 3})["scenes"]})
    a_day = ["6", "4/0", "7", "0/0"]  # Mira trains Persuasive, and Ember fails
    output = play(path, ["ember", "1", *a_day * 3, "p"], dice="own")
    assert "Talents: Persuasive 2, Athletic 1" in output


def test_a_fight_that_the_party_has_outgrown_is_refused_and_the_rest_stays_open(play, file):
    horde = {"do": "Fight", "fight": {"foes": [RAT | {"count": 23}]}}
    wild = {"do": "Tame", "wild": {"beast": RAT | {"name": "Wisp"}, "temperament": 1}}
    typed = ["1", "3", "666", "4", "666", "2", "auto", "3"]
    output = play(file(written(wild, horde)), typed, dice="own")
    assert "cannot join" in output and output.count("24") == 2
    assert "tale: victory." in output


def test_a_save_does_not_grow_with_flags_and_acquaintances():
    def scene(at):
        choice = {"do": "Talk", "social": {"npc": f"npc {at}"}, "go": f"s{at + 1}"}
        return {"set": f"flag {at}", "choices": choice}

    scenes = {f"s{at}": scene(at) for at in range(100, 160)} | {"s160": {"ending": "victory"}}
    adventure, states = load_adventure({"party": [ASH], "scenes": scenes}), []
    with closing(Campaign.create("long", SCRIPTED)) as campaign:
        campaign.begin(adventure, "adventure", own_party(adventure), 0)
        while campaign.waiting != "over":
            states.append(campaign.state)
            campaign.start_line()
            campaign.choose(campaign.prompt().options[-1])
        lengths = [len(line) for line in campaign_path("long").read_text().splitlines()[3:-1]]
        assert max(lengths[-20:]) < 1.2 * max(lengths[:20])
        for state in reversed(states):
            campaign.undo()
            assert campaign.state == state


def test_a_review_tells_the_scenes_with_their_fights_and_names_stay_text(play, file, tmp_path):
    yard = {"yard": {"text": "<script>A *yard*.", "choices": [FIGHT | BOTH]}}
    play(file(written(CLIMB | {"go": "yard"}, scenes=yard)), ["1", "1", "auto"], "Saga")
    review(Path("saga"), tmp_path / "a.html", tmp_path / "a.md", False)
    journal, page = ((tmp_path / name).read_text() for name in ("a.md", "a.html"))
    told = [
        "Climb. Ash manages it.",
        "## Yard",
        r"&lt;script&gt;A \*yard\*.",
        "against Rat",
        "Looking back",
    ]
    places = [journal.index(words) for words in told]
    assert places == sorted(places)
    assert "<script" not in page and "&lt;script&gt;A *yard*." in page and "<svg" in page
    with pytest.raises(InputError, match="only a fight"):
        review(None, None, None, True)
    with pytest.raises(InputError, match="is a fight in a campaign"):
        play(next(campaign_path("saga").parent.glob("fight-*.jsonl")), [])


def test_a_save_grows_in_step_with_the_history_and_is_refused_if_edited():
    adventure, sizes = load_adventure(written(CLIMB | {"go": "first", "failure": "first"})), []
    with closing(Campaign.create("long", SCRIPTED)) as campaign:
        campaign.begin(adventure, "adventure", own_party(adventure), 0)
        with pytest.raises(InputError, match="open in another"):
            Campaign.resume(campaign_path("long"))
        for _ in range(200):
            campaign.start_line()
            campaign.choose(campaign.prompt().options[0])
            sizes.append(campaign_path("long").stat().st_size)
    assert sizes[199] - sizes[179] < 1.3 * (sizes[20] - sizes[0])
    assert (saved("long").log.steps, saved("long").state) == (campaign.log.steps, campaign.state)
    campaign_path("long").write_text(
        campaign_path("long").read_text().replace('"brawn": 3', '"brawn": 9')
    )
    with pytest.raises(InputError, match="line 2 is damaged"):
        saved("long")


@pytest.fixture
def gm(monkeypatch, capsys, file):
    def run_lines(*typed, source=None):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
        gm_command.gm(str(source or file([ASH], "party")), "greedy", "party", 1, False, True)
        return capsys.readouterr().out

    return run_lines


def test_a_gm_calls_for_tests_with_their_odds_and_physical_dice(gm):
    output = gm(
        "odds test ash agility hard flight",
        "social bo wary pers boost",
        "3311",
        "costly stamina",
        "costly hp",
        "approach bo docile setback +1",
        "1/0",
    )
    assert "Ash, Agility 4d6 4+ (2 base, +2 Flight), needs 3: passes 31%, one short 38%." in output
    assert "Bo, Test 4d6 3+ > 3311\n  [3 3 1 1] = 2. One short." in output
    assert output.count("Costly Success: Bo loses 1 Stamina.") == 1
    assert "follows a Test that missed by exactly one" in output
    assert "Bo, Test 4d6 5+ > 1/0\n  [as counted] = 1. Success." in output


def test_a_gm_runs_a_challenge_and_a_rest_that_the_next_fight_starts_from(gm, file):
    lines = ["challenge 2", "test ash brawn 2", "666", "test ash brawn 2", "111", "undo", "611"]
    output = gm(*lines, "costly hp", "hp ash -6", "rest unsafe", "x")
    assert output.count("no one uses a Stat twice running") == 2
    assert re.findall(r"successes (\d)/2, failures (\d)/2", output)[-2:] == [("1", "1"), ("2", "0")]
    assert "The Skill Challenge is won" in output
    assert "Ash: 10/14 HP" in gm(source=file({"party": "party.yaml", "foes": [RAT]}))
