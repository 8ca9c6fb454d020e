"""The printed rules that a GM calls on: Opposed Tests, downtime, weather, surprise and the like."""

import itertools

import pytest

from beastmind.errors import InputError
from beastmind.games.arcana_beast.adventuring.opposed import chance_to_beat
from beastmind.games.arcana_beast.combat.pools import Pool
from beastmind.rules.encounters import load_encounter
from beastmind.rules.rulings.context import RulingContext
from beastmind.rules.rulings.referee import referee
from beastmind.table.players_view import players_log
from beastmind.table.recorded_fight import RecordedFight
from tests.arcana_beast.test_refereeing import passes, rule, started, take
from tests.support import Scene, carried_into

STATS = {"stage": 1, "brawn": 3, "endurance": 3, "agility": 2, "spirit": 4, "technique": 2}
MIRA = {"name": "Mira", "spirit": 3, "technique": 3, "talents": ["Scholar"]}
RAIN = {"name": "Rain", "effect": "setback", "applies_to": "ranged"}
FIGHT = {
    "party": [STATS | {"name": "Ash", "binder": MIRA}, STATS | {"name": "Moss"}],
    "foes": [STATS | {"name": "Wolf", "agility": 3}],
}


@pytest.fixture
def scene():
    return started(FIGHT, first="Ash")


def asked(scene):
    return scene.wanted["who"], scene.wanted["dice"], scene.wanted["target"]


def after_it(scene):
    rule(scene, "end")
    rule(scene, "rest long")
    return scene


@pytest.mark.parametrize(
    ("faces", "winner"), [((4, 1, 1), "Mira wins."), ((4, 4, 1), "Wolf wins the tie.")]
)
def test_an_opposed_test_goes_to_more_successes_and_a_tie_to_the_defender(scene, faces, winner):
    rule(scene, "opposed mira technique scholar boost vs wolf agility")
    assert asked(scene) == ("Mira", 3 + 1, 3)
    scene.roll(6, 3, 2, 1)
    assert asked(scene) == ("Wolf", 3, 4)
    assert f"  {winner}" in scene.roll(*faces)
    assert scene.table.record.gauge == 1
    assert scene.told().count("Opposed Test") == 1


def test_the_chance_to_win_an_opposed_test_matches_a_count_of_every_roll():
    rolls = itertools.product(*[range(1, 7)] * 3, *[range(1, 9)] * 2)
    won = [sum(f >= 3 for f in roll[:3]) > sum(f >= 5 for f in roll[3:]) for roll in rolls]
    chance = chance_to_beat(Pool(3, 6, 0, 1, 0, 0), Pool(2, 8, 0, -1, 0, 0))
    assert chance == pytest.approx(sum(won) / len(won))


def test_the_players_hear_only_the_successes_of_a_foe_in_an_opposed_test():
    table = RecordedFight.begin(load_encounter(FIGHT), 1, {"players_view": True})
    told = "\n".join(
        table.rule("opposed mira spirit vs wolf") + table.rule("opposed ash brawn vs 5d8")
    )
    heard = "\n".join(players_log(table))
    assert all(secret in told and secret not in heard for secret in ("Spirit 4d6", "5d8", "chance"))
    assert "Wolf rolls" in heard


def test_an_opposed_test_counts_toward_a_challenge_for_the_party(scene):
    rule(scene, "challenge 2")
    rule(scene, "opposed wolf agility vs mira spirit")
    scene.roll(4, 1, 1)
    assert "successes 1/2, failures 0/2" in "".join(scene.roll(4, 1, 1))


def test_a_group_makes_one_test_each(scene):
    rule(scene, "test beasts endurance 2")
    assert asked(scene) == ("Ash", 3, 4)
    assert scene.roll(6, 4, 1)[0].endswith("Success.")
    assert asked(scene) == ("Moss", 3, 4)
    assert scene.roll(1, 1, 1)[0].endswith("Failure.")
    assert (scene.wanted, scene.table.record.gauge) == (None, 1)


def test_a_binders_boost_and_dice_go_to_their_next_roll_only(scene):
    for ruling in ("boost mira", "dice mira +2", "setback m"):  # `m` means the beast, as it did
        rule(scene, ruling)
    assert scene.table.record.beasts[1].granted_boosts == -1
    take(scene, "strategize")
    assert asked(scene) == ("Mira", 3 + 2, 3)
    scene.roll(1, 1, 1, 1, 1)
    rule(scene, "test mira technique 2")
    assert asked(scene) == ("Mira", 3, 4)


def test_the_cornered_cannot_reposition_and_dodge_with_setback_until_they_move(scene):
    rule(scene, "cornered wolf")
    take(scene, "attack wolf ranged")
    scene.roll(1, 1)
    assert asked(scene) == ("Wolf", 3, 5)
    scene.roll(1, 1, 1)
    while scene.table.actor != "Wolf":
        passes(scene)
    assert not scene.offers("reposition")
    rule(scene, "cornered wolf off")
    assert scene.offers("reposition")
    rule(scene, "cornered wolf")
    take(scene, "move ash")
    assert scene["Wolf"].details["position"] == []


def environment(scene):
    return [team.environment.tolist() for team in scene.table.record.teams]


