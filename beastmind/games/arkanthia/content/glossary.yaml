# What `?` explains. A key may list several words for one entry. The figures are the built-in ones.
count, initiative, turn, next: >-
  The count rises from 0, and you have a turn at every multiple of your initiative, so lower is
  faster. On a shared count the party goes first, in an order rolled once a battle.
round: One turn of the slowest combatant. Objectives and events count time in rounds.
range, move, run: >-
  Range is how many metres you can move in a turn. Moving more than half of it takes the whole
  turn, so whoever runs up to an enemy is usually struck first.
step: >-
  A move of up to half your Range, which leaves your action. An attack or Medicine includes the
  step that it needs. The action ends the turn.
safe, exposed: >-
  After a move you are exposed if an enemy could step in and strike you there. Safe means from melee
  only: a bow or a thrown weapon may still reach you.
stalk: >-
  Move to just beyond where that enemy could step in and strike, forwards or back. It must then
  run to reach you, and you strike first.
attack, hit, skill, strike: >-
  Roll a d20 at or under your weapon skill. Unless the target dodges, roll the weapon's damage.
  A 20 always misses.
dodge: After a hit, a d20 at or under half of Dexterity avoids it. There is none while down.
critical, crit: A 1 on the attack roll doubles the damage dice. It can still be dodged.
weapons, reach, damage: >-
  Fist d4, one-handed d8 and two-handed d12 reach 1 m. Thrown d4 reaches 8 m, and a bow d6 20 m.
shoot, bow, arrows, thrown: >-
  You cannot shoot or throw with an enemy within 1 m, so step back first. A bow has 10 arrows.
down, knock-down: >-
  One hit of a third of maximum HP knocks down. The next turn is lost getting up, with no Dodge
  until then. No one loses two turns running.
unconscious, ko, hp: >-
  Below a tenth of maximum HP, or after one hit of three quarters of it, you are out of the fight.
medicine, tend: >-
  An action on an unconscious ally in reach. A d20 at or under Medicine wakes them with a quarter
  of their HP. Each can be woken once a fight, and a failure can be tried again.
flee, field, edge: Run for the nearest edge of the field. Reaching it takes you out of the fight.
aggressive: Attacks whoever has hurt it most, or else the nearest. Flees at a fifth of its HP.
defensive: Stays by its ward, and attacks only those who could attack either of them.
tactical: Picks on the weakest or the fallen, tends allies, and waits for you to run in.
skittish: Keeps its distance. Flees below half HP, and may flee from anyone of a higher level.
pack: Goes for one target together. Flees when its leader falls, or when it is left alone.
objective, place, hold, escape, survive: >-
  Another way to win or lose, shown above the field. A place is a circle, and 7 and 8 move towards
  its centre. A held place is lost if a round ends with foes in it and none of the party.
condition, effect: >-
  A weapon's effect is inflicted by any hit that is not dodged. A condition does its damage or
  healing as each of its bearer's turns ends, and lasts that many turns. ? NAME shows what it does.
guest, ally: An NPC on the party's side. On a shared count it goes after the players.
