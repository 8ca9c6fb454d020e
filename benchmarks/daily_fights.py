"""Writes each game's `content/daily.jsonl`. Doing so changes the fight of every day."""

import argparse
import json
from itertools import count, cycle

from beastmind.agents.roster import load_agent
from beastmind.policies.first_key import FirstKey
from beastmind.rules.fights import streams
from beastmind.rules.registry import SYSTEMS
from beastmind.rules.ruleset import ruleset
from beastmind.solo.fitting import play
from beastmind.solo.matchups import DAILY_LEVEL, daily_file
from beastmind.solo.partners import player_of
from beastmind.solo.quick_fights import fair_fight

DAYS, FIGHTS = 61, 400  # a prime, so that no weekday keeps its fights


def checked(rules, partner, seeds, recent):
    """The next fight that passes again on fresh dice, and whose main foe is not a recent one."""
    foes, players = load_agent(DAILY_LEVEL, rules), (load_agent("expert", rules), FirstKey())
    for seed in seeds:
        draft, encounter, _ = fair_fight(player_of(rules, partner), DAILY_LEVEL, seed)
        good, idle = (play(encounter, one, foes, streams(seed, FIGHTS, 5)) for one in players)
        is_fair = 0.55 < good.wins < 0.92 and min(good.two_turns, idle.two_turns) > 0.98
        if is_fair and good.wins - idle.wins > 0.25 and draft["foes"][0]["based_on"] not in recent:
            return {"partner": partner, "chance": good.wins, "fight": draft}
    raise AssertionError


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--system", nargs="+", choices=SYSTEMS, default=SYSTEMS)
    for rules in map(ruleset, parser.parse_args().system):
        rows, seeds, partners = [], count(5000), cycle(rules.partners())
        for _ in range(DAYS):
            recent = [row["fight"]["foes"][0]["based_on"] for row in rows[-4:]]
            rows.append(checked(rules, next(partners), seeds, recent))
        daily_file(rules).write_text("".join(f"{json.dumps(row)}\n" for row in rows))


if __name__ == "__main__":
    main()
