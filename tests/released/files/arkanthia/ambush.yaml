system: arkanthia
name: Ambush on the moor
party: party.yaml
foes: [{based_on: Footpad, count: 2}]
