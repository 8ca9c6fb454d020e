"""What a GM can count on in every game."""

import json
import random
import re
from collections import Counter

import jsonschema
import numpy as np
import pytest
from ruamel.yaml import YAML

from beastmind.agents.roster import LEVELS, load_agent
from beastmind.analysis.planning import plan_turn, reachable_choices
from beastmind.analysis.simulation import TIERS, sheets_of, simulate, what_ifs
from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.policies.scripts import in_character
from beastmind.rules.core import MAX_COMBATANTS, START
from beastmind.rules.encounters import load_encounter
from beastmind.rules.fights import Fights, new_tray
from beastmind.rules.labels import unnumbered
from beastmind.rules.rulings.referee import encounter_schema, referee
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.rulings import rulings_for
from beastmind.table.saved_games import FightSave
from beastmind.table.typed_turns import read_turn, verbs_of
from tests.support import built_in, carried_into, players_state, random_step, run, state

SETTINGS = {"players_view": True, "level": "greedy", "party": "test"}
MANUAL = SETTINGS | {"manual": ["party", "foes"]}


@pytest.fixture
def template(rules):
    return load_encounter(rules.content / "template.yaml")


@pytest.fixture
def table(template):
    return RecordedFight.begin(template, 1, SETTINGS)


def sheet(table, name):
    return next(one for one in table.combatants() if one.name == name)


def names(table, side):
    return [one.name for one in table.combatants() if one.side == side and one.status == "active"]


def play_out(table, agent="greedy"):
    while table.waiting != "over":
        table.act(table.suggest(load_agent(agent, table.rules)).id)


def any_ruling(table, lots):
    """Mostly well formed, by filling in a ruling's usage line."""
    judge, everyone = referee(table.rules.name), [one.name for one in table.combatants()]
    rulings = [
        r for word, r in rulings_for(table.rules.name).items() if word not in ("end", "level")
    ]
    words = []
    for part in re.sub(r"[][]", "", lots.choice(rulings).usage).split():
        part = lots.choice(part.split("|"))
        if part in ("NAME", "TARGET"):
            part = lots.choice(everyone)
        elif part.isupper():
            part = lots.choice([*judge.vocabulary, *judge.rests, *everyone, "0", "2"])
        elif re.fullmatch(r"[+-]?\d+", part):
            part = lots.choice([part, "0", "1", "-99", "+3", "40", "999999999", "2.5"])
        words += [part] if lots.random() < 0.93 else []
    return " ".join(words)


def test_no_ruling_shares_its_word_with_a_kind_of_choice(rules):
    lots, kinds = np.random.default_rng(0), set()
    for path in built_in(rules):
        table = RecordedFight.begin(load_encounter(path), 0, {})
        for _ in range(40):
            if table.waiting == "choice":
                kinds |= {choice.kind for choice in table.choices()}
                random_step(table, lots)
    assert {"hp", "behavior", "other", "rest", "add", "remove"} <= set(rulings_for(rules.name))
    assert not kinds & set(rulings_for(rules.name))


@pytest.mark.parametrize("settings", [SETTINGS, MANUAL], ids=["auto", "manual"])
def test_any_ruling_at_any_prompt_is_obeyed_or_refused_and_can_be_undone(rules, settings):
    obeyed = Counter()
    for seed, path in enumerate(built_in(rules)):
        lots, dice = random.Random(seed), np.random.default_rng(seed)
        table = RecordedFight.begin(load_encounter(path), seed, settings, FightSave.create("gm"))
        for _ in range(100):
            before, text = table.now, any_ruling(table, lots)
            table.start_line()
            try:
                table.rule(text)
            except InputError:
                assert table.now is before
            else:
                obeyed[text.split()[0]] += 1
                after = table.now, json.dumps([state(table), players_state(table)])
                table.undo(whole_line=True)
                assert table.now is before
                table.redo()
                assert (table.now, json.dumps([state(table), players_state(table)])) == after
            labels = [one.name for one in table.combatants()]
            assert len(set(labels)) == len(labels)
            if table.waiting == "choice":
                assert table.suggest(load_agent("behavior", rules)) in table.choices(), text
            if table.waiting != "over":
                random_step(table, dice)
        table.save.close()
        assert RecordedFight.resume(FightSave(table.save.path)).history == table.history
    assert len(obeyed) > len(rulings_for(rules.name)) / 2


