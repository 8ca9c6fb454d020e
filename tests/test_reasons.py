"""Each choice comes with a reason that is true, and a plan is the whole turn."""

import re
from contextlib import suppress
from importlib import import_module
from random import Random

import pytest

import beastmind
from beastmind.agents.roster import load_agent
from beastmind.analysis.planning import plan_whole_turn
from beastmind.table.displays import PlanPrompt
from beastmind.table.gm_session import GMSession
from beastmind.table.recorded_fight import RecordedFight

arcana = pytest.mark.xdist_group("arcana-beast")
STATS = {"stage": 1, "brawn": 3, "endurance": 3, "agility": 2, "spirit": 1, "technique": 3}


def check_against_the_table(fight, choice):
    """Each claim that can be read off the sheets on the table."""
    sheets = {one.name: one for one in fight.combatants() if one.status == "active"}
    actor, target, why = sheets.get(fight.actor), sheets.get(choice.target), choice.why
    rivals = [one for one in fight.choices() if one.odds and one.target in sheets]
    rivals = [one for one in rivals if "hit" in one.odds and one.target != choice.target]
    if "falls to one more hit" in why:
        assert choice.odds["knockout"] == pytest.approx(choice.odds["hit"], rel=1e-3)
    if "easiest to hit" in why:
        assert all(choice.odds["hit"] > one.odds["hit"] for one in rivals)
    if "nearest to falling" in why and fight.fight.rules.name != "arkanthia":
        assert all(target.hp < sheets[one.target].hp for one in rivals)
    if hurt := re.search(r"I am down to (\d+) of (\d+)", why):
        assert (actor.hp, actor.max_hp) == (int(hurt[1]), int(hurt[2]))


@pytest.mark.parametrize("level", ["novice", "expert", "tactical"])
def test_every_choice_has_a_true_reason_in_one_sentence(rules, level):
    reasons = []
    for seed, path in enumerate(rules.encounter_files()[:3]):
        fight = beastmind.start(path, seed=seed)
        while not fight.over and len(reasons) < 60 * (seed + 1):
            choice = fight.suggest(level)
            assert re.fullmatch(r"[A-Z][^.]*\.", choice.why), choice.why
            check_against_the_table(fight, choice)
            reasons.append(choice.why)
            fight.act(choice)
    assert len({*reasons}) > 8


def test_any_choice_in_a_home_made_fight_has_a_reason(rules):
    generate, reasons = import_module(f"tests.{rules.folder.name}.home_made").random_encounter, 0
    for seed in range(8):
        with suppress(beastmind.InputError):  # the generator makes some files that are refused
            fight = beastmind.start(generate(Random(seed)), seed=seed)
        for step in range(40):
            if not fight.over:
                choice = fight.suggest("random" if step % 2 else "regular")
                assert re.fullmatch(r"[^a-z].+[^ ]\.", choice.why)
                reasons += 1
                fight.act(choice)
    assert reasons > 100


def at_the_foes_turn(party, foes, **more):
    fight = beastmind.start({"party": party, "foes": foes, **more}, seed=1)
    while fight.side != "foes":
        fight.act(next(one for one in fight.choices() if one.kind in ("pass", "skip")))
    return fight


@arcana
def test_a_foe_says_that_its_target_falls_to_one_more_hit():
    party = [{"name": "Moss", **STATS, "hp": 40}, {"name": "Zip", **STATS, "hp": 1}]
    choice = at_the_foes_turn(party, {"name": "Fang", **STATS}).suggest("expert")
    assert (choice.target, choice.why[:25]) == ("Zip", "Zip falls to one more hit")


@arcana
def test_a_pack_shows_its_leader_and_says_why_it_runs():
    rats = {"name": "Rat", "count": 4, "behavior": "pack", **STATS}
    fight = at_the_foes_turn({"name": "Moss", **STATS}, rats)
    assert [one.name for one in fight.combatants() if "leader" in one.tags] == ["Rat 1"]
    fight.rule("hp rat 1 0")
    while fight.side != "foes" or fight.suggest("expert").kind == "skip":
        fight.act(next(one for one in fight.choices() if one.kind in ("pass", "skip")))
    assert fight.suggest("expert").why == "Our leader, Rat 1, is down."


@arcana
def test_an_accepted_plan_is_all_that_the_turn_does():
    foes = [
        {"name": "Hare", "behavior": "skittish", **STATS},
        {"name": "Wolf", "count": 2, "behavior": "pack", **STATS, "technique": 6},
    ]
    encounter = beastmind.load_encounter(
        {"party": {"name": "Moss", **STATS, "hp": 90}, "foes": foes}
    )
    moves = 0
    for seed in range(4):
        fight = RecordedFight.begin(encounter, seed, {"level": "expert"}, refereed=True)
        session = GMSession(fight)
        session.advance()
        for _ in range(16):
            if fight.waiting != "choice":
                break
            if not isinstance(prompt := session.prompt, PlanPrompt):
                session.answer("defend")
                continue
            plan, start = prompt.plan, len(fight.history)
            session.answer("")
            planned = [*plan.choices, *filter(None, [plan.afterwards])]
            names = {fight.rules.layout.saved_name(one.id) for one in planned}
            assert {step.chose for step in fight.history[start:]} <= names | {"skip", ""}
            moves += plan.afterwards is not None and plan.afterwards.text in str(plan)
    assert moves


def test_a_plan_owns_up_to_a_reroll():
    fight = beastmind.start("foundry", seed=1)
    while fight.side != "party":
        fight.act(fight.suggest("greedy"))
    plan = plan_whole_turn(fight.fight, load_agent("expert", "blood-aria"))
    assert str(plan).endswith("then perhaps Reroll")
