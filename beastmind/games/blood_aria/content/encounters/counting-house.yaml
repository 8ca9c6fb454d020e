# A set-piece: the boss is an objective, and his clerks need not be beaten.
system: blood-aria
name: The counting house
notes: The Tallyman keeps every debt in the ward in one book, and tonight it lies open.
party: [Akane, Gen, Suzu]
foes:
  - The Tallyman
  - {based_on: Ledger Clerk, count: 2, protects: The Tallyman}
