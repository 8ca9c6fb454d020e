"""Random encounter files such as a GM might write: objectives, events, conditions and guests."""

import random

from beastmind.games.arkanthia.sheets.schema import FighterSheet

GOALS = ("survive", "hold", "defeat", "escape", "protect")
BEHAVIORS = ("none", "aggressive", "defensive", "tactical", "skittish", "pack")
ROLLS = ("all", "attack", "melee", "ranged", "dodge", "medicine", "damage", "test", "initiative")
CONDITIONS = ("Burning", "Netted", "Dazed", "Blessed", "Gangrene")
PRINTED_EFFECTS = ("down", "knock down", "unconscious")


def random_condition(rng):
    parts = {
        "damage": rng.randint(1, 5),
        "heal": rng.randint(1, 4),
        "boost": rng.sample(ROLLS, 2),
        "setback": rng.choice(ROLLS),
        "dice": {rng.choice(ROLLS): rng.randint(-10, 10), "damage": rng.randint(-3, 6)},
        "no_move": True,
        "no_action": True,
        "once": True,
    }
    return dict(rng.sample(sorted(parts.items()), rng.randint(1, 3))) | {"turns": rng.randint(1, 4)}


def random_sheet(rng, name, front, effects):
    """`front` is where its side stands, and its sign says which way is back."""
    kinds = [rng.choice(("fist", "one-handed", "two-handed"))]
    kinds += rng.sample(("bow", "thrown", "one-handed"), rng.choice((0, 0, 1, 2)))
    weapons = [{"kind": kind, "skill": rng.randint(8, 16)} for kind in kinds]
    for weapon in weapons:
        if effects and rng.random() < 0.5:
            weapon["effect"] = rng.sample(effects, min(len(effects), rng.randint(1, 2)))
            weapon["damage"] = rng.choice(("d2", "d6", "2d4-2", "d8+1"))
    sheet = {key: rng.randint(3, 9) for key in ("strength", "dexterity", "constitution")}
    back = rng.randint(0, 4) * (1 if front > 0 else -1)
    sheet |= {"name": name, "level": rng.randint(1, 3), "weapons": weapons}
    sheet |= {"medicine": rng.randint(8, 16)} if rng.random() < 0.25 else {}
    return sheet | {"position": [front + back, rng.randint(-4, 4)]}


def random_objective(rng, goal, party, foes):
    """The party stands at negative x, and the foes at positive."""
    rounds = {"rounds": rng.randint(4, 9)} if rng.random() < 0.5 else {}
    if goal == "survive":
        return {"survive": rng.randint(5, 14)}
    if goal == "hold":
        place = {"position": [rng.randint(-8, 2), rng.randint(-5, 5)], "radius": rng.randint(1, 4)}
        return {"hold": place | {"name": "the well"}, "rounds": rng.randint(4, 9)}
    if goal == "escape":
        spot = rng.choice(([rng.randint(14, 30), rng.randint(-8, 8)], [0, rng.randint(16, 26)]))
        return {"escape": [*spot, rng.randint(1, 4)]} | rounds
    if goal == "defeat":
        return {"defeat": rng.choice(foes)["name"]} | rounds
    return {"protect": rng.choice(party)["name"]}


def skirmish(rng, party_size, foe_count, effects=()):
    front = rng.randint(2, 8)
    party = [random_sheet(rng, f"Hero {'ABCDEF'[n]}", -front, effects) for n in range(party_size)]
    foes = [random_sheet(rng, f"Foe {'ABCDEFGH'[n]}", front, effects) for n in range(foe_count)]
    return {"system": "arkanthia", "party": party, "foes": foes}


def random_event(rng, everyone, foes, effects):
    someone = rng.choice(everyone)["name"]
    triggers = [f"round {rng.randint(1, 6)}", f"{someone} below half hp", f"{someone} out"]
    triggers += [rng.choice(("always", "ally down", "below half hp", "gm", "The bell tolls"))]
    copy = {"name": rng.choice(foes)["name"], "count": rng.randint(1, 2), "position": [9, 9]}
    stranger = random_sheet(rng, f"Stranger {rng.choice('XYZ')}", 6, effects)
    group = rng.choice(("party", "foes", "all", rng.choice(everyone)["name"]))
    deeds = {
        "text": "Something happens.",
        "reinforce": rng.choice((copy, stranger, rng.choice(sorted(FighterSheet.built_in())))),
        "behavior": {group: rng.choice(BEHAVIORS)},
        "damage": {group: rng.randint(1, 9)},
    }
    return {"when": rng.choice(triggers)} | dict(rng.sample(list(deeds.items()), rng.randint(1, 3)))


def random_encounter(rng: random.Random) -> dict:
    conditions = {name: random_condition(rng) for name in rng.sample(CONDITIONS, rng.randint(0, 4))}
    effects = [*conditions, *conditions, rng.choice((*PRINTED_EFFECTS, "It leaves a foul smell."))]
    file = skirmish(rng, rng.randint(1, 4), rng.randint(1, 5), effects)
    party, foes = file["party"], file["foes"]
    guests = [random_sheet(rng, f"Guest {name}", -3, effects) for name in "AB"[: rng.randint(0, 2)]]
    for sheet in (*guests, *foes):
        sheet["behavior"] = rng.choice(BEHAVIORS)
    for sheet in (*party, *guests, *foes):
        if rng.random() < 0.1:
            sheet["joins_at"] = rng.randint(5, 40)
        if rng.random() < 0.2:
            sheet["initiative"] = rng.choice((2.5, 5, 10, 25))
    goals = rng.sample(GOALS[:-1], rng.random() < 0.8) + ["protect"] * (rng.random() < 0.3)
    everyone = [*party, *guests, *foes]
    return file | {
        "allies": guests or None,
        "conditions": conditions,
        "objective": [random_objective(rng, goal, party + guests, foes) for goal in goals],
        "events": [random_event(rng, everyone, foes, effects) for _ in range(rng.randint(0, 4))],
    }
