# Where drafted fights happen. Everyone starts in the first zone.
- where: on the hill path
  zones: [{name: Path}, {name: Crag, features: [high ground]}]
- where: in the old orchard
  zones: [{name: Orchard, features: [cover]}]
- where: among the standing stones
  zones: [{name: Stones, features: [high ground, cover]}]
- where: in the salt marsh
  zones: [{name: Mudflat, features: [difficult]}, {name: Reeds, features: [obscured]}]
- where: at the quarry
  zones: [{name: Quarry floor, features: [high ground]}, {name: Cutting, features: [cover, dead end]}]
