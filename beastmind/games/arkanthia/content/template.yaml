system: arkanthia
name: A new encounter

# Positions are [x, y] in metres. Leaving the field is fleeing.
# Without this line, its edges lie 10 m beyond the outermost combatants.
field: {x: [-12, 20], y: [-8, 8]}

# A list of characters, or the path of a file that holds one.
party:
  - name: Maren
    level: 2
    strength: 6
    dexterity: 6
    constitution: 5
    medicine: 12  # a skill: a d20 at or under it wakes an unconscious ally
    weapons:  # kind: fist, one-handed, two-handed, thrown or bow
      - {kind: one-handed, skill: 13}
      - {name: javelin, kind: thrown, skill: 11, damage: d6, reach: 12, ammo: 3}
    position: [0, 0]
    # hp, initiative, range and dodge follow from the attributes, unless you state them.
  - based_on: Corvin  # a ready-made character; any key here overrides its sheet
    position: [-3, 2]

foes:
  - name: Raider
    count: 2
    strength: 5
    dexterity: 5
    constitution: 5
    weapons: [{kind: one-handed, skill: 11}]
    position: [8, 0]
    behavior: aggressive  # or defensive, tactical, skittish, pack; with none it plays to win
  - based_on: Slinger
    position: [12, -4]
    # joins_at: 15 would keep it away until that count.

# Remove the # from any of these to use it.
# allies: [{based_on: Shieldbearer, position: [-1, -2]}]  # guests, who are on autopilot
# objective: {hold: {name: the well, position: [0, 0], radius: 2}, rounds: 5}
# events:
#   - {when: round 3, reinforce: {name: Raider, position: [18, 0]}, text: Horns to the east.}
# conditions:  # a weapon inflicts one with `effect: Bleeding`
#   Bleeding: {damage: 1, setback: attack, turns: 3}

# Any number that the combat chapter leaves out can be changed.
house_rules:
  knock_down: 1/3
