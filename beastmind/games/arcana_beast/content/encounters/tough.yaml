# The rulebook's Tough example: an enemy binder with a Stage 2 beast and two Stage 1 bodyguards.
system: arcana-beast
name: The toll bridge
zones:
  - {name: Bridge}
  - {name: Gatehouse, features: [high ground, cover]}
party: [{based_on: Ember}, {based_on: Moss}, {based_on: Zip}]
foes:
  - based_on: Galvanheron
    agility: 2
    technique: 3
    binder: {name: Tollkeeper Vash, spirit: 3, technique: 3, stamina: 3}
  - {based_on: Wyrmling, count: 2, hp: 15, brawn: 3, agility: 2, protects: Galvanheron}
critical_moves:
  6:
    text: The storm breaks.
    environment: {name: Driving rain, effect: setback, applies_to: ranged}
