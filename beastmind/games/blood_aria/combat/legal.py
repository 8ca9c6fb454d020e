"""The legal choices."""

from beastmind.jit.bitsets import bit, has_bit, set_bits
from beastmind.jit.decorators import compiled, implements
from beastmind.rules import core
from beastmind.rules.core import ActionBitset, Winner
from beastmind.rules.teams import allies_of, enemies_of
from ..state import (
    AIMED_VERBS,
    FIGHT,
    MAX_STARS,
    PLAIN_VERBS,
    Aimed,
    Character,
    Fight,
    Phase,
    Plain,
)
from .cast import blood_for
from .conditions import cannot_move
from .night_roll import feels_wounds


@compiled
def aimed(verb: int, target: int) -> int:
    return PLAIN_VERBS + target * AIMED_VERBS + verb


@compiled
def can_be_fought(creature: Character) -> bool:
    """A five-star creature cannot be Struck or Invoked against."""
    return creature.stars < MAX_STARS


@compiled
def can_invoke(fight: Fight, wanderer: Character) -> bool:
    return wanderer.gifted and blood_for(fight, wanderer) > 0


@compiled
def is_ward(fight: Fight, who: Character) -> bool:
    """A ward cannot Withdraw: if it could simply slip away, there would be nothing to protect."""
    return has_bit(fight.objective.protect, who.slot)


@compiled
def offer_intents(fight: Fight, wanderer: Character, choices: ActionBitset) -> None:
    foes = fought = enemies_of(fight, wanderer)
    for slot in set_bits(foes):
        if not can_be_fought(fight.cast[slot]):
            fought &= ~bit(slot)
    targets = choices.targets
    targets[Aimed.STRIKE] = fought
    targets[Aimed.INVOKE] = fought if can_invoke(fight, wanderer) else 0
    targets[Aimed.PARLEY] = targets[Aimed.MANEUVER] = targets[Aimed.READ] = foes
    targets[Aimed.GUARD] = targets[Aimed.AID] = allies_of(fight, wanderer)
    choices.plain = bit(Plain.WITHDRAW) | bit(Plain.YIELD)
    if cannot_move(fight, wanderer):
        targets[Aimed.MANEUVER] = 0
    if cannot_move(fight, wanderer) or is_ward(fight, wanderer):
        choices.plain = bit(Plain.YIELD)
    if blood_for(fight, wanderer) > 0 and feels_wounds(wanderer):
        choices.plain |= bit(Plain.IGNORE_WOUND)
    if not (fight.joined or fight.cornered):
        choices.plain |= bit(Plain.DECLINE)


@implements(core.legal, FIGHT)
def legal(fight: Fight, choices: ActionBitset) -> None:
    core.clear(choices)
    if fight.winner != Winner.NONE:
        return
    actor = fight.cast[fight.actor]
    if fight.phase == Phase.PRESS:
        choices.plain = 0 if cannot_move(fight, actor) else bit(Plain.FLEE)
        choices.targets[Aimed.PRESS] = enemies_of(fight, actor)
    elif fight.phase == Phase.INTENT:
        offer_intents(fight, actor, choices)
    else:
        paid = Plain.REROLL if fight.phase == Phase.REROLL else Plain.FIGHT_ON
        choices.plain = bit(Plain.SKIP) | bit(paid)


@implements(core.restrict, FIGHT)
def restrict(fight: Fight, choices: ActionBitset) -> None:
    """Agents never decline a scene. That is for people to decide."""
    choices.plain &= ~bit(Plain.DECLINE)
