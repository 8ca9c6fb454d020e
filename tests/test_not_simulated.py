"""Every key of an encounter file changes the fight, or is listed as not simulated."""

import json
from copy import deepcopy

import pytest

from beastmind.formats.schemas import models_in
from beastmind.rules.encounters import load_encounter
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.rulings.referee import referee

# What is plainly only words, and the keys that pick a game or hold the sheets.
WORDS = {"name", "notes", "text", "kept", "system", "party", "foes", "based_on"}
WORDS |= {"allies", "bestiary", "hidden", "says"}  # these have their own tests
STATS = dict.fromkeys(["brawn", "endurance", "agility", "spirit", "technique"], 3)
SCORES = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"]
BLOW = {"name": "Blow", "rank": 1, "range": "melee"}
RAIN = {"name": "Rain", "effect": "boost"}
FOE = {"name": "Foe", "stage": 1, **STATS}
GROWN = {"name": "Grown", "stage": 2, "trigger": "always"}
FORM = dict.fromkeys([*STATS, "hp", "special_uses"], 4) | {
    "element": "fire",
    "classification": "Wyrm",
    "actions": 2,
    "qualities": "Flight",
    "specials": BLOW | {"rank": 5},
    "zero_power": BLOW | {"rank": 5, "trigger": "always"},
}
BEHAVING = {"count": 2, "behavior": "pack", "leader": True, "protects": "Ann"}
ENTRY = {"current_hp": 1, "evolutions": GROWN | {"stage": 3}, "binder": "Bo", "zone": "There"}
SPECIAL = {"rank": 2, "range": "long", "element": "fire", "effect": "sap", "targets": "self"}
MOVE = {
    "obscure": "Here", "terrain": {"Here": "cover"}, "environment": RAIN, "reinforce": "Foe",
    "evolve": "Foe", "element": {"Foe": "fire"}, "behavior": {"Foe": "pack"},
}  # fmt: skip
CONDITION = {
    "damage": 2, "heal": 1, "boost": "all", "setback": "dodge", "dice": -1, "turns": 2,
    "no_move": True, "no_action": True, "once": True,
}  # fmt: skip
# Their keys exclude each other, so each game's own tests cover them.
OBJECTIVES = {"ObjectiveSheet", "ArkanthiaObjective"}
THING = {"name": "Possession"}

