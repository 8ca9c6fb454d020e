name: The White Mother
party: party.yaml
zones: [Chamber, {name: Brine pool, features: [difficult]}]
objective: {defeat: The White Mother}
foes: [The White Mother]
events:
  - {when: The White Mother below half hp, text: The roof sheds its salt., damage: {party: 2}}
