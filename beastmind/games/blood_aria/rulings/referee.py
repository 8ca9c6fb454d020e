"""Blood Aria's `Referee`: what it tells the GM, and its part in the shared rulings."""

from typing import Any

from numpy.typing import NDArray

from beastmind.errors import InputError
from beastmind.formats.matching import word
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import bit, has_bit
from beastmind.jit.records import Records, fields_of
from beastmind.rules.core import Side, Status, Winner
from beastmind.rules.rulings.referee import Referee
from beastmind.rules.rulings.roles import SIDES
from beastmind.rules.rulings.sheet_numbers import SheetNumber
from beastmind.rules.slots import NOBODY
from beastmind.rules.text.narrator import PendingRoll
from ..combat.cast import enlist, leave, release
from ..combat.countdowns import start_countdown
from ..combat.stats import derive_stats
from ..sheets.build import BloodAriaBuilder
from ..sheets.schema import MAX_COMPOSURE
from ..sheets.sides import restate
from ..state import BloodSource, Character, Fight, Phase, Role, Rung, SceneCosts, Stat
from ..text.describe import dice_in_words, held_outcome
from ..text.menu import usual_choice
from ..text.names import PRINTED_CONDITIONS, BloodAriaNames, sentence
from . import drafting
from .combatants import BloodAriaRulings, line_up, others_in_order, pass_the_turn
from .context import Context, is_weighing_a_reroll, require_settled
from .resting import BloodAriaResting, CarriedWanderer
from .sheet_numbers import numbers_of

SHEET_FIELDS = (
    *("side", "scores", "level", "edges", "gifted", "role", "style", "stars", "intensity"),
    *("feared", "armor_class", "hit_points", "has_initiative", "initiative", "has_grudge"),
    *("behavior", "protects", "guest", "countdown", "inflicts", "has_prose"),
)
REFILLS = {
    "feed": (BloodSource.FEEDING, "1 reputation"),
    "oath": (BloodSource.OATH, "a debt"),
    "cut": (BloodSource.CUTTING, "maximum composure"),
}
RUNGS = [word(rung) for rung in Rung]


def _arrive(ctx: Context, who: Character) -> None:
    """A boss's countdown starts with this beat."""
    if who.countdown and who.side == Side.FOES:
        who.last_beat = max(0, ctx.fight.round_number - 1)
        start_countdown(ctx.fight, who)


