"""The kinds of event that the rules log. A comment lists an event's numbers after `who`."""

from enum import IntEnum

from beastmind.rules import dice


class Purpose(IntEnum):
    INITIATIVE = 0
    ATTACK = 1
    DODGE = 2
    RETREAT = 3
    TERRAIN = 4
    ENCOURAGE = 5
    STRATEGIZE = 6
    ENDURANCE = 7
    TEST = 8  # one that a GM calls for


class Happened(IntEnum):
    POOL = 0  # base dice, dice reasons, mode reasons; its DIE events and ROLLED follow
    ROLLED = 1  # purpose, successes, sides * 8 + target
    TESTED = 2  # Difficulty, passed
    ROUND = 3  # number
    STUNNED_TURN = 4
    ACTION_LOST = 5  # to an Intercept
    CHOSE = 6  # plain verb, phase
    AIMED = 7  # aimed verb, target, Stage
    CLOSED = 8  # target
    ENTERED = 9  # zone
    GUARDED = 10  # the declared target
    MISSED = 11  # target
    BASE_DAMAGE = 12  # Damage score, critical, Weakened
    HIT = 13  # extra successes, combo bonus, total
    HP = 14  # now, maximum
    POISON = 15  # damage
    GAINED = 16  # condition
    RESISTED = 17  # condition, by the once-per-encounter limit
    LOST = 18  # a set of conditions
    KNOCKED_OUT = 19
    HARM = 20  # now
    CHANGED_STAGE = 21  # from, to
    FLED = 22
    GAUGE = 23  # now, before
    CRITICAL_MOVE = 24  # threshold
    CRITICAL_EFFECT = 25  # change, value, amount
    CAUGHT_BREATH = 26  # HP regained
    CONDITION_DAMAGE = 27  # condition, damage
    DAMAGED = 28  # damage, with no roll
    HEALED = 29  # HP regained
    SHIELDED = 30  # its shield now
    ABSORBED = 31  # damage, the shield that is left
    PUSHED = 32
    PULLED = 33  # towards whom
    SUMMONED = 34  # by whom
    USED_ITEM = 35  # which home-made item, target
    PROSE = 36  # the number of the effects
    EXTRA_ACTION = 37
    DODGED = 38  # one of several targets
    REGENERATED = 39
    ADJUSTED = 40  # extra damage, armor; for the HIT that follows
    OVER = dice.OVER  # winner
