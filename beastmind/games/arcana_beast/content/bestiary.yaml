# Any encounter can start a sheet from one of these with `based_on: NAME`.
# Those with a binder are the partners that `beastmind play` offers.

- name: Ember
  notes: Fire. Hits hard, and harder when hurt.
  stage: 1
  element: fire
  brawn: 3
  endurance: 3
  agility: 3
  spirit: 2
  technique: 2
  qualities: [{name: Hooked Claws, rank: 1, applies_to: melee}]
  specials: [{name: Flame Lash, rank: 2, range: ranged, effect: misdirect}]
  zero_power: {name: Last Spark, rank: 3, range: melee, trigger: below half hp}
  evolutions:
    - {name: Cinderkit, stage: 0, brawn: 2, endurance: 2}
    - {name: Pyreclaw, stage: 2, brawn: 4, trigger: round 4}
  binder: {name: Mira, spirit: 4, technique: 2, stamina: 4}

- name: Moss
  notes: Nature. Poisons a foe, then outlasts it.
  stage: 1
  element: nature
  brawn: 3
  endurance: 4
  agility: 2
  spirit: 3
  technique: 2
  qualities: [Healing Touch]
  specials:
    - {name: Spore Cloud, rank: 1, range: ranged, effect: poison}
    - {name: Root Grip, rank: 1, range: melee, effect: sap}
  evolutions:
    - {name: Sproutling, stage: 0, brawn: 1, endurance: 3}
    - {name: Elderbough, stage: 2, heals: 3, trigger: round 4}
  binder: {name: Tomás, spirit: 3, technique: 3, stamina: 4, items: [{name: Sap Salve, effect: heal}]}

- name: Zip
  notes: Electric. Frail and quick; stuns, then flies out of reach.
  stage: 1
  element: electric
  brawn: 2
  endurance: 2
  agility: 4
  spirit: 2
  technique: 3
  qualities: [Flight]
  specials: [{name: Static Snap, rank: 2, range: ranged, effect: stunning strike}]
  evolutions:
    - {name: Flicker, stage: 0, brawn: 1, technique: 2}
    - {name: Stormwing, stage: 2, technique: 4, trigger: round 4}
  binder: {name: Noor, spirit: 2, technique: 4, stamina: 4}

- name: Rill
  notes: Water. Blinds from afar, and sets up its own best shots.
  stage: 1
  element: water
  brawn: 2
  endurance: 3
  agility: 3
  spirit: 3
  technique: 4
  specials:
    - {name: Brine Jet, rank: 1, range: long, effect: blind}
    - {name: Undertow, rank: 2, range: ranged, effect: sap}
  evolutions:
    - {name: Driplet, stage: 0, brawn: 1, technique: 3}
    - {name: Tidecaller, stage: 2, brawn: 3, trigger: gauge 6}
  binder: {name: Kesi, spirit: 3, technique: 3, stamina: 4, items: [{name: Sea Mist, effect: smoke}]}

- name: Cairn
  notes: Stone. Slow and sturdy, with one enormous swing.
  stage: 1
  element: stone
  brawn: 4
  endurance: 4
  agility: 1
  spirit: 2
  technique: 1
  qualities: [{name: Slate Hide, rank: 1, applies_to: dodge}]
  specials:
    - {name: Landslide, rank: 1, range: melee, effect: overcharge}
    - {name: Ring the Bell, rank: 1, range: melee, effect: daze}
  evolutions:
    - {name: Pebblit, stage: 0, brawn: 2, endurance: 3}
    - {name: Menhir, stage: 2, trigger: round 4}
  binder: {name: Odile, spirit: 3, technique: 2, stamina: 3}

- name: Rime
  notes: Frost. Weak until its binder spends Stamina; then it evolves.
  stage: 1
  element: frost
  brawn: 2
  endurance: 3
  agility: 2
  spirit: 2
  technique: 2
  specials: [{name: Hoar Breath, rank: 1, range: ranged, effect: slow}]
  zero_power: {name: Whiteout, rank: 2, range: ranged, effect: blind, trigger: round 3}
  evolutions:
    - {name: Flurry, stage: 0, brawn: 1, endurance: 2}
    - {name: Glacierhart, stage: 2, trigger: binder hurt}
  binder: {name: Anselm, spirit: 3, technique: 3, stamina: 3}

# Stage 0

- {name: Needler, stage: 0, element: insect, behavior: skittish,
   brawn: 1, endurance: 2, agility: 3, spirit: 1, technique: 3}
- {name: Mudpup, stage: 0, element: water, behavior: aggressive,
   brawn: 3, endurance: 3, agility: 2, spirit: 1, technique: 1}
- {name: Sootling, stage: 0, element: fire, behavior: pack,
   brawn: 2, endurance: 3, agility: 2, spirit: 2, technique: 3,
   specials: [{name: Ash Puff, rank: 1, range: ranged, effect: blind}]}
