name: Ambush in the reeds  # the second session
party: party.yaml
foes: [{based_on: Scrapjaw, count: 2}]
