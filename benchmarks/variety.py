"""How often the best turn in a solo fight of Arcana Beast is just Direct and the biggest attack.

`master` plays each partner's quick fights, and each of its turns is sorted by what it chose. The
same fights are then played by habit, to show what always taking the obvious turn would cost.
"""

import argparse
from collections import Counter, defaultdict

from beastmind.agents.matches import wilson
from beastmind.agents.roster import DEFAULT_LEVEL, load_agent
from beastmind.rules.ruleset import ruleset
from beastmind.table.recorded_fight import RecordedFight

RULES = ruleset("arcana-beast")
COMMANDS = ("direct", "encourage", "strategize", "call_back", "use_item", "bond_surge")
KINDS = (
    "Direct, biggest attack",
    "Bond Surge, biggest attack",
    "Another Command, biggest attack",
    "A smaller attack",
    "No attack",
)
MOST_ROUNDS = 30


def damage(choice):
    return (choice.odds or {}).get("damage", 0)


def by_habit(table):
    """Direct, evolve when it can, and make the biggest attack, or else go after the foe."""
    choices = table.choices()
    if habit := [choice for choice in choices if choice.kind in ("direct", "evolve")]:
        return habit[-1]
    if any(map(damage, choices)):
        return max(choices, key=damage)
    skips = [choice for choice in choices if choice.kind == "skip"]
    return skips[0] if skips else table.suggest(load_agent("aggressive", RULES))


def kind_of(turn):
    """A turn is its choices, each with the most damage that was on offer beside it."""
    attacks = [(damage(choice), most) for choice, most in turn if damage(choice)]
    if not attacks:
        return KINDS[4]
    if attacks[-1][0] < attacks[-1][1] - 1e-9:
        return KINDS[3]
    command = next((choice.kind for choice, _ in turn if choice.kind in COMMANDS), "direct")
    return KINDS[{"direct": 0, "bond_surge": 1}.get(command, 2)]


def fight(partner, seed, choose):
    """Whether the party won, and the kinds of its turns in which it had an Action."""
    table, turns = (
        RecordedFight.begin(RULES.quick_fight(partner, seed), seed, {}),
        defaultdict(list),
    )
    foes = load_agent(DEFAULT_LEVEL, RULES)
    while table.waiting != "over" and table.record.round_number <= MOST_ROUNDS:
        choice = choose(table) if table.side == "party" else table.suggest(foes)
        if table.side == "party":
            choices = table.choices()
            acts = any(one.kind == "defend" for one in choices)
            turns[table.turn].append((choice, max(map(damage, choices)), acts))
        table.act(choice.id)
    acted = [turn for turn in turns.values() if any(acts for *_, acts in turn)]
    return table.winner == "party", [kind_of([step[:2] for step in turn]) for turn in acted]


def share(count, total):
    low, high = wilson(count / total, total)
    return f"{count / total:.0%} ({100 * low:.0f}-{100 * high:.0f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fights", type=int, default=100, help="for each partner")
    parser.add_argument("--seed", type=int, default=2027)
    options = parser.parse_args()
    master, rows = load_agent("master", RULES), defaultdict(Counter)
    for number, partner in enumerate(RULES.partners()):
        first = options.seed + number * options.fights
        for seed in range(first, first + options.fights):
            won, kinds = fight(partner, seed, lambda table: table.suggest(master))
            counts = Counter(kinds, turns=len(kinds), fights=1, master=won)
            counts["habit"] = fight(partner, seed, by_habit)[0]
            rows[partner].update(counts)
    rows["All"] = sum(rows.values(), Counter())
    print(f"| Partner | Turns | {' | '.join(KINDS)} | `master` wins | Habit wins |")
    print("|---" * (len(KINDS) + 4) + "|")
    for name, row in rows.items():
        cells = [f"{row[kind] / row['turns']:.0%}" for kind in KINDS]
        cells += [share(row[player], row["fights"]) for player in ("master", "habit")]
        print(f"| {name} | {row['turns']} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
