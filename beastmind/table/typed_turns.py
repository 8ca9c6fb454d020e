"""Parsing a whole turn from one short line that a GM types, such as `d a f1 +1`."""

from collections.abc import Iterable, Sequence
from itertools import product
from typing import TypeVar

from beastmind.analysis.planning import reachable_choices, skip_among
from beastmind.errors import InputError
from beastmind.formats.matching import fold, nearest
from beastmind.formats.typed import LONGEST_NAME, LineReader
from beastmind.rules.live.fight import LiveFight
from beastmind.rules.rulings.referee import referee
from beastmind.rules.text.menus import Choice
from beastmind.rules.text.refusals import Refusal
from beastmind.table.rulings import rulings_for

FILLERS = ("on", "at", "to", "with", "and", "then")
PROMPT_WORDS = ("undo", "redo", "look", "log", "players", "quit")  # for any prompt of `gm`
ANSWERS = {"y": True, "yes": True, "n": False, "no": False}
TRIES = 6  # a line may depend on a roll, such as a Test that must pass first
MOST_LISTED = 6
MOST_REASONS = 3

C = TypeVar("C", bound=Choice)


class UnfinishedLineError(InputError):
    """The line names only a free choice, whose step comes later in the turn."""


def _qualities(choice: Choice) -> list[str]:
    return [value for value in choice.details.values() if isinstance(value, str)]


def verbs_of(choice: Choice) -> list[str]:
    """The words that name a choice: its kind, and any name of its own, such as a Special's."""
    own = (choice.details.get(key) for key in ("name", "range", "benefit", "deed"))
    return [choice.kind.replace("_", " "), *(name for name in own if isinstance(name, str))]


def _drop_fillers(words: LineReader) -> None:
    while any(map(words.takes, FILLERS)):
        pass


def _narrowed(words: LineReader, among: list[C], everyone: list[str], used: set[str]) -> list[C]:
    """Consume the next word or name, and keep the choices that it fits. Empty if it fits none."""
    _drop_fillers(words)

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
        if among[0].target in used and _begins_another(words, among):
            return []
        found = by({choice.id: [choice.text] for choice in among})
    return found


def _resolve(among: list[Choice], used: set[str]) -> Choice:
    """The choice that is meant. Of variants of one attack, that is the most damaging."""
    if len({(choice.kind, choice.target, choice.details.get("name")) for choice in among}) == 1:
        if all(choice.odds and "damage" in choice.odds for choice in among):
            return max(among, key=lambda choice: round(choice.damage, 9))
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


def _no_such_choice(fight: LiveFight, typed: str, verbs: list[str]) -> InputError:
    meant = nearest(typed, [*verbs, *rulings_for(fight.rules.name), *PROMPT_WORDS])
    if meant and fold(meant) == fold(typed):
        return InputError(f'{fight.actor} cannot "{typed}" at that point of this turn.')
    can = ", ".join(verb for verb in dict.fromkeys(verbs) if verb != "skip")
    advice = f'Did you mean "{meant}"?' if meant else f"Choose from: {can}. ? lists the rulings."
    return InputError(f'{fight.actor} has no choice "{typed[:40]}" now. {advice}')


def _begins_another(words: LineReader, choices: Sequence[Choice]) -> bool:
    kinds = dict.fromkeys(verbs_of(choice)[0] for choice in choices)
    return words.left[0] in ("and", "then") or bool(words.peek(kinds)[0])


def _as_listed(words: LineReader, choices: Sequence[C]) -> list[C]:
    """Consume the whole text of a choice, such as `step away`."""
    for length in range(min(len(words.left), LONGEST_NAME), 1, -1):
        typed = fold("".join(words.left[:length]))
        if found := [choice for choice in choices if fold(choice.text) == typed]:
            del words.left[:length]
            return found
    return []


def _named(
    words: LineReader, choices: Sequence[C], everyone: list[str], several: bool = False
) -> tuple[list[C], set[str]]:
    """Consume a phrase. Returns the choices that it could mean, and the words that it used.

    If the turn may have `several` Actions, a verb after the target begins the next one.
    """
    verbs = dict.fromkeys(verb for one in choices for verb in verbs_of(one))
    found, length = words.peek(verbs)
    if not found and words.left[:1] == ["take"]:  # as in `take the high ground`
        lead = 1 + (words.left[1:2] == ["the"])
        found, length = LineReader(" ".join(words.left[lead:])).peek(verbs)
        length += lead * bool(found)
    del words.left[:length]
    among, used = [one for one in choices if set(verbs_of(one)) & set(found)], set(found)
    among = among or _as_listed(words, choices)
    while among and words:
        if several and among[0].target in used and _begins_another(words, choices):
            break
        if not (fewer := _narrowed(words, among, everyone, used)):
            break
        among = fewer
    return among, used


def _everyone(fight: LiveFight) -> list[str]:
    return [sheet.name for sheet in fight.combatants()]


