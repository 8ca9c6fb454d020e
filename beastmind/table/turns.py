"""A whole turn at the GM's table: read from one short line, or planned by an agent."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from beastmind.agents.network import Network
from beastmind.errors import InputError, fold, nearest
from beastmind.policies.scripts import Policy, in_character
from beastmind.rules.refereeing import referee
from beastmind.rules.typed import Words
from beastmind.rules.words import Choice, reason
from beastmind.table.game import Table
from beastmind.table.rulings import rulings_for

FILLERS = ("on", "at", "to", "with", "and", "then")
PROMPT_WORDS = ("undo", "redo", "look", "log", "players", "quit")  # for any prompt of `gm`
TRIES = 6  # a line may depend on a roll, such as a Test that must pass first
MOST_LISTED = 6


def whose_turn(table: Table) -> tuple[int, int]:
    return int(table.fight.actor), int(table.fight.turns)


def _qualities(choice: Choice) -> list[str]:
    return [value for value in choice.details.values() if isinstance(value, str)]


def verbs_of(choice: Choice) -> list[str]:
    """What a line may call it: its kind, or a name of its own such as a Special's."""
    own = (choice.details.get(key) for key in ("name", "range", "benefit", "deed"))
    return [choice.kind.replace("_", " "), *(name for name in own if isinstance(name, str))]


def _narrowed(
    words: Words, among: list[Choice], everyone: list[str], used: set[str]
) -> list[Choice]:
    """Take one more word or name that tells these apart. Empty if the next does not."""
    while any(map(words.takes, FILLERS)):
        pass

    def by(terms: dict[int, list[str]], rivals: Iterable[str] = ()) -> list[Choice]:
        options = dict.fromkeys([*rivals, *(term for own in terms.values() for term in own)])
        found, length = words.peek(option for option in options if option not in used)
        kept = [choice for choice in among if set(terms[choice.id]) & set(found)]
        if kept:
            del words.left[:length]
            used.update(found if len(found) == 1 else ())
        return kept

    found = by({c.id: [*_qualities(c), *filter(None, [c.target])] for c in among}, everyone)
    if not found and len(among) > 1 and words and len(words.left[0]) > 2:
        found = by({choice.id: [choice.text] for choice in among})
    return found


def _only(among: list[Choice], used: set[str]) -> Choice:
    if len({(choice.kind, choice.target, choice.details.get("name")) for choice in among}) == 1:
        if all(choice.odds and "damage" in choice.odds for choice in among):
            return max(among, key=lambda choice: round((choice.odds or {})["damage"], 9))
        plainest = [choice for choice in among if set(_qualities(choice)) <= used]
        among = plainest if len(plainest) == 1 else among
    targets = list(dict.fromkeys(choice.target for choice in among if choice.target))
    if len(targets) > 1 and len({choice.kind for choice in among}) == 1:
        raise InputError(f"which one: {', '.join(targets)}?")
    if len(among) > 1:
        more = ", or more" if len(among) > MOST_LISTED else ""
        raise InputError(
            f"which? {'; '.join(choice.text for choice in among[:MOST_LISTED])}{more}."
        )
    return among[0]


def _no_such_choice(table: Table, typed: str, verbs: list[str]) -> InputError:
    meant = nearest(typed, [*verbs, *rulings_for(table.rules.name), *PROMPT_WORDS])
    if meant and fold(meant) == fold(typed):
        return InputError(f'{table.actor} cannot "{typed}" at that point of this turn.')
    can = ", ".join(verb for verb in dict.fromkeys(verbs) if verb != "skip")
    advice = f'Did you mean "{meant}"?' if meant else f"Choose from: {can}. ? lists the rulings."
    return InputError(f'{table.actor} has no choice "{typed[:40]}" now. {advice}')


