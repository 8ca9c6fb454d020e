system: brawl
name: Last orders
party: [Marta, Drover]
foes:
  - {name: Bouncer, hp: 18, power: 3, behavior: aggressive}
  - Cutpurse
