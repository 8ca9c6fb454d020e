# What `?` explains. A key may list several words for one entry.
night roll, roll, margin: >-
  A d10, plus a stat's modifier, plus edge, against a threshold. Beat it by 3 for 2 progress, or
  reach it for 1. Up to 3 short, it still works but you take half a hit. Worse, you take a clean hit.
beat, beats, limit: >-
  Each creature presses someone, each wanderer holds one intent, and then any creature that no one
  rolled against lunges. After six beats the foes win, and whoever has least composure is wounded.
keys, menu: >-
  1 Strike, 2 Invoke, 3 Parley, 4 Maneuver and 5 Read go for your main foe. Put a foe's place in the
  list in front to pick another: 25 Reads the second. b spends blood, g Guards and a Aids.
threshold, ladder, rung: >-
  7, 10, 13 or 16, by the creature's intensity. It is at least 13 if you are outnumbered or cornered,
  or it is feared. Armour, a caster (13) and a brute (16) raise it for a Strike only.
edge, edges: >-
  +1 for each advantage: those on your sheet, Aid, a Read, a grudge, a gift. They stack to +2, and
  then a wound takes 1 away.
progress: >-
  What beats a creature, shown as its bar. A minion takes 1, an elite a tenth of its hit points, and
  a boss 3 more than its stars.
composure, hit: >-
  6 + Constitution modifier + level. Hits wear it down, and it comes back between scenes. At 0, the
  next clean hit is a wound.
wound, wounded: >-
  A named injury that stays on the sheet. Any number of them costs 1 edge. 1 blood sets that aside
  for a scene.
reeling, fight on: Wounded with no composure left. Pay 1 blood each beat, or be out of the scene.
blood, reroll: >-
  The party's shared dice. One pays for a reroll, a gift, ignoring wounds for a scene, or one more
  beat while reeling. Only feeding, an oath or cutting brings more, between scenes.
strike: Strength or Dexterity against a creature, for progress.
invoke, gift: >-
  1 blood. Your best of Intelligence, Wisdom and Charisma, with the gift as an edge, for progress.
  Armour and style do not count.
parley: Charisma, for progress, and a debt each time that it works. Armour and style do not count.
maneuver, off balance: >-
  Dexterity or Intelligence. Next beat every threshold against that creature is a rung lower.
read: Wisdom. For the rest of the scene the whole party has an edge against that creature.
guard, guarded: >-
  Constitution. Until your next intent you take the next hit on an ally. On a success it is halved,
  and cannot wound.
aid, aided: No roll. An ally has an edge on their next one.
press, outnumbered, lunge: >-
  Pressed by two or more, your thresholds are at least 13. A creature that no one rolls against
  lunges at whom it presses, and lands a clean hit unless it misses 7 by 4 or more.
withdraw, reputation: You leave the scene, and lose 1 reputation.
yield, debt: Losing well. You are out of the scene with a debt, and no wound.
decline: Before anyone has acted, the whole party can walk away at no cost, unless it is cornered.
boss, objective, grudge: >-
  Finish a boss's objective and the scene is won, whatever else stands. Its grudge is an edge on a
  Parley, and on every roll once it has been Read.
countdown: >-
  The beats that a boss needs. If it is still in the scene when they run out, the foes win.
survive, defeat, protect, ward: >-
  A scene's own objective. Survive: one of you stands when the last beat ends. Defeat: beat those
  who are named. Protect: you lose if the ward is out, and the ward cannot Withdraw.
condition, conditions, effect: >-
  A creature's effect comes with its clean hit, and a wanderer's with a roll that works. It lasts
  for its bearer's next turns, and any damage comes as each of those beats ends. It never wounds.
guest, ally: >-
  Fights for the party on autopilot. A guest spends none of your blood, so one wound takes them out.
stars, intensity: >-
  Stars are a creature's menace, and intensity sets its threshold and its hit. Five stars cannot be
  struck or invoked against, only faced with words or declined.
