# A narrow field, with little room to keep away from a halberd.
system: arkanthia
name: The toll bridge
field: {x: [-12, 20], y: [-2, 2]}
party:
  - {like: Hedda, position: [0, 0]}
  - {like: Tamm, position: [-1, 1]}
  - {like: Ysolde, position: [-2, -1]}
foes:
  - {like: Deserter, position: [8, 0]}
  - {like: Shieldbearer, position: [13, 0], protects: Bonesetter}
  - {like: Bonesetter, position: [14, 1]}
