# The solo game. docs/architecture.md explains each key.
rank: {key: stage, usual: 1, least: 0, most: 4}
roles:
  lead: [Shellback, Mendmoss, Sipper, Lullamoth, Orbweaver, Cinderwisp, Eggwife, Twinfang, Rustmite,
         Glarefly, Anglermaw, Gustling, Fusetail, Chrysalid, Grudgeboar, Bubblenewt, Frostgaze,
         Quillshrike, Delver, Ragehorn, Razorreed, Fogdancer, Stormjar, Wiltcap, Millstone, Pillbug]
  helper: [Pollen Nurse, Gatecrab, Warfrog, Tracehound, Mournhound, Dewkeeper]
  minion: [Nipper, Spitgrub, Clingburr]
line_ups:
  - [lead]
  - [lead]
  - [lead, helper]
  - [lead, helper]
  - [lead, minion]
  - [lead, minion, minion]
  - [minion, minion, minion, helper]
  - [lead, helper, minion]
tempered: 0.3
tempers: [aggressive, tactical]
objectives:
  - {}
  - {}
  - {}
  - {foes: 2, keys: {objective: {defeat: LEAD}}}
  - {keys: {objective: {defeat: LEAD, rounds: 5}}}
grounds:
  - where: on the hill path
    keys: {zones: [Path, {name: Crag, features: [high ground]}]}
    starts: [{zone: Path}, {zone: Crag}]
  - where: in the old orchard
    keys:
      zones: [{name: Orchard, features: [cover]}]
      critical_moves: {6: {text: A bough comes down in a cloud of blossom., obscure: Orchard}}
  - where: among the standing stones
    keys:
      zones: [{name: Stones, features: [high ground, cover]}]
      critical_moves:
        3: {text: The stones begin to hum., environment: {name: Humming stones, effect: boost, applies_to: ranged}}
  - where: in the salt marsh
    keys: {zones: [{name: Mudflat, features: [difficult]}, {name: Reeds, features: [obscured]}]}
  - where: at the quarry
    keys: {zones: [{name: Quarry floor, features: [high ground]}, {name: Cutting, features: [cover, dead end]}]}
  - where: on the rope bridge
    keys: {zones: [Bridge, {name: Far bank, features: [cover]}]}
    starts: [{zone: Bridge}, {zone: Far bank}]
    objectives: [{keys: {objective: {hold: Bridge, rounds: 5}}}]
  - where: in the rain
    keys:
      zones: [{name: Lane, features: [cover]}]
      environment: {name: Driving rain, effect: setback, applies_to: ranged}
  - where: on the frozen pond
    keys:
      zones: [Ice, {name: Boathouse, features: [cover]}]
      environment: {name: Slick ice, effect: setback, applies_to: melee}
      critical_moves: {6: {text: The ice breaks up., terrain: {Ice: [difficult]}}}
  - where: at the sheepfold
    keys: {zones: [{name: Fold, features: [cover]}, {name: Hillside, features: [high ground]}]}
    objectives:
      - keys:
          allies: [{based_on: Burrbit, name: Lost Burrbit, hp: 12}]
          objective: {protect: Lost Burrbit}
  - where: at the night camp
    keys: {zones: [Campfire, {name: Treeline, features: [obscured]}]}
    objectives: [{keys: {objective: {survive: 5}}}]

# A foe that the player names starts from the sheet for its behaviour.
traits:
  words: {element: [fire, water, nature, electric, stone, frost, draco, insect, brawl]}
  numbers: {stage: [0, 4]}
drafts:
  aggressive: {stage: 1, brawn: 3, endurance: 4, agility: 2, spirit: 2, technique: 2,
               specials: [{name: Savage Blow, rank: 2, range: melee, effect: block-break}]}
  defensive: {stage: 1, brawn: 3, endurance: 4, agility: 2, spirit: 2, technique: 3,
              qualities: [{name: Thick Hide, effect: armor 1}],
              specials: [{name: Drive Off, rank: 1, range: melee, effect: [push, daze]}]}
  tactical: {stage: 1, brawn: 2, endurance: 3, agility: 3, spirit: 3, technique: 4,
             specials: [{name: Hex, rank: 2, range: ranged, effect: sap},
                        {name: Dirty Trick, rank: 1, range: ranged, effect: blind}]}
  skittish: {stage: 1, brawn: 2, endurance: 3, agility: 4, spirit: 2, technique: 4,
             specials: [{name: Parting Shot, rank: 1, range: ranged, effect: misdirect}]}
  pack: {stage: 1, brawn: 2, endurance: 2, agility: 2, spirit: 1, technique: 1,
         specials: [{name: Drag Down, rank: 1, range: melee, effect: slow}]}

