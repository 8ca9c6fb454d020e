"""Making a Test in a scene: who is best placed, and the offer of a Costly Success."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from beastmind.games.arcana_beast.adventuring import wellbeing
from beastmind.games.arcana_beast.adventuring.exploration import (
    Character,
    Modifier,
    Trial,
    exploration_test,
)
from beastmind.games.arcana_beast.adventuring.sheets import Circumstances, ExplorationTest
from beastmind.rules.adventuring import (
    COSTLY,
    FAILURE,
    SUCCESS,
    Flags,
    News,
    Offer,
    Progress,
    Question,
    Step,
)
from beastmind.rules.parties import Party
from beastmind.rules.text.menus import percent

PAID, MISSED = "paid", "missed"  # in progress: this scene's Costly Success, and the offer of it


@dataclass(frozen=True)
class Scene:
    party: Party
    progress: Progress
    flags: Flags

    def having(self, party: Party) -> "Scene":
        return replace(self, party=party)

    def goes_on(self, *said: str, news: News | None = None, **progress: Any) -> Step:
        return Step(self.party, self.progress | progress, None, said, news)

    def ends(self, result: str, *said: str, news: News | None = None) -> Step:
        lasting = {PAID: True} if PAID in self.progress else {}
        return Step(self.party, lasting, result, said, news)

    def encounter_ends(self, result: str, *said: str) -> Step:
        """A Short Rest may follow."""
        return self.having(self.party.noting(breather=True)).ends(result, *said)


@dataclass(frozen=True)
class Attempt:
    key: int
    text: str
    finish: Callable[[Scene, bool], Step]  # given whether it worked
    trial: Trial | None = None
    chance: float | None = 1.0  # where there is no Test
    facts: Sequence[str] = ()
    worthwhile: bool = True


class Turn(NamedTuple):
    heading: str
    attempts: list[Attempt]
    member: str | None = None
    costly: bool = True  # whether a Costly Success can be offered
    usual: int | None = None


def modifiers_of(scene: Scene, given: Circumstances) -> tuple[Modifier, ...]:
    return tuple(
        Modifier(reason.name, boosts)
        for boosts, reasons in ((1, given.boost), (-1, given.setback))
        for reason in reasons
        if reason.holds(scene.flags)
    )


def candidates(scene: Scene, who: str | None = None) -> list[Character]:
    return [
        one
        for one in wellbeing.able(scene.party)
        if who in (None, "binder" if one.is_binder else "beast")
    ]


def likeliest(trials: Iterable[Trial]) -> Trial | None:
    return max(trials, key=lambda trial: trial.chance, default=None)


def best_test(
    scene: Scene, test: ExplorationTest, among: Iterable[Character], *more: Modifier
) -> Trial | None:
    modifiers, relevant = (*modifiers_of(scene, test), *more), tuple(test.helped_by)
    return likeliest(
        exploration_test(one, test.stat, test.difficulty, relevant, modifiers) for one in among
    )


def tested(
    key: int, text: str, trial: Trial | None, finish: Callable[[Scene, bool], Step]
) -> Attempt:
    """A Test that no one is fit to make fails."""
    if trial:
        return Attempt(key, text, finish, trial)
    facts = ("no one here can do this",)
    return Attempt(key, text, lambda scene, _: finish(scene, False), None, 0.0, facts)


def explore(scene: Scene, test: ExplorationTest) -> Turn:
    """Ground that was scouted in downtime helps the first Test on it."""
    scouted = [Modifier("scouted", 1)] if scene.party.notes.get("scouted") else []
    trial = best_test(scene, test, candidates(scene, test.who), *scouted)

    def finish(scene: Scene, passed: bool) -> Step:
        scene = scene.having(scene.party.noting(scouted=False)) if scouted else scene
        return scene.ends(SUCCESS if passed else FAILURE)

    return Turn("", [tested(1, "", trial, finish)])


def _prices(scene: Scene, trial: Trial) -> list[tuple[Character, int]]:
    """Either of the pair can pay for a Costly Success, once a scene, if it leaves them standing."""
    if PAID in scene.progress:
        return []
    prices = (
        (one, wellbeing.house(scene.party, "costly_stamina" if one.is_binder else "costly_hp"))
        for one in wellbeing.pair(scene.party, trial.character.member)
    )
    return [(one, price) for one, price in prices if wellbeing.points(scene.party, one) > price]


def costly_success(scene: Scene, attempt: Attempt, trial: Trial) -> Question:
    """The roll missed by exactly one."""
    scene = replace(scene, progress={k: v for k, v in scene.progress.items() if k != MISSED})

    def pay(one: Character, price: int) -> Offer:
        cost = f"{price} {wellbeing.unit(one)}"

        def then(_: str) -> Step:
            party = wellbeing.adjust(scene.party, one, -price)
            step = attempt.finish(Scene(party, scene.progress | {PAID: True}, scene.flags), True)
            return replace(step, said=[f"Costly Success: {one.name} loses {cost}.", *step.said])

        return Offer(
            1 if one.is_binder else 2, f"Succeed, for {cost} from {one.name}", then, None, 1
        )

    offers = sorted((pay(*price) for price in _prices(scene, trial)), key=lambda offer: offer.key)
    offers.append(Offer(3, "Accept the failure", lambda _: attempt.finish(scene, False), None, 0))
    heading = "Once a scene, a miss by one can be a Costly Success."
    return Question(heading, offers, trial.character.member)


def _offer(scene: Scene, attempt: Attempt, costly: bool) -> Offer:
    trial = attempt.trial
    negotiable = bool(costly and trial and _prices(scene, trial))

    def then(grade: str) -> Step:
        if grade == COSTLY and negotiable:
            return scene.goes_on(missed=attempt.key)
        return attempt.finish(scene, grade == SUCCESS)

    if trial is None:
        chance, facts = attempt.chance, attempt.facts
        return Offer(attempt.key, attempt.text, then, None, chance, facts, attempt.worthwhile)
    at_a_cost = min(trial.chance + trial.roll.chances[COSTLY], 1.0)
    facts = [f"or {percent(at_a_cost)} at a cost"] * negotiable + [*attempt.facts]
    return Offer(
        attempt.key, attempt.text, then, trial.roll, trial.chance, facts, attempt.worthwhile
    )


def question(scene: Scene, turn: Turn) -> Question:
    for attempt in turn.attempts:
        if attempt.trial and attempt.key == scene.progress.get(MISSED):
            return costly_success(scene, attempt, attempt.trial)
    offers = [_offer(scene, attempt, turn.costly) for attempt in turn.attempts]
    return Question(turn.heading, offers, turn.member, turn.usual)
