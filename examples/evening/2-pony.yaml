name: The pony in the dark
party: party.yaml
zones: [{name: Stable, features: [cover]}, {name: Spoil heap, features: [high ground]}]
allies: [Pit Pony]
objective: {protect: Pit Pony}
foes:
  - {based_on: Salt Wight, count: 2, zone: Spoil heap}  # they were the night shift
