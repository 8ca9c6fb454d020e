"""The kinds of event that the rules log. A comment lists an event's numbers after `who`."""

from enum import IntEnum

from beastmind.rules import dice


class Purpose(IntEnum):
    INITIATIVE = 0
    ATTACK = 1
    DODGE = 2
    DAMAGE = 3
    MEDICINE = 4
    TEST = 5


class Outcome(IntEnum):
    FAILURE = 0
    SUCCESS = 1
    CRITICAL = 2


class Happened(IntEnum):
    BEGAN = 0
    AT = 1  # the count of the action that follows
    TIE_ROLLED = 2
    JOINED = 3
    SUSPENDED = 4
    PASSED = 5  # after a move
    MOVED = 6  # action, length, distance then to its target, the place or the nearest enemy
    CLOSED = 7  # length; part of the action that follows
    ATTACKED = 8  # target, weapon, distance of a shot
    TENDED = 9  # patient
    ROLLED = 10  # purpose, skill, outcome
    NO_DODGE = 11
    DAMAGE = 12  # sides, bonus, total
    HP = 13  # now, maximum
    KNOCKED_DOWN = 14
    STAYED_UP = 15
    UNCONSCIOUS = 16  # from the one blow
    WOKE = 17  # HP, maximum
    FLED = 18
    CONDITION = 19  # condition, turns
    IMMUNE = 20  # condition, which it can have only once
    SUFFERED = 21  # condition, damage
    HEALED = 22  # condition, HP
    WORE_OFF = 23  # condition
    HELPLESS = 24  # its conditions leave it no choice; whether it could still act
    PROSE = 25  # weapon, whose effect is the GM's to apply
    STRUCK = 26  # by a GM's ruling; damage, or else the number of dice
    TESTED = 27  # likewise
    OVER = dice.OVER  # winner
