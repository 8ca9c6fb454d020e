from beastmind.rules.encounters import load_encounter

STATS = "stage: 1, brawn: 3, endurance: 2, agility: 2, spirit: 1, technique: 1"
# For each game: one of its heroes, one of its foes, and the keys of a home-made foe.
GAMES = {
    "arcana-beast": ("Ember", "Mudpup", STATS),
    "arkanthia": (
        "Hedda",
        "Wolf",
        "strength: 5, dexterity: 5, constitution: 5, weapons: {kind: one-handed, skill: 9}",
    ),
    "blood-aria": ("Gen", "Ash Hound", "role: elite, stars: 2"),
}


def views(source):
    """Each combatant as it is shown, by its label."""
    encounter = load_encounter(source) if not hasattr(source, "fight") else source
    shown = encounter.rules.narrator(encounter.names).combatants(encounter.fight[0])
    return {one.name: one for one in shown}


def hp(source, name):
    return views(source)[name].max_hp


def same_fight(one, other):
    return one.fight.tobytes() == other.fight.tobytes() and views(one) == views(other)
