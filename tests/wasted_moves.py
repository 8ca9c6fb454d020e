"""Counts wasted moves by watching what each choice does. It shares no code with the levels' filter.

`benchmarks/wasted_moves.py` uses this too.
"""

from collections import Counter, defaultdict
from math import dist
from typing import NamedTuple

import numpy as np

from beastmind.agents.arena import Arena
from beastmind.agents.matches import table_suite
from beastmind.games.arcana_beast.state import Condition, Phase
from beastmind.rules.core import START, Behavior, FightKind, Goal, Side, Status
from beastmind.rules.fights import Fights, new_tray, streams


class Step(NamedTuple):
    before: np.record
    verb: str  # such as "attack.special_0"
    target: int | None
    after: np.record
    legal: set  # of verbs with their targets

    def actor(self, when):
        return when.combatants[self.before.actor]

    def enemies(self):
        own = self.actor(self.before).side
        cast = self.before.combatants[: self.before.count]
        return [one for one in cast if one.side != own and one.status == Status.ACTIVE]


def is_attack(step):
    return step.verb.startswith(("attack", "strike", "shoot", "other_weapon"))


def _wasted_item(step):
    beast = step.actor(step.before)
    harmful = beast.conditions >> 1 & (1 << 17) - 1
    return {
        "use_item.heal": beast.hp == beast.forms[beast.stage].max_hp,
        "use_item.cure": not harmful,
        "use_item.refresh": not beast.uses_spent,
        "use_item.smoke": beast.obscured or step.before.zones[beast.zone] & 4,
    }.get(step.verb, False)


def _has_a_better_twin(step):
    """A Special whose printed condition cannot land, beside one just like it whose can."""
    beast, target = step.actor(step.before), step.before.beasts[step.target]
    attacks, which = beast.forms[beast.stage].attacks, 2 + int(step.verb[-1])
    once = sum(1 << one for one in range(Condition.VULNERABLE, Condition.WEAKENED + 1))
    resisted = int(target.immune) | int(target.suffered) & once

    def lands(attack):
        return (
            0 < attack.effect < 10 and attack.effect != 6 and not resisted >> int(attack.effect) & 1
        )

    own = attacks[which]
    is_futile = 0 < own.effect < 10 and own.effect != 6 and not lands(own) and not target.guards
    alike = (one for one in attacks[2:6] if (one.range, one.element) == (own.range, own.element))
    return is_futile and any(one.rank >= own.rank and lands(one) for one in alike)


def arcana_beast(turn, last):
    first, verbs = turn[0], [step.verb.split(".")[0] for step in turn]
    beast, has_a_goal = first.actor(first.before), first.before.objective.goal != Goal.NONE
    has_a_goal |= first.before.objective.protect != 0
    attacks = any(map(is_attack, turn))
    is_cut_short = turn[-1].after.winner or turn[-1].actor(turn[-1].after).status != Status.ACTIVE
    stumbled = any(step.before.zones[step.actor(step.before).zone] & 8 for step in turn)
    is_tested = {"reposition", "charge"} & {*verbs} and (first.before.zones & 8).any()
    rolls = attacks or "retreat" in verbs or is_tested
    is_commanded = "direct" in verbs or any(step.before.turn.insight for step in turn)
    if is_commanded and not (rolls or is_cut_short):
        yield "a Command for a roll that never comes"
    if {"pass", "call_back_devolve"} & {*verbs}:
        yield "a turn given away"
    if {"retreat", "call_back_retreat"} & {*verbs} and not beast.behavior:
        yield "a Retreat from an open fight"
    took = False
    for at, step in enumerate(turn):
        before, after = step.actor(step.before), step.actor(step.after)
        if _wasted_item(step):
            yield "an item that changes nothing"
        if step.verb.startswith("attack.special") and _has_a_better_twin(step):
            yield "a Special whose condition cannot land"
        if took and before.huddle != after.huddle and step.before.phase == Phase.MOVE:
            yield "walks off a position that it just took"
        flanks = step.verb == "flank" and before.huddle != after.huddle  # the ground may stop it
        took |= flanks or step.verb in ("take_high_ground", "take_cover")
        to_an_ally = step.verb == "join" and step.before.beasts[step.target].side == beast.side
        helps = {"guard", "assist", "healing_touch"} & {*verbs[at:]}
        if to_an_ally and not (helps or stumbled or beast.behavior == Behavior.DEFENSIVE):
            yield "a free move to an ally, for nothing"
    moves = sum(verb in ("step_away", "fly", "join", "reposition", "charge") for verb in verbs)
    could_attack = any(verb.startswith("attack.") for step in turn for verb, _ in step.legal)
    if moves > 1 and could_attack and not (attacks or has_a_goal or beast.behavior):
        yield "moves twice, with an enemy in reach"
    if last and not attacks and not any(map(is_attack, last)) and not has_a_goal:
        start, middle = last[0].actor(last[0].before).zone, beast.zone
        end = turn[-1].actor(turn[-1].after).zone
        unmoved = [one.zone for one in last[0].enemies()] == [one.zone for one in first.enemies()]
        if start == end != middle and unmoved:
            yield "goes to the next zone and back"


def _spot(fighter):
    return fighter.x, fighter.y


