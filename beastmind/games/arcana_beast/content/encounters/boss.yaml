# The rulebook's Boss example: a Stage 3 guardian of a ruin that changes element mid-fight.
system: arcana-beast
name: The warden of the old kiln
zones:
  - {name: Kiln hall, features: [high ground, cover]}
  - {name: Slag heap, features: [difficult]}
party: [{based_on: Ember}, {based_on: Moss}, {based_on: Zip}]
foes:
  - {based_on: Kilnwyrm, behavior: tactical, hp: 46, evolutions: []}
critical_moves:
  3: {text: The kiln roars into life., element: {Kilnwyrm: fire}}
  6: {text: The floor cracks., terrain: {Kiln hall: [cover, difficult]}, element: {Kilnwyrm: stone}}
  9: {text: Something crawls out of the flue., reinforce: {based_on: Sootling}, behavior: {Kilnwyrm: aggressive}}
