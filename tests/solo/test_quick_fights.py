"""Fair fights, and the player who always presses 1."""

import pytest

from beastmind.agents.roster import load_agent
from beastmind.analysis.decisions import actions_taken
from beastmind.formats.documents import Document
from beastmind.policies.first_key import FirstKey
from beastmind.rules.fights import streams
from beastmind.solo.content import solo_content
from beastmind.solo.fitting import Player, play
from beastmind.solo.quick_fights import fair_fight
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.solo_fight import SoloFight

SETTINGS = {"level": "regular", "ally": None, "manual": []}
FEWEST_FOES = {"arcana-beast": 30, "arkanthia": 15, "blood-aria": 15}


def built_in(rules, name, **more):
    return Player(rules, {"party": {"based_on": name, **more}})


def test_the_policy_that_presses_1_does_what_the_menu_does(rules):
    checked = 0
    for seed, partner in enumerate([*rules.partners()] * 2):
        encounter = fair_fight(built_in(rules, partner), "regular", seed).encounter
        session = SoloFight(RecordedFight.begin(encounter, seed, SETTINGS))
        session.advance()
        while not session.over:
            session.answer("1")
        for taken in (one for one in actions_taken(session.fight) if one.by_person):
            then = session.fight.as_at(taken.at)
            assert then.suggest(FirstKey()).text == then.describe([taken.action])[0].text
            checked += 1
    assert checked > 20


def test_on_fresh_dice_the_result_is_in_doubt_and_thinking_wins(rules):
    expert, foes, gaps = load_agent("expert", rules), load_agent("regular", rules), []
    for seed, partner in enumerate(rules.partners(), 50):
        found = fair_fight(built_in(rules, partner), "regular", seed)
        good, idle = (
            play(found.encounter, one, foes, streams(seed, 300, 99)) for one in (expert, FirstKey())
        )
        assert 0.45 < good.wins < 0.95
        assert found.outcome.wins == pytest.approx(good.wins, abs=0.12)
        assert min(good.two_turns, idle.two_turns) > 0.94
        gaps.append(good.wins - idle.wins)
    assert sum(gaps) / len(gaps) >= 0.3


def test_turns_are_counted_for_the_first_member_only(rules):
    """Against a foe that falls to anything, a lone partner seldom needs a second turn."""
    feeble = {
        "arcana-beast": {"based_on": "Mudpup", "hp": 1, "agility": 1},
        "arkanthia": {
            "based_on": "Footpad",
            "hp": 1,
            "dodge": 0,
            "initiative": 99,
            "position": [1, 0],
        },
        "blood-aria": {"based_on": "Gutter Whelp"},
    }
    encounter = built_in(rules, next(iter(rules.partners()))).against({"foes": feeble[rules.name]})
    outcome = play(encounter, FirstKey(), load_agent("greedy", rules), streams(0, 200))
    assert outcome.two_turns < 0.45 < outcome.wins


def test_a_seed_always_finds_the_same_fight_and_seeds_find_many(rules):
    player = built_in(rules, next(iter(rules.partners())))
    drafts = [fair_fight(player, "novice", seed).draft for seed in range(8)]
    assert fair_fight(player, "novice", 3).draft == drafts[3]
    assert len({draft["foes"][0]["based_on"] for draft in drafts}) >= 4
    assert len({sum(one.get("count", 1) for one in draft["foes"]) for draft in drafts}) >= 2


def test_a_large_party_gets_foes_that_fit_the_field(rules):
    found = fair_fight(built_in(rules, next(iter(rules.partners())), count=9), "regular", 1)
    assert 9 < found.encounter.rows <= 24


def test_every_foe_has_an_idea_and_a_voice_and_is_played_whole(rules):
    bestiary, shape = rules.bestiary(), rules.builder.sheet_types[-1]
    names = [one.entry.name for one in bestiary.lookup.solo_foes.sheets]
    in_roles = [name for role in solo_content(rules)["roles"].values() for name in role]
    assert sorted(names) == sorted(in_roles)
    assert len({bestiary.sheet(name, shape)["notes"] for name in names}) >= FEWEST_FOES[rules.name]
    for name in names:
        encounter = rules.read(Document({"party": next(iter(rules.partners())), "foes": [name]}))
        assert (encounter.not_simulated, "opens" in encounter.names.combatants[1].says) == (
            [],
            True,
        )
