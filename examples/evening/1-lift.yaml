name: Waiting for the lift
party: party.yaml
zones: [{name: Lift head, features: [cover]}, Gallery]
objective: {hold: Lift head, rounds: 4}
foes:
  - {based_on: Brine Tick, count: 4, zone: Gallery}
events:
  - {when: round 3, reinforce: {name: Brine Tick, count: 2}, text: More of them pour from the wall.}
