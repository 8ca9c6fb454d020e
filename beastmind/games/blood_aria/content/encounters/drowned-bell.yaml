# Five stars: a decision, not a fight.
system: blood-aria
name: The drowned bell
notes: The tide has gone out too far, and what it uncovered has begun to swing.
extraordinary: true
party: [Akane, Gen, Suzu, Tetsuo]
foes: [The Drowned Bell]
