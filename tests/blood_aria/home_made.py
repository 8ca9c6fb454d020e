"""Random encounter files with objectives, countdowns, events, conditions and guests."""

import random

from tests.blood_aria.scenes import STATS

BEHAVIORS = ("none", "none", "aggressive", "defensive", "tactical", "skittish", "pack")
ROLLS = (
    "all",
    "attack",
    "strike",
    "invoke",
    "parley",
    "maneuver",
    "read",
    "guard",
    "lunge",
    "dodge",
)
INTENTS = ("strike", "invoke", "parley", "maneuver", "read", "guard")
CONDITIONS = ("Burning", "Chilled", "Held", "Blessed", "Dazzled", "Marked")
PROSE = "the lamps go out for a moment"


def _some(rng: random.Random, chance: float, **keys) -> dict:
    return {key: value for key, value in keys.items() if rng.random() < chance}


def _condition(rng: random.Random) -> dict:
    return _some(
        rng,
        0.25,
        damage=rng.randint(1, 3),
        heal=rng.randint(1, 2),
        boost=rng.sample(ROLLS, 2),
        setback=rng.choice(ROLLS),
        dice={rng.choice(ROLLS): rng.randint(-3, 3)},
        no_move=True,
        no_action=True,
        once=True,
    ) | {"turns": rng.randint(1, 3)}


def _effect(rng: random.Random, conditions: list[str]) -> dict:
    return _some(rng, 0.4, effect=rng.sample([*conditions, PROSE], min(2, len(conditions) + 1)))


def _wanderer(rng: random.Random, name: str, conditions: list[str]) -> dict:
    edge = {"name": "Blade", "applies_to": rng.sample(INTENTS, 2)} | _effect(rng, conditions)
    gifts = [{"name": gift} | _effect(rng, conditions) for gift in ("Foxfire", "Crane")]
    return {
        "name": name,
        "level": rng.randint(0, 5),
        "stats": {stat: rng.randint(6, 18) for stat in STATS},
        "behavior": rng.choice(BEHAVIORS),
        **_some(rng, 0.5, edges=[edge], gifts=gifts[: rng.randint(1, 2)]),
        **_some(rng, 0.15, composure=rng.randint(0, 3)),
        **_effect(rng, conditions),
    }


def _creature(rng: random.Random, name: str, conditions: list[str]) -> dict:
    role = rng.choice(["minion", "minion", "elite", "elite", "boss"])
    boss = _some(rng, 0.6, objective="Stop the rite", countdown=rng.randint(1, 8))
    return {
        "name": name,
        "role": role,
        "count": rng.randint(1, 2) if role == "minion" else 1,
        "stars": rng.randint(1, 5 if role == "boss" else 4),
        "intensity": rng.randint(1, 6),
        "behavior": rng.choice(BEHAVIORS),
        **_some(rng, 0.3, initiative=rng.randint(-2, 3), progress=rng.randint(1, 6)),
        **_some(rng, 0.3, grudgeMoment="An old slight", armorClass=rng.randint(8, 18)),
        **(boss if role == "boss" else {}),
        **_effect(rng, conditions),
    }


def _event(rng: random.Random, number: int, names: list[str], conditions: list[str]) -> dict:
    name, groups = rng.choice(names), [*names, "party", "foes", "all"]
    triggers = [f"beat {rng.randint(1, 4)}", f"{name} below half hp", f"{name} out", "ally down"]
    triggers += ["always", "no blood", "first wound", "last beat", "the temple bell is rung"]
    event = {"when": rng.choice(triggers)} | _some(
        rng,
        0.3,
        text="Something stirs.",
        reinforce=_creature(rng, f"Latecomer {'ABCD'[number]}", conditions),
        behavior={rng.choice(groups): rng.choice(BEHAVIORS)},
        damage={rng.choice(groups): rng.randint(1, 4)},
        blood=rng.randint(-2, 2),
        cornered=rng.random() < 0.5,
        extraordinary=rng.random() < 0.5,
    )
    if conditions:
        event |= _some(rng, 0.3, condition={rng.choice(groups): rng.choice(conditions)})
    return event


def _objective(rng: random.Random, party: list[str], foes: list[str]) -> list[dict]:
    defeat = {"defeat": rng.sample(foes, rng.randint(1, min(2, len(foes))))}
    goals = [{"survive": rng.randint(1, 8)}, defeat, defeat | {"rounds": rng.randint(1, 8)}]
    protect = [{"protect": rng.choice(party)}] * (rng.random() < 0.35)
    return [rng.choice(goals)] * (rng.random() < 0.65) + protect


def random_encounter(rng: random.Random) -> dict:
    conditions = rng.sample(CONDITIONS, rng.randint(0, 4))
    party = ["Ai", "Bo", "Cho", "Dai"][: rng.randint(1, 4)]
    allies = ["Ferryman", "Nun"][: rng.choice([0, 0, 1, 2])]
    foes = ["Rat", "Imp", "Hound", "Widow"][: rng.randint(1, 4)]
    everyone = party + allies + foes
    return {
        "system": "blood-aria",
        "blood": rng.randint(0, 4),
        "conditions": {name: _condition(rng) for name in conditions},
        "party": [_wanderer(rng, name, conditions) for name in party],
        **({"allies": [_wanderer(rng, name, conditions) for name in allies]} if allies else {}),
        "foes": [_creature(rng, name, conditions) for name in foes],
        "objective": _objective(rng, party + allies, foes),
        "events": [_event(rng, at, everyone, conditions) for at in range(rng.randint(0, 4))],
        **_some(rng, 0.1, cornered=True, extraordinary=True),
    }
