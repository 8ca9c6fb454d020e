"""Seeded nonsense in adventure files and campaigns, and at their prompts.

BEASTMIND_FUZZ=20 tries twenty times as much.
"""

import json
import random
import shutil
from collections import Counter
from contextlib import closing, suppress

import pytest

from beastmind.adventures import transitions
from beastmind.adventures.catalog import built_in_adventures
from beastmind.adventures.loading import load_adventure
from beastmind.adventures.odds import chance_of
from beastmind.adventures.running import AdventureRun, own_party, partner_alone
from beastmind.adventures.schema import file_type
from beastmind.agents.roster import load_agent
from beastmind.errors import InputError, printable
from beastmind.formats.documents import Document
from beastmind.rules.ruleset import ruleset
from beastmind.table.adventure_log import AdventureLog, AdventureStep
from beastmind.table.campaign import Campaign
from beastmind.table.saved_games import campaign_path, campaigns_by_time
from tests.adventures.support import ASH, BOTH, RAT, saved, written
from tests.adventures.test_files import CLEAN
from tests.support import FUZZ
from tests.talking import talk
from tests.test_fuzz import JUNK, garbled, mutated, with_slips

arcana_beast = pytest.mark.xdist_group("arcana-beast")
TEST = {"stat": "agility", "difficulty": 2, "who": "beast", "helped_by": "Flight"}
SOCIAL = {"npc": "Kit", "resistance": "wary", "affinity": "Bird", "flaws": "blunt"}
TASKS = [{"do": stat, "stat": stat, "risk": 2} for stat in ("brawn", "spirit")]
GAINS = {"hp": -3, "stamina": -1, "harm": 1, "item": "heal", "unlock": 2, "rest": "long"}
EVERY_DEED = written(
    {"do": "Climb", "test": TEST | {"boost": {"name": "rope", "needs": "roped"}}, "set": "roped"},
    {"do": "Talk", "social": SOCIAL, "success": {"text": "Well met."} | GAINS},
    {"do": "Toil", "challenge": {"successes": 2, "tests": TASKS}, "failure": {"harm": 2}},
    {"do": "Tame", "wild": {"beast": RAT, "temperament": 1}, "flight": "yard"},
    {"do": "Stay", "downtime": {"days": 1, "explore": {"set": "roped"}, "socialize": SOCIAL}},
    {"do": "Go on", "go": "yard"},
    scenes={
        "yard": {
            "extended": True,
            "choices": [
                {"do": "Fight", "fight": {"foes": [RAT]}, "success": "first", "failure": "first"},
                {"do": "Brawl", "fight": {"foes": ["Mudpup"]}}
                | {"twists": [{"unless": "roped", "fight": {"foes": [RAT]}}]}
                | BOTH,
            ],
        }
    },
    companions=[{"based_on": "Moss"}],
    house_rules={"friends": 1, "retiring_harm": 2},
    every_fight={"zones": [{"name": "Yard"}]},
)


def sample(system):
    if system == "arcana-beast":
        return json.loads(json.dumps(EVERY_DEED))
    (path,) = built_in_adventures(system).values()
    return json.loads(json.dumps(Document.read(path).data))


def refused_or_played(source, rng):
    """What is not refused on reading must play, and be stored, without a complaint."""
    try:
        adventure = load_adventure(source)
    except InputError as error:
        assert str(error).startswith("adventure" if isinstance(source, dict) else str(source))
        return "refused"
    assert load_adventure(adventure.data).data == adventure.data
    rules, between_fights = ruleset(adventure.system), adventure.rules
    partner = partner_alone(rules.name, next(iter(rules.partners())))
    agent, chapter = load_agent("aggressive", rules), AdventureLog("adventure", adventure.data)
    run = AdventureRun(
        adventure, own_party(adventure) if adventure.party else partner, agent, agent, 0
    )
    for _ in range(12):
        step = AdventureStep(0, changes=chapter.changes_to(run.state))
        chapter.replay(json.loads(json.dumps(chapter.encode(step))))
        assert chapter.state == run.state
        if not (options := run.options()):
            break
        option = rng.choice(options[:-2] or options)  # the sample's last two end it
        lines = [
            *between_fights.status_lines(run.state.party),
            *between_fights.sheet_lines(run.state.party),
        ]
        lines += [option.text, *transitions.sure_effects(adventure, run.state, option)]
        assert all(line == printable(line) for line in lines)
        assert option.task == "fight" or 0 <= chance_of(adventure, option) <= 1
        run.take(option)
    return "played"


