# The solo game. docs/architecture.md explains each key.
rank: {key: level, usual: 2, least: 1, most: 100}
roles:
  lead: [Netter, Pikeman, Arbalester, Duellist, Berserker, Fen Adder, Tusker, Sandthrower,
         Peat Wight, Harrier, Headsman, Marsh Leech]
  helper: [Herbwife, War Dog, Stone Boy]
  minion: [Barrow Rat, Conscript]
line_ups:
  - [lead]
  - [lead, helper]
  - [lead, helper]
  - [lead, minion]
  - [lead, minion, minion]
  - [minion, minion, minion, helper]
  - [lead, lead 2]
tempered: 0.3
tempers: [aggressive, tactical]
objectives:
  - {}
  - {foes: 2, keys: {objective: {defeat: LEAD}}}
grounds:
  - where: on the moor
    starts: [{position: [12, 0]}, {position: [16, 6]}]
  - where: at the crossroads
    starts: [{position: [9, 0]}, {position: [-7, 6]}]
  - where: in the mill yard
    keys: {field: {x: [-8, 12], y: [-7, 7]}}
    starts: [{position: [8, 0]}, {position: [3, 5]}]
  - where: on the causeway
    keys: {field: {x: [-20, 24], y: [-3, 3]}}
    starts: [{position: [16, 0]}, {position: [8, 0]}]
  - where: at the well
    starts: [{position: [13, 2]}, {position: [10, -8]}]
    objectives: [{keys: {objective: {hold: {name: the well, position: [-3, 3], radius: 3}, rounds: 5}}}]
  - where: before the gate
    starts: [{position: [9, 0]}, {position: [14, 4]}]
    objectives: [{keys: {objective: {escape: {name: the gate, position: [24, 0], radius: 2}}}}]
  - where: on the pilgrim road
    starts: [{position: [11, 0]}, {position: [-10, 5]}]
    objectives:
      - keys:
          allies: [{based_on: Footpad, name: Pilgrim, behavior: defensive, hp: 9, position: [-3, 1],
                    weapons: [{name: staff, kind: one-handed, skill: 6, damage: d2}]}]
          objective: {protect: Pilgrim}
  - where: at the night camp
    keys: {field: {x: [-12, 12], y: [-12, 12]}}
    starts: [{position: [9, 0]}, {position: [-6, 8]}]
    objectives: [{keys: {objective: {survive: 6}}}]

# A foe that the player names starts from the sheet for its behaviour.
traits:
  numbers: {level: [1, 100]}
drafts:
  aggressive: {level: 2, strength: 7, dexterity: 4, constitution: 6,
               weapons: [{name: heavy blow, kind: one-handed, skill: 11, damage: d6}]}
  defensive: {level: 2, strength: 6, dexterity: 4, constitution: 8, dodge: 5,
              weapons: [{name: long reach, kind: two-handed, skill: 11, damage: d6, reach: 2}]}
  tactical: {level: 2, strength: 4, dexterity: 7, constitution: 5,
             weapons: [{name: quick cut, kind: one-handed, skill: 12, damage: d6},
                       {name: dart, kind: thrown, skill: 12, damage: d4, ammo: 3}]}
  skittish: {level: 2, strength: 3, dexterity: 8, constitution: 4,
             weapons: [{name: missile, kind: thrown, skill: 13, damage: d6, reach: 10, ammo: 8}]}
  pack: {level: 1, strength: 3, dexterity: 7, constitution: 5,
         weapons: [{name: bite, kind: fist, skill: 10, damage: d4}]}

rivals:
  - name: Wat Turnip
    temperament: He would rather be anywhere else.
    trick: He brings two friends, and all three are slow.
    foes: [{based_on: Conscript, name: Wat, hp: 12, says: {opens: Mother said I had to., hurt: I knew it., wins: "Oh no. Are you all right?"}},
           {based_on: Conscript, count: 2}]
  - name: Grisel Longarm
    temperament: Stolid, and proud of her drill.
    trick: Her pike strikes first if you run at her.
    foes: [{based_on: Pikeman, name: Grisel, says: {opens: Present. Brace., hurt: That is not in the drill., wins: Dismissed.}}]
  - name: Mad Orrin
    temperament: He laughs when he is hit.
    trick: Each blow that he lands makes the next one heavier.
    foes: [{based_on: Berserker, name: Orrin, says: {opens: Ha!, hurt: Ha ha!, flees: Ha..., wins: "Oh. Over?"}}]
  - name: Nan Pickett
    temperament: Sweet as jam, and never fair.
    trick: Sand in your eyes, and a grandson with stones.
    foes: [{based_on: Sandthrower, name: Nan, says: {opens: "Come closer, my eyes are bad.", hurt: Hitting a grandmother!, wins: Have a toffee.}},
           {based_on: Stone Boy}]
  - name: Huntmaster Bray
    temperament: He thinks of you as a kind of deer.
    trick: His dog holds you while he winds the crossbow.
    foes: [{based_on: Arbalester, name: Bray, says: {opens: I shall give you a start., hurt: It turned at bay!, wins: A fine head.}},
           {based_on: War Dog}]
  - name: Silla Three-Throws
    temperament: Quick, vain, and always counting.
    trick: Three javelins, thrown on the run.
    foes: [{based_on: Harrier, name: Silla, says: {opens: One., hurt: I have lost count., wins: Three.}}]
  - name: The Eel Wife
    temperament: Cold, and used to waiting.
    trick: She nets you, and her adder does the rest.
    foes: [{based_on: Netter, name: The Eel Wife, says: {opens: The tide is right., hurt: Slippery., wins: Into the basket.}},
           {based_on: Fen Adder, hp: 7}]
  - name: Master Quill
    temperament: He corrects your footwork as he goes.
    trick: After each touch he is hard to hit, and his second wakes him if he falls.
    foes: [{based_on: Duellist, name: Quill, says: {opens: Elbow in., hurt: Better., wins: Same time next week.}},
           {based_on: Herbwife}]
  - name: The Tollman
    temperament: He has never hurried in his life.
    trick: One huge swing, and a dog to keep you there for it.
    foes: [{based_on: Headsman, name: The Tollman, says: {opens: Everyone pays., hurt: That is extra., wins: Paid in full.}},
           {based_on: War Dog}]
  - name: The Barrow King
    temperament: He has outlasted everyone who came before you.
    trick: He is slow and all but endless, and his rats cut off your retreat.
    foes: [{based_on: Peat Wight, name: The Barrow King, says: {opens: Kneel. You will anyway., hurt: "At last, a subject worth having.", wins: Join the court.}},
           {based_on: Barrow Rat, count: 2}]

lesson:
  fight:
    name: A first fight
    foes: [{based_on: Conscript, hp: 22, range: 4, weapons: [{name: broom, kind: one-handed, skill: 9, damage: d2}]}]
  steps:
    - Whoever runs up to an enemy is struck first. Stalk stops you just outside its reach.
    - An attack includes the short step that it needs. Each shows its chance to hit.
    - When you are unsure, ask for a hint. It tells you the best turn, and why.
words:
  Count: The count rises from 0, and you have a turn at each multiple of your initiative. Lower is faster.
  d20: You hit on a d20 at or under your skill. The target may then dodge.
  exposed: Exposed means that an enemy could step in and strike you there. Safe means that none could.
  '[Kk]nocked down': One hit of a third of your HP knocks you down, and you lose a turn.

test: {ruling: test, example: hedda 12}
growth: {rest: long}
