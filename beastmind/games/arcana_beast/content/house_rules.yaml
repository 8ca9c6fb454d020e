# Numbers that the printed combat rules leave out. An encounter file overrides any of them
# under its own `house_rules`, and adds to the chart under `elements`.
house_rules:
  hp_per_endurance: [3, 3, 4, 5, 6]  # by Stage, from 0
  hp_bonus: [0, 5, 10, 15, 20]
  binder_stamina: 10
  overcharge_dice: 3
  terrain_difficulty: 1
  item_healing: 5
  round_limit: 30
  aggressive_flees_at: 20  # percent of HP
  skittish_startles: 50  # percent chance
  group_initiative: false  # `true` gives the foes from one sheet one Initiative roll
  # Three rulings depart from the printed rules. `true` plays each as printed.
  surge_ends_with_turn: false  # so that Bond Surge does not help Dodges
  critical_moves_together: false  # every Move that is due comes at the round's end, not one a round
  may_keep_leaving_zones: false  # leaving enemies behind on two turns running takes no Retreat

elements:
  fire: {strong: [nature, frost], weak: [water, draco]}
  water: {strong: [fire, stone], weak: [nature, electric]}
  nature: {strong: [water, electric], weak: [fire, insect]}
  electric: {strong: [water, insect], weak: [nature, stone]}
  stone: {strong: [electric, draco], weak: [water, brawl]}
  frost: {strong: [draco, insect], weak: [fire, brawl]}
  draco: {strong: [fire, brawl], weak: [stone, frost]}
  insect: {strong: [nature, brawl], weak: [electric, frost]}
  brawl: {strong: [stone, frost], weak: [draco, insect]}
