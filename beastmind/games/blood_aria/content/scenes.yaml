# Quick scenes. The foes are those that one wanderer meets.
- name: Behind the noodle stalls
  notes: Something has been at the bins, and it has not finished eating.
  foes: [Night Rat]
- name: The cinder road
  notes: Warm paw prints lead out of the ash, and circle back behind you.
  foes: [Ash Hound, Gutter Whelp]
- name: The calligrapher's attic
  notes: The characters on the wall are still wet, and one of them has legs.
  foes: [Ink Widow]
- name: The last tram
  notes: The lamps gutter one by one, from the far end of the car.
  foes: [Ash Hound, Lantern Moth]
