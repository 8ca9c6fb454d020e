"""A Night Roll that the GM calls for, in or out of a scene, and a hit that the GM rules."""

from beastmind.errors import InputError
from beastmind.formats.matching import by_word
from beastmind.formats.typed import LineReader
from beastmind.rules.core import Side, Status
from beastmind.rules.dice import emit, throw
from beastmind.rules.guests import run_by
from ..combat.blood import spend_blood
from ..combat.cast import blood_for, creatures
from ..combat.harm import take_hit
from ..combat.night_roll import (
    SIDES,
    WOUND_PENALTY,
    as_ruled,
    condition_edge,
    edge_cap,
    feels_wounds,
    opponent,
    outnumbered,
    result_of,
    threshold,
    use_up_next_roll,
)
from ..combat.stats import modifier, threshold_of
from ..events import CALLED_ROLL, Happened
from ..sheets.schema import LADDER
from ..state import Aimed, Character, Plain, Roll, Rung, Stat
from ..text.names import CalledRoll
from .context import Context, is_weighing_a_reroll, named, read_threshold

MOST_EDGES = 9
HIGHEST_DC = 40
HELP = {
    "roll NAME STAT [hard|13|dc 15|against NAME] [+1]": (
        "a Night Roll at any time, with any edges; `roll NAME again` rerolls it for 1 blood"
    ),
    "hit NAME [half] [CREATURE]": "a clean hit or half of one, which may wound",
}


def _threshold(ctx: Context, who: Character, words: LineReader) -> int:
    """By default Fair, or Hard for a wanderer who is cornered or outnumbered in a scene."""
    fight, in_a_scene = ctx.fight, not ctx.over and who.side == Side.PARTY
    if words.takes("dc"):  # on the same steps as an armour class
        dc = words.number(0, 1, HIGHEST_DC)
        return threshold_of(sum(int(dc >= step) for step in fight.house.armor_class_steps))
    if words.takes("against") or words.takes("vs"):
        if not words.peek(by_word(Rung))[0] and words and not words.left[0].isdecimal():
            foe, _ = named(ctx, words, 0, Side.FOES)
            return int(threshold(fight, Aimed.READ, foe, in_a_scene and outnumbered(who)))
    elif not words:
        is_hard = in_a_scene and (fight.cornered or outnumbered(who))
        return threshold_of(Rung.HARD if is_hard else Rung.FAIR)
    value = read_threshold(words)
    ctx.remark(value not in LADDER, "a threshold is 7, 10, 13 or 16")
    return value


def _called_roll(ctx: Context, who: Character, words: LineReader) -> CalledRoll:
    """Whether an edge on the sheet bears on it is the GM's call, so those are typed."""
    fight, typed = ctx.fight, 0
    for signed in [one for one in words.left if one[0] in "+-"]:
        words.left.remove(signed)
        typed = LineReader(signed, words.usage).number(typed, -MOST_EDGES, MOST_EDGES)
    stat = words.one_of(by_word(Stat), "stat")
    is_given = bool(words)
    value = _threshold(ctx, who, words)
    is_next = not (is_weighing_a_reroll(ctx) and who.slot == fight.actor)
    ctx.remark(typed > edge_cap(fight), f"edge stacks to +{edge_cap(fight)}")
    room = max(0, edge_cap(fight) - max(0, typed))
    aid = min(room, int(who.aided and is_next))
    edge = typed + aid + condition_edge(who, Roll.TEST, who, room - aid)
    edge -= WOUND_PENALTY * feels_wounds(who)
    if is_next:
        _, edge, ruled = as_ruled(who, 0, edge, value)
        value = value if is_given else ruled
        use_up_next_roll(who)
    return CalledRoll(int(stat), int(modifier(who.scores[stat])), int(edge), int(value))


class NightRollRulings:
    def do_roll(self, ctx: Context, words: LineReader) -> None:
        """It takes no turn, and what comes of it is the GM's to say."""
        who, name = ctx.named(words, 1)
        sheet, tray = ctx.names.combatants[who.slot], ctx.tray
        if words.takes("again"):
            roll, sheet.called_roll = sheet.called_roll, None
            if roll is None:
                raise InputError(f"{name} has no roll of yours to reroll. The second one stands.")
            if who.side == Side.FOES or not blood_for(ctx.fight, who):
                raise InputError(f"{name} has no blood to spend.")
            spend_blood(ctx.fight, tray, who, Plain.REROLL)
        else:
            roll = sheet.called_roll = _called_roll(ctx, who, words)
        if words:
            raise words.misuse()
        bonus, purpose = roll.modifier + roll.edge, CALLED_ROLL + roll.stat
        throw(tray, run_by(who), who.slot, purpose, 1, SIDES, roll.threshold, bonus)
        result = result_of(ctx.fight.house, int(tray.faces[0]) + bonus - roll.threshold)
        emit(tray, Happened.CALLED, who.slot, roll.stat, roll.modifier, roll.edge)
        emit(tray, Happened.CALLED_RESULT, who.slot, roll.threshold, result)

    def do_hit(self, ctx: Context, words: LineReader) -> None:
        """By default it is from the deadliest creature that presses them, or the deadliest."""
        fight, (who, name) = ctx.fight, named(ctx, words, 0, Side.PARTY)
        is_clean = not words.takes("half")
        if who.status != Status.ACTIVE:
            raise InputError(f"{name} is not in the scene.")
        if words:
            foe, _ = named(ctx, words, 0, Side.FOES)
        elif creatures(fight):
            foe = fight.cast[opponent(fight, Aimed.GUARD, who.slot)]
        else:
            raise InputError(f"no creature is here. Use `hp {name} -2` or `wound {name}`.")
        if fight.no_action & foe.conditions:
            raise InputError(f"{ctx.names.of(foe.slot)} cannot act. Use `hp {name} -2`.")
        take_hit(fight, ctx.tray, who, foe, is_clean)
