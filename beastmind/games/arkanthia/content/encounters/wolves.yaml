# A pack that comes from two sides. It breaks when its leader falls.
system: arkanthia
name: Wolves at the camp
party:
  - {based_on: Hedda, position: [1, 0]}
  - {based_on: Corvin, position: [-1, 1]}
  - {based_on: Ysolde, position: [-1, -1]}
foes:
  - {based_on: Wolf, name: Greymuzzle, level: 3, leader: true, position: [12, 2]}
  - {based_on: Wolf, count: 2, position: [10, -3]}
  - {based_on: Wolf, count: 2, position: [3, 9], joins_at: 15}
