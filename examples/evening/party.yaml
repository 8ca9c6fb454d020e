name: The Lamplighters
bestiary: mine.yaml
party:
  - name: Wick
    player: first seat
    stage: 2
    element: fire
    brawn: 4
    endurance: 3
    agility: 3
    spirit: 2
    technique: 2
    specials:
      - {name: Brand, rank: 2, range: melee, effect: Burning}
      - {name: Flare Up, rank: 1, range: melee, targets: enemies close}
    zero_power: {name: Last Light, rank: 3, range: ranged, trigger: when the lamp goes out}
    binder: {name: Oona, spirit: 3, stamina: 5, items: [{name: Blasting Cap, effect: 5 damage}]}
  - name: Tallow
    player: second seat
    stage: 2
    element: nature
    brawn: 2
    endurance: 3
    agility: 2
    spirit: 4
    technique: 4
    specials:
      - {name: Salve, rank: 2, range: ranged, effect: [heal, cure]}
      - {name: Root Snare, rank: 1, range: ranged, effect: Pinned}
    binder: {name: Pell, spirit: 3, stamina: 4, items: [{name: Tonic, effect: heal 8, count: 2}]}
  - name: Cairn
    player: third seat
    stage: 2
    element: stone
    brawn: 4
    endurance: 4
    agility: 1
    spirit: 2
    technique: 2
    qualities: [{name: Slate Back, effect: armor 1}]
    specials:
      - {name: Shoulder Charge, rank: 2, range: melee, effect: [push, shield 4]}
    binder: {name: Dob, stamina: 6, items: [{name: Chalk, effect: marks the way out}]}
