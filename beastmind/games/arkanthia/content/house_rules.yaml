# Numbers that the printed combat chapter leaves out. An encounter file overrides any of them
# under its own `house_rules`. Lengths are in metres. A share is written as 1/3 or 75%.

# From the full Arkanthia Rulebook (https://arkanthia.pages.dev/system/rulebook, CC BY-SA 4.0).
hp_bonus: 10
initiative_base: 10
knockout_blow: 75%  # of maximum HP, in one hit
unconscious_below: 10%

# Our own.
step: 1/2  # of Range: the longest move that leaves the action
melee_reach: 1
critical: 1  # this face or less doubles the damage dice
fumble: 20  # this face or more misses
knock_down: 1/3  # of maximum HP, in one hit
wakes_with: 25%
boost: 3  # the skill that a condition's `boost` adds, and its `setback` takes
fist_skill: 8  # for a sheet that lists no melee weapon
margin: 10  # from the outermost combatants to the edge of the field
round_limit: 30
aggressive_flees_at: 20%
skittish_startles: 50%
pack_distance: 10
weapons:
  fist: {damage: d4}
  one-handed: {damage: d8}
  two-handed: {damage: d12}
  thrown: {damage: d4, reach: 8}
  bow: {damage: d6, reach: 20, ammo: 10}