def keys_in(schema):
    parts = [schema, *schema["$defs"].values()]
    return sorted({key for part in parts for key in part.get("properties", ())})


def test_any_values_in_an_adventure(rules):
    rng, outcomes, data = random.Random(1), Counter(), sample(rules.name)
    keys = keys_in(file_type(rules.name).model_json_schema())
    for _ in range(40 * FUZZ):
        changed = mutated(data, rng, keys)
        print(ascii(changed))  # for a failure's report
        outcomes[refused_or_played(changed, rng)] += 1
    assert min(outcomes["refused"], outcomes["played"]) > 2


@arcana_beast
def test_any_slips_in_an_adventure_file(tmp_path):
    rng, outcomes, path = random.Random(2), Counter(), tmp_path / "tale.yaml"
    for _ in range(60 * FUZZ):
        path.write_bytes(with_slips(CLEAN.encode(), rng))
        outcomes[refused_or_played(path, rng)] += 1
    assert outcomes["refused"] > outcomes["played"] > 0


def any_line(rng):
    usual = [*"11112234567", "", "", "", "y", "n", "u", "l", "p", "?", "? rest", "c2"]
    return garbled(rng.choice([rng.choice(usual)] * 30 + ["abandon"]), rng)


def any_lines(rng, count, outcomes):
    """Whatever is refused leaves every save as it was."""

    def sizes():
        return {
            one: one.stat().st_size for path in campaigns_by_time() for one in path.parent.iterdir()
        }

    def lines(sitting):
        for _ in range(count):
            before, line = sizes(), any_line(rng)
            sitting.complaints.clear()
            yield line
            assert not sitting.complaints or sizes() == before, line
            outcomes["refused" if sitting.complaints else "taken"] += 1

    return lines


def test_any_line_in_a_campaign(rules, tmp_path, capsys):
    path, outcomes = tmp_path / "tale.json", Counter()
    path.write_text(json.dumps(sample(rules.name)))
    for seed in range(FUZZ):
        rng = random.Random(seed)
        options = ["--campaign", f"saga {seed}", "--level", "behavior", "--seed", seed]
        for dice in rng.sample(["auto", "own"], 2):  # the second takes up the first, anywhere
            talk(["play", path, *options, "--dice", dice], any_lines(rng, 25, outcomes))
            assert all(line == printable(line) for line in capsys.readouterr().out.split("\n"))
        assert saved(f"saga {seed}").system == rules.name
    assert min(outcomes["refused"], outcomes["taken"]) > 5


@arcana_beast
def test_any_answers_to_the_builder(home, capsys):
    def lines(_):
        yield "build"
        while not (home / "saves").exists():
            yield rng.choice([rng.choice(JUNK), rng.choice(["", "2", "5", "null", "Mudpup"])])

    for seed in range(2 * FUZZ):
        rng = random.Random(seed)
        shutil.rmtree(home, ignore_errors=True)
        talk(["play", "--level", "behavior", "--seed", seed], lines)
        output = capsys.readouterr().out
        assert "Written to" in output and ".yaml line" not in output
        assert all(line == printable(line) for line in output.split("\n"))


@arcana_beast
def test_a_damaged_campaign_is_refused_or_is_as_it_once_was(tmp_path):
    path = tmp_path / "tale.json"
    fight = {"do": "Fight", "fight": {"foes": [RAT | {"hp": 30}]}}
    path.write_text(json.dumps(written({"do": "Climb", "test": TEST}, fight, party=[ASH])))
    talk(["play", path, "--campaign", "saga", "--level", "behavior", "--seed", 1], lambda _: "121")
    folder, whole = campaign_path("saga").parent, saved("saga")
    shutil.copytree(folder, tmp_path / "whole")
    rng, outcomes = random.Random(3), Counter()
    for _ in range(60 * FUZZ):
        shutil.copytree(tmp_path / "whole", folder, dirs_exist_ok=True)
        file = rng.choice(sorted(folder.glob("*.jsonl")))
        content = file.read_bytes()
        lines = content.splitlines(keepends=True)
        lines.pop(rng.randrange(len(lines)))
        cut = content[: rng.randrange(len(content))]
        file.write_bytes(rng.choice([with_slips(content, rng), cut, b"".join(lines)]))
        outcome = "refused"
        with suppress(InputError), closing(Campaign.resume(campaign_path("saga"))) as campaign:
            assert campaign.log.steps == whole.log.steps[: len(campaign.log.steps)]
            assert campaign.waiting != "fight" or campaign.fight().combatants()
            outcome = "resumed"
        outcomes[outcome] += 1
    assert min(outcomes["refused"], outcomes["resumed"]) > 5
