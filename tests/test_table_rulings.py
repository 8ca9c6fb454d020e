"""The rulings that all games share: sides, hiding, names, numbers, groups, conditions, events."""

import json
from contextlib import closing

import pytest

import beastmind
from beastmind.agents.roster import load_agent
from beastmind.errors import InputError
from beastmind.rules.encounters import load_encounter
from beastmind.rules.ruleset import ruleset
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.table.gm_setup import begin_gm
from beastmind.table.players_view import players_log, seen_by_players
from beastmind.table.recorded_fight import RecordedFight
from beastmind.table.reference import explain
from beastmind.table.saved_games import FightSave
from beastmind.views.journal import story
from tests.support import EXTRAS, crowd, players_state
from tests.talking import talk

SETTINGS = {"players_view": True, "level": "greedy"}
RATS = ["Rat", "Rat", "Rat"]
ARCANA = ruleset("arcana-beast")
in_arcana_beast = pytest.mark.xdist_group("arcana-beast")


def fight_of(rules, party=("Ann", "Bo"), foes=(*RATS, "Ogre"), save=None, **keys):
    """Everyone has 30 HP, so that no one drops by accident."""
    encounter = load_encounter(crowd(rules, party, foes) | keys)
    table = RecordedFight.begin(encounter, 1, SETTINGS, save, refereed=True)
    table.rule("maxhp everyone 30")
    return table


def sheets(table):
    return {one.name: one for one in table.combatants()}


def hurt(table):
    return {one.name: one.max_hp - one.hp for one in table.combatants() if one.hp < one.max_hp}


def wait_until(table, holds):
    for _ in range(60):
        if holds():
            return
        table.rule("other waits")
    pytest.fail("it never came to that")


def all_that_players_get(table):
    return json.dumps([players_state(table), story(table)])


@in_arcana_beast
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("rats", ["Rat 1", "Rat 3"]),
        ("all the rats", ["Rat 1", "Rat 3"]),
        ("every rat", ["Rat 1", "Rat 3"]),
        ("wolves", ["Dire Wolf 1", "Dire Wolf 2"]),
        ("all foes", ["Rat 1", "Rat 3", "Dire Wolf 1", "Dire Wolf 2", "Salt and Pepper"]),
        ("party", ["Allan", "Bo"]),
        ("rat 1, rat 3", ["Rat 1", "Rat 3"]),
        ("r1,r3", ["Rat 1", "Rat 3"]),
        ("rat 1, 3", ["Rat 1", "Rat 3"]),
        ("bo and rats, and rat 1", ["Bo", "Rat 1", "Rat 3"]),
        ("all", ["Allan"]),  # as it always did
        ("salt and pepper", ["Salt and Pepper"]),
    ],
)
def test_a_ruling_on_several_touches_those_in_the_fight_once_each(typed, meant):
    foes = [*RATS, "Dire Wolf", "Dire Wolf", "Salt and Pepper"]
    table = fight_of(ARCANA, ["Allan", "Bo"], foes)
    table.rule("remove rat 2")
    steps = len(table.history)
    table.rule(f"hp {typed} -3")
    assert hurt(table) == dict.fromkeys(meant, 3)
    assert len(table.history) == steps + 1


@in_arcana_beast
@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hp rat -3", "could be Rat 1 or"),
        ("hp rat 1, orge -3", 'Did you mean "Ogre"'),
        ("hp rats", "could be|no combatant|type it as"),
        ("hp rats lots", "type it as"),
        ("add rats", "no combatant"),
    ],
)
def test_a_bad_ruling_on_several_changes_nothing(line, cause):
    table = fight_of(ARCANA)
    before = table.now
    with pytest.raises(InputError, match=cause):
        table.rule(line)
    assert table.now is before


@in_arcana_beast
def test_a_member_of_a_group_is_never_taken_for_another_whose_label_goes_on():
    table = fight_of(ARCANA, foes=["Imp", "Ogre"])
    table.rule("add imp")
    table.rule("hp imps 2")
    assert [one.hp for one in table.combatants()] == [30, 30, 2, 30, 2]


