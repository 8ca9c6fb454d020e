# Start an entry from any of these with `based_on: NAME`, and change what differs.
heroes:
  - name: Hedda
    notes: A caravan guard. Slow, but her greatsword knocks foes down.
    level: 2
    strength: 7
    dexterity: 5
    constitution: 7
    weapons: [{name: greatsword, kind: two-handed, skill: 13}]
  - name: Corvin
    notes: A poacher. Quick on his feet, with ten arrows.
    level: 2
    strength: 4
    dexterity: 9
    constitution: 5
    weapons: [{name: bow, kind: bow, skill: 14}, {name: knife, kind: one-handed, skill: 9, damage: d6}]
  - name: Ysolde
    notes: A field surgeon. Has a long spear, and wakes the fallen.
    level: 2
    strength: 5
    dexterity: 6
    constitution: 6
    intelligence: 8
    medicine: 15
    weapons: [{name: spear, kind: two-handed, skill: 13, damage: d10, reach: 2}]
  - name: Tamm
    notes: A juggler. Hard to hit, with a sabre and throwing knives.
    level: 2
    strength: 4
    dexterity: 10
    constitution: 4
    weapons:
      - {name: sabre, kind: one-handed, skill: 12}
      - {name: knives, kind: thrown, skill: 15, ammo: 6}

foes:
  - name: Footpad
    notes: Brave while the odds are good.
    strength: 4
    dexterity: 6
    constitution: 4
    weapons: [{name: cudgel, kind: one-handed, skill: 11}]
    behavior: aggressive
  - name: Slinger
    notes: Keeps well back, and runs when hurt.
    strength: 3
    dexterity: 7
    constitution: 3
    weapons:
      - {name: sling, kind: thrown, skill: 13, damage: d6, reach: 12, ammo: 8}
      - {name: knife, kind: one-handed, skill: 8, damage: d6}
    behavior: skittish
  - name: Wolf
    notes: Fast, and brave only in company.
    strength: 4
    dexterity: 8
    constitution: 6
    weapons: [{name: bite, kind: fist, skill: 11, damage: d6}]
    behavior: pack
  - name: Deserter
    notes: Kept his halberd and his drill.
    level: 2
    strength: 5
    dexterity: 5
    constitution: 5
    weapons: [{name: halberd, kind: two-handed, skill: 11, damage: d10, reach: 2}]
    behavior: tactical
  - name: Shieldbearer
    notes: Stays by whoever pays.
    level: 2
    strength: 6
    dexterity: 4
    constitution: 8
    dodge: 6
    weapons: [{name: mace, kind: one-handed, skill: 11}]
    behavior: defensive
  - name: Bonesetter
    notes: Puts fallen friends back on their feet.
    level: 2
    strength: 3
    dexterity: 6
    constitution: 5
    medicine: 13
    weapons: [{name: bow, kind: bow, skill: 11}, {name: hatchet, kind: one-handed, skill: 9}]
    behavior: tactical
  - name: Bog Troll
    notes: Slow, and one blow can end a fight.
    level: 5
    strength: 12
    dexterity: 2
    constitution: 10
    weapons:
      - {name: tree trunk, kind: two-handed, skill: 12, damage: 2d8, reach: 2}
      - {name: boulder, kind: thrown, skill: 9, damage: d10, ammo: 2}
    behavior: aggressive
