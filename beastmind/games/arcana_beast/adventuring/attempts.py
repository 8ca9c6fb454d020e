"""What every task shares: choosing who makes a Test, and the offer of a Costly Success."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypedDict, Unpack, cast

from beastmind.rules.adventuring import (
    COSTLY,
    FAILURE,
    SUCCESS,
    Flags,
    Narration,
    Option,
    Progress,
    Prompt,
    TaskPrompt,
    TaskStep,
)
from beastmind.rules.parties import Party
from beastmind.rules.text.menus import percent
from . import exploration, status
from .exploration import Adventurer, Modifier, PreparedTest
from .schema import Circumstances, ExplorationTest


class TaskProgress(TypedDict, total=False):
    """The state of the current scene and task. Saves use these keys."""

    paid: bool  # this scene's Costly Success has been used
    missed: int  # the key of the attempt for which a Costly Success is on offer
    tally: dict[str, int]  # Skill Challenge: a `ChallengeScore`
    turn: int  # Skill Challenge: the index of the member who goes next
    step: int  # wild encounter: from Observe to Befriend
    insight: int  # wild encounter: the dice gained or lost by studying the beast
    left: int  # downtime: how many activities are still to be chosen
    found: list[int]  # downtime: the activities that have given up their story
    habits: list[int]  # downtime: everyone's previous activity, the next to choose first


@dataclass(frozen=True)
class SceneState:
    party: Party
    progress: TaskProgress
    flags: Flags

    def with_party(self, party: Party) -> "SceneState":
        return replace(self, party=party)

    def goes_on(
        self, *said: str, story: Narration | None = None, **changes: Unpack[TaskProgress]
    ) -> TaskStep:
        return TaskStep(self.party, cast(Progress, self.progress | changes), None, said, story)

    def ends(self, result: str, *said: str, story: Narration | None = None) -> TaskStep:
        kept: Progress = {"paid": True} if "paid" in self.progress else {}
        return TaskStep(self.party, kept, result, said, story)

    def encounter_ends(self, result: str, *said: str) -> TaskStep:
        """End a task that counts as an encounter, so that a Short Rest may follow."""
        return self.with_party(self.party.with_notes(breather=True)).ends(result, *said)


Finish = Callable[[SceneState, bool], TaskStep]  # takes whether the attempt succeeded


@dataclass(frozen=True)
class Attempt:
    """An option in a task, which either succeeds or fails."""

    key: int
    text: str
    finish: Finish
    test: PreparedTest | None = None
    chance: float | None = 1.0  # used if there is no Test
    facts: Sequence[str] = ()
    worthwhile: bool = True


def modifiers_of(scene: SceneState, given: Circumstances) -> tuple[Modifier, ...]:
    """The Boosts and Setbacks from the file that apply now."""
    return tuple(
        Modifier(reason.name, boosts)
        for boosts, reasons in ((1, given.boost), (-1, given.setback))
        for reason in reasons
        if reason.holds(scene.flags)
    )


def candidates(scene: SceneState, who: str | None = None) -> list[Adventurer]:
    """Everyone who is fit to make a Test. `who` may ask for only a beast or only a binder."""
    able = (one for one in status.adventurers(scene.party) if status.points(scene.party, one) > 0)
    return [one for one in able if who in (None, "binder" if one.is_binder else "beast")]


def likeliest(tests: Iterable[PreparedTest]) -> PreparedTest | None:
    return max(tests, key=lambda test: test.chance, default=None)


def best_test(
    scene: SceneState, given: ExplorationTest, among: Iterable[Adventurer], *more: Modifier
) -> PreparedTest | None:
    modifiers, relevant = (*modifiers_of(scene, given), *more), tuple(given.helped_by)
    return likeliest(
        exploration.prepare_test(one, given.stat, given.difficulty, relevant, modifiers)
        for one in among
    )


def with_test(key: int, text: str, test: PreparedTest | None, finish: Finish) -> Attempt:
    """An attempt that takes a Test. It fails if no one is fit to make the Test."""
    if test:
        return Attempt(key, text, finish, test)
    facts = ("no one here can do this",)
    return Attempt(key, text, lambda scene, _: finish(scene, False), None, 0.0, facts)


def exploration_test(scene: SceneState, given: ExplorationTest) -> Prompt[Attempt]:
    """A single Exploration Test. Scouting in downtime gives Boost to the next one."""
    scouted = [exploration.SCOUTED] if status.notes(scene.party).get("scouted") else []
    test = best_test(scene, given, candidates(scene, given.who), *scouted)

    def finish(scene: SceneState, passed: bool) -> TaskStep:
        scene = scene.with_party(scene.party.with_notes(scouted=False)) if scouted else scene
        return scene.ends(SUCCESS if passed else FAILURE)

    return Prompt("", [with_test(1, "", test, finish)])


def _prices(scene: SceneState, test: PreparedTest) -> list[tuple[Adventurer, int]]:
    """Which of the pair can pay for a Costly Success without falling to 0, and how much."""
    if "paid" in scene.progress:
        return []
    prices = (
        (one, status.house_rule(scene.party, "costly_stamina" if one.is_binder else "costly_hp"))
        for one in status.pair(scene.party, test.adventurer.member)
    )
    return [(one, price) for one, price in prices if status.points(scene.party, one) > price]


def costly_success(scene: SceneState, attempt: Attempt, test: PreparedTest) -> TaskPrompt:
    """Costly Success: once a scene, a Test that missed by exactly one can be paid for."""
    scene = replace(scene, progress=scene.progress.copy())
    del scene.progress["missed"]

    def pay(one: Adventurer, price: int) -> Option[TaskStep]:
        cost = f"{price} {one.unit}"

        def then(_: str) -> TaskStep:
            party = status.adjust(scene.party, one, -price)
            paid = SceneState(party, scene.progress | {"paid": True}, scene.flags)
            step = attempt.finish(paid, True)
            return replace(step, said=[f"Costly Success: {one.name} loses {cost}.", *step.said])

        key = 1 if one.is_binder else 2
        return Option(key, f"Succeed, for {cost} from {one.name}", then, chance=1)

    options = sorted((pay(*price) for price in _prices(scene, test)), key=lambda one: one.key)
    options.append(Option(3, "Accept the failure", lambda _: attempt.finish(scene, False), None, 0))
    heading = "Once a scene, a miss by one can be a Costly Success."
    return Prompt(heading, options, test.adventurer.member)


def _option(scene: SceneState, attempt: Attempt, allow_costly: bool) -> Option[TaskStep]:
    test, facts = attempt.test, attempt.facts
    can_pay = bool(allow_costly and test and _prices(scene, test))

    def then(grade: str) -> TaskStep:
        if grade == COSTLY and can_pay:
            return scene.goes_on(missed=attempt.key)
        return attempt.finish(scene, grade == SUCCESS)

    if test and can_pay:
        at_a_cost = min(test.chance + test.roll.chances[COSTLY], 1.0)
        facts = [f"or {percent(at_a_cost)} at a cost", *facts]
    roll, chance = (test.roll, test.chance) if test else (None, attempt.chance)
    return Option(attempt.key, attempt.text, then, roll, chance, facts, attempt.worthwhile)


def as_options(scene: SceneState, prompt: Prompt[Attempt], allow_costly: bool) -> TaskPrompt:
    """The attempts as options, or the offer of a Costly Success if one has just missed by one."""
    for attempt in prompt.options:
        if attempt.test and attempt.key == scene.progress.get("missed"):
            return costly_success(scene, attempt, attempt.test)
    options = [_option(scene, attempt, allow_costly) for attempt in prompt.options]
    return Prompt(prompt.heading, options, prompt.member, prompt.usual)
