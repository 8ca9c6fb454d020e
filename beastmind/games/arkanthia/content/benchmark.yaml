# The fights of two benchmark tasks. To change one, add a task with a new version.

unseen-sheets-v1:
  - party: {based_on: Hedda}
    foes: [{position: [13, 2], based_on: Barrow Rat, count: 3}, {position: [10, -8], based_on: Stone Boy, count: 1}]
    objective: {defeat: Barrow Rat}
  - party: {based_on: Corvin}
    foes: [{position: [9, 0], based_on: Duellist, count: 1, hp: 19, weapons: [{name: rapier, kind: one-handed, skill: 19, damage: d4, effect: On guard}]}, {position: [14, 4], based_on: Conscript, count: 1}]
    objective: {defeat: Duellist}
  - party: {based_on: Ysolde}
    foes: [{position: [12, 0], based_on: Tusker, count: 1, behavior: tactical, hp: 22}, {position: [16, 6], based_on: Barrow Rat, count: 2}]
  - party: {based_on: Tamm}
    field: {x: [-20, 24], y: [-3, 3]}
    foes: [{position: [16, 0], based_on: Fen Adder, count: 1, behavior: aggressive, hp: 35, weapons: [{name: fangs, kind: fist, skill: 19, damage: d2, effect: Envenomed}]}, {position: [8, 0], based_on: Barrow Rat, count: 1}]
  - party: {based_on: Hedda}
    field: {x: [-12, 12], y: [-12, 12]}
    foes: [{position: [9, 0], based_on: Peat Wight, count: 1, behavior: tactical, hp: 56, weapons: [{name: cold hands, kind: fist, skill: 19, damage: 2d4}]}, {position: [-6, 8], based_on: Stone Boy, count: 1, hp: 13, weapons: [{name: stones, kind: thrown, skill: 19, damage: d3, reach: 11}]}]
    objective: {survive: 6}
  - party: {based_on: Corvin}
    field: {x: [-8, 12], y: [-7, 7]}
    foes: [{position: [8, 0], based_on: Conscript, count: 3}, {position: [3, 5], based_on: War Dog, count: 1}]
    objective: {defeat: Conscript}
  - party: {based_on: Ysolde}
    foes: [{position: [13, 2], based_on: Arbalester, count: 1, hp: 15}, {position: [10, -8], based_on: Barrow Rat, count: 2}]
    objective: {hold: {name: the well, position: [-3, 3], radius: 3}, rounds: 5}
  - party: {based_on: Tamm}
    foes: [{position: [12, 0], based_on: Sandthrower, count: 2, hp: 15}]
    objective: {defeat: Sandthrower}
  - party: {based_on: Hedda}
    foes: [{position: [12, 0], based_on: Barrow Rat, count: 3}, {position: [16, 6], based_on: War Dog, count: 1}]
  - party: {based_on: Corvin}
    field: {x: [-12, 12], y: [-12, 12]}
    foes: [{position: [9, 0], based_on: Pikeman, count: 1, hp: 32, weapons: [{name: pike, kind: two-handed, skill: 16, damage: d6, reach: 3}]}, {position: [-6, 8], based_on: Berserker, count: 1, hp: 32, weapons: [{name: axe, kind: one-handed, skill: 15, damage: d4, effect: Battle-mad}]}]
    objective: {defeat: Pikeman}
  - party: {based_on: Ysolde}
    foes: [{position: [9, 0], based_on: Tusker, count: 1, hp: 48, weapons: [{name: tusks, kind: fist, skill: 13, damage: d4, effect: knock down}]}, {position: [14, 4], based_on: Harrier, count: 1, hp: 35, weapons: [{name: javelin, kind: thrown, skill: 16, damage: d6, reach: 10, ammo: 3}]}]
    objective: {escape: {name: the gate, position: [24, 0], radius: 2}}
  - party: {based_on: Tamm}
    foes: [{position: [9, 0], based_on: Arbalester, count: 1, behavior: tactical, hp: 38}, {position: [14, 4], based_on: Barrow Rat, count: 1}]
  - party: {based_on: Hedda}
    foes: [{position: [9, 0], based_on: Netter, count: 1, hp: 22, weapons: [{name: net, kind: thrown, skill: 19, damage: d4, reach: 5, ammo: 1, effect: Enmeshed}, {name: fork, kind: one-handed, skill: 16, damage: d4}]}, {position: [14, 4], based_on: Stone Boy, count: 1, hp: 9, weapons: [{name: stones, kind: thrown, skill: 19, damage: d3, reach: 11}]}]
    objective: {escape: {name: the gate, position: [24, 0], radius: 2}}
  - party: {based_on: Corvin}
    field: {x: [-12, 12], y: [-12, 12]}
    foes: [{position: [9, 0], based_on: Harrier, count: 1, hp: 16, weapons: [{name: javelin, kind: thrown, skill: 17, damage: d6, reach: 10, ammo: 3}]}, {position: [-6, 8], based_on: War Dog, count: 1, hp: 9, weapons: [{name: jaws, kind: fist, skill: 17, damage: d2, effect: Hamstrung}]}]
    objective: {survive: 6}
  - party: {based_on: Ysolde}
    field: {x: [-8, 12], y: [-7, 7]}
    foes: [{position: [8, 0], based_on: Berserker, count: 1, behavior: aggressive, weapons: [{name: axe, kind: one-handed, skill: 19, damage: d4, effect: Battle-mad}]}, {position: [3, 5], based_on: Stone Boy, count: 1, weapons: [{name: stones, kind: thrown, skill: 19, damage: d3, reach: 11}]}]
  - party: {based_on: Tamm}
    foes: [{position: [9, 0], based_on: Barrow Rat, count: 3}, {position: [-7, 6], based_on: Herbwife, count: 1, hp: 28, weapons: [{name: sickle, kind: one-handed, skill: 19, damage: d3}]}]
  - party: {based_on: Hedda}
    field: {x: [-8, 12], y: [-7, 7]}
    foes: [{position: [8, 0], based_on: Tusker, count: 1, hp: 26}, {position: [3, 5], based_on: Herbwife, count: 1, hp: 10}]
  - party: {based_on: Corvin}
    field: {x: [-12, 12], y: [-12, 12]}
    foes: [{position: [9, 0], based_on: Marsh Leech, count: 1, hp: 22, weapons: [{name: mouth, kind: fist, skill: 16, damage: d4, effect: Gorged}]}, {position: [-6, 8], based_on: Barrow Rat, count: 2}]
  - party: {based_on: Ysolde}
    foes: [{position: [12, 0], based_on: Headsman, count: 1}, {position: [16, 6], based_on: Conscript, count: 2}]
  - party: {based_on: Tamm}
    field: {x: [-12, 12], y: [-12, 12]}
    foes: [{position: [9, 0], based_on: Peat Wight, count: 1, hp: 111, weapons: [{name: cold hands, kind: fist, skill: 19, damage: 2d4}]}, {position: [-6, 8], based_on: Stone Boy, count: 1, hp: 26, weapons: [{name: stones, kind: thrown, skill: 19, damage: d3, reach: 11}]}]
    objective: {survive: 6}

