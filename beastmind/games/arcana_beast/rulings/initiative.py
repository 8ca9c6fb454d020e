"""Rulings on Initiative: the order, groups that share one roll, and surprise."""

from beastmind.errors import InputError
from beastmind.formats.matching import by_word, word
from beastmind.formats.typed import LineReader
from beastmind.rules.core import Side, Status
from beastmind.rules.rulings.combatants import read_place
from ..state import Beast, Phase
from .combatants import ArcanaRulings, Context
from .interventions import Intervention, intervene


def in_order(ctx: Context) -> list[Beast]:
    return sorted((one for one in ctx.combatants if one.initiative), key=lambda one: one.place)


def leave_order(ctx: Context, beast: Beast) -> None:
    beast.initiative = 0
    for place, other in enumerate(in_order(ctx)):
        other.place = place


def _start_over_if_unplayed(ctx: Context) -> None:
    """Until anyone has done anything, the first turn goes to whoever is now first."""
    fight, lineup = ctx.fight, [one for one in in_order(ctx) if one.status == Status.ACTIVE]
    current, started = fight.beasts[fight.turn.beast], sum(one.last_round > 0 for one in lineup)
    is_unplayed = fight.decisions == fight.round_number == started == 1 and not ctx.over
    if is_unplayed and current.last_round and current.slot != lineup[0].slot:
        current.last_round, fight.phase = 0, Phase.BETWEEN_TURNS


class InitiativeRulings(ArcanaRulings):
    def do_order(self, ctx: Context, words: LineReader) -> None:
        """A turn already taken in this round still counts, so no one is skipped or repeated."""
        beast, _ = ctx.named(words, 1)
        ctx.require_begun()
        others = [other for other in in_order(ctx) if other.slot != beast.slot]
        ranks = [other.initiative for other in in_order(ctx)]
        active = [at for at, other in enumerate(others) if other.status == Status.ACTIVE]
        at = read_place(words, others, active, lambda: ctx.named(words)[0])
        lineup = [*others[:at], beast, *others[at:]] if beast.initiative else others
        for place, (other, rank) in enumerate(zip(lineup, ranks, strict=True)):
            other.place, other.initiative = place, rank
        names = (ctx.names.of(other.slot) for other in lineup if other.status == Status.ACTIVE)
        ctx.public.append(f"The order is now: {', '.join(names)}.")

    def share_initiative(self, ctx: Context, members: list[Beast]) -> None:
        first, *others = sorted(members, key=lambda one: int(one.slot))
        first.rolls_with = 0
        for beast in others:
            beast.rolls_with = first.slot + 1
        if not ctx.begun:
            return
        moved = {int(beast.slot) for beast in others}
        lineup = [beast for beast in in_order(ctx) if beast.slot not in moved]
        at = 1 + [beast.slot for beast in lineup].index(first.slot)
        for place, beast in enumerate([*lineup[:at], *others, *lineup[at:]]):
            beast.place = place
            beast.initiative = first.initiative if beast.slot in moved else beast.initiative
        _start_over_if_unplayed(ctx)

    def do_surprise(self, ctx: Context, words: LineReader) -> None:
        fight, side = ctx.fight, words.one_of(by_word(Side), "side")
        if fight.teams[side].surprised:
            raise InputError(f"Initiative for the {word(side)} has that Setback already.")
        fight.teams[side].surprised = True
        ctx.public.append(f"The {word(side)} {'are' if side == Side.FOES else 'is'} surprised.")
        if not ctx.begun:
            return
        ctx.remark(fight.decisions > 1, "surprise comes before anyone acts")
        round_number, fight.round_number = int(fight.round_number), 0  # as when the fight began
        for beast in ctx.combatants:
            if beast.side == side and beast.status == Status.ACTIVE:
                before = int(beast.last_round), int(beast.joined_in), int(beast.shield)
                leave_order(ctx, beast)
                intervene(fight, ctx.tray, int(Intervention.BRING_IN), int(beast.slot), 0)
                beast.last_round, beast.joined_in, beast.shield = before
        fight.round_number = round_number
        _start_over_if_unplayed(ctx)
