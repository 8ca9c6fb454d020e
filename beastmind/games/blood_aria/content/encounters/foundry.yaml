# Cornered, and against a brute: force is the worst way through.
system: blood-aria
name: Locked in the foundry
notes: The gate has dropped behind you, and the furnace door is opening from the inside.
cornered: true
blood: 4
party: [Gen, Suzu, Tetsuo]
foes:
  - Furnace Ogre
  - Ash Hound
  - {based_on: Lantern Moth, count: 2}
