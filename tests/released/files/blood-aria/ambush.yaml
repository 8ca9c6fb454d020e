system: blood-aria
name: Ambush at the shrine
party: party.yaml
foes: [Ash Hound, {based_on: Lantern Moth, count: 2}]
