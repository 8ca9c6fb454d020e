"""Rulings on what a scene is about and how long it lasts: objective, countdown and limit."""

import re

from beastmind.errors import InputError
from beastmind.formats.schemas import MAX_TEXT
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import bit, set_bits
from beastmind.rules.core import Goal, Side
from beastmind.rules.text.menus import listed
from ..combat.cast import creatures, final_beat
from ..combat.countdowns import set_deadline
from ..state import Character, Role
from ..text.names import counted
from ..text.narrator import BloodAriaNarrator
from .context import Context, named

MOST_BEATS = 100
HELP = {
    "objective [NAME TEXT|survive 4|defeat NAME|protect NAME|none]": "show or set it",
    "countdown [NAME] 3|+1|no": "the beats left to a boss, or to the scene's objective",
    "limit 6|+1": "how many beats the scene may last",
}


def _beats_gone(ctx: Context) -> int:
    return max(0, int(ctx.fight.round_number) - 1)


def _set_objective_beats(ctx: Context, beats: int) -> None:
    ctx.fight.objective.rounds = beats
    goal = re.sub(r" (for|within) \d+ beats?$", "", ctx.names.objective)
    within = "for" if ctx.fight.objective.goal == Goal.SURVIVE else "within"
    ctx.names.objective = f"{goal} {within} {counted(beats, 'beat')}" if beats else goal


def _retime(ctx: Context) -> None:
    """More time reopens a scene that ran out of it."""
    set_deadline(ctx.fight)
    ctx.fight.called_off &= final_beat(ctx.fight) <= ctx.fight.round_number


def _timed_boss(ctx: Context) -> Character | None:
    """The boss whose countdown ends first, unless the objective's does. Or else the only boss."""
    fight = ctx.fight
    foes = (fight.cast[slot] for slot in set_bits(creatures(fight)))
    bosses = [foe for foe in foes if foe.role == Role.BOSS]
    first = (boss for boss in bosses if fight.deadline and boss.deadline == fight.deadline)
    is_plain = len(bosses) == 1 and not fight.objective.goal
    return next(first, bosses[0] if is_plain else None)


def _make_a_boss(ctx: Context, who: Character) -> None:
    if who.role != Role.BOSS:
        who.role = Role.BOSS
        ctx.said.append(f"  {ctx.names.of(who.slot)} is a boss now, so beating it wins the scene.")


class ObjectiveRulings:
    def do_objective(self, ctx: Context, words: LineReader) -> None:
        objective, names = ctx.fight.objective, ctx.names
        if words.takes("none"):
            objective.goal = objective.rounds = objective.defeat = objective.protect = 0
            names.objective = names.protect = ""
        elif words.takes("survive"):
            objective.goal, objective.defeat, names.objective = Goal.SURVIVE, 0, "survive"
            _set_objective_beats(ctx, _beats_gone(ctx) + words.number(0, 1, MOST_BEATS))
        elif words.takes("defeat"):
            who, name = named(ctx, words, 0, Side.FOES)
            beats = int(objective.rounds) if objective.goal == Goal.DEFEAT else 0
            objective.goal, objective.defeat = Goal.DEFEAT, bit(who.slot)
            names.objective = f"defeat {name}"
            _set_objective_beats(ctx, beats)
        elif words.takes("protect"):
            objective.protect |= bit(named(ctx, words, 0, Side.PARTY)[0].slot)
            names.protect = f"protect {listed([*map(names.of, set_bits(objective.protect))])}"
        elif words:
            who, _ = named(ctx, words, 1, Side.FOES)
            names.creature(who.slot).objective = words.rest()[:MAX_TEXT]
            _make_a_boss(ctx, who)
        set_deadline(ctx.fight)
        said = BloodAriaNarrator(names).objective(ctx.fight)
        ctx.said.append(said or "The party only has to beat the creatures.")

    def do_countdown(self, ctx: Context, words: LineReader) -> None:
        """The number counts this beat. With no name, it is the countdown that ends first."""
        fight, gone = ctx.fight, _beats_gone(ctx)
        if words and words.left[-1].casefold() in ("beat", "beats"):
            words.left.pop()
        boss = named(ctx, words, 1, Side.FOES)[0] if len(words.left) > 1 else _timed_boss(ctx)
        if boss is None and not fight.objective.goal:
            raise InputError("say whose: countdown NAME 3. `limit` changes the scene's own beats.")
        left = last = 0
        if not words.takes("no"):
            was = fight.objective.rounds if boss is None else boss.deadline
            left = words.number((was or final_beat(fight)) - gone, 1, MOST_BEATS)
            last = gone + left
        elif boss is None and fight.objective.goal == Goal.SURVIVE:
            raise InputError("surviving needs a number of beats. `objective none` lifts it.")
        if boss is None:
            _set_objective_beats(ctx, last)
        else:
            boss.deadline, ctx.subject = last, int(boss.slot)
            if left:
                _make_a_boss(ctx, boss)
        _retime(ctx)
        whose = "The objective" if boss is None else ctx.names.of(boss.slot)
        time = f"{counted(left, 'beat')} left, counting this one" if left else "no countdown"
        ctx.public.append(f"{whose} has {time}.")

    def do_limit(self, ctx: Context, words: LineReader) -> None:
        """It also cuts short any countdown that is longer."""
        fight = ctx.fight
        limit = fight.house.beat_limit = words.number(fight.house.beat_limit, 1, MOST_BEATS)
        for who in ctx.combatants:
            who.deadline = min(who.deadline, limit)
        if fight.objective.rounds > limit:
            _set_objective_beats(ctx, limit)
        _retime(ctx)
        ctx.public.append(f"The scene lasts {counted(limit, 'beat')} at most.")
        if (last := final_beat(fight)) < limit:
            ctx.said.append(f"  It ends sooner, with beat {last}. `countdown` changes that.")
