# What `?` explains. A key may list several words for one entry.
attack, hit, damage: >-
  Melee rolls Brawn and needs Close; ranged rolls Technique and needs Near. More successes than
  the Dodge is a hit, for Brawn + Stage + the extra successes. A tie misses.
dodge: Agility dice, rolled against every attack. Ties go to the defender.
dice, pool, success: >-
  Each die of 4 or more is a success. Stage sets the die: d6 up to Stage 1, then d8, d10, d12.
  Binders roll d6.
boost, setback: >-
  A Boost makes 3+ succeed and a Setback 5+; two make it 2+ or 6+. They cancel one for one, and
  each past the second adds or removes a die.
critical, crit: Three dice of 6 or more on a hit double the base Damage.
stage: A beast a Stage above its target attacks with one more die, and one below with one fewer, up to two.
element: An attack has Boost against an element it is strong against, and Setback against one it is weak against.
special: Adds its rank in dice, and its effect on a hit. All Specials share the Uses, and a miss spends one too.
zero power: Works like a Special but costs no Use. Once a fight, and only while its trigger holds.
combo: >-
  Attack the foe that an ally attacked on the allied turn before, and get +1 die. If both hit,
  +1 damage, or +2 from the third in a row. The target's own turn breaks the chain.
close, near, far, move: >-
  Close is the same huddle, Near the same zone, Far another zone. One free move a turn goes
  between Near and Close. Changing zone takes a Reposition, unless you have Flight or the like.
  In `play`, add m to a choice, as in 2m, to move after it.
reposition: An Action. Change zone, go Close to anyone, or take High Ground, Cover or a flank.
high ground: +1 die against anyone without it, until you move.
cover: +1 Dodge die against ranged attacks, until you move.
flank, flanking: You and an ally each get +1 die against a foe while you both stay Close to it.
cornered, dead end: In a dead end with two enemies Close, you cannot Reposition, and Dodge with Setback.
obscured, smoke: Attacks on anyone Obscured have Setback.
difficult: Entering this zone, or closing on someone in it, takes an Agility Test. Fail, and the move is lost.
defend: An Action. Boost on your Dodges until your next turn.
assist: An Action. A Close ally gets +1 die on its next roll.
guard: An Action. Until your next turn, attacks on a Close ally come to you.
retreat: An Action. Two successes on Agility take you out of the fight. If no ally is left, you lose.
pass: Do nothing with your Action.
healing touch: An Action. Removes one condition from yourself or a Close ally.
command, binder: >-
  Before the beast acts, its binder gives one Command: Direct, Encourage, Strategize, Call Back,
  Use Item or Bond Surge.
direct: A Command. +1 die on this turn's Action.
encourage: A Command. On one Spirit success, removes a condition or gives +1 die on your next Dodge.
strategize: A Command. On two Technique successes, this turn's attack ignores Cover, High Ground or Obscured.
call back: A Command. Drop one Stage at once, or try to Retreat with Boost.
item, use item: >-
  A Command that uses one up. Heal restores HP, cure ends every condition, smoke makes you
  Obscured until your next turn, and refresh gives back a Special Use.
bond surge, stamina: >-
  A Command. Boost on all your rolls, for 1 Stamina. By default it helps Dodges until your next turn.
  A binder at 0 Stamina is out, and gives no more Commands.
intercept: When your binder is attacked, you may take the attack instead. It costs your next Action.
evolve: Free, before your Action. The highest Stage needs its trigger. Maximum HP rises; HP does not.
gauge: >-
  Rises by 1 for each party die of 6 or more, and each party knock-out. At 3, 6 and 9 a Critical
  Move may change the fight, at the end of a round.
knockout, ko, harm: At 0 HP a beast is out. A party beast gains a Harm and may devolve.
initiative: Agility dice, rolled once. The most successes go first.
boosted, power transfer: Boost on all rolls. From Power Transfer it lasts to the end of your next turn.
vulnerable, block break: Setback on Dodges until your next turn ends. Lands on a beast once a fight.
disoriented, misdirect: Setback on your attacks until your next turn ends. Encourage can remove it. Once a fight.
stunned, stunning strike: You lose your next turn, Command and all. Lands on a beast once a fight.
poisoned, poison: You take the poisoner's Brawn in damage as each of your turns ends. Encourage can remove it. Once a fight.
weakened, sap: Your hits deal half damage until your next turn ends. Encourage can remove it. Once a fight.
incapacitated, overcharge: An Overcharge adds dice but costs your next Action, unless Encourage removes this.
dazed, daze: One die fewer on your next roll.
slowed, slow: No free move until your next turn ends.
blinded, blind: Setback on attacks and Dodges until your next turn ends.
test, exploration, difficulty: >-
  Outside a fight, roll a Stat plus the ranks of any Talents or Qualities that bear on it. It takes
  from 1 success (Routine) to 5 (Legendary).
costly success: Once a scene, a Test that misses by one can succeed for 1 Stamina or 2 HP.
social, resistance: >-
  A Spirit Test against an NPC's Resistance, from 1 (Friendly) to 4 (Hostile). Gifts, affinity and
  a good last meeting give Boost; a Flaw or a bad one gives Setback.
skill challenge, challenge: >-
  The pairs take turns at Tests until so many have passed, or as many have failed. No one uses the
  same Stat twice running.
wild, approach, befriend: >-
  Observe and Understand each add a die to what follows, or cost one. Connect is a Spirit Test
  against the beast's temperament. Befriend needs one success more.
rest: >-
  Short: 1 + Endurance HP and all Uses, once after each encounter. Long: all HP and Stamina, and
  1 Harm clears. Unsafe: half of what is lost.
downtime, train: >-
  One activity a day each: Train, Reconnect, Explore, Craft or Socialize. Rank 1 takes two
  successes at training, rank 2 three more, and rank 3 four more.
extended: In an extended action scene, no HP or Uses come back between fights, and the Gauge carries over.
opposed, opposed test: Both sides roll, and more successes win. The defender wins a tie.
weather, environment: A Boost or a Setback on some rolls, for as long as the rain, the dark or the like lasts.
shield: Absorbs damage before HP, until it is used up. A new shield replaces a smaller one.
armor: Each hit deals that much less, down to 0. Poison and items ignore it.
drain, lifesteal: The attacker heals half the damage that it deals, rounded up.
regenerate: Heals that much as its turn starts.
summon: A creature joins the user's side, and acts from the next round. It plays itself.
area: One attack roll, which each target Dodges. A Guard does not draw it.
objective: Another way for the fight to end. The party also wins once no foe is left.
