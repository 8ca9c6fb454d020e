# A narrow field, with little room to keep away from a halberd.
system: arkanthia
name: The toll bridge
field: {x: [-12, 20], y: [-2, 2]}
party:
  - {based_on: Hedda, position: [0, 0]}
  - {based_on: Tamm, position: [-1, 1]}
  - {based_on: Ysolde, position: [-2, -1]}
foes:
  - {based_on: Deserter, position: [8, 0]}
  - {based_on: Shieldbearer, position: [13, 0], protects: Bonesetter}
  - {based_on: Bonesetter, position: [14, 1]}
