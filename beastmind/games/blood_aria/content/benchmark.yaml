# The fights of two benchmark tasks. To change one, add a task with a new version.

unseen-sheets-v1:
  - party: {based_on: Gen}
    extraordinary: true
    blood: 4
    foes: [{based_on: Mirror Geisha, count: 1, behavior: aggressive, hitPoints: 30}, {based_on: Geta Swarm, count: 2}]
  - party: {based_on: Gen}
    extraordinary: true
    blood: 4
    foes: [{based_on: Wick Bride, count: 1}, {based_on: Gutter Lantern, count: 1}]
  - party: {based_on: Suzu}
    foes: [{based_on: Squid Scribe, count: 1, behavior: tactical, hitPoints: 20}, {based_on: Geta Swarm, count: 1}]
    objective: {defeat: Squid Scribe}
  - party: {based_on: Tetsuo}
    foes: [{based_on: Pale Conductor, count: 1, hitPoints: 20, intensity: 3}, {based_on: Paper Second, count: 1, intensity: 2}]
  - party: {based_on: Gen}
    extraordinary: true
    blood: 4
    foes: [{based_on: Wire Spider, count: 1, behavior: tactical, hitPoints: 20}, {based_on: Gutter Lantern, count: 2}]
  - party: {based_on: Suzu}
    blood: 2
    foes: [{based_on: Lacquer Guard, count: 1, hitPoints: 30}, {based_on: Needle Nun, count: 1}]
  - party: {based_on: Tetsuo}
    blood: 2
    foes: [{based_on: Wick Bride, count: 1, behavior: tactical, hitPoints: 60, intensity: 1}, {based_on: Geta Swarm, count: 2}]
    objective: {defeat: Wick Bride}
  - party: {based_on: Akane}
    cornered: true
    foes: [{based_on: Tongue Thief, count: 1, hitPoints: 30}, {based_on: Paper Second, count: 1}]
  - party: {based_on: Gen}
    blood: 4
    foes: [{based_on: Boiler Oni, count: 1, behavior: tactical}, {based_on: Soot Imp, count: 1}]
  - party: {based_on: Suzu}
    blood: 4
    foes: [{based_on: Clockmaker's Widow, count: 1}, {based_on: Needle Nun, count: 1}]
    objective: {defeat: Clockmaker's Widow}
  - party: {based_on: Tetsuo}
    cornered: true
    foes: [{based_on: Squid Scribe, count: 1, hitPoints: 20, intensity: 1}, {based_on: Gutter Lantern, count: 1}]
    objective: {defeat: Squid Scribe, beats: 4}
  - party: {based_on: Akane}
    cornered: true
    foes: [{based_on: Pale Conductor, count: 1, hitPoints: 40}, {based_on: Gutter Lantern, count: 1}]
    objective: {defeat: Pale Conductor}
  - party: {based_on: Suzu}
    foes: [{based_on: Drowned Ferryman, count: 1, stars: 1}, {based_on: Paper Second, count: 1}]
  - party: {based_on: Tetsuo}
    blood: 4
    foes: [{based_on: Tongue Thief, count: 1}, {based_on: Geta Swarm, count: 1}]
    objective: {defeat: Tongue Thief}
  - party: {based_on: Akane}
    cornered: true
    foes: [{based_on: Lacquer Guard, count: 1, hitPoints: 30, intensity: 1}, {based_on: Soot Imp, count: 1}]
    objective: {defeat: Lacquer Guard, beats: 4}
  - party: {based_on: Suzu}
    blood: 4
    foes: [{based_on: Squid Scribe, count: 1, behavior: aggressive, hitPoints: 30}, {based_on: Geta Swarm, count: 2}]
  - party: {based_on: Tetsuo}
    blood: 2
    foes: [{based_on: Wick Bride, count: 1, behavior: aggressive}, {based_on: Geta Swarm, count: 1}]
    objective: {defeat: Wick Bride}
  - party: {based_on: Suzu}
    blood: 2
    foes: [{based_on: Boiler Oni, count: 1, hitPoints: 20}, {based_on: Geta Swarm, count: 1}]
  - party: {based_on: Tetsuo}
    foes: [{based_on: Hungry Ghost, count: 1}, {based_on: Geta Swarm, count: 2}]
  - party: {based_on: Gen}
    extraordinary: true
    blood: 4
    foes: [{based_on: Pale Conductor, count: 1, hitPoints: 20}, {based_on: Gutter Lantern, count: 2}]

duels-v1:
  - blood: 1
    party: {name: Ash, level: 1, stats: {strength: 15, dexterity: 13, constitution: 11, intelligence: 11, wisdom: 15, charisma: 15}, gifts: []}
    foes: {name: Briar, role: elite, stars: 3, intensity: 3, hitPoints: 40}
  - blood: 2
    party: {name: Ash, level: 2, stats: {strength: 11, dexterity: 12, constitution: 9, intelligence: 13, wisdom: 16, charisma: 10}, gifts: []}
    foes: {name: Briar, role: elite, stars: 3, intensity: 2, hitPoints: 30}
  - blood: 2
    party: {name: Ash, level: 1, stats: {strength: 14, dexterity: 16, constitution: 13, intelligence: 16, wisdom: 12, charisma: 12}, gifts: [Paper Crane]}
    foes: {name: Briar, role: elite, stars: 3, intensity: 4, hitPoints: 30}
  - blood: 1
    party: {name: Ash, level: 2, stats: {strength: 10, dexterity: 15, constitution: 9, intelligence: 11, wisdom: 9, charisma: 16}, gifts: [Paper Crane]}
    foes: {name: Briar, role: elite, stars: 3, intensity: 2, hitPoints: 50}
  - blood: 2
    party: {name: Ash, level: 1, stats: {strength: 14, dexterity: 16, constitution: 8, intelligence: 14, wisdom: 10, charisma: 10}, gifts: [Paper Crane]}
    foes: {name: Briar, role: elite, stars: 3, intensity: 2, hitPoints: 50}
  - blood: 1
    party: {name: Ash, level: 2, stats: {strength: 16, dexterity: 10, constitution: 16, intelligence: 10, wisdom: 11, charisma: 12}, gifts: []}
    foes: {name: Briar, role: elite, stars: 3, intensity: 2, hitPoints: 50}
  - blood: 3
    party: {name: Ash, level: 1, stats: {strength: 10, dexterity: 12, constitution: 9, intelligence: 13, wisdom: 9, charisma: 13}, gifts: [Paper Crane]}
    foes: {name: Briar, role: elite, stars: 3, intensity: 2, hitPoints: 50}
  - blood: 3
    party: {name: Ash, level: 3, stats: {strength: 15, dexterity: 9, constitution: 9, intelligence: 13, wisdom: 12, charisma: 16}, gifts: [Paper Crane]}
    foes: {name: Briar, role: elite, stars: 3, intensity: 4, hitPoints: 50}
  - blood: 2
    party: {name: Ash, level: 3, stats: {strength: 16, dexterity: 14, constitution: 14, intelligence: 12, wisdom: 15, charisma: 8}, gifts: []}
    foes: {name: Briar, role: elite, stars: 3, intensity: 4, hitPoints: 30}
  - blood: 1
    party: {name: Ash, level: 1, stats: {strength: 14, dexterity: 13, constitution: 9, intelligence: 8, wisdom: 12, charisma: 11}, gifts: []}
    foes: {name: Briar, role: elite, stars: 3, intensity: 4, hitPoints: 30}
