# The rulebook's Standard example: a territorial Stage 1 beast with two Stage 0 companions.
system: arcana-beast
name: Thornback's thicket
zones: [{name: Thicket, features: [cover, dead end]}]
surprised: party
party: [{based_on: Ember}, {based_on: Moss}, {based_on: Zip}]
foes:
  - {based_on: Thornback, hp: 40, brawn: 5, agility: 4}
  - {based_on: Mudpup, count: 2, hp: 15, agility: 3, technique: 3}
critical_moves:
  6: {text: Dust rises from the trampled brush., obscure: Thicket}
