"""The game's own invariants, which hold after every step unless a GM has made a ruling."""

from beastmind.jit.bitsets import has_bit
from beastmind.jit.decorators import compiled, implements
from beastmind.rules.core import Side, Status, Winner
from beastmind.rules.invariants import check_step
from beastmind.rules.slots import NOBODY
from .state import FIGHT, MAX_STARS, Aimed, Character, Fight, Phase, Role


@compiled
def _check_wanderer(fight: Fight, who: Character, was: Character) -> None:
    assert who.wound_count >= was.wound_count, "wounds stay"
    if who.wound_count > was.wound_count:
        assert who.composure == 0 or fight.called_off, "composure goes before a wound"
    assert who.reeling >= was.reeling, "reeling lasts the scene"
    assert not who.reeling or (who.composure == 0 and who.wound_count > 0), "reeling is a wound"
    assert not who.pressed_by & ~fight.teams[Side.FOES].active, "only creatures in the scene press"
    assert who.status == Status.ACTIVE or not who.pressed_by, "no one presses the departed"
    if who.guardian != NOBODY:
        in_scene = has_bit(fight.teams[Side.PARTY].active, who.guardian)
        assert in_scene and who.guardian != who.slot, "a guardian is an ally in the scene"


@compiled
def _check_creature(fight: Fight, who: Character, was: Character) -> None:
    assert (who.composure == 0) == (who.status == Status.OUT), "enough progress beats it"
    progress = was.composure - who.composure
    if progress:
        assert progress <= fight.house.decisive_progress, "progress comes a roll at a time"
        assert fight.held.target == who.slot, "progress is against the one rolled against"
        assert who.stars < MAX_STARS or fight.held.intent == Aimed.PARLEY, "five stars is no fight"


@compiled
def _check_turn(fight: Fight, before: Fight, who: Character, was: Character) -> None:
    """Everyone has one turn a beat, except a creature that the party met first in beat 1."""
    if who.last_beat != was.last_beat:
        assert who.slot == before.actor, "only the actor spends a turn"
        assert was.last_beat < who.last_beat == before.round_number, "no one has two in a beat"
    if who.status == Status.ACTIVE:
        met_first = fight.round_number == 2 and who.met != 0
        assert who.last_beat >= fight.round_number - 1 or met_first, "no one is skipped"


@compiled
def _check_actor(fight: Fight) -> None:
    actor = fight.cast[fight.actor]
    assert (fight.phase == Phase.PRESS) == (actor.side == Side.FOES), "creatures press"
    had_turn = actor.last_beat == fight.round_number
    assert had_turn == (fight.phase == Phase.REROLL), "after its intent, only a reroll is left"
    if fight.phase == Phase.REROLL or fight.phase == Phase.FIGHT_ON:
        assert fight.blood > 0, "blood is offered only if there is some"


@implements(check_step, FIGHT)
def check(fight: Fight, before: Fight) -> None:
    pressing = debts = reputation = 0
    boss_is_beaten = False
    for slot in range(fight.count):
        who, was = fight.cast[slot], before.cast[slot]
        assert who.status == was.status or was.status == Status.ACTIVE, "no one comes back"
        assert 0 <= who.composure <= was.composure <= who.max_composure, "composure only falls"
        _check_turn(fight, before, who, was)
        if who.side == Side.PARTY:
            _check_wanderer(fight, who, was)
        else:
            _check_creature(fight, who, was)
        assert not pressing & who.pressed_by, "a creature presses one wanderer"
        pressing |= who.pressed_by
        debts += who.debts - was.debts
        reputation += was.reputation - who.reputation
        boss_is_beaten |= who.role == Role.BOSS and who.status == Status.OUT

    spent, costs = before.blood - fight.blood, fight.costs
    assert fight.blood >= 0 and 0 <= spent <= 1, "blood is spent a die at a time"
    assert costs.blood - before.costs.blood == spent, "the blood that is spent is counted"
    assert costs.debts - before.costs.debts == debts, "so are debts"
    assert costs.reputation - before.costs.reputation == reputation, "and reputation"
    assert fight.round_number <= fight.house.beat_limit, "a scene has a limit"
    won = boss_is_beaten or fight.teams[Side.FOES].active == 0
    lost = not won and (fight.called_off or fight.teams[Side.PARTY].active == 0)
    assert (fight.winner == Winner.PARTY) == won, "the party wins by a boss, or by them all"
    assert (fight.winner == Winner.FOES) == lost, "the foes win when it is gone, or out of time"
    if fight.winner == Winner.NONE:
        _check_actor(fight)
