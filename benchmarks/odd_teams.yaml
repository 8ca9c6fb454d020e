# Kinds of team that the generator never makes. Each is played against itself.
swarm of hatchlings, ten a side:
  - {name: Mite, count: 10, stage: 0, brawn: 2, endurance: 1, agility: 2, spirit: 1, technique: 1}
giants past the usual stats:
  - {name: Colossus, stage: 4, brawn: 10, endurance: 10, agility: 1, spirit: 2, technique: 2,
     specials: {name: Quake, rank: 6, range: melee, effect: stunning strike}}
  - {name: Tempest, stage: 4, brawn: 4, endurance: 3, agility: 6, spirit: 9, technique: 10,
     specials: {name: Bolt, rank: 6, range: ranged, effect: blind}}
  - {name: Hydra, stage: 3, brawn: 9, endurance: 9, agility: 3, spirit: 3, technique: 1}
a titan with its hatchlings:
  - {name: Titan, stage: 4, brawn: 6, endurance: 6, agility: 2, spirit: 3, technique: 3,
     binder: {name: Keeper, stamina: 14}}
  - {name: Chick, count: 4, stage: 0, brawn: 1, endurance: 2, agility: 3, spirit: 1, technique: 2}
glass cannons behind a wall:
  - {name: Wall, stage: 2, brawn: 1, endurance: 2, hp: 70, agility: 4, spirit: 1, technique: 1}
  - {name: Cannon, count: 3, stage: 2, brawn: 6, endurance: 1, hp: 5, agility: 1, spirit: 2,
     technique: 6}
all fly and all heal:
  - {name: Sprite, count: 4, stage: 1, brawn: 2, endurance: 3, agility: 3, spirit: 4, technique: 3,
     qualities: [{name: Flight}, {name: Healing Touch}],
     specials: {name: Spore, rank: 2, range: ranged, effect: poison}}
every effect and endless Uses:
  - {name: Hexer, count: 2, stage: 2, brawn: 3, endurance: 3, agility: 2, spirit: 3, technique: 3,
     special_uses: 15,
     specials: [{name: A, rank: 1, range: ranged, effect: stunning strike},
                {name: B, rank: 1, range: ranged, effect: poison},
                {name: C, rank: 1, range: melee, effect: sap},
                {name: D, rank: 1, range: long, effect: blind}]}
  - {name: Jinx, count: 2, stage: 2, brawn: 3, endurance: 2, agility: 3, spirit: 3, technique: 4,
     special_uses: 15,
     specials: [{name: E, rank: 1, range: ranged, effect: block-break},
                {name: F, rank: 1, range: ranged, effect: misdirect},
                {name: G, rank: 1, range: ranged, effect: overcharge},
                {name: H, rank: 1, range: long, effect: power transfer}]}
binders with full packs:
  - {name: Pup, count: 3, stage: 1, brawn: 3, endurance: 3, agility: 2, spirit: 2, technique: 2,
     binder: {name: Rich, spirit: 6, technique: 6, stamina: 20,
              items: [heal, heal, heal, cure, smoke, smoke, refresh]}}
dodgers that few can hit:
  - {name: Wisp, count: 2, stage: 1, brawn: 3, endurance: 1, agility: 8, spirit: 2, technique: 4}
  - {name: Lump, count: 2, stage: 1, brawn: 7, endurance: 5, agility: 1, spirit: 2, technique: 1}
