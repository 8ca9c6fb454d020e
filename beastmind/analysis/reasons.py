"""Why an agent takes a choice, in one sentence that the combatant might say.

Each clause is a fact of the fight as it stands. For a target, the facts are those in which it
differs from the others that the agent could have picked.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice, takewhile
from typing import Any

import numpy as np

from beastmind.agents.levels import Level
from beastmind.jit.bitsets import bit_count, has_bit, set_bits
from beastmind.policies.archetypes import wants_to_flee
from beastmind.policies.objectives import key_targets
from beastmind.policies.questions import latest_target
from beastmind.policies.race import race_in
from beastmind.policies.scripts import Policy
from beastmind.rules.core import Behavior, Status, max_hp
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.teams import effective_hp, enemies_of, leader_of, pack_of
from beastmind.rules.text.menus import Choice, percent

LEAVING = ("retreat", "flee", "withdraw")  # kinds of choice
CLEAR_LEAD = 1.1  # a figure is worth naming if it is this many times the next best
LIKELY = 0.25


def is_leaving(choice: Choice) -> bool:
    return choice.kind in LEAVING or choice.text.endswith(LEAVING)


def _why_it_leaves(fight: LiveFight) -> str:
    record = fight.record
    actor = record.combatants[record.actor]
    behavior, is_hurt = Behavior(actor.behavior), 2 * actor.hp < max_hp(record, actor)
    if behavior == Behavior.NONE or not wants_to_flee(record, actor, behavior, False):
        return "I am giving up the fight"
    if behavior == Behavior.PACK:
        leader = record.combatants[leader_of(record, pack_of(record, actor, False))]
        fate = "has fled" if leader.status == Status.FLED else "is down"
        if leader.status != Status.ACTIVE:
            return f"our leader, {fight.narrator.name(leader.slot)}, {fate}"
        return "I am cut off from the pack"
    if behavior == Behavior.DEFENSIVE:
        return f"{fight.narrator.name(actor.protects)} is safely away"
    if behavior == Behavior.AGGRESSIVE:
        return "I am nearly finished"
    return "I am badly hurt" if is_hurt else "my nerve has broken"


def _is_attack(choice: Choice) -> bool:
    return "hit" in (choice.odds or {})


def _odds(choice: Choice, name: str) -> float:
    return (choice.odds or {}).get(name, 0.0)


def _slot(fight: LiveFight, choice: Choice) -> int:
    layout = fight.rules.layout
    return (choice.id - layout.plain_verbs) // layout.aimed_verbs


def _by_archetype(fight: LiveFight, slot: int, on_instinct: bool) -> Iterator[str]:
    record: Any = fight.record
    actor = record.combatants[record.actor]
    hurt_by = [actor.damage_from[one] for one in set_bits(enemies_of(record, actor))]
    is_angry = on_instinct or actor.behavior == Behavior.AGGRESSIVE
    if is_angry and actor.damage_from[slot] == max(hurt_by) > 0:
        yield "has hurt me the most"
    elif actor.behavior == Behavior.PACK:
        yield "is the pack's prey"
    elif actor.behavior == Behavior.DEFENSIVE:
        yield "has come too near"


def _about_the_target(
    fight: LiveFight, choice: Choice, rivals: list[Choice], on_instinct: bool
) -> Iterator[str]:
    """Predicates, the weightiest first. `rivals` are the legal attacks on anyone else."""
    record, slot = fight.record, _slot(fight, choice)
    contenders, others = race_in(fight.fights).contenders, {_slot(fight, one) for one in rivals}

    def leads_in(measure: Callable[[int], float], lead: float = CLEAR_LEAD) -> bool:
        return all(measure(slot) > lead * measure(other) for other in others)

    def has_best(name: str) -> bool:
        return all(_odds(choice, name) > CLEAR_LEAD * _odds(one, name) for one in rivals)

    if has_bit(key_targets(record, record.combatants[record.actor]), slot):
        yield "is the one that this fight turns on"
    yield from _by_archetype(fight, slot, on_instinct)
    if _odds(choice, "knockout") > 0.999 * _odds(choice, "hit") > 0:
        yield "falls to one more hit"
    elif _odds(choice, "knockout") >= LIKELY:
        yield f"falls to this {percent(_odds(choice, 'knockout'))} of the time"
    yield from fight.narrator.openings(fight.fights, choice)
    if leads_in(lambda one: float(contenders[one].share)):
        yield "is the most dangerous of those in reach"
    if leads_in(lambda one: 1 / max(1, effective_hp(record, record.combatants[one])), 1):
        yield "is the nearest to falling"
    if has_best("hit"):
        yield "is the easiest to hit"
    elif has_best("damage"):
        yield "takes the most harm from me"
    if leads_in(lambda one: -float(contenders[one].wait), 1):
        yield "acts before the rest of them"
    if slot == latest_target(record, record.side):
        yield "is the one that we attacked last"


def _about_the_attack(fight: LiveFight, choice: Choice, rivals: list[Choice]) -> str:
    """`rivals` are the other legal attacks on the same target."""
    hit, knockout = _odds(choice, "hit"), _odds(choice, "knockout")
    if knockout > 0.999 * hit > 0:
        return f"{choice.target} falls to one more hit, and this lands {percent(hit)} of the time"
    if knockout >= LIKELY and all(knockout >= _odds(one, "knockout") for one in rivals):
        return f"this is my best chance to finish {choice.target}, at {percent(knockout)}"
    if own := fight.narrator.reason(fight.fights, choice):
        return own
    if rivals and all(choice.damage >= one.damage for one in rivals):
        return f"nothing else of mine does as much to {choice.target}"
    return f"this attack on {choice.target} lands {percent(hit)} of the time"


def _clause(fight: LiveFight, policy: Policy | None, choice: Choice) -> str:
    if is_leaving(choice):
        return _why_it_leaves(fight)
    if not _is_attack(choice):
        return fight.narrator.reason(fight.fights, choice) or "nothing else that I can do is better"
    legal = fight.fights.legal()[0]
    attacks = [one for one in fight.describe(np.flatnonzero(legal).tolist()) if _is_attack(one)]
    elsewhere = [one for one in attacks if _slot(fight, one) != _slot(fight, choice)]
    on_instinct = isinstance(policy, Level) and policy.lapses(fight.fights)[0] == choice.id
    is_aimed_at_it = choice.target == fight.narrator.name(_slot(fight, choice))  # not its binder
    facts = _about_the_target(fight, choice, elsewhere, on_instinct)
    if elsewhere and is_aimed_at_it and (weightiest := list(islice(facts, 2))):
        return f"{choice.target} {', and '.join(weightiest)}"
    enemies = bit_count(enemies_of(fight.record, fight.record.combatants[fight.record.actor]))
    if not elsewhere and enemies > 1 and _odds(choice, "knockout") < LIKELY:
        return f"{choice.target} is the only one of them that I can attack from here"
    alike = [one for one in attacks if one.target == choice.target and one.id != choice.id]
    return _about_the_attack(fight, choice, alike)


def reason_for(fight: LiveFight, policy: Policy | None, choice: Choice) -> str:
    """`choice` is the one that the policy takes now."""
    clause = _clause(fight, policy, choice)
    return f"{clause[0].upper()}{clause[1:]}."


def reason_for_turn(fight: LiveFight, line: Sequence[int], policy: Policy | None = None) -> str:
    """For a whole turn: that of its first attack, or else of the last thing that it does."""
    trial, steps = fight.fork(), list[tuple[LiveFight, Choice]]()
    for action in takewhile(lambda one: trial.is_deciding(fight.turn) and trial.allows(one), line):
        steps.append((trial.as_at(-1), choice := trial.describe([action])[0]))
        if _is_attack(choice):
            break
        trial.act(action)
    then, choice = next((one for one in reversed(steps) if one[1].kind != "skip"), steps[0])
    return reason_for(then, policy, choice)


def with_reason(fight: LiveFight, policy: Policy) -> Choice:
    """The policy's choice, with its `why`."""
    choice = fight.suggest(policy)
    return replace(choice, why=reason_for(fight, policy, choice))