def test_weather_comes_and_goes_one_factor_at_a_time():
    fog = {"name": "Fog", "effect": "setback", "applies_to": "dodge", "side": "foes"}
    more = {"environment": RAIN, "critical_moves": {3: {"environment": fog}}}
    scene = started(FIGHT | more, first="Ash")
    rule(scene, "weather high wind: boost on attacks for the party")
    rule(scene, "critical")
    assert environment(scene) == [[1, 0, 0, 0, 0], [0, -1, -1, 0, 0]]
    assert len(scene.table.rule("weather")) == 3
    rule(scene, "weather rain off")
    rule(scene, "weather no fog")
    assert environment(scene) == [[1, 1, 0, 0, 0], [0] * 5]
    assert scene.table.narrator.scene(scene.table.record)[-1] == "In play: High wind."
    rule(scene, "weather off")
    rule(scene, "weather rain")  # as the file has it
    rule(scene, "weather darkness")
    take(scene, "attack wolf ranged")
    assert asked(scene) == ("Ash", 2, 6)


def test_surprise_before_initiative_gives_setback_and_after_it_a_new_roll():
    early = Scene(FIGHT)
    rule(early, "surprise party")
    assert asked(early) == ("Ash", 2, 5)

    late = started(FIGHT, first="Wolf")
    rule(late, "surprise foes")
    assert asked(late) == ("Wolf", 3, 5)
    late.roll(4, 4, 4)
    assert late.table.actor == "Wolf"  # no successes, like the party, but more Agility
    late.table.undo(whole_line=False)
    late.table.undo(whole_line=False)
    rule(late, "surprise party")
    late.roll(6, 6)
    late.roll(1, 1)
    assert [passes(late) for _ in range(4)] == ["Wolf", "Ash", "Moss", "Wolf"]


def test_a_surprised_side_loses_the_first_turn_that_it_had_won():
    scene = Scene(FIGHT)
    for faces in ((4, 1), (1, 1), (4, 4, 4)):
        scene.roll(*faces)
    rule(scene, "surprise foes")
    scene.roll(4, 4, 4)
    assert [passes(scene) for _ in range(4)] == ["Ash", "Wolf", "Moss", "Ash"]


def next_fight(scene, **mira):
    party = [STATS | {"name": "Ash", "binder": MIRA | mira}, FIGHT["party"][1]]
    return started(carried_into(load_encounter(FIGHT | {"party": party}), scene.table), "Ash")


def test_training_adds_up_over_fights_until_the_sheet_has_the_rank(scene):
    for faces in ((4, 4, 1, 1), (4, 1, 1, 1), (4, 4, 1, 1), (4, 4, 1, 1)):
        rule(after_it(scene), "downtime mira train sch")
        assert asked(scene) == ("Mira", 3 + 1, 4)
        told = scene.roll(*faces)[-1]
        last, scene = scene, next_fight(scene)
    assert "Scholar rises to rank 2" in told  # rank r takes r + 1 successes
    with pytest.raises(InputError, match="Write that on the sheet"):
        rule(scene, "downtime mira train scholar")
    ctx, judge = RulingContext.before(load_encounter(FIGHT)), referee("arcana-beast")
    judge.carry_in(ctx, judge.carried(last.table.record, last.table.names))
    assert ctx.said == [told.strip()]

    scene = after_it(next_fight(scene, talents=[{"name": "Scholar", "rank": 2}]))
    rule(scene, "downtime mira train scholar")
    assert scene.roll(4, 4, 1, 1, 1)[-1] == "  Scholar: 1 of 4 toward rank 3."


def test_reconnecting_and_exploring_each_boost_one_later_test(scene):
    rule(after_it(scene), "downtime ash reconnect")
    rule(scene, "downtime mira explore")
    scene, targets = next_fight(scene), []
    for ruling in ("social mira wary", "test mira spirit 2") * 2:
        rule(scene, ruling)
        targets.append(scene.wanted["target"])
        scene.roll(1, 1, 1)
    assert targets == [3, 3, 4, 4]


def test_a_crafted_or_given_item_can_be_used_in_the_next_fight(scene):
    rule(after_it(scene), "downtime mira craft salve")
    scene.roll(4, 4, 1)
    rule(scene, "downtime mira craft tonic")
    scene.roll(4, 4, 1)  # it needs 3
    rule(scene, "item ash smoke")
    offered = next_fight(scene).offers("use_item")
    assert sorted(choice.details["name"] for choice in offered) == ["Salve", "Smoke Pot"]


@pytest.mark.parametrize(
    ("ruling", "cause"),
    [
        ("opposed mira spirit wolf", '"vs" goes between'),
        ("opposed mira spirit vs mira", "takes two"),
        ("opposed mira spirit vs 3d7", "d6, d8"),
        ("downtime wolf explore", "for the party"),
        ("downtime moss reconnect", "no partner"),
        ("downtime mira train juggling", "which stat"),
        ("downtime mira craft rope ladder", "how hard"),
        ("weather fog off", "there is none"),
        ("weather rain setback on swimming", "swimming"),
        ("item moss salve", "no Commands"),
    ],
)
def test_a_ruling_that_cannot_be_read_says_why(scene, ruling, cause):
    with pytest.raises(InputError, match=cause):
        rule(scene, ruling)
