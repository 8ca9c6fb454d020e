"""Dice, odds and opponents that players can trust, in every game."""

import json
import random
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest

from beastmind.agents.roster import load_agent
from beastmind.formats.documents import Document
from beastmind.games.arcana_beast.events import Happened as Arcana
from beastmind.games.arkanthia.events import Happened as Arkanthia
from beastmind.rules.dice import DIE
from beastmind.rules.encounters import load_encounter
from beastmind.rules.text.menus import odds_in_words
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
from tests.arkanthia.support import SWORD, duel
from tests.blood_aria.scenes import Night, creature, wanderer
from tests.support import crowd, fresh_fights, random_step, state

HUNTERS = ["aggressive", "tactical", "skittish", "pack"]
ROLLS = {
    "arcana-beast": "initiative attack dodge retreat terrain encourage strategize endurance",
    "arkanthia": "initiative attack dodge damage medicine",
    "blood-aria": "attack strike invoke parley maneuver read guard",
}


def template(rules, **changes):
    return load_encounter(dict(Document.read(rules.content / "template.yaml").data) | changes)


def test_every_kind_of_roll_is_asked_for_and_none_is_made_behind_the_scenes(rules):
    changes = {
        "arcana-beast": {"zones": [{"name": "Clearing", "features": "difficult"}, "Ledge"]},
        "arkanthia": {"party": [{"based_on": "Ysolde", "medicine": 5, "count": 3}]},
    }
    encounter, wanted = (
        template(rules, **changes.get(rules.name, {})),
        set(ROLLS[rules.name].split()),
    )
    lots, dice, asked = random.Random(0), np.random.default_rng(0), set()
    for seed in range(40):
        table, lots_drawn = RecordedFight.begin(encounter, seed, {"manual": ["party", "foes"]}), 0
        stream = table.now.stream
        while table.waiting != "over" and len(table.history) < 150:
            if table.roll:
                asked.add(table.roll["purpose"])
                # Arcana Beast draws a lot with each Initiative, to part a full tie. It is no die.
                lots_drawn += (rules.name, table.roll["purpose"]) == ("arcana-beast", "initiative")
                random_step(table, dice)
            elif lots.random() < 0.05:
                first = table.combatants()[0].name
                poison = rules.name == "arcana-beast" and lots.random() < 0.7
                table.rule(f"condition {first} poisoned" if poison else f"hp {first} 0")
            else:
                kind = lots.choice(sorted({choice.kind for choice in table.choices()}))
                table.act(lots.choice([one for one in table.choices() if one.kind == kind]).id)
            assert table.now.pending or table.now.stream == stream + lots_drawn
        if asked >= wanted:
            break
    assert asked == wanted


def faces_of(rules, events):
    """The faces that fell on the game's usual die, and whose they were."""
    kinds = events["kind"]
    ends = {"arcana-beast": Arcana.ROLLED, "arkanthia": Arkanthia.ROLLED}.get(rules.name)
    dice, others = np.flatnonzero(kinds == DIE), np.flatnonzero(kinds != DIE)
    after = events[others[others.searchsorted(dice)]]
    usual = np.full(len(dice), True) if ends is None else after["kind"] == ends
    if rules.name == "arcana-beast":
        usual &= after["third"] // 8 == 6
    return events[dice[usual]][["who", "value"]].tolist()


@pytest.mark.parametrize("level", ["novice", "regular", "veteran", "expert"])
def test_faces_are_uniform_for_both_sides_at_every_level(rules, level):
    (fights, tray), rolled = fresh_fights(rules, 40, len(level), (3, 3)), []
    agent, sides = (
        load_agent(level, rules),
        {"arcana-beast": 6, "arkanthia": 20}.get(rules.name, 10),
    )
    for _ in range(60):
        if len(fights := fights[~fights.over]):
            tray.logging, tray.event_count = True, 0
            fights.step(agent.choose(fights), tray)
            rolled += faces_of(rules, tray.events[: tray.event_count])
    for first_three in (True, False):
        faces = [face for who, face in rolled if (who % 24 < 3) == first_three]
        counts = np.bincount(faces, minlength=sides + 1)[1:]
        chi_square = ((counts - counts.mean()) ** 2 / counts.mean()).sum()
        assert (len(counts), counts.mean() > 5) == (sides, True)
        assert chi_square < sides - 1 + 4 * (2 * (sides - 1)) ** 0.5


def test_undo_and_repeat_is_exact_across_a_rounds_end_and_the_last_blow(rules):
    table, agent = RecordedFight.begin(template(rules), 2, {}), load_agent("greedy", rules)
    while table.waiting != "over":
        before, action = (table.now, state(table)), table.suggest(agent).id
        table.act(action)
        after = table.now
        table.undo()
        assert (table.now, state(table)) == before
        table.act(action)
        assert table.now == after
    assert table.record.round_number > 1
    table.recover()
    table.undo()
    assert table.now == after