def test_hp_sets_and_adjusts(table):
    name = names(table, "party")[0]
    table.rule(f"hp {name} 5")
    assert sheet(table, name).hp == 5
    table.rule(f"HP  {name.upper()} -3")
    assert sheet(table, name).hp == 2


def test_a_ruling_while_a_roll_waits_keeps_the_dice_already_rolled(template):
    table, dice = RecordedFight.begin(template, 1, MANUAL), np.random.default_rng(1)
    while not (
        table.waiting == "roll" and table.record.round_number and table.now.pending != "begin"
    ):
        random_step(table, dice)
    wanted, name = table.roll, next(n for n in names(table, "party") if n != table.roll["who"])
    table.rule(f"hp {name} 4")
    assert (table.roll, sheet(table, name).hp) == (wanted, 4)


def test_adding_keeps_the_turn_and_never_reuses_a_label(table):
    foe, turn, seen = names(table, "foes")[0], table.turn, set()
    for _ in range(3):
        before = set(names(table, "foes"))
        table.rule(f"add {unnumbered(foe)}")
        (new,) = {one.name for one in table.combatants() if one.side == "foes"} - before - seen
        assert unnumbered(new) == unnumbered(foe)
        table.rule(f"remove {new}")
        seen.add(new)
    assert table.turn == turn


def test_a_full_fight_refuses_one_more(table):
    foe = names(table, "foes")[0]
    with pytest.raises(InputError, match=str(MAX_COMBATANTS)):
        for _ in range(MAX_COMBATANTS):
            table.rule(f"add {foe}")
    play_out(table)


def test_removing_the_actor_moves_play_on_and_removing_every_foe_ends_it(table):
    actor = table.actor
    table.rule(f"remove {actor}")
    assert table.actor != actor
    for foe in names(table, "foes"):
        table.rule(f"remove {foe}")
    assert table.winner == "party"
    table.undo()
    assert table.waiting == "choice"


def test_other_spends_the_turn_and_is_logged(table):
    turn = table.turn
    assert "cuts the rope bridge" in table.rule("other cuts the rope bridge")[0]
    assert table.turn != turn


def test_end_ends_it_at_once(template):
    table = RecordedFight.begin(template, 1, MANUAL)
    table.rule("end foes")
    assert (table.waiting, table.winner) == ("over", "foes")


def test_the_players_view_hides_the_foes_numbers(table):
    foe = names(table, "foes")[0]
    table.rule(f"hp {foe} 7")
    table.rule(f"behavior {foe} skittish")
    play_out(table)
    view = players_state(table)
    assert all(
        set(one) == {"name", "side", "conditions", "status", "tags"}
        for one in view["combatants"]
        if one["side"] == "foes"
    )
    log = "\n".join(view["events"])
    assert foe in log
    assert "kittish" not in log
    for name in (one.name for one in table.combatants() if one.side == "foes"):
        assert not re.search(rf"{name}:? [\d.]+/\d", log)


def test_every_choice_can_be_typed(rules):
    """By its own words, which may also match a better or plainer form of the same thing."""
    lots, typed = np.random.default_rng(2), 0
    table = RecordedFight.begin(load_encounter(built_in(rules)[0]), 2, SETTINGS)
    for _ in range(12):
        if table.waiting == "over":
            break
        options = reachable_choices(table)
        for index in lots.permutation(len(options))[:5]:
            lead, choice = options[index]
            details = [v for v in choice.details.values() if isinstance(v, str)]
            line = " ".join([verbs_of(choice)[0], *filter(None, [choice.target]), *details])
            if choice.kind == "skip":
                continue
            try:
                assert read_turn(table, line) == [*lead, choice.id], line
                typed += 1
            except InputError as error:
                assert str(error).startswith("which"), line
        random_step(table, lots)
    assert typed > 20