duels-v1:
  - field: {x: [0, 6], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 4, initiative: 10, range: 6, dodge: 3, weapons: [{kind: one-handed, skill: 14}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 6, initiative: 5, range: 6, dodge: 2, weapons: [{kind: two-handed, skill: 13}], position: [6, 0]}
  - field: {x: [0, 4], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 4, initiative: 10, range: 4, dodge: 1, weapons: [{kind: fist, skill: 15}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 6, initiative: 10, range: 4, dodge: 0, weapons: [{kind: one-handed, skill: 10}, {kind: thrown, skill: 14, ammo: 1}], position: [4, 0]}
  - field: {x: [0, 4], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 4, initiative: 5, range: 4, dodge: 6, weapons: [{kind: fist, skill: 11}, {kind: thrown, skill: 14, ammo: 1}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 4, initiative: 10, range: 4, dodge: 6, weapons: [{kind: two-handed, skill: 10}], position: [4, 0]}
  - field: {x: [0, 4], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 5, initiative: 10, range: 4, dodge: 1, weapons: [{kind: fist, skill: 9}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 5, initiative: 5, range: 6, dodge: 6, weapons: [{kind: fist, skill: 9}], position: [4, 0]}
  - field: {x: [0, 4], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 5, initiative: 10, range: 4, dodge: 6, weapons: [{kind: fist, skill: 15}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 4, initiative: 10, range: 4, dodge: 2, weapons: [{kind: one-handed, skill: 12}, {kind: thrown, skill: 10, ammo: 1}], position: [4, 0]}
  - field: {x: [0, 4], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 5, initiative: 5, range: 4, dodge: 4, weapons: [{kind: fist, skill: 10}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 6, initiative: 10, range: 4, dodge: 0, weapons: [{kind: fist, skill: 9}], position: [4, 0]}
  - field: {x: [0, 5], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 5, initiative: 10, range: 6, dodge: 4, weapons: [{kind: one-handed, skill: 16}, {kind: thrown, skill: 10, ammo: 1}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 5, initiative: 10, range: 6, dodge: 1, weapons: [{kind: fist, skill: 15}], position: [5, 0]}
  - field: {x: [0, 4], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 6, initiative: 10, range: 6, dodge: 6, weapons: [{kind: one-handed, skill: 11}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 5, initiative: 10, range: 4, dodge: 0, weapons: [{kind: two-handed, skill: 13}], position: [4, 0]}
  - field: {x: [0, 4], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 5, initiative: 5, range: 4, dodge: 0, weapons: [{kind: one-handed, skill: 13}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 6, initiative: 10, range: 4, dodge: 6, weapons: [{kind: fist, skill: 9}], position: [4, 0]}
  - field: {x: [0, 4], y: [0, 0.01]}
    party: {name: Ash, strength: 5, dexterity: 5, constitution: 5, hp: 4, initiative: 10, range: 6, dodge: 1, weapons: [{kind: fist, skill: 12}], position: [0, 0]}
    foes: {name: Briar, strength: 5, dexterity: 5, constitution: 5, hp: 6, initiative: 10, range: 4, dodge: 0, weapons: [{kind: two-handed, skill: 10}], position: [4, 0]}
