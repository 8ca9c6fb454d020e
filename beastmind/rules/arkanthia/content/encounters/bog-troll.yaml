# One slow brute, and the slingers who live off its leavings.
system: arkanthia
name: The troll of the bog
party:
  - {like: Hedda, position: [0, 0]}
  - {like: Corvin, position: [-4, 2]}
  - {like: Ysolde, position: [-2, -2]}
  - {like: Tamm, position: [-1, 3]}
foes:
  - {like: Bog Troll, hp: 70, position: [9, 0]}
  - {like: Slinger, count: 2, position: [13, 5]}
  - {like: Footpad, position: [6, -8], joins_at: 20}