- {name: Burrbit, stage: 0, element: nature, behavior: defensive,
   brawn: 2, endurance: 3, agility: 3, spirit: 1, technique: 1,
   qualities: [{name: Prickles, rank: 1, applies_to: dodge}]}

# Stage 1

- {name: Thornback, stage: 1, behavior: aggressive,
   brawn: 4, endurance: 4, agility: 2, spirit: 2, technique: 1,
   qualities: [{name: Tusks, rank: 1, applies_to: melee}],
   specials: [{name: Bramble Rush, rank: 1, range: melee, effect: misdirect}]}
- {name: Scrapjaw, stage: 1, element: brawl, behavior: pack,
   brawn: 4, endurance: 3, agility: 3, spirit: 2, technique: 1,
   specials: [{name: Hamstring, rank: 2, range: melee, effect: block-break}]}
- {name: Glasswing, stage: 1, element: insect, behavior: skittish,
   brawn: 3, endurance: 3, agility: 3, spirit: 2, technique: 4, qualities: [Flight],
   specials: [{name: Glitter Dust, rank: 1, range: ranged, effect: daze}]}
- {name: Fenlurker, stage: 1, behavior: tactical,
   brawn: 3, endurance: 4, agility: 2, spirit: 3, technique: 4,
   specials: [{name: Bog Bile, rank: 1, range: ranged, effect: poison},
              {name: Drag Under, rank: 2, range: melee, effect: sap}]}
- {name: Wyrmling, stage: 1, element: draco, behavior: defensive,
   brawn: 3, endurance: 4, agility: 3, spirit: 2, technique: 3,
   specials: [{name: Tail Crack, rank: 2, range: melee, effect: stunning strike}]}

# Stage 2

- {name: Ironmane, stage: 2, element: brawl, behavior: pack,
   brawn: 4, endurance: 3, agility: 3, spirit: 2, technique: 2,
   specials: [{name: Bear Down, rank: 2, range: melee, effect: block-break},
              {name: Rallying Roar, rank: 1, range: ranged, effect: power transfer}]}
- {name: Galvanheron, stage: 2, element: electric, behavior: tactical,
   brawn: 3, endurance: 2, agility: 4, spirit: 3, technique: 4, qualities: [Flight],
   specials: [{name: Arc Spear, rank: 2, range: long, effect: stunning strike}]}
- {name: Gravelmaw, stage: 2, element: stone, behavior: aggressive,
   brawn: 5, endurance: 4, agility: 1, spirit: 1, technique: 1, qualities: [Burrowing],
   specials: [{name: Sinkhole, rank: 1, range: melee, effect: overcharge}]}
- {name: Veilmoth, stage: 2, element: insect, behavior: skittish,
   brawn: 2, endurance: 3, agility: 4, spirit: 4, technique: 4, qualities: [Teleport],
   specials: [{name: Dusk Powder, rank: 1, range: ranged, effect: blind},
              {name: Night Venom, rank: 1, range: ranged, effect: poison}]}

# Stage 3

- {name: Kilnwyrm, stage: 3, element: draco, behavior: aggressive,
   brawn: 4, endurance: 4, agility: 2, spirit: 3, technique: 3,
   qualities: [{name: Furnace Jaws, rank: 1, applies_to: melee, effect: sap}],
   specials: [{name: Glaze, rank: 2, range: ranged, element: fire, effect: slow}],
   evolutions: [{name: Kilnwyrm Unsealed, stage: 4, trigger: gm}]}
- {name: Floewarden, stage: 3, element: frost, behavior: defensive,
   brawn: 4, endurance: 5, agility: 2, spirit: 3, technique: 3,
   qualities: [{name: Pack Ice, rank: 1, applies_to: dodge}, Healing Touch],
   specials: [{name: Calving Blow, rank: 2, range: melee, effect: stunning strike}]}
- {name: Mirewife, stage: 3, element: water, behavior: tactical,
   brawn: 3, endurance: 3, agility: 3, spirit: 4, technique: 5,
   specials: [{name: Black Water, rank: 1, range: long, effect: poison},
              {name: False Light, rank: 2, range: ranged, effect: misdirect}]}

# Stage 4

- {name: Worldroot, stage: 4, element: nature, behavior: defensive,
   brawn: 6, endurance: 6, agility: 1, spirit: 4, technique: 4,
   specials: [{name: Upheaval, rank: 2, range: long, effect: block-break}],
   zero_power: {name: First Spring, rank: 3, range: ranged, effect: sap, trigger: below half hp}}
- {name: Sunderwing, stage: 4, element: electric, behavior: tactical,
   brawn: 5, endurance: 4, agility: 4, spirit: 4, technique: 5, qualities: [Flight],
   specials: [{name: Skybreak, rank: 3, range: long, effect: overcharge},
              {name: Thunderclap, rank: 1, range: ranged, effect: daze}]}
