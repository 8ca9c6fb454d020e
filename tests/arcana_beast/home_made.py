"""Random encounter files with everything that a GM can make up, for tests and the soak."""

import random

STATS = ("brawn", "endurance", "agility", "spirit", "technique")
BEHAVIORS = ("none", "none", "aggressive", "defensive", "tactical", "skittish", "pack")
FEATURES = ("high ground", "cover", "obscured", "difficult", "dead end")
ROLLS = ("melee", "ranged", "dodge", "initiative", "tests", "attacks", "all")
PRINTED = ("poison", "stunning strike", "sap", "daze", "slow", "blind", "misdirect", "block-break")
TARGETS = (
    "enemy",
    "ally",
    "self",
    "enemies close",
    "enemies in zone",
    "allies in zone",
    "all in zone",
)
TRIGGERS = ("always", "below half hp", "ally down", "binder hurt", "gauge 4", "round 2", "at dusk")


def some(rng, chance, **keys):
    return keys if rng.random() < chance else {}


def random_condition(rng):
    return (
        {"turns": rng.randint(1, 3)}
        | some(rng, 0.35, damage=rng.randint(1, 4))
        | some(rng, 0.25, heal=rng.randint(1, 3))
        | some(rng, 0.3, boost=rng.choice(ROLLS))
        | some(rng, 0.3, setback=rng.choice(ROLLS))
        | some(rng, 0.3, dice={rng.choice(ROLLS): rng.randint(-2, 2)})
        | some(rng, 0.2, no_move=True)
        | some(rng, 0.15, no_action=True)
        | some(rng, 0.2, once=True)
    )


def random_effect(rng, conditions):
    amount = rng.randint(1, 8)
    harmful = [
        *PRINTED,
        "incapacitated",
        "drain",
        "push",
        "pull",
        "area",
        "overcharge",
        *conditions,
    ]
    harmful += [f"damage {amount}", "area", "drain", "hums a tune"]
    helpful = ["heal", f"heal {amount}", "cure", "shield", f"shield {amount}", "boosted", "smoke"]
    helpful += ["summon Mudpup", "refresh", *conditions]
    pool = rng.choice([harmful, harmful, helpful, harmful + helpful])
    return {"effect": rng.sample(pool, rng.choice([1, 1, 2]))} | some(
        rng, 0.2, targets=rng.choice(TARGETS)
    )


def random_special(rng, name, conditions):
    reach = rng.choice(["melee", "ranged", "long"] * 4 + ["self"])
    return {"name": name, "rank": rng.randint(1, 3), "range": reach} | random_effect(
        rng, conditions
    )


def random_sheet(rng, name, zones, conditions):
    stage = rng.randint(1, 3)
    traits = ["armor 1", "armor 3", "regenerate 1", "drain", "damage 1", "push", "pull", "heal 2"]
    traits += ["shield 4", "cure", "poison"]
    quality = {"name": "Knack", "effect": rng.choice(traits)}
    items = [
        {"name": f"Item {n}"} | random_effect(rng, conditions) for n in range(rng.randint(0, 1))
    ]
    for item in items:
        item["effect"] = [
            {"overcharge": "slow", "drain": "3 damage"}.get(e, e) for e in item["effect"]
        ]
    finale = random_special(rng, "Finale", conditions) | {"trigger": rng.choice(TRIGGERS)}
    grown = {"name": "Grown", "stage": stage + 1, "trigger": rng.choice(TRIGGERS)}
    return (
        {"name": name, "stage": stage, "zone": rng.choice(zones)}
        | {stat: rng.randint(1, 2 + stage) for stat in STATS}
        | {
            "specials": [
                random_special(rng, f"Trick {n}", conditions) for n in range(rng.randint(0, 2))
            ]
        }
        | some(rng, 0.5, qualities=[quality, *rng.sample(["Flight", "Healing Touch", "Keen"], 1)])
        | some(rng, 0.15, actions=2)
        | some(rng, 0.25, zero_power=finale)
        | some(rng, 0.25, evolutions=[grown | some(rng, 0.3, actions=2)])
        | some(rng, 0.5, binder={"name": f"{name}'s binder", "items": [*items, "cure"]})
    )


def random_objective(rng, party, foes, zones):
    rounds = rng.randint(2, 6)
    goals = [{"survive": rounds}, {"hold": rng.choice(zones), "rounds": rounds}, {"escape": "Exit"}]
    goals += [{"defeat": rng.choice(foes)} | some(rng, 0.5, rounds=rounds), {}]
    return [rng.choice(goals) | some(rng, 0.3, protect=rng.choice(party))]


def random_event(rng, party, foes, zones):
    anyone = rng.choice(party + foes)
    return (
        {"when": rng.choice([*TRIGGERS, f"{anyone} out", f"{anyone} below half hp"])}
        | some(rng, 0.4, reinforce=rng.choice(foes))
        | some(rng, 0.3, damage={rng.choice([anyone, "all", "party"]): rng.randint(1, 9)})
        | some(rng, 0.3, behavior={rng.choice(foes): rng.choice(BEHAVIORS)})
        | some(rng, 0.3, terrain={rng.choice(zones): rng.sample(FEATURES, 2)})
    )


def random_encounter(rng: random.Random) -> dict:
    conditions = {name: random_condition(rng) for name in ("Hexed", "Marked", "Wreathed")}
    zones = ["Gate", "Yard"][: rng.randint(1, 2)]
    party = ["Ash", "Birch", "Cedar", "Dock"][: rng.randint(1, 4)]
    foes = ["Xen", "Yew", "Zed", "Wold"][: max(1, min(4, len(party) + rng.randint(-1, 1)))]
    ground = [{"name": name, "features": rng.sample(FEATURES, rng.randint(0, 2))} for name in zones]
    return (
        {"system": "arcana-beast", "conditions": conditions, "zones": [*ground, "Exit"]}
        | {"party": [random_sheet(rng, name, zones, conditions) for name in party]}
        | {
            "foes": [
                random_sheet(rng, name, zones, conditions) | {"behavior": rng.choice(BEHAVIORS)}
                for name in foes
            ]
        }
        | some(rng, 0.2, allies=[random_sheet(rng, "Guest", zones, conditions)])
        | some(rng, 0.6, objective=random_objective(rng, party, foes, zones))
        | some(rng, 0.5, events=[random_event(rng, party, foes, zones) for _ in range(2)])
        | some(rng, 0.2, binder_attacks=2)
    )
