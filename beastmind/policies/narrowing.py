"""Narrowing a set of choices. Sets of verbs and of targets have one bit for each member."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, inlined
from beastmind.rules.core import ActionBitset
from beastmind.rules.slots import first_of

NO_CHOICE = -1


@inlined
def targets_of(choices: ActionBitset, verbs: int) -> int:
    """Everyone whom one of these aimed verbs can target."""
    targets = 0
    for verb in set_bits(verbs):
        targets |= choices.targets[verb]
    return targets


@inlined
def narrow(choices: ActionBitset, verbs: int, targets: int) -> None:
    """Let these aimed verbs target only `targets`."""
    for verb in set_bits(verbs):
        choices.targets[verb] &= targets


@inlined
def keep_only(choices: ActionBitset, plain: int, aimed: int) -> None:
    """Remove every choice but these plain verbs and these aimed verbs."""
    choices.plain &= plain
    for verb in range(choices.aimed_verbs):
        choices.targets[verb] *= has_bit(aimed, verb)


@compiled
def allow(choices: ActionBitset, action: int) -> None:
    if action < choices.plain_verbs:
        choices.plain |= bit(action)
    else:
        target, verb = divmod(action - choices.plain_verbs, choices.aimed_verbs)
        choices.targets[verb] |= bit(target)


@compiled
def aimed_action(choices: ActionBitset, verb: int, target: int) -> int:
    return choices.plain_verbs + target * choices.aimed_verbs + verb


@compiled
def first_aimed(choices: ActionBitset, verbs: int, targets: int) -> int:
    """The first choice that aims one of these verbs at one of these targets, or NO_CHOICE."""
    for verb in set_bits(verbs):
        if choices.targets[verb] & targets:
            return aimed_action(choices, verb, first_of(choices.targets[verb] & targets))
    return NO_CHOICE
