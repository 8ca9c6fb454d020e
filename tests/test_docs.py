"""The manual's examples run, and its links lead somewhere."""

import re
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import beastmind
from beastmind.rules.encounters import load_encounter
from beastmind.rules.registry import SYSTEMS
from beastmind.training.settings import Settings

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_serve_client_plays_a_fight(capsys):
    exec(blocks(ROOT / "docs/serve.md", "python")[0], {})
    assert re.search("(The party wins|The foes win).\n$", capsys.readouterr().out)


@pytest.mark.xdist_group("training")
def test_the_research_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    first, *rest = blocks(ROOT / "docs/research.md", "python")
    assert len(first.splitlines()) + 2 <= 15  # with the commands to install and to judge
    names = {}
    for example in (re.sub(r"learn\([\d_]+\)", "learn(1)", first), *rest):
        exec(example, names)
    assert (names["duel"].agents, len(names["observations"])) == ([], 1024)
    assert (len(names["returns"]) > 1, names["games"].terminations.sum()) == (True, 200)
    assert (tmp_path / "mine.onnx").exists()


@pytest.mark.xdist_group("arcana-beast")
def test_the_search_examples_run(capsys):
    names = {}
    for example in blocks(ROOT / "docs/search.md", "python"):
        exec(example, names)
    assert names["for_the_party"].mean() > 0
    assert capsys.readouterr().out.strip() in names["game"].action_names


@pytest.mark.xdist_group("arcana-beast")
def test_the_training_examples_run(capsys):
    page = ROOT / "docs/training.md"
    exec(blocks(page, "python")[0], {})
    assert "attack" in capsys.readouterr().out
    assert Settings(**YAML().load(blocks(page, "yaml")[0])).minutes == 5
    assert all(f"`{name}`" in page.read_text(encoding="utf-8") for name in Settings.model_fields)


@pytest.mark.xdist_group("arcana-beast")
def test_the_readme_plays_and_forecasts_in_five_lines(capsys):
    (example,) = blocks(ROOT / "README.md", "python")
    assert len(example.splitlines()) == 5
    exec(example, {})
    assert re.search(r"\n(party|foes) 0\.9\d*\n$", capsys.readouterr().out)


@pytest.mark.xdist_group("arcana-beast")
def test_the_python_examples_run():
    names = {}
    for example in blocks(ROOT / "docs/python.md", "python"):
        exec(example, names)
    assert names["fight"].winner in ("party", "foes")
    assert (names["forecast"].fights, names["match"].fights) == (500, 200)


def test_the_example_encounter_loads():
    examples = blocks(ROOT / "docs/files.md", "yaml")
    assert [load_encounter(dict(YAML().load(example))).rows for example in examples] == [3, 3, 4]


def test_the_home_made_example_loads_with_room_for_its_summons():
    (example,) = blocks(ROOT / "docs/homebrew.md", "yaml")
    met = load_encounter(dict(YAML().load(example)))
    assert (met.rows, met.not_simulated) == (3 + 1 + 2, [])


@pytest.mark.xdist_group("arcana-beast")
def test_the_worked_evening_has_the_tiers_that_its_page_tells_of():
    files = sorted(ROOT.glob("examples/evening/[0-9]*.yaml"))
    tiers = [beastmind.forecast(file, fights=1200, seed=0).tier for file in files]
    assert (tiers[0], tiers[2]) == ("minor", "tough")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(
        r"]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        path = page.parent / target if target else page
        text = path.read_bytes().decode(errors="replace")
        headings = [
            re.sub(r"[^\w -]", "", one).lower().replace(" ", "-")
            for one in re.findall(r"^#+ (.*)", text, re.M)
        ]
        assert not anchor or anchor in headings


def test_each_game_has_a_rules_page():
    assert {page.stem for page in PAGES} >= set(SYSTEMS)
