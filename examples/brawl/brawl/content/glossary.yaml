jab: Hits on 2 or more on a d6, and deals your power.
haymaker: Hits on 4 or more, for twice your power. Until your next turn, every attack hits you.
duck: Until your next turn, attacks on you need 2 more to hit.
