# What the printed combat chapter leaves out. An encounter file overrides any of it under its own
# `house_rules`.
decisive_margin: 3  # or more
clean_hit_margin: -4  # or less; between this and 0 a roll is costly
decisive_progress: 2
threshold_by_intensity: [7, 10, 10, 13, 13, 16]
armor_class_steps: [11, 15, 18]  # the least that makes a Strike 10, 13 and 16
hit_by_intensity: [2, 2, 3, 3, 4, 4]  # composure
creature_threshold: 7
extraordinary_edge: 3

minion_progress: 1
hit_points_per_progress: 10
elite_least: 2
elite_most: 8
elite_base: 2  # plus stars, without hit points
boss_base: 3  # plus stars

starting_blood: 3
most_blood: 4
cutting_cost: 2  # maximum composure
beat_limit: 6

# What agents count against a win of 100.
wound_toll: 20
debt_toll: 20
reputation_toll: 20
blood_toll: 5

aggressive_flees_at: 20  # percent of composure
skittish_startles: 50  # percent chance

wounds:
  - cracked ribs
  - a torn shoulder
  - a mangled hand
  - a split brow
  - a lamed leg
  - a gashed side
  - a ringing ear
  - a broken collarbone
  - a clouded eye
  - a cut that will not close
