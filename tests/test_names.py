"""Names are told apart, keep their numbers, and stay text."""

import json
import re
import unicodedata
from html import escape

import pytest

from beastmind.cli.app import app
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.yaml_text import as_yaml
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.encounters import load_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from tests.support import crowd, run
from tests.talking import talk

# As written, and as shown.
ODD = {
    "[bold red]A[/] [/oops] :smile: {0} %s": "[bold red]A[/] [/oops] :smile: {0} %s",
    "B\x1b[2J\x9b31m\x1b]8;;x\x07\x08": "B?[2J?31m?]8;;x??",
    "C\u202egnaF\u2066\u200f\u061c": "C?gnaF???",
    "D\r\n# e: f\u2028g": "D # e: f g",
    '<script>"E"</script> & 🦊': '<script>"E"</script> & 🦊',
}


def is_plain(text):
    return all(one == "\n" or unicodedata.category(one) not in ("Cc", "Cf", "Zl") for one in text)


def labels(table):
    return [sheet.name for sheet in table.combatants()]


def test_labels_stay_put_across_resumes_and_are_never_reused(rules):
    data = crowd(rules, ["Ann"], ["Rat"], count=MAX_COMBATANTS - 3)
    table = RecordedFight.begin(load_encounter(data), 0, {}, FightSave.create("gm"))
    for number in range(MAX_COMBATANTS - 2, MAX_COMBATANTS + 3):  # on past a full fight
        table.rule(f"remove Rat {number - 1}")
        before = labels(table)
        table.save.close()
        table = RecordedFight.resume(FightSave(table.save.path))
        assert labels(table) == before
        table.rule("add rat")
        assert set(labels(table)) - set(before) == {f"Rat {number}"}
    table.save.close()


def test_an_exact_name_wins_and_an_ambiguous_one_lists_the_choices(rules):
    foes = ["Fang", "Fangs", "Fang 10", "Fang 1", "Émile"]
    table = RecordedFight.begin(load_encounter(crowd(rules, ["Emma"], foes)), 0, {})
    for typed, name in zip(["fang", "FANGS", "f10", "fang 1", "emi"], foes, strict=True):
        before = {sheet.name: sheet.hp for sheet in table.combatants()}
        table.rule(f"hp {typed} -1")
        assert {s.name: s.hp for s in table.combatants()} == before | {name: before[name] - 1}
    before = table.now
    for typed, choices in (("em", "Emma or Émile"), ("fan", " or ".join(foes[:4]))):
        with pytest.raises(InputError, match=f"could be {choices}"):
            table.rule(f"hp {typed} 1")
    assert table.now is before


@pytest.fixture
def odd_file(rules, tmp_path):
    """Its title is the file's name."""
    path, names = tmp_path / "odd\u202e[b].json", list(ODD)
    path.write_text(json.dumps(crowd(rules, names[:2], names[2:], notes=names[1])))
    return path


@pytest.mark.parametrize("command", ["play", "gm"])
def test_names_stay_text_at_a_prompt(odd_file, command, capsys):
    looks = ["look", "? c", "? d", *ODD, f"hp {list(ODD)[1]} 1", f"note {list(ODD)[2]}", "players"]
    typed = [*looks, *["1" if command == "play" else "other waits"] * 8, "log"]
    talk([command, odd_file, "--level", "greedy", "--dice", "auto", "--seed", 1], lambda _: typed)
    output = capsys.readouterr().out
    assert is_plain(output)
    assert all(shown in output for shown in [*ODD.values(), "odd?[b]"])


def test_names_stay_text_in_a_forecast_and_its_page(odd_file, tmp_path, capsys):
    options = ["--fights", "8", "--party", "greedy", "--foes", "greedy", "--html"]
    app(["balance", str(odd_file), *options, str(tmp_path / "page.html")], standalone_mode=False)
    output, page = capsys.readouterr().out, (tmp_path / "page.html").read_text(encoding="utf-8")
    assert is_plain(output + page)
    assert "<script" not in page
    for shown in list(ODD.values())[:2]:
        assert (shown in output, escape(shown) in page) == (True, True)


@pytest.mark.parametrize("name", ODD)
def test_names_stay_text_in_errors(rules, name):
    for mistake in ({"based_on": name}, {"protects": name}, {"behavior": name}, {"count": name}):
        with pytest.raises(InputError) as error:
            load_encounter(crowd(rules, ["Ann"], ["Rat"], **mistake))
        assert is_plain(str(error.value))
        assert "\n" not in str(error.value)


def test_names_come_back_from_written_yaml_as_they_were(tmp_path):
    names = [*ODD, "no", "null", "007", "3,5", "- a", "*a", "!a", "a: b", "a #b", "a\tb", "a\xa0b"]
    data = {"foes": [{"name": name, "count": 5} for name in names], "party": names}
    (tmp_path / "new.yaml").write_text(text := as_yaml(data), encoding="utf-8")
    assert is_plain(text)
    assert Document.read(tmp_path / "new.yaml").data == data


@pytest.mark.parametrize(
    ("system", "command", "encoding"),
    [
        ("arcana-beast", "gm", "ascii"),
        ("arkanthia", "play", "cp1252"),
        ("blood-aria", "play", "ascii"),
    ],
)
def test_any_name_goes_through_a_narrow_old_pipe(system, command, encoding, tmp_path):
    rules = ruleset(system)
    (path := tmp_path / "far.json").write_text(json.dumps(crowd(rules, ["Émile 狐"], ["Жук"])))
    typed = "1\n" * 150 if command == "play" else "auto party act\nlook\ngo\n" + "\n" * 300
    options = ["--level", "greedy", "--seed", 1]
    result = run(command, path, *options, typed=typed, PYTHONIOENCODING=encoding, COLUMNS="60")
    assert (result.returncode, result.stderr) == (0, "")
    assert re.search("The party wins|The foes win", result.stdout)
    assert "\x1b" not in result.stdout