class BloodAriaReferee(
    BloodAriaRulings, BloodAriaResting, Referee[BloodAriaNames, Character, CarriedWanderer]
):
    open_rulings = {
        *("hp", "composure", "progress", "wound", "heal", "debts", "reputation", "blood"),
        *("condition", "aim", "order", "scene", "limit", "add", "remove", "other", "rest"),
        *("countdown", "frame"),
    }
    open_details = {"name"}  # `chances` would give a threshold away
    vocabulary = [*PRINTED_CONDITIONS, *RUNGS, *map(word, Stat), *Referee.vocabulary]
    bonus_ruling = "edge"
    fight_word = "scene"
    round_word = "beat"
    number_rulings = ("hp", "maxhp", "composure", "progress", "threshold", "countdown")
    highest_hp = MAX_COMPOSURE
    draft = staticmethod(drafting.draft)
    usual = staticmethod(usual_choice)

    def grant(self, word: str) -> str | None:
        return f"threshold {{}} {word}" if word in RUNGS else super().grant(word)

    def counted_faces(self, typed: str, roll: PendingRoll) -> list[int] | None:
        return [10] if typed == "0" else None  # as a d10 is marked

    def reminders(self, fight: Fight, names: BloodAriaNames) -> list[str]:
        if fight.winner == Winner.NONE or fight.blood >= fight.house.most_blood:
            return []
        left = [
            f"{verb} NAME ({price})"
            for verb, (source, price) in REFILLS.items()
            if not has_bit(fight.sources_used, source)
        ]
        return [f"To refill the blood first: {', '.join(left)}."] if left else []

    def question(self, fight: Fight, names: BloodAriaNames) -> str | None:
        name, price = names.of(fight.actor), f"1 of {fight.blood} blood"
        if fight.phase == Phase.REROLL:
            return f"As it is, {name} {held_outcome(fight)}. Reroll for {price}?"
        if fight.phase == Phase.FIGHT_ON:
            return f"{name} is reeling, and goes down without blood. Fight on for {price}?"
        return None

    def roll_for_players(self, roll: PendingRoll) -> PendingRoll:
        return roll | {"target": None, "text": dice_in_words(roll["bonus"])}

    def spent(self, start: Records, records: Records) -> dict[str, NDArray[Any]]:
        costs = {name: records["costs"][name] for name in fields_of(SceneCosts)}
        return {"composure": super().spent(start, records)["HP"]} | costs

    def hp_word(self, who: Character) -> str:
        return "composure" if who.side == Side.PARTY else "progress to go"

    def set_status(self, ctx: Context, who: Character, status: Status) -> None:
        if status == Status.ACTIVE:
            arrives = who.status == Status.WAITING
            super().set_status(ctx, who, status)
            if arrives:
                _arrive(ctx, who)
        else:
            leave(ctx.fight, who, status)

    def after_hp(self, ctx: Context, who: Character, raised: bool, is_damage: bool) -> None:
        if who.composure:
            who.reeling = False
            returns = not is_damage and who.status != Status.ACTIVE
            ctx.remark(returns, "whoever has left a scene stays out of it")
        if who.composure or who.side == Side.FOES:  # a wanderer stays up at no composure
            super().after_hp(ctx, who, raised, is_damage)

    def copy_fresh(self, ctx: Context, model: Character, who: Character, names: Any) -> None:
        for field in SHEET_FIELDS:
            setattr(who, field, getattr(model, field))
        derive_stats(ctx.fight.house, who)
        if who.side == Side.FOES:
            who.composure = who.max_composure = model.max_composure
        else:
            names.written = ctx.names.marks_of(who)

    def read_placement(self, ctx: Context, words: LineReader, who: Character) -> None:
        """`do_add` reads the side, since the other side takes another kind of sheet."""

    def do_add(self, ctx: Context, words: LineReader, keep: int = 0) -> None:
        sides = [one for one in words.left[1:][-2:] if one.casefold() in SIDES]
        for typed in sides:
            words.left.remove(typed)
        before = {id(one): one for one in ctx.names.combatants}
        super().do_add(ctx, words, keep)
        for slot in [at for at, one in enumerate(ctx.names.combatants) if id(one) not in before]:
            if sides and SIDES[sides[0].casefold()] != ctx.combatants[slot].side:
                self.do_side(ctx, LineReader(ctx.names.of(slot)))

    def numbers(self, ctx: Context, who: int) -> dict[str, SheetNumber]:
        return numbers_of(ctx, ctx.combatants[who])

    def changed_sides(self, ctx: Context, who: Character) -> None:
        fight = ctx.fight
        if is_weighing_a_reroll(ctx) and who.slot in (fight.actor, fight.held.target):
            require_settled(ctx)
        release(fight, who)
        who.pressed_by = who.met = 0
        who.guardian = who.target = NOBODY
        who.reeling = who.engaged = who.is_read = who.off_balance = who.off_balance_next = False
        for other in ctx.combatants:
            other.met &= ~bit(who.slot)
            other.target = NOBODY if other.target == who.slot else other.target
        ctx.names.put(who.slot, restate(fight, who, ctx.names.combatants[who.slot]))
        if who.status == Status.OUT:
            who.composure = 0
        if ctx.begun and not ctx.over and who.slot == fight.actor:
            pass_the_turn(ctx)

    def do_surrender(self, ctx: Context, words: LineReader) -> None:
        """A boss that gives up has lost its objective, which wins the scene."""
        super().do_surrender(ctx, words)
        for who, names in zip(ctx.combatants, ctx.names.combatants, strict=True):
            if names.surrendered and (who.side, who.role) == (Side.FOES, Role.BOSS):
                who.composure = 0

    def replaceable(self, foes: list[Character]) -> list[Character]:
        return [foe for foe in reversed(foes) if foe.status in (Status.OUT, Status.FLED)]

    def forget(self, ctx: Context, slot: int) -> None:
        for who in ctx.combatants:
            if who.target == slot:
                who.target = NOBODY
        for given in ctx.fight.event_conditions:
            given.subjects &= ~bit(slot)

    def enlist(self, ctx: Context, who: Character) -> None:
        enlist(ctx.fight, who.slot)
        line_up([*others_in_order(ctx, who), who])
        _arrive(ctx, who)
        super().enlist(ctx, who)

    def spend_turn(self, ctx: Context, text: str) -> None:
        fight = ctx.fight
        if ctx.over:
            raise InputError("the scene is over. `note` adds a line to the log.")
        require_settled(ctx)
        actor = fight.cast[fight.actor]
        release(fight, actor)
        actor.last_beat = fight.round_number
        fight.joined |= actor.side == Side.PARTY
        ctx.public.append(f"{ctx.names.of(fight.actor)} {sentence(text)}")


REFEREE = BloodAriaReferee(BloodAriaBuilder)
