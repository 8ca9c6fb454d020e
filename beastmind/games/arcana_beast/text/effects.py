"""Effects, home-made conditions and triggers in words, for menus and sheets."""

from beastmind.formats.matching import word
from beastmind.jit.bitsets import set_bits
from ..combat.effects import amount_of, numbered_effects
from ..state import (
    CONDITIONS,
    FIRST_HOME_MADE,
    FIRST_ITEM_EFFECT,
    Beast,
    Effect,
    Fight,
    RollKind,
    Targets,
    TriggerRule,
)
from .names import ArcanaNames, trigger_in_words

FLAGS = {
    "drain": "drains",
    "cure": "cures",
    "push": "pushes",
    "pull": "pulls",
    "smoke": "Obscures",
    "refresh": "restores a Special Use",
}


def other_parts(names: ArcanaNames, fight: Fight, number: int, usual: int) -> list[str]:
    """What effects do, apart from conditions, damage and Overcharge."""
    effects = numbered_effects(fight, number)
    parts = [f"heals {amount_of(effects.heal, usual)}"] * bool(effects.heal)
    parts += [f"shield {amount_of(effects.shield, usual)}"] * bool(effects.shield)
    parts += [words for flag, words in FLAGS.items() if getattr(effects, flag)]
    if number >= FIRST_HOME_MADE:
        written = names.effects[number - FIRST_HOME_MADE]
        parts += [f"summons {name}" for name in written.summons]
        parts += [f'"{text}"' for text in written.prose]
    return parts


def all_parts(names: ArcanaNames, fight: Fight, number: int, usual: int) -> list[str]:
    if number < FIRST_ITEM_EFFECT:
        return [word(Effect(number))] * int(number != Effect.NONE)
    effects = numbered_effects(fight, number)
    parts = [f"{effects.damage} damage"] * bool(effects.damage)
    parts += [names.condition(one) for one in set_bits(effects.conditions)]
    parts += ["overcharge"] * bool(effects.overcharge)
    return parts + other_parts(names, fight, number, usual)


def as_on_a_sheet(names: ArcanaNames, fight: Fight, number: int, usual: int) -> list[str]:
    effects = numbered_effects(fight, number)
    targets = Targets(effects.targets)
    is_usual = effects.only_prose or targets in (Targets.ENEMY, Targets.ANOTHER_BEAST)
    return all_parts(names, fight, number, usual) + [f"targets {word(targets)}"] * (not is_usual)


def condition_in_words(names: ArcanaNames, fight: Fight, condition: int) -> str:
    """A home-made condition's rule, such as "Burning: 2 damage a turn; lasts 3 turns"."""
    rule = fight.conditions[condition - CONDITIONS]
    parts = [f"{rule.damage} damage a turn"] * bool(rule.damage)
    parts += [f"heals {rule.heal} a turn"] * bool(rule.heal)
    changes: dict[str, list[str]] = {}
    for kind in RollKind:
        if boosts := rule.boosts[kind]:
            changes.setdefault("Boost" if boosts > 0 else "Setback", []).append(word(kind))
        if dice := rule.dice[kind]:
            changes.setdefault(f"{dice:+} {'die' if abs(dice) == 1 else 'dice'}", []).append(
                word(kind)
            )
    for change, kinds in changes.items():
        parts.append(
            f"{change} on {'all rolls' if len(kinds) == len(RollKind) else ', '.join(kinds)}"
        )
    parts += ["no move"] * (condition in set_bits(fight.no_move))
    parts += ["no Action"] * (condition in set_bits(fight.no_action))
    parts.append(f"lasts {rule.turns} turn{'s' * int(rule.turns != 1)}")
    parts += ["once a fight"] * bool(rule.once)
    return f"{names.condition(condition)}: {'; '.join(parts)}"


def _trigger(fight: Fight, rule: TriggerRule, prose: str | None) -> str:
    stands_in = rule.prose and not fight.refereed and trigger_in_words(rule) != "gm"
    if rule.prose and not stands_in:
        return f"{prose} (the GM calls it with `trigger`)" if prose else "gm"
    return trigger_in_words(rule)


def zero_power_trigger(names: ArcanaNames, fight: Fight, beast: Beast) -> str:
    prose = names.form(beast.slot, beast.stage).trigger
    return _trigger(fight, beast.forms[beast.stage].zero_power, prose)


def top_trigger(names: ArcanaNames, fight: Fight, beast: Beast) -> str:
    return _trigger(fight, beast.top_trigger, names.beast(beast.slot).trigger)
