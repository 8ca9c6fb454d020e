"""`based_on` changes only the fields that are named. The numbers are the built-in sheets'."""

import pytest

from beastmind.errors import InputError
from beastmind.games.arcana_beast.adventuring.growth import unlock
from beastmind.games.arcana_beast.state import FIRST_SPECIAL, ZERO_POWER, Effect
from beastmind.rules.adventuring import adventure_rules
from beastmind.rules.encounters import load_encounter
from beastmind.rules.parties import Party, as_json


def beast(name, **changes):
    encounter = load_encounter({"party": {"based_on": name} | changes, "foes": "Mudpup"})
    return encounter.fight[0].beasts[0]


@pytest.mark.parametrize("binder", [{"name": "Mira", "stamina": 8}, {"Stamina": 8, "spirit": None}])
def test_a_binder_keeps_what_is_not_named(binder):
    mira = beast("Ember", binder=binder).binder
    assert (mira.stamina, mira.form.spirit) == (8, 4)


@pytest.mark.parametrize(("brawn", "by_stage"), [(6, [5, 6, 7]), ("1", [0, 1, 2])])
def test_the_other_forms_keep_the_difference(brawn, by_stage):
    assert [form.brawn for form in beast("Ember", brawn=brawn).forms[:3]] == by_stage


def test_a_forms_own_number_wins_over_the_difference():
    ember = beast("Ember", brawn=6, evolutions={"name": "Pyreclaw", "brawn": 9})
    assert [form.brawn for form in ember.forms[:3]] == [5, 6, 9]


def test_an_unlocked_form_keeps_the_difference():
    sheet = adventure_rules("arcana-beast").member_sheet(
        {"based_on": "Ember", "brawn": 6, "evolutions": []}, "A"
    )
    party, _ = unlock(Party("arcana-beast", as_json({"A": sheet})), 2)
    assert [form["brawn"] for form in party.sheets["A"]["evolutions"]] == [7]


def specials(moss):
    attacks = moss.forms[1].attacks[FIRST_SPECIAL:ZERO_POWER]
    return [(attack.rank, attack.effect) for attack in attacks if attack.range]


def test_a_change_to_one_item_of_a_list_keeps_the_others():
    moss = beast("Moss", specials=[{"name": "root grip", "rank": 3}])
    assert specials(moss) == [(1, Effect.POISON), (3, Effect.SAP)]


def test_a_list_of_whole_items_replaces_the_list():
    grip, other = ({"name": name, "rank": 3, "range": "melee"} for name in ("Root Grip", "Slam"))
    assert specials(beast("Moss", specials=[grip, other])) == [(3, Effect.SAP), (3, Effect.NONE)]
    assert specials(beast("Moss", specials=[])) == []


def test_a_whole_zero_power_under_another_name_takes_nothing_from_the_old_one():
    new = {"name": "Thaw", "rank": 1, "range": "melee", "trigger": "always"}
    for power, effect in ((new, Effect.NONE), ({"rank": 1}, Effect.BLIND)):
        attack = beast("Rime", zero_power=power).forms[1].attacks[ZERO_POWER]
        assert (attack.rank, attack.effect) == (1, effect)


def test_a_campaigns_partner_does_not_get_back_what_it_was_stored_without():
    partner = adventure_rules("arcana-beast").partner_sheet("Ember")
    ember = load_encounter({"party": partner, "foes": "Mudpup"}).fight[0].beasts[0]
    assert (ember.binder.stamina, ember.top_stage) == (10, 1)


def test_a_mistake_below_the_top_is_still_refused():
    with pytest.raises(InputError, match='no key "spirt"'):
        beast("Ember", binder={"spirt": 3})
    with pytest.raises(InputError, match='"spirit" is given twice'):
        beast("Ember", binder={"spirit": 3, "Spirit": 4})


def test_an_arkanthia_weapon_keeps_what_is_not_named():
    corvin = {"based_on": "Corvin", "weapons": {"name": "knife", "skill": 12}}
    fighter = load_encounter({"party": corvin, "foes": "Wolf"}).fight[0].fighters[0]
    assert [(one.skill, one.sides) for one in fighter.weapons[:2]] == [(14, 6), (12, 6)]


def test_blood_aria_scores_keep_what_is_not_named():
    gen, hound = {"based_on": "Gen", "stats": {"STR": 9}}, {"based_on": "Ash Hound"}
    cast = load_encounter({"party": gen, "foes": hound | {"stats": {"dex": 8}}}).fight[0].cast
    assert cast[0].scores.tolist() == [9, 10, 17, 8, 11, 15]
    assert cast[1].scores.tolist()[:2] == [15, 8]
