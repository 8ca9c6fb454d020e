system: blood-aria
name: A new scene
blood: 3  # the party's shared blood dice, 0 to 4
cornered: false  # if true, every threshold starts at 13 or more
extraordinary: false  # if true, edge stacks to +3

# A list of wanderers, or the path of a file that holds one. Sheets exported from the game paste
# in as they are: fields that are not used are kept, and shown with `? NAME`.
party:
  - name: Kaede
    level: 2
    stats: {strength: 11, dexterity: 16, constitution: 14, intelligence: 12, wisdom: 13, charisma: 10}
    edges:  # each is +1, up to +2 in all
      - {name: true-Silver knife, applies_to: strike}
    gifts: [Paper Crane]  # to Invoke, for 1 blood
    inventory: [rope]  # a wound is {name: cracked ribs, consequence: true}
  - based_on: Gen  # a ready-made wanderer; any key here overrides the sheet

foes:
  - name: Roof Stalker
    role: elite  # or minion; or boss, with an objective, a countdown and a grudgeMoment
    stars: 3  # 1 to 5
    intensity: 3  # 1 to 6: sets the threshold, and how hard it hits
    hitPoints: 50  # a tenth of this is the progress that beats it
    armorClass: 13
    # effect: Bleeding  # of its clean hit: one of your conditions, or prose that is read out
    abilityScores: {strength: 13, dexterity: 15}
    behavior: tactical  # or aggressive, defensive, skittish, pack; with none it plays to win
  - name: Tile Imp
    count: 2
    role: minion
    intensity: 2
    behavior: aggressive

# conditions:
#   Bleeding: {damage: 1, setback: strike, turns: 2}
# allies: [Suzu]  # guests, on autopilot
# objective: {survive: 4}  # or {defeat: Roof Stalker, beats: 3}, or {protect: Suzu}
# events:
#   - {when: beat 3, reinforce: Tile Imp, text: More tiles begin to slide.}