def test_one_whom_a_ruling_cannot_apply_to_is_left_out_and_named(rules):
    table = fight_of(rules)
    table.rule("hide rat 2")
    assert "  Not Rat 2: Rat 2 is hidden already." in table.rule("hide rats")
    assert [one.name for one in seen_by_players(table)] == ["Ann", "Bo", "Ogre"]


def test_a_surrender_is_shown_and_beats_the_target_of_an_objective(rules):
    table = fight_of(rules, objective={"defeat": "Ogre"})
    table.rule("surrender rat 1")
    assert (sheets(table)["Rat 1"].status, table.winner) == ("surrendered", None)
    table.rule("join rat 1")
    table.rule("remove rat 1")
    assert sheets(table)["Rat 1"].status == "fled"
    table.rule("rename ogre Grub")
    assert table.objective == "Objective: defeat Grub."
    table.rule("surrender grub")
    assert table.winner == "party"
    assert "Grub surrenders." in players_log(table)


@pytest.mark.parametrize("system", ["arcana-beast", "arkanthia"])
def test_one_who_changes_sides_fights_for_the_other(system):
    table = fight_of(ruleset(system), foes=["Ogre", "Imp"])
    table.rule("side ogre")
    assert (sheets(table)["Ogre"].side, sheets(table)["Ogre"].guest) == ("party", True)
    table.rule("place ogre near imp")
    wait_until(table, lambda: table.actor == "Ogre")
    assert table.side == "party"
    assert {one.target for one in table.choices() if one.kind == "attack"} == {"Imp"}
    table.rule("side imp party")
    assert table.winner == "party"


def test_the_hidden_are_in_nothing_that_players_get_until_they_are_revealed(rules):
    data = crowd(rules, ["Ann"], ["Ogre", "Lurker"])
    data["foes"][1]["hidden"] = True
    table = RecordedFight.begin(load_encounter(data), 1, SETTINGS)
    for ruling in (
        "hp foes -1",
        "condition lurker wet 1",
        "order lurker first",
        "add lurker hidden",
    ):
        table.rule(ruling)
    for _ in range(9):
        table.rule("other waits")
        assert "Lurker" not in all_that_players_get(table)
    assert "Lurker is no longer wet." in table.log()
    table.rule("reveal lurker 2")
    assert [one.name for one in seen_by_players(table)] == ["Ann", "Ogre", "Lurker 2"]
    assert players_log(table)[-1] == "Lurker 2 is revealed."


def test_hiding_before_the_first_choice_counts_from_the_start(rules):
    table = fight_of(rules)
    table.rule("hide ogre")
    assert "Ogre" not in all_that_players_get(table)


@pytest.mark.parametrize("attacker", ["Ann", "Ogre"])
def test_attacking_or_being_attacked_reveals(rules, attacker):
    table = fight_of(rules, ["Ann"], ["Ogre"])
    table.rule("hide ogre")
    if "place" in referee(rules.name).rulings:
        table.rule("place ogre near ann")
    wait_until(table, lambda: table.actor == attacker)
    attack = next(one for one in table.choices() if one.kind in ("attack", "strike", "press"))
    assert table.act(attack.id)[0] == "Ogre is revealed."
    assert "Ogre" in [one.name for one in seen_by_players(table)]
    table.undo()
    assert "Ogre" not in all_that_players_get(table)


def test_a_new_name_is_used_everywhere_and_an_old_one_is_not_given_out_again(rules):
    table = fight_of(rules)
    table.rule("auto rat 3 off")
    table.rule("rename rat 3 to Old Whiskers")
    table.rule("hp old -2")
    table.rule("hp rats -1")
    assert hurt(table) == {"Rat 1": 1, "Rat 2": 1, "Old Whiskers": 3}
    assert table.settings["autopilot"] == {"for Old Whiskers": "off"}
    table.rule("add rat")
    assert table.combatants()[-1].name == "Rat 4"
    for taken in ("ann", "Rat 3"):
        with pytest.raises(InputError, match="is taken"):
            table.rule(f"rename ogre {taken}")


