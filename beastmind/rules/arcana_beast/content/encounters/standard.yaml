# The rulebook's Standard example: a territorial Stage 1 beast with two Stage 0 companions.
system: arcana-beast
name: Thornback's thicket
zones: [{name: Thicket, features: [cover, dead end]}]
surprised: party
party: [{species: Ember}, {species: Moss}, {species: Zip}]
foes:
  - {species: Thornback, hp: 40, brawn: 5, agility: 4}
  - {species: Mudpup, count: 2, hp: 15, agility: 3, technique: 3}
critical_moves:
  6: {text: Dust rises from the trampled brush., obscure: Thicket}
