"""The numbers on a beast's or a binder's sheet that `set` can change."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from functools import partial

from beastmind.formats.documents import Document
from beastmind.jit.records import blank, copy_record
from beastmind.rules.rulings.resting import keeping_damage
from beastmind.rules.rulings.sheet_numbers import SheetNumber
from beastmind.rules.sheets.schema import MAX_HP
from ..combat.arsenal import summarize_attacks
from ..combat.beasts import form_of, hp_by_stage, pair_of
from ..combat.effects import numbered_effects
from ..sheets.build import ArcanaBuilder
from ..sheets.phrases import MAX_AMOUNT, MAX_PER_HIT
from ..sheets.qualities import rolls_of
from ..sheets.schema import MAX_STAT, Talent
from ..state import (
    ATTACKS,
    BINDER,
    FIRST_HOME_MADE,
    FIRST_SPECIAL,
    MAX_ACTIONS,
    Attack,
    Beast,
    Effects,
    Form,
    HomeMadeItem,
)
from ..text.names import STATS, Bonus
from .combatants import ArcanaRulings, Context

MAX_RANK, MAX_USES = 10, 100
Named = Iterator[tuple[str, SheetNumber]]


def _forms(beast: Beast) -> list[Form]:
    return list(beast.forms[: beast.top_stage + 1])


def _in_every_form(beast: Beast, field: str, high: int, base: int = 0) -> SheetNumber:
    """The other forms change by as much. `base` is the sheet's number where the field is 0."""
    was = int(getattr(form_of(beast), field)) + base

    def write(value: int) -> None:
        for form in _forms(beast):
            setattr(form, field, max(0, min(high - base, int(getattr(form, field)) + value - was)))

    return SheetNumber(was, base, high, write)


def _stat(ctx: Context, beast: Beast, stat: str) -> SheetNumber:
    """HP follow Endurance and Uses follow Spirit, unless the sheet gives numbers of its own."""
    number, house = _in_every_form(beast, stat, MAX_STAT), ctx.fight.house

    def usual(stage: int, form: Form) -> tuple[int, int]:
        return int(hp_by_stage(house, stage, int(form.endurance))), max(1, int(form.spirit))

    def write(value: int) -> None:
        most, before = int(form_of(beast).max_hp), [usual(*one) for one in enumerate(_forms(beast))]
        number.write(value)
        if beast.lone_binder:
            return
        for stage, (form, (hp, uses)) in enumerate(zip(_forms(beast), before, strict=True)):
            if form.max_hp == hp:
                form.max_hp = min(MAX_HP, usual(stage, form)[0])
            if form.special_uses == uses:
                form.special_uses = usual(stage, form)[1]
        beast.hp = keeping_damage(beast.hp, most, int(form_of(beast).max_hp))

    return number._replace(write=write)


def _write_rank(holders: list[tuple[Form, Bonus]], rank: int) -> None:
    for form, bonus in holders:
        for roll in rolls_of(Talent.model_construct(name=bonus.name, applies_to=bonus.applies_to)):
            setattr(form.ranks, roll, int(getattr(form.ranks, roll)) + rank - bonus.rank)
    for _, bonus in holders:
        bonus.rank = rank


def _ranks(own: list[Bonus], everywhere: list[tuple[Form, Bonus]]) -> Named:
    for bonus in own:
        same = [(form, other) for form, other in everywhere if other.name == bonus.name]
        yield f"{bonus.name} rank", SheetNumber(bonus.rank, 0, MAX_RANK, partial(_write_rank, same))


def _amounts(ctx: Context, name: str, users: list[Attack] | list[HomeMadeItem]) -> Named:
    """Like effects share a record, so a change makes another."""
    number = int(users[0].effect)
    effects = numbered_effects(ctx.fight, number)

    def write(part: str, value: int) -> None:
        changed, builder = blank(Effects), ArcanaBuilder()
        copy_record(changed, effects)
        setattr(changed, part, value)
        builder.fight, builder.names = ctx.fight, ctx.names
        words = deepcopy(ctx.names.effects[number - FIRST_HOME_MADE])
        new = builder.effect_number(Document({}, subject=name), (), changed, words)
        for user in users:
            user.effect = new if user.effect == number else user.effect  # type: ignore[assignment]

    for part in ("damage", "heal", "shield") if number >= FIRST_HOME_MADE else ():
        if (amount := int(getattr(effects, part))) > 0:
            yield f"{name} {part}", SheetNumber(amount, 1, MAX_AMOUNT, partial(write, part))


def _write_each(records: list[Attack] | list[Form], field: str, value: int) -> None:
    for record in records:
        setattr(record, field, value)


def _attacks(ctx: Context, beast: Beast) -> Named:
    """A change is to the attack of that name in every form."""
    by_name: dict[str | None, list[Attack]] = {}
    for stage in dict.fromkeys([int(beast.stage), *range(beast.top_stage + 1)]):
        for which in range(FIRST_SPECIAL, ATTACKS):
            name = ctx.names.form(beast.slot, stage).attacks[which]
            by_name.setdefault(name, []).append(beast.forms[stage].attacks[which])
    for name in filter(None, ctx.names.form(beast.slot, beast.stage).attacks):
        write = partial(_write_each, by_name[name], "rank")
        yield f"{name} rank", SheetNumber(int(by_name[name][0].rank), 0, MAX_RANK, write)
        yield from _amounts(ctx, name, by_name[name])


def _of_binder(ctx: Context, beast: Beast) -> Named:
    form, names = beast.binder.form, ctx.names.beast(beast.slot)
    for stat in STATS:
        yield stat, SheetNumber(int(getattr(form, stat)), 0, MAX_STAT, partial(setattr, form, stat))
    yield from _ranks(names.talents, [(form, talent) for talent in names.talents])
    for name, item in zip(names.home_made_items, beast.binder.home_made_items, strict=False):
        yield from _amounts(ctx, name, [item])


def _of_beast(ctx: Context, beast: Beast) -> Named:
    names = ctx.names
    yield from ((stat, _stat(ctx, beast, stat)) for stat in STATS)
    yield "armor", _in_every_form(beast, "armor", MAX_PER_HIT)
    yield "regenerate", _in_every_form(beast, "regenerate", MAX_PER_HIT)
    yield "actions", _in_every_form(beast, "extra_actions", MAX_ACTIONS, 1)
    if beast.lone_binder:
        talents = names.beast(beast.slot).talents
        yield from _ranks(talents, [(form_of(beast), talent) for talent in talents])
        return
    yield "special uses", _in_every_form(beast, "special_uses", MAX_USES)
    qualities = [
        (form, quality)
        for stage, form in enumerate(_forms(beast))
        for quality in names.form(beast.slot, stage).ranks
    ]
    yield from _ranks(names.form(beast.slot, beast.stage).ranks, qualities)
    yield from _attacks(ctx, beast)


class NumberRulings(ArcanaRulings):
    number_rulings = ("hp", "maxhp", "stamina", "uses", "harm", "shield", "stage")

    def numbers(self, ctx: Context, who: int) -> dict[str, SheetNumber]:
        beast = pair_of(ctx.fight, who)

        def then_update(write: Callable[[int], object], value: int) -> None:
            write(value)
            for form in _forms(beast):
                summarize_attacks(ctx.fight, form)
            self.rearmed(ctx)

        named = (_of_binder if who >= BINDER else _of_beast)(ctx, beast)
        return {name: one._replace(write=partial(then_update, one.write)) for name, one in named}
