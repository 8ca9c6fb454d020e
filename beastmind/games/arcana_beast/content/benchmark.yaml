# The fights of two benchmark tasks. To change one, add a task with a new version.

unseen-sheets-v1:
  - party: {based_on: Ember}
    zones: [{name: Mudflat, features: [difficult]}, {name: Reeds, features: [obscured]}]
    foes: [{based_on: Fusetail, count: 1, hp: 41, technique: 3}, {based_on: Spitgrub, count: 2}]
  - party: {based_on: Zip}
    zones: [Bridge, {name: Far bank, features: [cover]}]
    foes: [{zone: Bridge, based_on: Ragehorn, count: 1, hp: 28}, {zone: Far bank, based_on: Nipper, count: 2}]
    objective: {defeat: Ragehorn, rounds: 5}
  - party: {based_on: Ember}
    zones: [Ice, {name: Boathouse, features: [cover]}]
    environment: {name: Slick ice, effect: setback, applies_to: melee}
    critical_moves: {'6': {text: The ice breaks up., terrain: {Ice: [difficult]}}}
    foes: [{based_on: Frostgaze, count: 1, hp: 28}, {based_on: Dewkeeper, count: 1, hp: 12}, {based_on: Spitgrub, count: 1}]
  - party: {based_on: Moss}
    zones: [{name: Stones, features: [high ground, cover]}]
    critical_moves: {'3': {text: The stones begin to hum., environment: {name: Humming stones, effect: boost, applies_to: ranged}}}
    foes: [{based_on: Eggwife, count: 1, behavior: aggressive, hp: 26, brawn: 4}]
  - party: {based_on: Zip}
    zones: [{name: Stones, features: [high ground, cover]}]
    critical_moves: {'3': {text: The stones begin to hum., environment: {name: Humming stones, effect: boost, applies_to: ranged}}}
    foes: [{based_on: Wiltcap, count: 1, behavior: tactical}, {based_on: Warfrog, count: 1}]
    objective: {defeat: Wiltcap}
  - party: {based_on: Cairn}
    zones: [{name: Quarry floor, features: [high ground]}, {name: Cutting, features: [cover, dead end]}]
    foes: [{based_on: Ragehorn, count: 1}, {based_on: Gatecrab, count: 1}]
    objective: {defeat: Ragehorn}
  - party: {based_on: Rime}
    zones: [{name: Fold, features: [cover]}, {name: Hillside, features: [high ground]}]
    foes: [{based_on: Cinderwisp, count: 1, hp: 13, technique: 1}]
    allies: [{based_on: Burrbit, name: Lost Burrbit, hp: 12}]
    objective: {protect: Lost Burrbit}
  - party: {based_on: Moss}
    zones: [Path, {name: Crag, features: [high ground]}]
    foes: [{zone: Path, based_on: Eggwife, count: 1, hp: 18, brawn: 4}]
  - party: {based_on: Zip}
    zones: [Campfire, {name: Treeline, features: [obscured]}]
    foes: [{based_on: Fusetail, count: 1, hp: 21, technique: 4}, {based_on: Gatecrab, count: 1, hp: 9, technique: 4}, {based_on: Spitgrub, count: 1}]
  - party: {based_on: Cairn}
    zones: [{name: Fold, features: [cover]}, {name: Hillside, features: [high ground]}]
    foes: [{based_on: Stormjar, count: 1}, {based_on: Tracehound, count: 1}]
    objective: {defeat: Stormjar, rounds: 5}
  - party: {based_on: Moss}
    zones: [Path, {name: Crag, features: [high ground]}]
    foes: [{zone: Path, based_on: Fusetail, count: 1, hp: 26}, {zone: Crag, based_on: Pollen Nurse, count: 1, hp: 11}, {zone: Path, based_on: Spitgrub, count: 1}]
  - party: {based_on: Zip}
    zones: [{name: Fold, features: [cover]}, {name: Hillside, features: [high ground]}]
    foes: [{based_on: Quillshrike, count: 1, hp: 24}]
    allies: [{based_on: Burrbit, name: Lost Burrbit, hp: 12}]
    objective: {protect: Lost Burrbit}
  - party: {based_on: Rill}
    zones: [Bridge, {name: Far bank, features: [cover]}]
    foes: [{zone: Bridge, based_on: Glarefly, count: 1, behavior: aggressive, hp: 12, technique: 2}, {zone: Far bank, based_on: Dewkeeper, count: 1, hp: 5, technique: 1}]
    objective: {defeat: Glarefly, rounds: 5}
  - party: {based_on: Cairn}
    zones: [{name: Stones, features: [high ground, cover]}]
    critical_moves: {'3': {text: The stones begin to hum., environment: {name: Humming stones, effect: boost, applies_to: ranged}}}
    foes: [{based_on: Lullamoth, count: 1, behavior: aggressive, hp: 22, technique: 2}, {based_on: Pollen Nurse, count: 1, hp: 10, technique: 1}]
  - party: {based_on: Ember}
    zones: [{name: Stones, features: [high ground, cover]}]
    critical_moves: {'3': {text: The stones begin to hum., environment: {name: Humming stones, effect: boost, applies_to: ranged}}}
    foes: [{based_on: Stormjar, count: 1}, {based_on: Nipper, count: 1}]
    objective: {defeat: Stormjar}
  - party: {based_on: Zip}
    zones: [{name: Fold, features: [cover]}, {name: Hillside, features: [high ground]}]
    foes: [{based_on: Twinfang, count: 1, hp: 16}, {based_on: Mournhound, count: 1, hp: 7}]
    objective: {defeat: Twinfang, rounds: 5}
  - party: {based_on: Rill}
    zones: [{name: Quarry floor, features: [high ground]}, {name: Cutting, features: [cover, dead end]}]
    foes: [{based_on: Mendmoss, count: 1}, {based_on: Warfrog, count: 1}, {based_on: Spitgrub, count: 1}]
  - party: {based_on: Ember}
    zones: [Campfire, {name: Treeline, features: [obscured]}]
    foes: [{based_on: Pillbug, count: 1, hp: 22, brawn: 4}, {based_on: Pollen Nurse, count: 1, hp: 10, technique: 3}]
  - party: {based_on: Moss}
    zones: [{name: Lane, features: [cover]}]
    environment: {name: Driving rain, effect: setback, applies_to: ranged}
    foes: [{based_on: Orbweaver, count: 1, hp: 21, technique: 4}, {based_on: Clingburr, count: 2}]
  - party: {based_on: Zip}
    zones: [Path, {name: Crag, features: [high ground]}]
    foes: [{zone: Path, based_on: Ragehorn, count: 1, hp: 19}, {zone: Crag, based_on: Gatecrab, count: 1, hp: 8}]
    objective: {defeat: Ragehorn, rounds: 5}

