"""Rulings on a beast's conditions, printed or home-made, and on its triggers."""

from collections.abc import Iterator
from typing import NamedTuple

from beastmind.errors import InputError
from beastmind.formats.matching import by_word
from beastmind.formats.typed import LineReader
from beastmind.jit.bitsets import bit, has_bit
from beastmind.rules.core import Status
from beastmind.rules.sheets.conditions import MAX_TURNS
from ..combat.beasts import form_of
from ..combat.conditions import gain_condition, gain_home_made_condition, remove_conditions, resists
from ..state import CONDITIONS, ZERO_POWER, Beast, Condition, Fight, Phase, Trigger, TriggerRule
from ..text.names import ArcanaNames
from .combatants import ArcanaRulings, Context


class ProseTrigger(NamedTuple):
    opens: str  # the name of the Zero Power or of the top Stage
    when: str
    rule: TriggerRule
    stage: int | None  # of the form that has the Zero Power. None for the evolution


def _prose_triggers(names: ArcanaNames, beast: Beast) -> Iterator[ProseTrigger]:
    for stage in range(beast.top_stage + 1):
        if when := (form := names.form(beast.slot, stage)).trigger:
            rule = beast.forms[stage].zero_power
            yield ProseTrigger(str(form.attacks[ZERO_POWER]), when, rule, stage)
    if when := names.beast(beast.slot).trigger:
        yield ProseTrigger(
            names.form(beast.slot, beast.top_stage).name, when, beast.top_trigger, None
        )


def triggers_to_call(fight: Fight, names: ArcanaNames) -> Iterator[str]:
    """A reminder of each trigger that only the GM can make hold."""
    for beast in fight.beasts[: fight.count]:
        for opens, when, rule, stage in _prose_triggers(names, beast):
            is_used = beast.top_stage_left if stage is None else beast.zero_power_spent
            is_next = beast.stage < beast.top_stage if stage is None else stage == beast.stage
            waits = rule.prose and is_next and not (is_used or beast.triggered)
            if waits and beast.status == Status.ACTIVE:
                name = names.of(beast.slot)
                yield f'{name}\'s {opens} waits for "{when}". Then type: trigger {name} {opens}'


def _known(names: ArcanaNames) -> dict[str, int]:
    own = {name: CONDITIONS + at for at, name in enumerate(names.conditions) if name}
    return {**by_word(Condition), **own}


def _read_turns(words: LineReader, usual: int) -> int:
    """Read `2` or `for 2 turns`, if the line goes on."""
    words.takes("for")
    turns = words.number(usual, 1, MAX_TURNS) if words else usual
    any(map(words.takes, ("turn", "turns", "round", "rounds")))
    return turns


def _lift(ctx: Context, beast: Beast, conditions: int) -> None:
    beast.surging &= not has_bit(conditions, Condition.BOOSTED)
    remove_conditions(ctx.tray, beast, conditions)


class ConditionRulings(ArcanaRulings):
    def do_condition(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words, 1)
        lifted, known = words.negated(), _known(ctx.names)
        if self.free_condition(ctx, beast, words, lifted, known):
            return
        which = words.one_of(known, "condition")
        title = ctx.names.condition(which)
        if lifted:
            ctx.said += [] if has_bit(beast.conditions, which) else [f"{name} is not {title}."]
            _lift(ctx, beast, bit(which))
            return
        if which == Condition.POISONED:
            poisoner = ctx.fight.beasts[ctx.fight.actor]
            beast.poison = words.number(0, 0, 100) if words else max(1, form_of(poisoner).brawn)
            beast.poisoned_by = bit(int(poisoner.slot)) if poisoner.side != beast.side else 0
            ctx.said.append(f"The Poison deals {beast.poison} a turn.")
        ctx.remark(has_bit(resists(beast), which), f"{name} cannot be {title} now")
        if which < CONDITIONS:
            if _read_turns(words, 1) > 1:
                ctx.said.append(
                    f"  ({title} lasts only until its next turn ends. Give it again then.)"
                )
            gain_condition(ctx.tray, beast, which)
            return
        gain_home_made_condition(ctx.fight, ctx.tray, beast, which)
        usual = int(ctx.fight.conditions[which - CONDITIONS].turns)
        beast.turns_left[which - CONDITIONS] += _read_turns(words, usual) - usual

    def do_cure(self, ctx: Context, words: LineReader) -> None:
        beast, name = ctx.named(words)
        known, is_all = _known(ctx.names), not words
        if self.lift_free_conditions(ctx, beast, words, known) and not is_all:
            return
        ended = -1 if is_all else bit(words.one_of(known, "condition"))
        ctx.said.append(f"{name} is cured.")
        remove_conditions(ctx.tray, beast, ended)

    def do_trigger(self, ctx: Context, words: LineReader) -> None:
        """By the name of a Zero Power or a form, only that one's trigger, which must be prose."""
        beast, name = ctx.named(words)
        holds = not (words and words.left[-1].casefold() == "off" and words.left.pop())
        in_prose = list(_prose_triggers(ctx.names, beast))
        power = evolution = holds
        if words and in_prose:
            opens = words.one_of({one.opens: one.opens for one in in_prose}, "trigger in prose")
            called = [one for one in in_prose if one.opens == opens]
            power &= any(one.stage is not None for one in called)
            evolution &= any(one.stage is None for one in called)
            ctx.said.append(f"{name}'s trigger for {opens} {'holds' if holds else 'waits'}.")
        elif words:
            raise InputError(f"{name} has no trigger in prose. `trigger {name}` makes all hold.")
        else:
            beast.triggered, called = holds, [] if holds else in_prose
            ctx.said.append(f"{name}'s triggers {'hold' if holds else 'follow its sheet'}.")
        for one in called:
            one.rule.trigger, one.rule.prose = Trigger.ALWAYS if holds else Trigger.GM, not holds
        if power:
            ctx.remark(beast.zero_power_spent, "its Zero Power is spent")
            beast.zero_power_spent = False
            self.rearmed(ctx)
        if evolution:
            ctx.remark(beast.top_stage_left, "it cannot regain its top Stage")
            beast.top_stage_left, fight = False, ctx.fight
            if fight.turn.beast == beast.slot and fight.phase == Phase.ACTION:
                fight.phase = Phase.EVOLVE  # so that it can still evolve this turn