RESUMING = """
import json, sys
from pathlib import Path
from beastmind.agents.roster import load_agent
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.saved_games import FightSave
for path in sys.argv[1:]:
    table = RecordedFight.resume(FightSave(Path(path)))
    agent, told = load_agent("behavior", table.rules), []
    while len(told) < 3 and table.waiting != "over":
        told.append(table.act(table.suggest(agent).id))
    print(json.dumps(told))
"""


def test_a_new_process_goes_on_the_same_way_from_every_step(rules, tmp_path):
    table, told = RecordedFight.begin(template(rules), 3, {}, FightSave.create("gm")), []
    while len(told) < 25 and table.waiting != "over":
        told.append(table.act(table.suggest(load_agent("behavior", rules)).id))
    table.save.close()
    lines, paths = table.save.path.read_text().splitlines(keepends=True), []
    for step in range(len(told) - 2):
        paths.append(tmp_path / f"{step}.jsonl")
        paths[-1].write_text("".join(lines[: step + 2]))
    output = subprocess.check_output([sys.executable, "-c", RESUMING, *paths], text=True)
    assert len(paths) > 5
    assert [*map(json.loads, output.splitlines())] == [told[n : n + 3] for n in range(len(paths))]


@pytest.mark.parametrize("behavior", HUNTERS)
def test_a_behavior_whose_target_is_gone_goes_for_another(rules, behavior):
    data = crowd(rules, ["Ann", "Bo", "Cy"], ["Rat"], behavior=behavior)
    if rules.name == "arkanthia":
        data["foes"][0] |= {"weapons": {"kind": "bow", "skill": 10}}
    table, script, gone = (
        RecordedFight.begin(load_encounter(data), 1, {}),
        load_agent("behavior", rules),
        [],
    )
    while len(gone) < 2:
        assert table.record.round_number < 5, "it idles"
        if table.side == "party":
            table.rule("other waits")
            continue
        choice = table.suggest(script)
        table.act(choice.id)
        if choice.kind in ("attack", "special", "press"):
            gone.append(choice.target)
            table.rule(f"remove {choice.target}")
    assert gone[0] != gone[1]


@pytest.mark.parametrize("behavior", [*HUNTERS, "defensive"])
def test_a_blood_aria_creature_presses_on_when_everyone_is_guarded(behavior):
    night = Night([wanderer(), wanderer("Bo")], [creature(behavior=behavior)]).press()
    night.hold("guard", "Bo", 10).hold("guard", "Ai", 10).roll(1)
    assert [night[name].conditions for name in ("Ai", "Bo")] == [["guarded"]] * 2
    assert night.table.suggest(load_agent("behavior", night.table.rules)).kind == "press"


def every_outcome(scene, chance=Fraction(1)):
    """Each way that the dice can fall, through the real rules: its chance, and Bob after it."""
    if not scene.wanted:
        yield chance, scene["Bob"], "Damage" in "".join(scene.table.now.said)
        return
    dice, sides = scene.wanted["dice"], scene.wanted["sides"]
    for faces in np.ndindex(*[sides] * dice):
        scene.roll(*(face + 1 for face in faces))
        yield from every_outcome(scene, chance / sides**dice)
        scene.table.undo()


def test_arkanthia_odds_equal_every_roll_played_through_the_rules():
    weapon = SWORD | {"skill": 3, "damage": "d3+1"}
    scene = duel(hero={"weapons": [weapon]}, foe={"dodge": 12, "hp": 80, "current_hp": 11.5})
    (choice,) = scene.offers("attack")
    scene.table.act(choice.id)
    outcomes = list(every_outcome(scene))
    assert choice.odds == pytest.approx(
        {
            "hit": sum(chance for chance, _, hit in outcomes if hit),
            "damage": sum(chance * (11.5 - bob.hp) for chance, bob, _ in outcomes),
            "knockout": sum(chance for chance, bob, _ in outcomes if bob.status == "out"),
        }
    )
    assert 0 < choice.odds["knockout"] < choice.odds["hit"]


@pytest.mark.parametrize(("hp", "shown"), [(5, "KO <1%"), (5.5, "KO 0%")])
def test_arkanthia_shows_no_chance_only_where_there_is_none(hp, shown):
    """Only a critical hit with both d2 at their highest deals 4, and that is 1 in 80 at most."""
    weapon = SWORD | {"damage": "d2"}
    scene = duel(hero={"weapons": [weapon]}, foe={"dodge": 15, "hp": 12.5, "current_hp": hp})
    assert odds_in_words(scene.offers("attack")[0].odds)[-1] == shown


@pytest.mark.parametrize(("strength", "shown"), [(22, "hit 100%"), (21, "hit 90%"), (3, "hit 0%")])
def test_blood_aria_shows_certainty_only_where_every_face_agrees(strength, shown):
    """Against 10, a Strike lands from a total of 7."""
    night = Night([wanderer(strength=strength, dexterity=1)]).press()
    assert odds_in_words(night.offers("strike")[0].odds)[0] == shown