FIGHTS = {
    "arcana-beast": {
        "zones": [{"name": "Here"}, "There"],
        "elements": {"shadow": {}},
        "environment": [RAIN],
        "house_rules": {},
        "critical_moves": {"3": {"reinforce": [FOE | {"name": "Late"}]}},
        "conditions": {"Hexed": {}},
        "objective": {"defeat": "Foe"},
        "events": [{"when": "a bell rings"}],
        "party": [
            {
                "name": "Ann",
                "stage": 1,
                **STATS,
                "qualities": [{"name": "Knack", "applies_to": "melee"}],
                "specials": [BLOW],
                "zero_power": BLOW | {"trigger": "at dusk"},
                "evolutions": [GROWN | {"trigger": "at dawn"}],
                "binder": {
                    "name": "Mira",
                    "talents": [{"name": "Calm", "applies_to": "spirit"}],
                    "items": [{"name": "Salve", "effect": "heal"}],
                },
            }
        ],
        "foes": [FOE | {"evolutions": GROWN, "count": 2}],
    },
    "arkanthia": {
        "field": {"x": [-20, 20], "y": [-20, 20]},
        "house_rules": {"weapons": {"bow": {}}},
        "conditions": {"Pinned": {"damage": 1}},
        "objective": [{"hold": {"position": [5, 5]}, "rounds": 3}],
        "events": [{"when": "a bell rings"}],
        "party": [
            {"name": "Ann", "weapons": [{"kind": "bow", "skill": 9, "effect": "Pinned"}]}
            | dict.fromkeys(SCORES[:3], 5)
        ],
        "foes": ["Wolf"],
    },
    "blood-aria": {
        "house_rules": {},
        "conditions": {"Hexed": {"damage": 1}, "Cold": {}},
        "objective": {"defeat": "Ann"},
        "events": [{"when": "a bell rings", "condition": "Hexed"}],
        "party": [
            {
                "name": "Ann",
                "gifts": [{"name": "Crane"}],
                "stats": dict.fromkeys(SCORES, 10),
                "edges": [{"name": "Oath"}],
                "inventory": [THING],
            }
        ],
        "foes": [{"name": "Ann", "role": "elite", "abilityScores": {}}],
    },
}
# For each model, where the fight above has one, and another value for each of its keys.
CHANGES = {
    "arcana-beast": {
        "EncounterSheet": ("", {
            "house_rules": {"round_limit": 9}, "elements": {"fire": {}}, "zones": ["Here"],
            "surprised": "foes", "environment": [], "critical_moves": {}, "binder_attacks": 1,
            "conditions": {"Hexed": {"damage": 1}}, "objective": [], "events": [],
        }),
        "ArcanaCondition": ("conditions.Hexed", CONDITION),
        "ArcanaEvent": ("events.0", MOVE | {"when": "gm", "forecast_as": "always", "damage": 1}),
        "HouseSheet": ("house_rules", {
            "hp_per_endurance": [9] * 5, "hp_bonus": [9] * 5, "binder_stamina": 9,
            "overcharge_dice": 9, "terrain_difficulty": 9, "item_healing": 9, "round_limit": 9,
            "aggressive_flees_at": 9, "skittish_startles": 9, "surge_ends_with_turn": True,
            "critical_moves_together": True, "may_keep_leaving_zones": True,
            "group_initiative": True,
        }),
        "Matchup": ("elements.shadow", {"strong": "fire", "weak": "fire"}),
        "Zone": ("zones.0", {"features": "cover"}),
        "Factor": ("environment.0", {"effect": "setback", "applies_to": "melee", "side": "foes"}),
        "CriticalMove": ("critical_moves.3", MOVE),
        "BeastSheet": ("party.0", FORM | ENTRY | BEHAVING | {"stage": 0}),
        "Evolution": ("party.0.evolutions.0", FORM | {
            "stage": 3, "heals": 2, "trigger": "gm", "forecast_as": "round 2",
        }),
        "Quality": ("party.0.qualities.0", {"rank": 2, "applies_to": "dodge", "effect": "sap"}),
        "Special": ("party.0.specials.0", SPECIAL),
        "ZeroPower": ("party.0.zero_power", SPECIAL | {"trigger": "gm", "forecast_as": "always"}),
        "BinderSheet": ("party.0.binder", STATS | {
            "stamina": 3, "talents": [], "items": [], "flaw": "Proud", "vessel": False,
        }),
        "Talent": ("party.0.binder.talents.0", {"rank": 2, "applies_to": "dodge"}),
        "ItemSheet": ("party.0.binder.items.0", {
            "effect": "cure", "count": 2, "targets": "ally", "range": "long",
        }),
    },
    "arkanthia": {
        "EncounterSheet": ("", {
            "field": None, "house_rules": {"round_limit": 9}, "objective": [], "events": [],
            "conditions": {},
        }),
        "ArkanthiaCondition": ("conditions.Pinned", {
            "damage": 2, "heal": 1, "boost": "all", "setback": "initiative", "dice": -1, "turns": 2,
            "no_move": True, "no_action": True, "once": True,
        }),
        "EventSheet": ("events.0", {
            "when": "round 2", "forecast_as": "round 2", "reinforce": "Wolf", "damage": 1,
            "behavior": {"foes": "tactical"},
        }),
        "PlaceSheet": ("objective.0.hold", {"position": [6, 6], "radius": 3}),
        "FieldSheet": ("field", {"x": [-30, 30], "y": [-30, 30]}),
        "HouseSheet": ("house_rules", {"weapons": {"bow": {"ammo": 3}}} | dict.fromkeys([
            "hp_bonus", "initiative_base", "melee_reach", "critical", "fumble", "fist_skill",
            "margin", "round_limit", "pack_distance", "boost",
        ], 7) | dict.fromkeys([
            "step", "knock_down", "knockout_blow", "unconscious_below", "wakes_with",
            "aggressive_flees_at", "skittish_startles",
        ], "7%")),
        "WeaponFigures": ("house_rules.weapons.bow", {"damage": "d20", "reach": 3, "ammo": 3}),
        "WeaponSheet": ("party.0.weapons.0", {
            "damage": "d20", "reach": 3, "ammo": 3, "kind": "thrown", "skill": 3, "effect": "down",
        }),
        "FighterSheet": ("party.0", BEHAVING | {"weapons": [], "position": [1, 1]} | dict.fromkeys([
            "level", "strength", "dexterity", "constitution", "intelligence", "charisma",
            "initiative", "hp", "current_hp", "range", "dodge", "medicine", "joins_at",
        ], 8)),
    },
    "blood-aria": {
        "EncounterSheet": ("", {
            "blood": 1, "refills_used": "oath", "cornered": True, "extraordinary": True,
            "house_rules": {"beat_limit": 9}, "objective": [], "events": [],
            "conditions": {"Hexed": {}},
        }),
        "SceneCondition": ("conditions.Hexed", {
            "damage": 2, "heal": 1, "boost": "all", "setback": "read", "dice": -1, "turns": 2,
            "no_move": True, "no_action": True, "once": True,
        }),
        "SceneEvent": ("events.0", {
            "when": "beat 2", "forecast_as": "beat 2", "reinforce": "Ash Hound", "damage": 1,
            "behavior": {"foes": "pack"}, "blood": 1, "cornered": True, "extraordinary": True,
            "condition": "Cold",
        }),
        "HouseSheet": ("house_rules", {
            "clean_hit_margin": -7, "threshold_by_intensity": [7] * 6, "starting_blood": 1,
            "armor_class_steps": [1, 2, 3], "hit_by_intensity": [7] * 6, "wounds": "a limp",
        } | dict.fromkeys([
            "decisive_margin", "decisive_progress", "creature_threshold", "extraordinary_edge",
            "minion_progress", "hit_points_per_progress", "elite_least", "elite_most", "elite_base",
            "boss_base", "most_blood", "cutting_cost", "beat_limit", "wound_toll", "debt_toll",
            "reputation_toll", "blood_toll", "aggressive_flees_at", "skittish_startles",
        ], 9)),
        "Wanderer": ("party.0", BEHAVING | {
            "stats": dict.fromkeys(SCORES, 3), "level": 3, "edges": [], "gifts": [],
            "inventory": "Relic", "max_composure": 3, "composure": 3, "debts": 3, "reputation": 3,
            "effect": "Cold",
        }),
        "Stats": ("party.0.stats", dict.fromkeys(SCORES, 18)),
        "EdgeSheet": ("party.0.edges.0", {"applies_to": "strike", "effect": "Cold"}),
        "Gift": ("party.0.gifts.0", {"effect": "Cold"}),
        "InventoryItem": ("party.0.inventory.0", {"consequence": True}),
        "Creature": ("foes.0", BEHAVING | {
            "role": "boss", "stars": 1, "intensity": 1, "style": "brute", "feared": True,
            "hitPoints": 20, "armorClass": 18, "initiative": 1, "abilityScores": {"str": 18},
            "objective": "Burn it", "grudgeMoment": "Its name", "effect": "Cold", "progress": 9,
            "countdown": 3,
        }),
        "AbilityScores": ("foes.0.abilityScores", dict.fromkeys(SCORES, 18)),
    },
}  # fmt: skip