def _next_choice(fight: LiveFight, words: LineReader, several: bool) -> list[Choice]:
    """The choice that the line names next, after the skips that lead to it."""
    trial, everyone = fight.fork(), _everyone(fight)
    skips, verbs = [], []
    while not (named := _named(words, choices := trial.choices(), everyone, several))[0]:
        verbs += [verb for choice in choices for verb in verbs_of(choice)]
        if skip := skip_among(choices):
            skips.append(skip)
            trial.act(skip.id)
        if not skip or not trial.is_deciding(fight.turn):
            if skips and words.takes("pass"):  # by someone who has no Action to pass
                return skips
            raise _no_such_choice(fight, words.left[0], verbs)
    among, used = named
    if others := words.peek(everyone)[0]:
        lacking = all(choice.target not in used for choice in among)
        if lacking and len(words.left[0]) > 1 and any(choice.target for choice in among):
            cause = f"the rules give {fight.actor} no way to do that to {' or '.join(others)} now"
            raise InputError(f"{cause}. A ruling can change that.")
    return [*skips, _resolve(among, used)]


def _refusal(fight: LiveFight, typed: list[str]) -> InputError | None:
    """The reason why not, if the first phrase names only choices that are illegal."""
    legal = {choice.id: choice for _, choice in reachable_choices(fight)}
    refused = [one for one in fight.narrator.refusals(fight.fights) if one.id not in legal]
    among, _ = _named(LineReader(" ".join(typed)), [*legal.values(), *refused], _everyone(fight))
    meant = [one for one in among if isinstance(one, Refusal)]
    if not meant or len(meant) < len(among):
        return None
    likeliest = min(meant, key=lambda one: (one.cause.unlikely, one.kind != "attack"))
    alike = (likeliest.kind, likeliest.cause.unlikely)
    reasons = [one.cause.reason for one in meant if (one.kind, one.cause.unlikely) == alike]
    most = 1 if likeliest.cause.unlikely else MOST_REASONS
    return InputError(f"{'; '.join(list(dict.fromkeys(reasons))[:most])}.")


class _TurnParser:
    """Plays a line on a copy of the fight, one phrase at a time."""

    def __init__(self, fight: LiveFight, words: LineReader, several: bool) -> None:
        self._fight = fight
        self._several = several
        self._words = words
        self._turn = fight.turn
        self._taken: list[Choice] = []
        self._phrases: list[tuple[LiveFight, list[str]]] = []  # the fight and words before each
        self._early: Choice | None = None  # a free choice that was named before its step

    def actions(self) -> list[int]:
        while self._words:
            left = LineReader(" ".join(self._words.left))
            try:
                self._phrase()
            except InputError as error:
                raise self._explained(left) or error from None
            _drop_fillers(self._words)
        if self._early:
            raise UnfinishedLineError(self._early.text)
        return [choice.id for choice in self._taken]

    @property
    def has_an_action_left(self) -> bool:
        """Whether it has made one attack, and is owed another Action."""
        is_owed = self._fight.is_deciding(self._turn) and self._fight.default_action is None
        return is_owed and any(choice.odds and "hit" in choice.odds for choice in self._taken)

    def _take(self, choice: Choice) -> None:
        self._taken.append(choice)
        self._fight.act(choice.id)
        early, self._early = self._early, None
        if early and self._fight.is_deciding(self._turn):
            if not self._fight.allows(early.id):
                raise InputError(f"{self._fight.why_not(early.id)}.")
            self._take(early)

    def _phrase(self) -> None:
        fight, words = self._fight, self._words
        if not self._fight.is_deciding(self._turn):
            cause = f'it ends with "{self._taken[-1].text}"'
            raise InputError(f'the turn is over before "{words.left[0]}": {cause}.')
        self._phrases.append((fight.fork(), [*words.left]))
        if self._early and not words.peek(v for one in fight.choices() for v in verbs_of(one))[0]:
            self._take(next(choice for choice in fight.choices() if choice.kind == "skip"))
            return
        *skips, choice = _next_choice(fight, words, self._several)
        if choice.free and skips:
            self._early = choice
            return
        for one in (*skips, choice):
            self._take(one)

    def _explained(self, left: LineReader) -> InputError | None:
        """A better error, if there is one. The phrase before may have been misread as legal."""
        for fight, typed in self._phrases[-2:]:
            if refusal := _refusal(fight, typed):
                return refusal
        first = self._taken[-1].target if self._taken else None
        second, _ = left.peek(_everyone(self._fight))
        if first and second and first not in second and self._words.left == left.left:
            return InputError(f"that takes one target: {first} or {second[0]}, not both.")
        return None


def read_turn(fight: LiveFight, line: str, begun: str = "") -> list[int | str]:
    """The actions that a line such as `d a f1 +1` means, and any rulings among them.

    `begun` is an earlier line of the same turn, which raised UnfinishedLineError.
    """
    grant = referee(fight.rules.name).grant
    typed, grants = list[str](), list[str]()
    for part in (begun, line):
        typed += LineReader(part.lower()).rest().replace(",", " , ").split()
        while typed and (typed[-1] == "," or grant(typed[-1])):
            grants += [ruling.format(fight.actor)] if (ruling := grant(typed.pop())) else []
    trial = fight.fork()
    for ruling in grants:  # a ruling that is refused must not leave half a turn played
        trial.rule(ruling)
    errors: list[InputError] = []
    for several, seed in product((False, True), range(TRIES)):
        words = LineReader("")
        words.left = [word.replace(",", "then") for word in typed if several or word != ","]
        parser = _TurnParser(fight.fork(seed), words, several)
        try:
            actions = parser.actions()
        except InputError as error:
            fits_best = several and not seed and parser.has_an_action_left
            errors.insert(0 if fits_best else len(errors), error)
        else:
            return [*actions[:-1], *grants, *actions[-1:]]
    raise errors[0]
