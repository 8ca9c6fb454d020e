system: arcana-beast
name: A new encounter

# Another zone is Far. Features: high ground, cover, obscured, difficult, dead end.
zones:
  - name: Clearing
    features: [cover]
  - name: Ledge
    features: [high ground]

# A list of beasts, or the path of a file that holds one.
party:
  - name: Ember
    stage: 1
    element: fire  # or water, nature, electric, stone, frost, draco, insect, brawl
    brawn: 3
    endurance: 3
    agility: 3
    spirit: 2
    technique: 2
    qualities:  # Flight, Teleport, Burrowing and Healing Touch need only their name
      - {name: Hooked Claws, rank: 1, applies_to: melee}
    specials:  # range: melee, ranged or long
      - {name: Flame Lash, rank: 2, range: ranged, effect: misdirect}
    zero_power: {name: Last Spark, rank: 3, range: melee, trigger: below half hp}
    evolutions:  # only what changes; the highest needs a trigger
      - {name: Pyreclaw, stage: 2, brawn: 4, trigger: ally down}
    binder: {name: Mira, spirit: 4, stamina: 4, items: [heal]}
  - based_on: Moss  # a ready-made beast; any key here overrides its sheet

foes:
  - name: Prowler
    count: 2
    stage: 1
    brawn: 3
    endurance: 2
    agility: 2
    spirit: 1
    technique: 1
    behavior: pack  # or aggressive, defensive, tactical, skittish; with none it plays to win
  - based_on: Needler
    zone: Ledge

# What happens as the Critical Gauge reaches 3, 6 and 9.
critical_moves:
  3: {obscure: Clearing}
  6: {reinforce: Prowler}