def models_of(system):
    judge, found = referee(system), {}
    waiting = [judge.builder.file_type, *models_in(judge.party_type)]
    while waiting:
        model = waiting.pop()
        found[model.__name__] = model
        inner = (
            one for field in model.model_fields.values() for one in models_in(field.annotation)
        )
        waiting += [one for one in inner if one.__name__ not in found]
    return found


def outcome(system, path="", **changes):
    data = place = json.loads(json.dumps(FIGHTS[system]))
    for step in filter(None, path.split(".")):
        place = place[int(step) if isinstance(place, list) else step]
    place.update(deepcopy(changes))
    encounter = load_encounter(data, system)
    return encounter.fight.tobytes(), encounter.not_simulated


def test_every_key_changes_the_fight_or_is_listed(rules):
    """A new key fails here until it has a value above, and that value makes a difference."""
    plain = outcome(rules.name)
    for name, model in models_of(rules.name).items():
        if name in (*OBJECTIVES, "Says"):
            continue
        path, changes = CHANGES[rules.name][name]
        assert changes.keys() == model.model_fields.keys() - WORDS, name
        for key, value in changes.items():
            assert outcome(rules.name, path, **{key: value}) != plain, f"{name}.{key}"


@pytest.mark.parametrize(
    ("system", "path", "changes", "listed"),
    [
        ("arcana-beast", "party.0", {"classification": "Wyrm"}, "classification"),
        ("arcana-beast", "party.0.binder", {"flaw": "Proud"}, "flaw"),
        ("arcana-beast", "party.0.qualities.0", {"applies_to": "spirit"}, "Knack"),
        ("arcana-beast", "party.0.qualities.0", {"rank": 0}, "Knack"),
        ("arcana-beast", "party.0.binder.talents.0", {"applies_to": "melee"}, "Calm"),
        ("arcana-beast", "foes.0", {"zero_power": BLOW | {"trigger": "binder hurt"}}, "Blow"),
        (
            "arcana-beast",
            "party.0.evolutions.0",
            {"stage": 0, "heals": 2, "trigger": "always"},
            "Grown heals",
        ),
        ("arkanthia", "party.0", {"charisma": 9}, "charisma"),
        ("arkanthia", "house_rules.weapons", {"fist": {"ammo": 2}}, "fist ammo"),
        ("blood-aria", "party.0", {"inventory": ["Possession", "Silver blade"]}, "Silver blade"),
        ("blood-aria", "party.0.edges.0", {"bonus": 2}, "Oath bonus"),
        ("blood-aria", "foes.0", {"role": "boss", "hitPoints": 200}, "hitPoints"),
        ("blood-aria", "foes.0", {"role": "minion", "hp": 9}, "hitPoints"),
        ("blood-aria", "foes.0", {"stars": 5, "armorClass": 20}, "armorClass"),
        ("blood-aria", "foes.0.abilityScores", {"wisdom": 18}, "wisdom"),
        *((system, "party.0", {"leader": True}, "leader") for system in SYSTEMS),
        *((system, "party.0", {"protects": "Ann"}, "protects") for system in SYSTEMS),
    ],
)
def test_what_has_no_effect_is_listed(system, path, changes, listed):
    (new,) = set(outcome(system, path, **changes)[1]) - set(outcome(system)[1])
    assert new.endswith(f'\'s "{listed}"')


@pytest.mark.parametrize(
    ("system", "path", "changes"),
    [
        ("blood-aria", "foes.0", {"hitPoints": 50}),
        ("blood-aria", "party.0", {"inventory": ["Possession", "Oath"]}),
        *((system, "party.0", {"leader": True, "behavior": "pack"}) for system in SYSTEMS),
        *((system, "party.0", {"protects": "Ann", "behavior": "defensive"}) for system in SYSTEMS),
    ],
)
def test_what_has_an_effect_is_not_listed(system, path, changes):
    assert outcome(system, path, **changes)[1] == outcome(system)[1]
