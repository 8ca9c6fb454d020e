"""The weights of `greedy`. `benchmarks/tune_greedy.py` fits them, for wins less the Harm cost."""

from beastmind.jit.records import Record


class Weights(Record):
    urgency: float = 0.122  # progress is worth more as the turns needed near the turns left
    deadline: float = 0.264  # and more again when few turns are left
    hard_progress: float = 0.945  # for each rung of the target's threshold
    aside: float = 0.0553  # progress against a boss's follower
    kill: float = 0.201  # for each point of the clean hit that is ended
    thin_out: float = 0.368  # leaving an odd number of creatures
    focus: float = 0.347  # the share of a kill's value that partial progress earns
    finish: float = 10.1  # winning the scene
    composure: float = 0.448
    cushion: float = 1.84
    wound: float = 1.3
    wound_a_beat: float = 0.127
    answer: float = 1.33  # meeting a creature that would lunge
    debt: float = 2.89
    blood: float = 0.0594
    blood_a_beat: float = 1.06
    reroll: float = 1.28
    read: float = 0.118
    maneuver: float = 0.235
    aid: float = 0.102
    guard: float = 0.177  # the chance that a Guard stops a lunge
    guard_rolls: float = 0.0832  # or the hit from a failed roll
    fight_on: float = 0.122
    ignore_wound: float = 1.44
    press_outnumber: float = 2.38
    press_open: float = 0.126
    press_outnumber_frail: float = 1.33
    press_frail: float = 14.5
    press_spent: float = 0.234
    press_together: float = 0.078
    press_to_wound: float = 0.265
    press_guarded: float = 0.0625
    press_strong: float = 0.0629
    # The standard suite has no use for the rest. `benchmarks/blood_aria_objectives.py` fits them.
    ward: float = 0.6  # takes the place of `composure` for a ward
    ward_wound: float = 3.5
    ward_blood: float = 0.25  # blood that is kept for a ward to stand on
    outlast_pace: float = 0.4  # the value of progress when the party has only to survive
    outlast_share: float = 0.2
    outlast_blood: float = 2.0
    press_ward: float = 0.3
    press_ward_wounds: float = 1.5
    press_ward_crowd: float = 0.125  # for each creature that the party has no one to answer
    press_ward_bloodless: float = 0.4
    press_ward_outnumbers: float = 1.5  # how much more it matters to hinder a party with a ward
    press_race: float = 50.0  # and to hinder those who race
    fell_wounds: float = 2.0  # against a party that has only to survive
    fell_wasted: float = 1.0
    fell_frail: float = 0.5
    fell_outnumbers: float = 3.0
    fell_spreads: float = 1.5
