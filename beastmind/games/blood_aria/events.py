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
    OVER = dice.OVER  # winner, the boss whose objective is done or NOBODY
    COST = 20  # wounds, debts, reputation
    RECOVERED = 21  # composure
    REFILLED = 22  # source, blood
    ON_GUARD = 23  # ally, braced


INVOKED = -1