def _next_choice(table: Table, words: Words, passed: list[str]) -> Choice:
    """The choice that the line names next, or a skip if it names none of these."""
    choices = table.choices()
    verbs = list(dict.fromkeys(verb for choice in choices for verb in verbs_of(choice)))
    found, length = words.peek(verbs)
    if not found:
        passed += verbs
        for choice in choices:
            if choice.kind == "skip":
                return choice
        raise _no_such_choice(table, words.left[0], passed)
    del words.left[:length]
    among, used = [c for c in choices if set(verbs_of(c)) & set(found)], set(found)
    everyone = [sheet.name for sheet in table.combatants()]
    while words and (fewer := _narrowed(words, among, everyone, used)):
        among = fewer
    if named := words.peek(everyone)[0]:
        lacking = all(choice.target not in used for choice in among)
        if lacking and len(words.left[0]) > 1 and any(choice.target for choice in among):
            cause = f"the rules give {table.actor} no way to do that to {' or '.join(named)} now"
            raise InputError(f"{cause}. A ruling can change that.")
    return _only(among, used)


def whole_turn(table: Table) -> list[tuple[list[int], Choice]]:
    """Every choice from here to the Action, each after the skips that lead to it."""
    trial, lead, found = table.scratch(0), list[int](), []
    usual = referee(table.rules.name).usual
    while True:
        choices = trial.choices()
        skip = next((choice for choice in choices if choice.kind == "skip"), None)
        found += [(lead, choice) for choice in choices if choice is not skip]
        if skip is None:
            return found
        ends_it = usual(trial.fight) is not None
        trial.act(skip.id)
        if ends_it or trial.waiting != "choice" or whose_turn(trial) != whose_turn(table):
            return [*found, (lead, skip)]
        lead = [*lead, skip.id]


def _read(table: Table, words: Words) -> list[int]:
    turn, actions, passed = whose_turn(table), [], list[str]()
    while words:
        if table.waiting != "choice" or whose_turn(table) != turn:
            raise InputError(f'the turn is over before "{words.left[0]}".')
        actions.append(_next_choice(table, words, passed).id)
        table.act(actions[-1])
        while any(map(words.takes, FILLERS)):
            pass
    return actions


def read_turn(table: Table, line: str) -> list[int | str]:
    """The actions that a line such as `d a f1 +1` means, and any rulings among them."""
    grant, typed = referee(table.rules.name).grant, Words(line.lower().replace(",", " ")).left
    grants = []
    while typed and (ruling := grant(typed[-1])):
        grants.append(ruling.format(table.actor))
        typed.pop()
    trial = table.scratch(0)
    for ruling in grants:  # one that is refused must not leave half a turn played
        trial.rule(ruling)
    errors = []
    for seed in range(TRIES):
        try:
            actions = _read(table.scratch(seed), Words(" ".join(typed)))
        except InputError as error:
            errors.append(error)
        else:
            return [*actions[:-1], *grants, *actions[-1:]]
    raise errors[0]


@dataclass(frozen=True)
class Plan:
    """What an agent means to do, up to the roll that matters."""

    choices: list[Choice]
    alternatives: list[Choice]  # to the last of them, the best first

    def __str__(self) -> str:
        *before, last = self.choices
        return ", then ".join([*(c.text for c in before if c.kind != "skip"), reason(last)])


def ranked(table: Table, policy: Policy) -> list[int]:
    """The choices that stay in character, as the network rates them, or else by damage."""
    allowed = np.flatnonzero(in_character(table.fights)[0])
    if isinstance(policy, Network):
        worth = policy.logits(table.fights)[0][allowed]
    else:
        worth = np.array(
            [(c.odds or {}).get("damage", 0) for c in table.describe(allowed.tolist())]
        )
    actions: list[int] = allowed[np.argsort(-worth, kind="stable")].tolist()
    return actions


def plan_turn(table: Table, policy: Policy, alternatives: int = 0) -> Plan:
    trial, turn, usual = table.scratch(0), whose_turn(table), referee(table.rules.name).usual
    choices: list[Choice] = []
    while True:
        choices.append(trial.suggest(policy))
        others = [a for a in ranked(trial, policy) if a != choices[-1].id] if alternatives else []
        described = trial.describe(others[:alternatives])
        if choices[-1].odds:
            break
        trial.act(choices[-1].id)
        if trial.waiting != "choice" or whose_turn(trial) != turn or usual(trial.fight) is not None:
            break
    return Plan(choices, described)
