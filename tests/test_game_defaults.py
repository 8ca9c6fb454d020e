"""The default builder, narrator and referee, on the example game, which overrides none of them."""

import json
import random
from importlib import import_module
from pathlib import Path

import pytest

from beastmind.errors import InputError
from beastmind.formats.documents import Document
from beastmind.formats.schemas import Model
from beastmind.formats.typed import LineReader
from beastmind.rules.core import MAX_COMBATANTS, SETTLE, START, Status
from beastmind.rules.rulings.context import NotYetError, RulingContext
from beastmind.rules.rulings.referee import Referee

RAT = {"name": "Rat", "hp": 4, "power": 1}


@pytest.fixture
def game(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parent.parent / "examples" / "brawl")
    return import_module("brawl.game").GAME


@pytest.fixture
def referee(game):
    return Referee(game.builder)


def read(game, **keys):
    return game.read(Document({"party": ["Marta", "Drover"], "foes": [RAT | {"count": 2}]} | keys))


@pytest.fixture
def ctx(game):
    context = RulingContext.before(read(game))
    context.fights.step(START, context.tray)
    return context


@pytest.fixture
def rule(referee, ctx):
    def apply(line):
        ctx.public.clear()
        ctx.said.clear()
        first, _, rest = line.partition(" ")
        referee.rulings[first].apply(ctx, LineReader(rest))
        ctx.fights.step(SETTLE, ctx.tray)
        return ctx.public + ctx.said

    return apply


def test_a_sheet_fills_the_fields_of_the_same_names(game):
    guard = {"based_on": "Drover", "hp": "5/20", "protects": "Marta", "leader": True}
    encounter = read(game, party=["Marta", guard])
    drover = encounter.fight[0].combatants[1]
    assert (drover.hp, drover.max_hp, drover.power, drover.protects) == (5, 20, 2, 0)
    assert [one.label for one in encounter.names.combatants][2:] == ["Rat 1", "Rat 2"]
    assert encounter.not_simulated == ['Drover\'s "leader"', 'Drover\'s "protects"']


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"foes": [RAT | {"current_hp": 5}]}, "above the maximum of 4"),
        ({"foes": [RAT | {"count": 23}]}, "at most 24 combatants"),
        ({"foes": [RAT | {"protects": "Marta"}]}, 'no ally "Marta"'),
        ({"house_rules": {"luck": 1}}, 'no key "luck"'),
    ],
)
def test_a_bad_file_is_refused(game, keys, cause):
    with pytest.raises(InputError, match=cause):
        read(game, **keys)


def test_a_party_file_takes_the_same_house_rules_as_an_encounter(game, tmp_path):
    class HouseSheet(Model):
        luck: int | None = None

    class LuckyFile(game.builder.file_type):
        house_rules: HouseSheet = HouseSheet.model_construct()

    class LuckyBuilder(game.builder):
        file_type = LuckyFile

        def __init__(self, *settings):
            super().__init__()
            self.luck = [file.house_rules.luck for _, file in settings]

    party = tmp_path / "party.json"
    party.write_text(json.dumps({"party": ["Marta"], "house_rules": {"luck": 2}}))
    encounter = Document({"party": str(party), "foes": [RAT], "house_rules": {"luck": 3}})
    assert LuckyBuilder.read(encounter, game.name).luck == [2, 3]


def test_choices_and_refusals_come_from_the_action_names(game, ctx, rule):
    rule("hp Rat 1 0")
    narrator = game.narrator(ctx.names)
    shown = [entry.label for entry in narrator.menu(ctx.fights).entries if entry.shown]
    assert shown == ["Jab Rat 2", "Duck", "Flee", "Haymaker Rat 2"]
    causes = {(one.kind, one.target): one.cause.reason for one in narrator.refusals(ctx.fights)}
    assert causes["jab", "Rat 1"] == "Rat 1 is down"


def test_hp_knocks_out_and_brings_back_but_damage_does_not(ctx, rule):
    assert rule("hp Rat 1 -9") == ["Rat 1 is beaten.", "Rat 1: 4 HP becomes 0."]
    assert rule("hp Rat 1 9")[0] == "Rat 1 is back in the fight."
    rule("remove Rat 1")
    rule("hp Rat 1 -1")
    assert (ctx.combatants[2].hp, ctx.combatants[2].status) == (3, Status.FLED)
    assert rule("maxhp Rat 1 +6") == ["Rat 1 has 9/10 HP."]


def test_add_copies_a_combatant_unhurt_or_takes_a_built_in_sheet(ctx, rule):
    rule("hp Rat 1 1")
    joins = ["Rat 3 joins the fight.", "  Rat 3 is with the party, as a guest."]
    assert rule("add Rat party") == joins
    assert rule("add Cutpurse") == ["Cutpurse joins the fight."]
    assert [(one.side, one.hp, one.power) for one in ctx.combatants[4:]] == [(0, 4, 1), (1, 9, 3)]
    assert [team.active for team in ctx.fight.teams] == [0b010011, 0b101100]


def test_a_full_fight_reuses_a_fallen_foes_slot_but_not_its_label(ctx, rule):
    while ctx.fight.count < MAX_COMBATANTS:
        rule("add Rat")
    with pytest.raises(InputError, match="at most 24"):
        rule("add Rat")
    rule("hp Rat 22 0")
    assert rule("add Rat") == ["Rat 23 joins the fight."]
    assert ctx.names.retired == ["Rat 22"]


def test_other_spends_the_turn_even_of_a_sides_last_member(game, referee, ctx, rule):
    rule("remove Drover")
    assert rule("other bars the door") == ["Marta bars the door."]
    assert (ctx.fight.actor, ctx.over, ctx.combatants[0].status) == (2, False, Status.ACTIVE)
    with pytest.raises(NotYetError):
        referee.do_other(RulingContext.before(read(game)), LineReader("waits"))


def test_damage_carries_over_until_a_rest(game, referee, ctx, rule):
    rule("hp Marta -4")
    rule("hp Drover 0")
    carried = json.loads(json.dumps(referee.carried(ctx.fight, ctx.names)))
    later = RulingContext.before(read(game, party=[{"based_on": "Marta", "hp": 20}, "Drover"]))
    referee.carry_in(later, carried)
    assert later.said == ["Marta: 16/20 HP.", "Drover: 0/16 HP."]
    assert later.fight.teams[0].active == 0b01
    referee.do_rest(later, LineReader("long"))
    assert (later.combatants[1].hp, later.fight.teams[0].active) == (16, 0b11)


def test_drafts_load_and_grow_harder(game, referee):
    party = Document(["Marta"]).validate(referee.party_type)
    drafts = (referee.draft(party, "standard", random.Random(1), s) for s in (0, 0.5, 1))
    weak, middling, strong = (read(game, **one).fight[0].combatants[2].hp for one in drafts)
    assert weak < middling < strong


def test_a_game_gets_the_shared_rulings_without_any_hook(rule, ctx):
    assert rule("set Rat 1 power +2") == ["Rat 1: power 1 becomes 3."]
    assert rule("condition Rat 1 drunk 2") == ["Rat 1 is drunk for 2 rounds."]
    rule("side Rat 1")
    rat = ctx.combatants[2]
    assert (rat.power, rat.guest, list(ctx.fight.teams["active"])) == (3, True, [0b0111, 0b1000])
    rule("surrender Rat 2")
    assert ctx.over
