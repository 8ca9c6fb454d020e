# The rulebook's Minor example: two wild Stage 0 beasts in camp.
system: arcana-beast
name: Visitors at the campfire
zones: [{name: Camp, features: [cover]}]
party: [{based_on: Ember}, {based_on: Moss}, {based_on: Zip}]
foes:
  - {based_on: Mudpup}
  - {based_on: Needler}
