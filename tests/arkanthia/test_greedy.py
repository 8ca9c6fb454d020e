"""`greedy` rules out most moves unseen, and must lose nothing by it."""

from beastmind.agents.roster import load_agent
from beastmind.games.arkanthia.actions import AIMED_VERBS, PLAIN_VERBS, Aimed, Plain
from beastmind.games.arkanthia.combat.ground import closed_in, spot_of
from beastmind.games.arkanthia.combat.weapons import weapon_for
from beastmind.games.arkanthia.scripts.assessment import MEDICINE, Decision, assess_field
from beastmind.games.arkanthia.scripts.greedy import TUNED
from beastmind.games.arkanthia.scripts.position_value import position_value
from beastmind.jit.records import blank
from beastmind.rules.fights import new_tray
from beastmind.rules.ruleset import ruleset
from tests.support import fresh_fights

RULES = ruleset("arkanthia")


def scores(fights, search):
    """Of every choice, with each move made by the real rules and followed by its best action."""
    fight, found = fights.first, {}
    fighter = fight.fighters[fight.actor]
    for action in fights.legal()[0].nonzero()[0].tolist():
        slot, verb = divmod(action - PLAIN_VERBS, AIMED_VERBS)
        if action == Plain.PASS:
            found[action] = position_value(search.influence, spot_of(fighter), 0)
        elif action >= PLAIN_VERBS and verb <= Aimed.TEND:
            which = MEDICINE if verb == Aimed.TEND else weapon_for(fight, verb, slot)
            reach = fight.house.melee_reach if which == MEDICINE else fighter.weapons[which].reach
            spot = closed_in(spot_of(fighter), spot_of(fight.fighters[slot]), reach)
            found[action] = search.target_values[slot].gains[which] + position_value(
                search.influence, spot, 0
            )
        elif action != Plain.FLEE:
            (ahead := fights.copy()).step(action, new_tray(0))
            found[action] = position_value(
                search.influence, spot_of(ahead.first.fighters[fight.actor]), 0
            )
            if ahead.first.turns == fight.turns and not ahead.over[0]:
                found[action] = max(scores(ahead, search).values())
    return found


def test_its_choice_scores_as_well_as_the_best_of_them_all():
    (fights, tray), greedy, moves = (
        fresh_fights(RULES, 16, 0, (2, 3)),
        load_agent("greedy", RULES),
        0,
    )
    for step in range(40):
        fights = fights[~fights.over]
        actions = greedy.choose(fights)
        for row in range(step % 4, len(fights), 4):
            fight, search = fights[row].first, blank(Decision)
            assess_field(fight, fight.fighters[fight.actor], TUNED[0], search)
            found = scores(fights[row], search)
            assert found[actions[row]] >= max(found.values()) - 1e-12
            moves += (actions[row] - PLAIN_VERBS) % AIMED_VERBS > Aimed.TEND
        fights.step(actions, tray)
    assert moves > 20
