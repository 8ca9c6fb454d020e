"""The solo player's prompts: slips, narrow terminals, resuming on other terms, and compiling."""

import re

import pytest

from beastmind.cli.ui.screen import Screen
from beastmind.jit.cache import Cache
from beastmind.rules.ruleset import ruleset
from beastmind.table import warmup
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import unfinished
from tests.coaching import played, quick_table, typing
from tests.talking import talk

pytestmark = pytest.mark.xdist_group("arcana-beast")
FORD = ["play", "ford", "--seed", 2, "--level", "behavior"]


def test_a_slip_in_a_submenu_is_asked_again(capsys):
    slipped, direct = (quick_table(ruleset("arcana-beast")) for _ in range(2))
    start = direct.now
    assert played(slipped, "c", "77", "2").now == played(direct, "c2").now != start
    assert '"77" is not in this list' in capsys.readouterr().out


def test_a_slip_at_a_question_is_answered_with_the_keys(capsys):
    assert typing("what", "NO").pick("Go on?", {"y": "yes", "n": "no"}) == "n"
    assert capsys.readouterr().out.count("Type y, n or q.") == 1


def test_a_file_that_cannot_be_had_leads_back_to_the_partners(capsys):
    typed = ["my own", "~no-such-user/party.yaml", "my own", "", "my own", "q", "never read"]
    assert len(talk(["play"], lambda _: typed).complaints) == 2
    assert capsys.readouterr().out.count("build my own") == 1


def test_at_60_columns_no_figure_or_key_is_split(monkeypatch, capsys):
    monkeypatch.setattr(Screen, "width", 60)
    talk(FORD, lambda _: ["1", "1"])
    output = capsys.readouterr().out
    assert max(map(len, output.splitlines())) <= 60
    assert "KO 0%" in output and "Stamina 4" in output
    assert not re.search(r"(?m)(hit|avg|KO|Specials|  Stamina|  [a-z?]) *$", output)


def test_options_given_on_resuming_replace_the_saved_ones_and_outlast_undo(capsys):
    talk([*FORD, "--dice", "own"], lambda _: ["", "", "", "1"])
    assert re.search(r"Attack \dd6 [^\n]*> *\n+Saved", capsys.readouterr().out)
    talk(["play", "--dice", "auto", "--level", "random"], lambda _: ["y", "u", "1"])
    output = capsys.readouterr().out
    assert output.count("] = ") >= 4 and not re.search(r"\dd6 [^\n]*> ", output)
    (save,) = unfinished("play")
    settings = RecordedFight.resume(save).now.settings
    save.close()
    assert (settings["manual"], settings["level"]) == ([], "random")


def test_a_warm_up_is_repeated_until_one_has_finished(monkeypatch, tmp_path):
    monkeypatch.setenv("BEASTMIND_CACHE", str(tmp_path))
    monkeypatch.setattr(warmup, "compile_cache", lambda *_: Cache("0" * 16))
    begun, rules = [], ruleset("arcana-beast")

    def cut_short_once(encounter):
        begun.append(encounter)
        if len(begun) == 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(warmup, "_play_a_fight", cut_short_once)
    with pytest.raises(KeyboardInterrupt):
        warmup.warm_up(rules)
    for _ in range(2):
        warmup.warm_up(rules)
    assert len(begun) == 2