def test_every_number_that_set_lists_can_be_set_to_its_limits(rules):
    table, judge = fight_of(rules, ["Ann"], ["Ogre"]), referee(rules.name)

    def numbers(slot):
        return judge.numbers(RulingContext.copying(table.fights, table.names), slot)

    for slot, name in enumerate(["Ann", "Ogre"]):
        assert len(numbers(slot)) >= 5
        for stat, number in numbers(slot).items():
            assert stat in table.rule(f"set {name}")[0]
            table.rule(f"set {name} {stat} {number.high:g}")
            assert numbers(slot)[stat].value == number.high, stat
            rules.check_ranges(table.fights)
            assert table.suggest(load_agent("greedy", rules)) in table.choices()
            table.undo()
            with pytest.raises(InputError, match="the most it can be"):
                table.rule(f"set {name} {stat} {number.high + 1:g}")
    heard = players_log(table)
    table.rule("set ogre hp -4")
    assert (hurt(table), players_log(table)) == ({"Ogre": 4}, heard)


def test_a_condition_in_words_lasts_its_rounds_and_survives_a_resume(rules):
    table = fight_of(rules, ["Ann"], ["Ogre"], FightSave.create("gm"))
    first, began = table.actor, table.round
    table.rule("condition ogre on fire for 2 rounds")
    table.rule("condition party Soaked")
    wait_until(table, lambda: (table.round, table.actor) == (began + 1, first))
    assert seen_by_players(table)[-1].conditions == ["on fire (1)"]
    table.save.close()
    with closing(RecordedFight.resume(FightSave(table.save.path))) as table:
        wait_until(table, lambda: not sheets(table)["Ogre"].conditions)
        assert (table.round, table.actor) == (began + 2, first)
        assert players_log(table)[-1] == "Ogre is no longer on fire."
        table.undo()
        assert sheets(table)["Ogre"].conditions == ["on fire (1)"]
        assert table.rule("condition ann no soak") == ["Ann is no longer Soaked."]


@pytest.mark.parametrize(
    ("system", "slip", "meant"),
    [
        ("arcana-beast", "posion", "poisoned"),
        ("arcana-beast", "stuned 2", "stunned"),
        ("arkanthia", "unconcious", "unconscious"),
        ("blood-aria", "of balance", "off balance"),
    ],
)
def test_a_slip_for_a_real_condition_is_an_error_unless_it_is_quoted(system, slip, meant):
    table = fight_of(ruleset(system))
    with pytest.raises(InputError, match=f'Did you mean "{meant}"'):
        table.rule(f"condition ogre {slip}")
    table.rule(f'condition ogre "{slip}"')
    assert sheets(table)["Ogre"].conditions == [slip]


def test_a_group_acts_together(rules):
    table = fight_of(rules, foes=["Rat", "Ogre", "Rat", "Imp", "Rat"])
    if rules.name == "arkanthia":  # where all of these would share a count anyway
        table.rule("initiative ogre, imp, rat 2 4.5")
    assert table.rule("group")[0] == "Rat 1, Rat 2 and Rat 3 act together."
    wait_until(table, lambda: table.round == 2)
    order = []
    wait_until(table, lambda: table.round == 3 or order.append(table.actor))
    assert "Rat 1, Rat 2, Rat 3" in ", ".join(order)


def test_a_prose_event_waits_for_the_gm_and_its_reinforcement_for_it(rules):
    event = {
        "when": "the bell rings",
        "forecast_as": "always",
        "reinforce": "Ogre",
        "text": "Dong.",
    }
    table = fight_of(rules, ["Ann"], ["Ogre"], events=[event])
    wait_until(table, lambda: table.round == 2)
    assert len(table.combatants()) == 2
    for ruling in ("hp ogre 2 5", "join ogre 2"):
        with pytest.raises(InputError):
            table.rule(ruling)
    table.rule("add ogre")
    assert table.combatants()[-1].name == "Ogre 2"
    assert table.rule("event") == ["  1  the bell rings (yours to call): Dong."]
    assert table.rule("event bell")[:2] == ["Dong.", "  Ogre 3 joins the fight."]
    assert "has happened" in table.rule("event")[0]
    assert "bell" not in all_that_players_get(table)


