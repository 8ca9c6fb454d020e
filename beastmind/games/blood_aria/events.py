"""The kinds of event that the rules log. A comment lists an event's numbers after `who`."""

from enum import IntEnum

from beastmind.rules import dice


class Happened(IntEnum):
    BEAT = 0  # number, the limit, the party frames it
    PRESSED = 1  # wanderer, how many now press them
    FLED = 2
    HELD = 3  # intent, target, outnumbered
    ROLLED = 4  # modifier, edge, threshold; it follows its DIE
    RESULT = 5  # intent, target, result
    PROGRESS = 6  # amount, what is still needed, by which intent
    LUNGED = 7  # wanderer
    MISSED = 8  # wanderer
    GUARDED = 9  # the ally
    HIT = 10  # composure lost, composure left, creature
    WOUNDED = 11  # the wound's name, it leaves them reeling
    FELL = 12
    SPENT = 13  # plain verb or INVOKED, blood left
    DEBT = 14  # creature
    WITHDREW = 15
    YIELDED = 16
    DECLINED = 17
    OUT_OF_TIME = 18  # the limit
    OVER = dice.OVER  # winner, 1 + the slot of the boss whose objective is done, or 0
    COST = 20  # wounds, debts, reputation
    RECOVERED = 21  # composure
    REFILLED = 22  # source, blood
    ON_GUARD = 23  # ally, braced
    COUNTDOWN_ENDS = 24
    GAINED = 25  # condition
    EXPIRED = 26  # condition
    LOST_TURN = 27  # condition
    CONDITION_HURTS = 28  # condition, composure lost, composure left
    CONDITION_HEALS = 29  # condition, composure gained, composure now
    DAMAGED = 30  # by an event: composure lost, composure left
    PROSE = 31  # the roll whose effect is read out
    BLOOD = 32  # blood
    CORNERED = 33  # it is now so
    EXTRAORDINARY = 34  # it is now so
    CALLED = 35  # a roll that the GM calls for: stat, modifier, edge; it follows its DIE
    CALLED_RESULT = 36  # threshold, result


INVOKED = -1
CALLED_ROLL = 16  # plus the stat: the `purpose` of a roll that the GM calls for
