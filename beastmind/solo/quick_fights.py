"""Finding a fair fight, by simulation: one that is in doubt, and that thinking wins."""

import json
import random
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from beastmind.analysis.playout_policy import STAND_IN
from beastmind.errors import InputError
from beastmind.policies.first_key import FirstKey
from beastmind.rules.core import MAX_COMBATANTS
from beastmind.rules.fitting import Draft
from beastmind.rules.game import Encounter
from beastmind.solo.content import solo_content
from beastmind.solo.fitting import ONE_OF_SEVERAL, SURE, Fit, Fitter, Outcome, Player, logit

# How often good play should win. Without this, fitting would make every level feel the same.
AIMS = {"novice": 0.88, "regular": 0.82, "veteran": 0.75, "expert": 0.68, "master": 0.68}
WANTED_GAP = 0.33  # over always pressing 1. It is above 0.3, as the pick of several is flattered
BUDGET = 3000  # of a `Fitter`'s work, after which no more line-ups are tried
SCREENING, CONFIRMATION = 64, 256  # fights
SURER, IN_DOUBT = 0.985, (0.5, 0.94)  # what the confirmation must show
LONGEST = 12  # of the player's turns, in the median fight
OWN_WEIGHT = 4  # of a ground's own objective, beside each of the others
KEPT_FOR = 3  # line-ups that share an objective, or those that reward thought most would be all


class FairFight(NamedTuple):
    draft: Draft
    encounter: Encounter
    outcome: Outcome  # with good play, on dice that did not fit it


def placed(player: Player, entries: Sequence[Draft], ground: Draft) -> Draft:
    """An encounter's keys, with these foes at the party's rank and where the ground puts them."""
    rules, size = player.rules, len(player.members)
    bestiary, shape = rules.bestiary(), rules.builder.sheet_types[-1]
    room = MAX_COMBATANTS - size
    if room < 1:
        raise InputError(f"a fight holds at most {MAX_COMBATANTS} combatants, foes included.")
    foes, starts = [], ground.get("starts", [{}])
    for at, entry in enumerate(entries):
        sheet = bestiary.sheet(entry["based_on"], shape) | entry if "based_on" in entry else entry
        if count := min(entry.get("count", 1) * size, room):
            start = starts[at % len(starts)] | entry | player.rank_for(sheet)
            foes.append(start | {"count": count} if count > 1 else start)
            room -= count
    return {**ground.get("keys", {}), "foes": foes}


def _line_ups(
    player: Player, rng: random.Random, stale: Collection[str]
) -> Iterator[tuple[Draft, list[int]]]:
    """Each with the foes that fitting may change."""
    content = solo_content(player.rules)
    fresh = {
        role: [one for one in names if one not in stale] or names
        for role, names in content["roles"].items()
    }
    while True:
        ground = rng.choice(content["grounds"])
        aim: Draft = rng.choice(content["objectives"] + ground.get("objectives", []) * OWN_WEIGHT)
        for _ in range(KEPT_FOR):
            roles = rng.choice(
                [one for one in content["line_ups"] if len(one) >= aim.get("foes", 1)]
            )
            picks = {role: rng.choice(fresh[role.split()[0]]) for role in roles}
            names = Counter(picks[role] for role in roles)
            entries: list[Draft] = [{"based_on": name, "count": n} for name, n in names.items()]
            if rng.random() < content["tempered"] and roles[0] == "lead":
                entries[0]["behavior"] = rng.choice(content["tempers"])
            lead = json.dumps(picks[roles[0]])
            keys: Any = json.loads(json.dumps(aim.get("keys", {})).replace('"LEAD"', lead))
            draft = placed(player, entries, ground) | keys
            draft["name"] = f"{picks[roles[0]]} {ground['where']}"
            small = content["roles"]["minion"]
            large = [at for at, one in enumerate(draft["foes"]) if one["based_on"] not in small]
            yield draft, large or [*range(len(draft["foes"]))]


def _flaws(fit: Fit, aim: float) -> float:
    """0 for a fight that is fair, in about the units of the gap."""
    _, wins, standoffs, two_turns, turns = fit.outcome
    off = max(0, abs(logit(wins, fit.outcome.fights) - logit(aim)) - ONE_OF_SEVERAL.within)
    return off / 2 + 5 * max(0, SURE - two_turns) + 3 * standoffs + max(0, turns - LONGEST) / 30


def _judged(fitter: Fitter, fit: Fit, aim: float) -> tuple[float, Outcome | None]:
    """A score, which is WANTED_GAP for a fight that passes, and any confirmation on fresh dice."""
    score = -_flaws(fit, aim)
    if score < -WANTED_GAP / 2:
        return score, None
    idle = fitter.measure(fit.encounter, SCREENING, FirstKey())
    score += min(WANTED_GAP, fit.outcome.wins - idle.wins) - 5 * max(0, SURE - idle.two_turns)
    if score < WANTED_GAP:
        return score, None
    confirmed = fitter.measure(fit.encounter, CONFIRMATION)
    in_doubt = IN_DOUBT[0] < confirmed.wins < IN_DOUBT[1]
    return score - 2 * max(0, SURER - confirmed.two_turns) - 0.1 * (not in_doubt), confirmed


def fair_fight(player: Player, level: str, seed: int, stale: Collection[str] = ()) -> FairFight:
    """The first line-up that passes, or else the best that is found. `stale` foes are left out."""
    fitter, aim = Fitter(player, STAND_IN, level, seed), AIMS.get(level, AIMS["regular"])
    tried: list[tuple[float, Outcome | None, Fit]] = []
    line_ups = _line_ups(player, random.Random(seed), stale)
    while not tried or (fitter.work < BUDGET and tried[-1][0] < WANTED_GAP):
        draft, among = next(line_ups)
        try:
            fit = fitter.fit(draft, aim, among, ONE_OF_SEVERAL)
        except InputError:  # a large party may leave no room for a guest
            if not tried and fitter.work >= BUDGET:
                raise
        else:
            tried.append((*_judged(fitter, fit, aim), fit))
    _, confirmed, (draft, encounter, _) = max(tried, key=lambda one: one[0])
    return FairFight(draft, encounter, confirmed or fitter.measure(encounter, CONFIRMATION))