def test_the_gm_is_told_of_the_objective_and_of_what_to_call(rules, tmp_path):
    keys = {"objective": {"survive": 3}, "events": [{"when": "the bell rings", "text": "Dong."}]}
    data = crowd(rules, ["Ann"], ["Ogre", "Ogre"], description="SECRET") | keys
    (tmp_path / "fight.json").write_text(json.dumps(data))
    with closing(begin_gm(str(tmp_path / "fight.json"), "greedy", "auto", 1)) as session:
        told = "\n".join(map(str, session.advance()))
        assert "(3 left)" in told and "When the bell rings, type: event 1" in told
        assert "SECRET" in "".join(map(str, session.answer("? ogre 1")))
        assert {"Ogres", "surrender", "party", "event"} <= set(session.completions())


def test_a_solo_player_sees_the_objective_and_no_foes_prose(rules, tmp_path, capsys):
    data = crowd(rules, ["Ann"], ["Ogre"], description="SECRET") | {"objective": {"survive": 3}}
    data["allies"] = [EXTRAS[rules.name][0] | {"name": "Guide"}]
    (tmp_path / "fight.json").write_text(json.dumps(data))
    options = ["--level", "greedy", "--ally", "greedy", "--seed", 1]
    talk(["play", tmp_path / "fight.json", *options], lambda _: ["? ogre"])
    shown = capsys.readouterr().out
    assert "Objective: survive for 3" in shown and "SECRET" not in shown


def test_guests_are_played_and_rolled_for_as_the_foes_are(rules):
    data = crowd(rules, ["Ann"], ["Ogre"]) | {"allies": [EXTRAS[rules.name][0] | {"name": "Guide"}]}
    session = beastmind.start(data, seed=1, opponent="greedy")
    session.rule("maxhp everyone 30")
    session.rule("rolls party own")
    while session.fight.round < 3 and not session.over:
        assert session.roll["who"] == "Ann" if session.roll else session.actor == "Ann"
        session.answer("" if session.roll else str(session.suggest("greedy").id))
    assert sum("Guide" in line for line in session.log()) > 2


def test_a_files_own_condition_is_explained(rules):
    table = fight_of(rules, conditions={"Burning": {"damage": 2, "turns": 3}})
    table.rule("condition ann burning")
    (line,) = explain(rules, "burning", [], table)
    assert line.startswith("  Burning: ") and "2" in line and "3" in line


@in_arcana_beast
def test_an_attack_that_a_ruling_cuts_short_has_still_given_the_attacker_away():
    table = fight_of(ARCANA, ["Ann"], ["Ogre"])
    for ruling in ("hide ogre", "rolls foes own"):
        table.rule(ruling)
    wait_until(table, lambda: table.actor == "Ogre")
    table.act(next(one.id for one in table.choices() if one.kind == "attack"))
    assert "  That roll is no longer needed." in table.rule("other thinks better of it")
    assert not sheets(table)["Ogre"].hidden


@in_arcana_beast
def test_a_party_that_summons_opens_a_table_between_fights(tmp_path):
    call = {"name": "Call", "rank": 1, "range": "self", "effect": "summon Mudpup"}
    (tmp_path / "party.json").write_text(json.dumps([{"based_on": "Moss", "specials": [call]}]))
    with closing(begin_gm(str(tmp_path / "party.json"), "greedy")) as session:
        assert [one.name for one in session.combatants()] == ["Moss"]


@in_arcana_beast
def test_a_ruling_that_waits_for_several_rolls_tells_each_thing_once():
    table = fight_of(ARCANA, ["Ann"], ["Rat"])
    table.rule("rolls foes own")
    told = table.rule("add 2 rats") + table.type_in("") + table.type_in("")
    for lines in (told, players_log(table)):
        assert [line[:5] for line in lines if "joins" in line] == ["Rat 2", "Rat 3"]
        assert sum("Rat 2, Initiative" in line for line in lines) == 1