def arkanthia(turn, last):
    first = turn[0]
    fighter, end = first.actor(first.before), first.actor(turn[-1].after)
    moves = first.verb.startswith(("step", "run", "stalk"))
    if moves and dist(_spot(fighter), _spot(first.actor(first.after))) < 1:
        yield "a move that goes nowhere"
    if first.verb == "flee" and not fighter.behavior:
        yield "a Retreat from an open fight"
    strikes_it = turn[-1].verb == "strike" and turn[-1].target == first.target
    if moves and strikes_it and first.verb != "stalk" and ("strike", first.target) in first.legal:
        yield "a move that the strike would have made"
    final = turn[-1]
    if final.verb == "pass":
        here = _spot(final.actor(final.before))
        beside = {one.slot for one in final.enemies() if dist(here, _spot(one)) <= 100}
        if any(("strike", slot) in final.legal for slot in beside):
            yield "passes beside an enemy"
    if moves and final.verb == "strike" and dist(_spot(fighter), _spot(end)) < 10:
        yield "steps away, and back in to strike"
    acts = any(is_attack(one) or one.verb == "tend" for one in (*turn, *(last or ())))
    only_moves = moves and last and not acts
    if only_moves and "place" not in first.verb:
        start = _spot(last[0].actor(last[0].before))
        if dist(start, _spot(fighter)) > 100 and dist(start, _spot(end)) < 50:
            yield "goes straight back"
    has_arrows = any(one.kind >= 3 and one.ammo for one in fighter.weapons[: fighter.weapon_count])
    punches = fighter.behavior == Behavior.SKITTISH and has_arrows and final.verb == "strike"
    if punches and all(dist(_spot(fighter), _spot(one)) > 200 for one in first.enemies()):
        yield "a Skittish archer walks in to punch"


def blood_aria(turn, last):
    for step in turn:
        fight, who = step.before, step.actor(step.before)
        target = None if step.target is None else fight.cast[step.target]
        is_last = fight.round_number >= (fight.deadline or fight.house.beat_limit)
        if who.inflicts.any():
            continue
        if step.verb == "read" and target.is_read:
            yield "a Read of one who is read"
        if step.verb == "maneuver" and (target.off_balance_next or is_last):
            yield "a Maneuver that comes to nothing"
        if step.verb == "aid" and (
            target.aided or (is_last and target.last_beat >= fight.round_number)
        ):
            yield "an Aid that comes to nothing"
        if step.verb == "guard" and target.guardian not in (-1, who.slot):
            yield "a second Guard"
        if step.verb in ("yield", "withdraw", "flee") and not who.behavior:
            yield "a Retreat from an open fight"


WATCHERS = {"arcana-beast": arcana_beast, "arkanthia": arkanthia, "blood-aria": blood_aria}


def table_fights(rules, count, seed, behaviors=None):
    """Begun. By default, the foes of every second fight have the behaviours in turn."""
    arena = Arena(*table_suite(rules, [FightKind.ANY])[0], count)
    arena.table.renew(np.arange(count), streams(seed, count, 9))
    fights = Fights(rules, arena.starts, np.arange(count))
    behaviors = behaviors or [0, 1, 0, 2, 0, 3, 0, 4, 0, 5]
    for number, fight in enumerate(fights.records):
        cast = fight.combatants[: fight.count]
        cast["behavior"] = behaviors[number % len(behaviors)] * (cast["side"] == Side.FOES)
        fight.capped, fight.policy_seed = True, number
    fights.step(START, tray := new_tray(seed))
    return fights, tray


def turns_of(agent, fights, tray):
    """Yield each turn as its steps, with the same combatant's turn before it."""
    names = [name.partition("@") for name in fights.layout.action_names(24)]
    names = [(verb, int(slot) if slot else None) for verb, _, slot in names]
    turns, last = defaultdict(list), {}
    while len(fights := fights[~fights.over]):
        before, masks, actions = fights.copy(), fights.legal(), agent.choose(fights.read_only())
        fights.step(actions, tray)
        for row, (old, new) in enumerate(zip(before.records, fights.copy().records, strict=True)):
            key, legal = (fights.index[row], old.actor), np.flatnonzero(masks[row])
            turns[key].append(Step(old, *names[actions[row]], new, {names[one] for one in legal}))
            if (
                new.winner
                or new.turns != old.turns
                or (new.actor != old.actor and turns[key][-1].verb in ("intercept", "skip"))
            ):
                yield turns[key], last.get(key)
                last[key] = turns.pop(key)
            elif new.actor != old.actor:  # an attack on a binder, who may be saved by an Intercept
                turns.pop(key)


def count_wasted(agent, rules, count, seed):
    """The number of turns, and the wasted moves by kind."""
    turns, wasted = 0, Counter()
    for turn, last in turns_of(agent, *table_fights(rules, count, seed)):
        turns += 1
        wasted.update(WATCHERS[rules.name](turn, last))
    return turns, wasted


def share_of_signatures(agent, rules, behavior, count, seed):
    """The share of the foes' turns in which a Pack Flanks, or a Tactical foe takes a position."""
    known_for = ("flank",) if behavior == Behavior.PACK else ("take_high_ground", "take_cover")
    turns = [
        any(step.verb in known_for for step in turn)
        for turn, _ in turns_of(agent, *table_fights(rules, count, seed, [behavior]))
        if turn[0].before.side == Side.FOES
    ]
    return sum(turns) / len(turns)