rivals:
  - name: Posy Tarn
    temperament: Brave for exactly as long as she is winning.
    trick: Her Clodhop hits hard, but bolts below half HP.
    keys: {zones: [Paddock], house_rules: {skittish_startles: 0}}
    foes: [{based_on: Delver, name: Clodhop, says: {opens: Posy says I am fierce., flees: Posy was wrong!, wins: "Posy! Did you see?"}}]
  - name: Big Aldo
    temperament: He has one plan, and it is loud.
    trick: His Anvil crushes you with one blow, and then stands there for a turn.
    foes: [{based_on: Millstone, name: Anvil, says: {opens: Aldo says squash., hurt: Aldo did not say this., wins: Squashed.}}]
  - name: The Wicker Twins
    temperament: They finish each other's sentences, and each other's opponents.
    trick: One drums, and the other strikes twice.
    foes:
      - {based_on: Twinfang, name: Snip-Snap, says: {opens: "After you. No, after you.", hurt: That was your side., wins: Dead heat for first.}}
      - {based_on: Warfrog, name: Tabor}
  - name: Sister Umber
    temperament: Patient, gentle, and never in a hurry.
    trick: Her Vesper sings you to sleep while a nurse undoes your work.
    foes:
      - {based_on: Lullamoth, name: Vesper, says: {opens: Let us be still together., hurt: Such temper., wins: Peace at last.}}
      - {based_on: Pollen Nurse, name: Novice}
  - name: Fenn the Fuse
    temperament: He has no eyebrows, and no regrets.
    trick: His Squib goes off in round 4, behind a borrowed shield.
    foes:
      - {based_on: Fusetail, name: Squib, says: {opens: Fenn says stand well back., hurt: Not the tail!, wins: Again! Again!}}
      - {based_on: Gatecrab, name: Sandbag}
  - name: Marshal Oake
    temperament: She has never lost ground that she meant to keep.
    trick: Her Longshot fires from the far ridge, with her Commands behind every shot.
    keys: {zones: [{name: Ditch, features: [cover]}, {name: Ridge, features: [high ground]}]}
    foes:
      - {based_on: Quillshrike, name: Longshot, zone: Ridge, binder: {name: Oake, stamina: 2},
         says: {opens: Range confirmed., hurt: They are inside the line!, wins: Position held.}}
  - name: Madam Tessaly
    temperament: All courtesy, until the door is locked.
    trick: Her Lace webs you, and a hound marks you for the bite.
    foes:
      - {based_on: Orbweaver, name: Lace, binder: {name: Tessaly, stamina: 2},
         says: {opens: Madam is at home., hurt: You have torn the curtains., wins: Do stay for dinner.}}
      - {based_on: Tracehound, name: Footman}
  - name: Old Corrow
    temperament: He fights to be left alone, and he remembers everything.
    trick: Hurt his Bristle or fell his hound, and the other takes revenge.
    foes:
      - {based_on: Grudgeboar, name: Bristle, binder: {name: Corrow, stamina: 2},
         says: {opens: You were asked nicely., hurt: That goes on the list., wins: Crossed off.}}
      - {based_on: Mournhound, name: Dirge}
  - name: Ione of the Glass
    temperament: She says nothing, and has already seen how this ends.
    trick: Her Stillness freezes you once, at the worst moment, and she carries a cure.
    foes:
      - {based_on: Frostgaze, name: Stillness, binder: {name: Ione, stamina: 3, items: [cure]},
         says: {opens: watches you., hurt: is surprised., wins: looks away.}}
  - name: The First Binder
    temperament: Everyone who taught you was taught by him.
    trick: His Seed is harmless for two rounds. Then it is not.
    foes:
      - {based_on: Chrysalid, name: Seed, binder: {name: The First Binder, stamina: 3, items: [heal]},
         says: {opens: Show me what you have learnt., hurt: "Good. And now?", wins: Come back when you have grown.}}
      - {based_on: Dewkeeper, name: Gardener}

lesson:
  fight:
    name: A first fight
    zones: [Meadow]
    foes: [{name: Tumblepup, stage: 0, hp: 26, brawn: 1, endurance: 3, agility: 2, spirit: 1, technique: 1,
            says: {opens: Play with me!, hurt: You are good at this!, wins: "I won? I won!"}}]
  steps:
    - Each attack shows its chance to hit and its average damage. Start with a plain one.
    - Now try a Special. It rolls more dice and adds an effect, but its Uses run out.
    - Change your Command to Bond Surge before you attack, and see the odds rise.
    - When you are unsure, ask for a hint. It tells you the best turn, and why.
words:
  Command: Your binder gives one Command before each of your turns. Direct, the usual one, adds a die.
  '\dd\d+ \d\+': 'A pool such as 5d6 4+ is five six-sided dice, and each 4 or more is a success. You hit with more successes than the Dodge.'
  Gauge: The Gauge rises with each 6 that your side rolls. At 3, 6 and 9 the scene may change.
  Stamina: Stamina is your binder's strength. Bond Surge spends 1 to make 3s succeed too. At 0, the Commands stop.
  Evolve: Evolving is free. It makes you stronger for this fight, but does not heal you.
  Close: Close is within reach of a melee attack. Near is the same zone, and Far is another.
  Harm: A knock-out leaves a Harm. Three take a pair out of an adventure, and a Long Rest clears one.

test: {ruling: test, example: mira technique hard}
growth:
  rest: long
  training: {downtime: {days: 1}}
  milestones: {3: {unlock: 2}, 10: {unlock: 3}, 25: {unlock: 4}}
