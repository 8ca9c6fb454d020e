conditions:
  Burning: {damage: 2, turns: 2}
  Pinned: {no_move: true, setback: dodge}
  Salted: {dice: {attacks: -1}, turns: 2}
sheets:
  - name: Brine Tick
    description: Fist-sized, and always thirsty.
    stage: 1
    element: insect
    brawn: 6
    endurance: 3
    agility: 2
    spirit: 1
    technique: 1
    behavior: aggressive
    qualities: [{name: Thirst, effect: drain, applies_to: melee}]
  - name: Salt Wight
    stage: 2
    element: frost
    brawn: 3
    endurance: 3
    agility: 2
    spirit: 2
    technique: 4
    behavior: tactical
    specials: [{name: Stinging Dust, rank: 1, range: long, effect: Salted}]
  - name: Pit Pony
    stage: 1
    brawn: 2
    endurance: 5
    agility: 3
    spirit: 1
    technique: 1
  - name: The White Mother
    description: A pillar of salt with too many arms.
    stage: 3
    element: stone
    hp: 50
    brawn: 2
    endurance: 5
    agility: 1
    spirit: 2
    technique: 3
    actions: 2
    qualities: [{name: Crust, effect: regenerate 2}]
    specials:
      - {name: Salt Storm, rank: 1, range: ranged, effect: [area, Salted]}
      - {name: Brood, rank: 1, range: self, effect: summon Brine Tick}
