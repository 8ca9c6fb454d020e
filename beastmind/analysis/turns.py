"""A whole turn at the GM's table: read from one short line, or planned by an agent."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from beastmind.agents.network import Network
from beastmind.errors import InputError, fold, nearest
from beastmind.formats.typed import Words
from beastmind.policies.scripts import Policy, in_character
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Choice, reason
from beastmind.rules.text.refusals import Refusal
from beastmind.table.game import Table
from beastmind.table.rulings import rulings_for

FILLERS = ("on", "at", "to", "with", "and", "then")
PROMPT_WORDS = ("undo", "redo", "look", "log", "players", "quit")  # for any prompt of `gm`
TRIES = 6  # a line may depend on a roll, such as a Test that must pass first
MOST_LISTED = 6
MOST_REASONS = 3

C = TypeVar("C", bound=Choice)


class UnfinishedLineError(InputError):
    """It names only a free choice, which waits for the steps of the turn that come before it."""


def whose_turn(table: Table) -> tuple[int, int]:
    return int(table.fight.actor), int(table.fight.turns)


def _qualities(choice: Choice) -> list[str]:
    return [value for value in choice.details.values() if isinstance(value, str)]


def verbs_of(choice: Choice) -> list[str]:
    """What a line may call it: its kind, or a name of its own such as a Special's."""
    own = (choice.details.get(key) for key in ("name", "range", "benefit", "deed"))
    return [choice.kind.replace("_", " "), *(name for name in own if isinstance(name, str))]


def _narrowed(words: Words, among: list[C], everyone: list[str], used: set[str]) -> list[C]:
    """Take one more word or name that tells these apart. Empty if the next does not."""
    while any(map(words.takes, FILLERS)):
        pass

    def by(terms: dict[int, list[str]], rivals: Iterable[str] = ()) -> list[C]:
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


def _named(words: Words, choices: Sequence[C], everyone: list[str]) -> tuple[list[C], set[str]]:
    """Take the next phrase. Returns the choices that it could mean, and the words that it used."""
    found, length = words.peek(dict.fromkeys(verb for one in choices for verb in verbs_of(one)))
    del words.left[:length]
    among, used = [one for one in choices if set(verbs_of(one)) & set(found)], set(found)
    while among and words and (fewer := _narrowed(words, among, everyone, used)):
        among = fewer
    return among, used


def _everyone(table: Table) -> list[str]:
    return [sheet.name for sheet in table.combatants()]


def _next_choice(table: Table, words: Words) -> list[Choice]:
    """The choice that the line names next, after the skips that lead to it."""
    trial, skips, verbs, everyone = table.scratch(0), list[Choice](), [], _everyone(table)
    while not (named := _named(words, choices := trial.choices(), everyone))[0]:
        verbs += [verb for choice in choices for verb in verbs_of(choice)]
        if skip := next((choice for choice in choices if choice.kind == "skip"), None):
            skips.append(skip)
            trial.act(skip.id)
        if not skip or trial.waiting != "choice" or whose_turn(trial) != whose_turn(table):
            raise _no_such_choice(table, words.left[0], verbs)
    among, used = named
    if others := words.peek(everyone)[0]:
        lacking = all(choice.target not in used for choice in among)
        if lacking and len(words.left[0]) > 1 and any(choice.target for choice in among):
            cause = f"the rules give {table.actor} no way to do that to {' or '.join(others)} now"
            raise InputError(f"{cause}. A ruling can change that.")
    return [*skips, _only(among, used)]


def _refusal(table: Table, typed: list[str]) -> InputError | None:
    """The reason, if the first phrase of this names only what the rules refuse."""
    legal = {choice.id: choice for _, choice in whole_turn(table)}
    refused = [one for one in table.narrator.refusals(table.fights) if one.id not in legal]
    among, _ = _named(Words(" ".join(typed)), [*legal.values(), *refused], _everyone(table))
    meant = [one for one in among if isinstance(one, Refusal)]
    if not meant or len(meant) < len(among):
        return None
    likeliest = min(meant, key=lambda one: (one.cause.unlikely, one.kind != "attack"))
    alike = (likeliest.kind, likeliest.cause.unlikely)
    reasons = [one.cause.reason for one in meant if (one.kind, one.cause.unlikely) == alike]
    most = 1 if likeliest.cause.unlikely else MOST_REASONS
    return InputError(f"{'; '.join(list(dict.fromkeys(reasons))[:most])}.")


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


class _Reading:
    """A line played out on a scratch table, a phrase at a time."""

    def __init__(self, table: Table, words: Words) -> None:
        self._table, self._words, self._turn = table, words, whose_turn(table)
        self._taken: list[Choice] = []
        self._phrases: list[tuple[Table, list[str]]] = []  # where each began, and what was left
        self._early: Choice | None = None  # a free choice that was named before its step

    def actions(self) -> list[int]:
        while self._words:
            left = Words(" ".join(self._words.left))
            try:
                self._phrase()
            except InputError as error:
                raise self._explained(left) or error from None
            while any(map(self._words.takes, FILLERS)):
                pass
        if self._early:
            raise UnfinishedLineError(self._early.text)
        return [choice.id for choice in self._taken]

    def _goes_on(self) -> bool:
        return self._table.waiting == "choice" and whose_turn(self._table) == self._turn

    def _take(self, choice: Choice) -> None:
        self._taken.append(choice)
        self._table.act(choice.id)
        early, self._early = self._early, None
        if early and self._goes_on():
            if not self._table.allows(early.id):
                raise InputError(f"{self._table.why_not(early.id)}.")
            self._take(early)

    def _phrase(self) -> None:
        table, words = self._table, self._words
        if not self._goes_on():
            cause = f'it ends with "{self._taken[-1].text}"'
            raise InputError(f'the turn is over before "{words.left[0]}": {cause}.')
        self._phrases.append((table.scratch(0), [*words.left]))
        if self._early and not words.peek(v for one in table.choices() for v in verbs_of(one))[0]:
            self._take(next(choice for choice in table.choices() if choice.kind == "skip"))
            return
        *skips, choice = _next_choice(table, words)
        if choice.free and skips:
            self._early = choice
            return
        for one in (*skips, choice):
            self._take(one)

    def _explained(self, left: Words) -> InputError | None:
        """The last phrase that was read may have been taken for a legal choice by mistake."""
        for table, typed in self._phrases[-2:]:
            if refusal := _refusal(table, typed):
                return refusal
        first = self._taken[-1].target if self._taken else None
        second, _ = left.peek(_everyone(self._table))
        if first and second and first not in second and self._words.left == left.left:
            return InputError(f"that takes one target: {first} or {second[0]}, not both.")
        return None


def read_turn(table: Table, line: str, begun: str = "") -> list[int | str]:
    """The actions that a line such as `d a f1 +1` means, and any rulings among them.

    `begun` is an earlier line that was unfinished.
    """
    grant, typed, grants = referee(table.rules.name).grant, list[str](), list[str]()
    for part in (begun, line):
        typed += Words(part.lower().replace(",", " ")).left
        while typed and (ruling := grant(typed[-1])):
            grants.append(ruling.format(table.actor))
            typed.pop()
    trial = table.scratch(0)
    for ruling in grants:  # one that is refused must not leave half a turn played
        trial.rule(ruling)
    errors = []
    for seed in range(TRIES):
        try:
            actions = _Reading(table.scratch(seed), Words(" ".join(typed))).actions()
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