duels-v1:
  - zones: [{name: Ring, features: [high ground]}]
    party: {name: Ash, stage: 1, hp: 7, brawn: 3, endurance: 2, agility: 2, spirit: 1, technique: 1}
    foes: {name: Briar, stage: 1, hp: 8, brawn: 2, endurance: 2, agility: 2, spirit: 2, technique: 1, specials: [{name: Trick, rank: 1, range: long, effect: stunning strike}]}
  - zones: [{name: Ring, features: [high ground]}]
    party: {name: Ash, stage: 1, hp: 11, brawn: 2, endurance: 3, agility: 3, spirit: 2, technique: 1, specials: [{name: Trick, rank: 2, range: melee, effect: block break}]}
    foes: {name: Briar, stage: 1, hp: 8, brawn: 3, endurance: 1, agility: 3, spirit: 2, technique: 1}
  - zones: [{name: Ring, features: [high ground]}]
    party: {name: Ash, stage: 2, hp: 11, brawn: 1, endurance: 1, agility: 3, spirit: 2, technique: 2}
    foes: {name: Briar, stage: 2, hp: 11, brawn: 3, endurance: 2, agility: 2, spirit: 1, technique: 1, specials: [{name: Trick, rank: 1, range: long, effect: overcharge}]}
  - zones: [{name: Ring, features: []}]
    party: {name: Ash, stage: 1, hp: 13, brawn: 3, endurance: 1, agility: 1, spirit: 2, technique: 3}
    foes: {name: Briar, stage: 1, hp: 11, brawn: 3, endurance: 2, agility: 2, spirit: 3, technique: 2, specials: [{name: Trick, rank: 1, range: melee, effect: overcharge}]}
  - zones: [{name: Ring, features: []}]
    party: {name: Ash, stage: 1, hp: 12, brawn: 3, endurance: 3, agility: 3, spirit: 3, technique: 2}
    foes: {name: Briar, stage: 1, hp: 8, brawn: 1, endurance: 3, agility: 3, spirit: 3, technique: 1, specials: [{name: Trick, rank: 1, range: long, effect: poison}]}
  - zones: [{name: Ring, features: []}]
    party: {name: Ash, stage: 2, hp: 9, brawn: 2, endurance: 1, agility: 2, spirit: 1, technique: 1}
    foes: {name: Briar, stage: 2, hp: 9, brawn: 2, endurance: 1, agility: 2, spirit: 2, technique: 1, specials: [{name: Trick, rank: 2, range: melee, effect: sap}]}
  - zones: [{name: Ring, features: [high ground]}]
    party: {name: Ash, stage: 1, hp: 9, brawn: 2, endurance: 2, agility: 3, spirit: 2, technique: 2}
    foes: {name: Briar, stage: 1, hp: 9, brawn: 1, endurance: 2, agility: 3, spirit: 1, technique: 3, specials: [{name: Trick, rank: 1, range: long, effect: poison}]}
  - zones: [{name: Ring, features: [high ground]}]
    party: {name: Ash, stage: 2, hp: 8, brawn: 1, endurance: 1, agility: 2, spirit: 2, technique: 2, specials: [{name: Trick, rank: 1, range: melee, effect: poison}]}
    foes: {name: Briar, stage: 2, hp: 8, brawn: 3, endurance: 1, agility: 1, spirit: 3, technique: 1}
  - zones: [{name: Ring, features: [high ground]}]
    party: {name: Ash, stage: 1, hp: 9, brawn: 2, endurance: 2, agility: 3, spirit: 1, technique: 2, specials: [{name: Trick, rank: 2, range: melee, effect: poison}]}
    foes: {name: Briar, stage: 1, hp: 11, brawn: 3, endurance: 2, agility: 1, spirit: 1, technique: 2}
  - zones: [{name: Ring, features: [high ground]}]
    party: {name: Ash, stage: 1, hp: 8, brawn: 2, endurance: 3, agility: 1, spirit: 3, technique: 2}
    foes: {name: Briar, stage: 1, hp: 9, brawn: 1, endurance: 2, agility: 2, spirit: 2, technique: 2, specials: [{name: Trick, rank: 1, range: long, effect: stunning strike}]}
