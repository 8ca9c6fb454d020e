# Our own wanderers and creatures. An entry of an encounter starts from one with `based_on`.
wanderer:
  - name: Akane
    notes: A quick duellist with a true-Silver blade
    level: 2
    stats: {strength: 12, dexterity: 17, constitution: 13, intelligence: 10, wisdom: 14, charisma: 9}
    edges: [true-Silver blade]
  - name: Gen
    notes: A dock porter who can take a beating, or talk his way out of one
    level: 3
    stats: {strength: 16, dexterity: 10, constitution: 17, intelligence: 8, wisdom: 11, charisma: 15}
    edges: [{name: oath to the porters' guild, applies_to: [parley, guard]}]
  - name: Suzu
    notes: A shrine runaway whose sprite works for blood
    level: 2
    stats: {strength: 8, dexterity: 14, constitution: 11, intelligence: 13, wisdom: 17, charisma: 12}
    edges: [shrine training]
    gifts: [Foxfire]
  - name: Tetsuo
    notes: A deserter from the airships, with an old wound and a Relic
    level: 4
    stats: {strength: 17, dexterity: 12, constitution: 14, intelligence: 15, wisdom: 10, charisma: 8}
    edges: [{name: boarding drill, applies_to: [strike, maneuver]}]
    gifts: [the Furnace Key]
    inventory: [signal lamp, {name: a burnt forearm, consequence: true}]

creature:
  - name: Gutter Whelp
    role: minion
    stars: 1
    intensity: 1
    behavior: pack
  - name: Lantern Moth
    role: minion
    stars: 1
    intensity: 2
    armorClass: 12
    abilityScores: {strength: 4, dexterity: 14}
    behavior: skittish
  - name: Ledger Clerk
    role: minion
    stars: 2
    intensity: 2
    style: caster
    behavior: defensive
  - name: Night Rat
    role: elite
    stars: 3
    intensity: 3
    hitPoints: 38
    armorClass: 13
    initiative: 2
    abilityScores: {strength: 14, dexterity: 16, constitution: 12, intelligence: 6, wisdom: 12, charisma: 5}
    behavior: tactical
  - name: Ash Hound
    role: elite
    stars: 2
    intensity: 3
    hitPoints: 28
    armorClass: 12
    initiative: 1
    abilityScores: {strength: 15, dexterity: 13}
    behavior: aggressive
  - name: Ink Widow
    role: elite
    stars: 2
    intensity: 2
    style: caster
    hitPoints: 24
    armorClass: 11
    initiative: 3
    abilityScores: {strength: 8, dexterity: 15}
    behavior: tactical
  - name: Furnace Ogre
    role: elite
    stars: 3
    intensity: 3
    style: brute
    hitPoints: 30
    armorClass: 15
    initiative: -1
    abilityScores: {strength: 19, dexterity: 8}
    behavior: aggressive
  - name: The Tallyman
    role: boss
    stars: 4
    intensity: 4
    armorClass: 14
    initiative: 2
    abilityScores: {strength: 12, dexterity: 14}
    objective: Burn the page that holds your names
    grudgeMoment: His own name is on the first page, and no one came for him
    behavior: tactical
  - name: The Drowned Bell
    role: boss
    stars: 5
    intensity: 6
    feared: true
    initiative: 0
    abilityScores: {strength: 20}
    objective: Persuade it to sink again before it tolls
    grudgeMoment: It was cast from the village's own cooking pots
    behavior: defensive