def test_a_plan_starts_with_what_the_agent_would_choose_and_changes_nothing(table):
    agent = load_agent("regular", table.rules)
    for _ in range(25):
        if table.waiting == "choice":
            before, plan = table.now, plan_turn(table, agent, 3)
            assert table.now is before
            assert plan.choices[0] == table.suggest(agent)
            assert plan.choices[-1].text in str(plan)
            table.act(plan.choices[0].id)


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_breaks_an_archetypes_limits(rules, level):
    agent, narrowed = load_agent(level, rules), 0
    for path in built_in(rules):
        tray = new_tray(3)
        fights = Fights.set_up(load_encounter(path), 1 if level == "master" else 40, tray)
        fights.records["capped"] = True
        fights.step(START, tray)
        while len(fights := fights[~fights.over]) and (
            level != "master" or fights.first.decisions < 15
        ):
            limits, chosen = in_character(fights), agent.choose(fights)
            assert limits[np.arange(len(fights)), chosen].all()
            narrowed += (limits != fights.legal()).sum()
            fights.step(chosen, tray)
    assert narrowed


def test_hurt_carries_over_with_and_without_a_rest(template, table):
    name, judge = names(table, "party")[0], referee(table.rules.name)
    table.rule(f"hp {name} 2")
    table.rule("end")
    assert sheets_of(carried_into(template, table), "party")[0].hp == 2
    table.rule(f"rest {next(iter(judge.rests))}")
    assert sheets_of(carried_into(template, table), "party")[0].hp == sheet(table, name).hp


def test_one_foe_fewer_is_easier_and_one_more_is_harder(rules, template):
    agent = load_agent("greedy", rules)
    fewer, more = (simulate(one, agent, agent, 1500, 0) for one in what_ifs(template).values())
    assert fewer.interval[0] > more.interval[1]
    figures = more.figures()
    assert figures.party_wins + figures.foe_wins + figures.standoffs == pytest.approx(1)
    assert 0 < max(figures.drops.values()) <= figures.someone_drops <= 1
    assert any(figures.spent.values())


@pytest.fixture
def party_file(rules, tmp_path):
    path = tmp_path / "party.yaml"
    YAML().dump(Document.read(rules.content / "template.yaml").get("party"), path)
    return path


@pytest.mark.parametrize("tier", list(TIERS)[:-1])
def test_drafts_grow_harder_with_strength(rules, party_file, tier):
    judge, agent, wins = referee(rules.name), load_agent("greedy", rules), []
    party = Document.read(party_file).validate(judge.party_type, ())
    for strength in (0, 1):
        data = judge.draft(party, tier, random.Random(1), strength) | {"party": str(party_file)}
        wins.append(simulate(rules.read(Document(data)), agent, agent, 600, 0).wins)
    assert wins[0] > wins[1]


def test_new_builds_an_encounter_that_fresh_seeds_put_in_its_band(rules, party_file, tmp_path):
    out = tmp_path / "tough.yaml"
    made = run(
        "new", out, "--system", rules.name, "--party", party_file, "--tier", "tough", "--seed", 1
    )
    assert made.returncode == 0, made.stderr
    result = json.loads(
        run("balance", out, "--json", "--party", "regular", "--fights", 1200, "--seed", 99).stdout
    )
    assert result["tier"] == "tough"
    jsonschema.validate(
        json.loads(json.dumps(Document.read(out).data)), encounter_schema(rules.name)
    )


def test_the_shipped_schema_is_current_and_accepts_our_files(rules):
    schema = json.loads((rules.content / "schema.json").read_bytes())
    assert schema == encounter_schema(rules.name), "renew it with `beastmind new --schema`"
    for path in [*built_in(rules), rules.content / "template.yaml"]:
        jsonschema.validate(json.loads(json.dumps(Document.read(path).data)), schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(
            {"party": "party.yaml", "foes": [{"name": "A", "behavior": "sly"}]}, schema
        )


def test_gm_runs_a_whole_fight_on_enter_alone(rules):
    typed = "auto party ask\n" + "\n" * 3000
    result = run("gm", rules.content / "template.yaml", "--seed", 1, typed=typed)
    assert (result.returncode, result.stderr) == (0, "")
    assert " plans: " in result.stdout
    assert result.stdout.endswith("Party saved for its next fight.\n")
