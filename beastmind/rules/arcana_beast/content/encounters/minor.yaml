# The rulebook's Minor example: two wild Stage 0 beasts in camp.
system: arcana-beast
name: Visitors at the campfire
zones: [{name: Camp, features: [cover]}]
party: [{species: Ember}, {species: Moss}, {species: Zip}]
foes:
  - {species: Mudpup}
  - {species: Needler}
