# What the Adventuring chapter leaves out. An adventure overrides any of the numbers under its own
# `house_rules`.
house_rules:
  costly_stamina: 1
  costly_hp: 2
  retiring_harm: 3
  highest_rank: 3
  friends: 2  # how many befriended beasts travel with the party

talents:  # and the stat that trains each
  Persuasive: spirit
  Empathic: spirit
  Intimidating: spirit
  Tracking: technique
  Tinkering: technique
  Scholar: technique
  Stealthy: agility
  Athletic: brawn
  Hardy: endurance

trained_qualities: {Heavy Blows: melee, Sure Aim: ranged, Light Feet: dodge}

items:
  heal: {name: Salve, difficulty: 2, does: heals}
  smoke: {name: Smoke Pot}
  cure: {name: Remedy}
  refresh: {name: Tonic, difficulty: 3, does: gives back a Special Use}
crafted: [heal, refresh]

discovery:  # the two steps before the Approach Test
  - do: "Observe: watch it, unseen"
    stat: agility
    difficulty: 2
    helped_by: [Stealthy, Tracking, Keen Senses]
    success: "You learn how NAME moves: one more die to win it over."
    failure: "NAME sees you first: one die fewer to win it over."
  - do: "Understand: work out what it wants"
    stat: technique
    difficulty: 2
    helped_by: [Scholar, Tracking, Empathic]
    success: "You see what NAME is after: one more die to win it over."
    failure: "You misread NAME: one die fewer to win it over."

new_forms:  # for a Stage that is unlocked, where the bestiary has no form
  titles: [Little, Young, Greater, Grand, Ancient]
  trigger: round 3

partners:
  Ember: {classification: Beast, talents: [Persuasive, Athletic], flaw: Reckless}
  Moss: {classification: Plant, talents: [Empathic, Tracking], flaw: Stubborn}
  Zip: {classification: Bird, talents: [Tinkering, Persuasive], flaw: Blunt}
  Rill: {classification: Aquatic, talents: [Persuasive, Scholar], flaw: Proud}
  Cairn: {classification: Mineral, talents: [Intimidating, Hardy], flaw: Blunt}
  Rime: {classification: Beast, talents: [Scholar, Empathic], flaw: Timid}

# The builder's lists.
builds:
  bruiser: {stats: [4, 4, 2, 2, 2], about: hits hard up close and lasts}
  skirmisher: {stats: [3, 3, 4, 2, 2], about: goes first and is hard to hit}
  marksman: {stats: [2, 3, 3, 2, 4], about: rarely misses from afar}
  trickster: {stats: [3, 3, 2, 4, 2], about: has four Special Uses and a way with others}
classifications:
  Beast: fur and fang
  Bird: wing and talon
  Aquatic: river and sea
  Plant: root and thorn
  Mineral: stone and ore
  Bug: shell and swarm
  Dragon: scale and pride
qualities:
  Heavy Blows: {stat: brawn, applies_to: melee, about: a die more in melee}
  Sure Aim: {stat: technique, applies_to: ranged, about: a die more at range}
  Light Feet: {stat: agility, applies_to: dodge, about: a die more to Dodge}
  Flight: {stat: agility, about: changes zone freely and helps with heights}
  Burrowing: {stat: brawn, about: changes zone freely and helps underground}
  Healing Touch: {stat: spirit, about: lifts conditions and calms wild beasts}
  Thick Hide: {stat: endurance, effect: armor 1, about: each hit deals 1 less}
  Quick Healing: {stat: endurance, effect: regenerate 1, about: heals 1 as each turn starts}
  Thirsty Fangs: {stat: brawn, effect: drain, applies_to: melee, about: heals by its melee hits}
effects:
  misdirect: its next attack has Setback
  block-break: its Dodges have Setback
  stunning strike: it loses a turn
  sap: it deals half damage
  poison: it takes damage every turn
  blind: its attacks and Dodges have Setback
  drain: you heal half the damage
  damage 2: it deals 2 more
  area: it strikes every enemy in the zone
  shield 6: the next 6 damage to you or an ally is absorbed
  heal 6: you or an ally regain 6 HP
conditions:
  Scorched: {notes: it takes 2 damage for two turns, rule: {damage: 2, turns: 2}}
  Tangled: {notes: it cannot move and is easier to hit, rule: {no_move: true, setback: dodge, turns: 2}}
triggers:
  round 3: once the fight has gone on a while
  below half hp: when it is badly hurt
  gauge 3: once you have rolled three sixes
  binder hurt: once your binder has spent Stamina
binder_stats:
  spirit: talking, taming and Encourage
  technique: puzzles, crafting and Strategize
  agility: sneaking and leaping
  brawn: climbing and lifting
  endurance: cold, heat and long roads
flaws:
  Blunt: offends the touchy
  Proud: will not ask nicely
  Reckless: alarms the careful
  Stubborn: will not bargain
  Timid: shrinks from the loud
