"""Skill Challenges: a series of Tests, won by enough successes and lost by as many failures."""

from dataclasses import asdict, dataclass, field, replace
from functools import partial

from beastmind.rules.adventuring import FAILURE, SUCCESS, Prompt, TaskStep
from . import attempts, status
from .attempts import Attempt, SceneState
from .exploration import PreparedTest
from .schema import SkillChallenge


@dataclass(frozen=True)
class ChallengeScore:
    needed: int
    successes: int = 0
    failures: int = 0
    latest: dict[str, str] = field(default_factory=dict)  # the stat that each character last used

    def allows(self, name: str, stat: str) -> bool:
        """No character uses the same Stat twice in a row."""
        return self.latest.get(name) != stat

    def after(self, name: str, stat: str, passed: bool) -> "ChallengeScore":
        successes, failures = self.successes + passed, self.failures + (not passed)
        return ChallengeScore(self.needed, successes, failures, self.latest | {name: stat})

    @property
    def result(self) -> str | None:
        if self.successes >= self.needed:
            return SUCCESS
        return FAILURE if self.failures >= self.needed else None

    def __str__(self) -> str:
        count = f"successes {self.successes}/{self.needed}, failures {self.failures}/{self.needed}"
        verdict = {SUCCESS: " is won", FAILURE: " is lost", None: ""}[self.result]
        return f"The Skill Challenge{verdict}: {count}."


def _finish(
    score: ChallengeScore, turn: int, risk: int, test: PreparedTest, scene: SceneState, passed: bool
) -> TaskStep:
    one, said = test.adventurer, []
    if risk and not passed:
        party = status.adjust(scene.party, one, -risk)
        lost = status.points(scene.party, one) - status.points(party, one)
        said.append(f"{one.name} loses {lost} {one.unit}.")
        scene = scene.with_party(party)
    score = score.after(one.name, test.stat, passed)
    if score.result:
        return scene.encounter_ends(score.result, *said, str(score))
    return scene.goes_on(*said, tally=asdict(score), turn=turn + 1)


def _attempts(
    scene: SceneState, challenge: SkillChallenge, score: ChallengeScore, turn: int
) -> list[Attempt]:
    """Each Test goes to whichever of the pair may make it and is likelier to pass."""
    member, found = scene.party.members[turn], []
    for key, given in enumerate(challenge.tests, 1):
        pair = (one for one in attempts.candidates(scene, given.who) if one.member == member)
        allowed = (one for one in pair if score.allows(one.name, given.stat))
        if test := attempts.best_test(scene, given, allowed):
            facts = [f"risks {given.risk} {test.adventurer.unit}"] if given.risk else []
            finish = partial(_finish, score, turn, given.risk, test)
            found.append(Attempt(key, given.do, finish, test, facts=facts, worthwhile=False))
    return found


def skill_challenge(scene: SceneState, given: SkillChallenge) -> Prompt[Attempt]:
    """The pairs take turns. A pair with no Test left to make is skipped."""
    if "tally" not in scene.progress:
        begun = scene.goes_on(tally=asdict(ChallengeScore(given.successes)), turn=0)
        facts = (f"in a Skill Challenge of {given.successes}",)
        return Prompt("", [Attempt(1, "", lambda *_: begun, chance=None, facts=facts)])
    score = ChallengeScore(**scene.progress["tally"])  # type: ignore[arg-type]
    members = scene.party.members
    for skipped in range(len(members)):
        turn = (scene.progress["turn"] + skipped) % len(members)
        if options := _attempts(scene, given, score, turn):
            best = max(options, key=lambda one: (one.test and one.test.chance, not one.facts))
            options[options.index(best)] = replace(best, worthwhile=True)
            pair = " and ".join(one.name for one in status.pair(scene.party, members[turn]))
            return Prompt(f"{score} Now {pair}.", options, members[turn])
    give_up = Attempt(1, "Give up", lambda scene, _: scene.encounter_ends(FAILURE), chance=0)
    return Prompt(f"{score} No one has a Test left to make.", [give_up])
