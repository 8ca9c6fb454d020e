# A pack that comes from two sides. It breaks when its leader falls.
system: arkanthia
name: Wolves at the camp
party:
  - {like: Hedda, position: [1, 0]}
  - {like: Corvin, position: [-1, 1]}
  - {like: Ysolde, position: [-1, -1]}
foes:
  - {like: Wolf, name: Greymuzzle, level: 3, leader: true, position: [12, 2]}
  - {like: Wolf, count: 2, position: [10, -3]}
  - {like: Wolf, count: 2, position: [3, 9], joins_at: 15}
