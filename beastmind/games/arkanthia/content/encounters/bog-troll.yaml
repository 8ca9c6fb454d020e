# One slow brute, and the slingers who live off its leavings.
system: arkanthia
name: The troll of the bog
party:
  - {based_on: Hedda, position: [0, 0]}
  - {based_on: Corvin, position: [-4, 2]}
  - {based_on: Ysolde, position: [-2, -2]}
  - {based_on: Tamm, position: [-1, 3]}
foes:
  - {based_on: Bog Troll, hp: 70, position: [9, 0]}
  - {based_on: Slinger, count: 2, position: [13, 5]}
  - {based_on: Footpad, position: [6, -8], joins_at: 20}
